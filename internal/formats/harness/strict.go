package harness

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// strictSource turns what harnesses write into strict JSON as it is read: Python's bare NaN and Infinity become
// null and, on request, stray lines between values are blanked. Every line keeps its number.
type strictSource struct {
	in        *bufio.Reader
	skipNoise bool
	noise     int // lines blanked

	pending  []byte
	storage  []byte
	err      error
	inString bool
	escaped  bool
	inNoise  bool
	depth    int

	offset     int64   // of the end of pending, in the output
	lastText   int64   // offset of the last byte that is not white space
	newlines   []int64 // offsets of those that lineAt has not passed
	linesAbove int
}

const (
	chunkSize = 64 << 10
	lookahead = len("-Infinity")
)

var notNumbers = [][]byte{[]byte("NaN"), []byte("Infinity"), []byte("-Infinity")}

func newStrictSource(r io.Reader) *strictSource {
	return &strictSource{in: bufio.NewReaderSize(r, chunkSize)}
}

func (s *strictSource) Read(p []byte) (int, error) {
	for len(s.pending) == 0 {
		if s.err != nil {
			return 0, s.err
		}
		s.fill()
	}
	n := copy(p, s.pending)
	s.pending = s.pending[n:]
	return n, nil
}

// atEnd reports whether nothing but white space is left to read.
func (s *strictSource) atEnd() bool {
	return errors.Is(s.err, io.EOF) && len(bytes.TrimSpace(s.pending)) == 0
}

func (s *strictSource) fill() {
	chunk, err := s.in.Peek(chunkSize)
	end := len(chunk)
	if s.err = err; err == nil {
		end -= lookahead
	}
	out, i := s.storage[:0], 0
	for i < end {
		if s.inString {
			taken := s.takeString(chunk[i:end])
			out, i = append(out, chunk[i:i+taken]...), i+taken
			continue
		}
		replacement, taken := s.takeSyntax(chunk[i:])
		out, i = append(out, replacement...), i+taken
	}
	_, _ = s.in.Discard(i) // no more than was peeked
	s.index(out)
	s.storage, s.pending = out, out
}

func (s *strictSource) takeString(text []byte) int {
	for i, c := range text {
		switch {
		case s.escaped:
			s.escaped = false
		case c == '\\':
			s.escaped = true
		case c == '"':
			s.inString = false
			return i + 1
		}
	}
	return len(text)
}

func (s *strictSource) takeSyntax(text []byte) (out []byte, taken int) {
	c := text[0]
	if s.skipNoise && s.depth == 0 && !s.inNoise && isNoise(text) {
		s.inNoise = true
		s.noise++
	}
	if s.inNoise {
		if s.inNoise = c != '\n'; s.inNoise {
			return nil, 1
		}
	}
	switch c {
	case '"':
		s.inString = true
	case '{', '[':
		s.depth++
	case '}', ']':
		s.depth--
	case 'N', 'I', '-':
		for _, word := range notNumbers {
			if bytes.HasPrefix(text, word) {
				return []byte("null"), len(word)
			}
		}
	}
	return text[:1], 1
}

// isNoise tells "[WARN] ..." and other text from the start of an event or of a list of them.
func isNoise(text []byte) bool {
	switch text[0] {
	case '{', ' ', '\t', '\r', '\n':
		return false
	case '[':
		inside := bytes.TrimSpace(text[1:min(len(text), lookahead)])
		return len(inside) > 0 && inside[0] != '{'
	}
	return true
}

func (s *strictSource) index(out []byte) {
	for from := 0; ; {
		at := bytes.IndexByte(out[from:], '\n')
		if at < 0 {
			break
		}
		s.newlines = append(s.newlines, s.offset+int64(from+at))
		from += at + 1
	}
	if text := len(bytes.TrimRight(out, " \t\r\n")); text > 0 {
		s.lastText = s.offset + int64(text) - 1
	}
	s.offset += int64(len(out))
}

// lineAt is the line of an offset in the output. Offsets must not go back.
func (s *strictSource) lineAt(offset int64) int {
	for len(s.newlines) > 0 && s.newlines[0] < offset {
		s.newlines = s.newlines[1:]
		s.linesAbove++
	}
	return s.linesAbove + 1
}
