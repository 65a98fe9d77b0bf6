package xmlscan

import (
	"bufio"
	"fmt"
)

var (
	errLongTag  = fmt.Errorf("a tag is longer than %d MiB", mostTagBytes>>20)
	errLongText = fmt.Errorf("a text is longer than %d MiB", mostTextBytes>>20)
)

// boundedSource ends a token that is too long, since the decoder holds each one whole.
type boundedSource struct {
	*bufio.Reader
	err     error // what ended the input
	hasText bool

	last    byte
	length  int     // of the token so far
	opening [2]byte // its first bytes
}

func (s *boundedSource) startToken() {
	s.length = 0
	if s.last == '<' { // the decoder took it to find the end of a text
		s.opening[0] = '<'
		s.length = 1
	}
}

func (s *boundedSource) isInTag() bool { return s.opening[0] == '<' && s.opening[1] != '!' }

// ReadByte gives a space for a control character. XML forbids them, yet runners copy a terminal's colours into logs.
func (s *boundedSource) ReadByte() (byte, error) {
	if s.length > mostTagBytes && s.isInTag() {
		return 0, errLongTag
	}
	if s.length > mostTextBytes {
		return 0, errLongText
	}

	c, err := s.Reader.ReadByte()
	if err != nil {
		s.err = err
		return 0, err
	}
	if s.length < len(s.opening) {
		s.opening[s.length] = c
	}
	s.length++
	s.last = c
	s.hasText = s.hasText || c > ' '

	if c != 0 && c < ' ' && c != '\n' {
		return ' ', nil
	}
	return c, nil
}
