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
	in         *bufio.Reader
	skipNoise  bool
	noiseLines int // how many were blanked

	pending []byte // output that has not been read yet
	storage []byte
	err     error // what ended the input

	// Where the last byte taken stands in the syntax.
	inString bool
	escaped  bool
	inNoise  bool
	depth    int

	offset     int64   // of the end of pending, in the output
	lastText   int64   // offset of the last byte that is not white space
	newlines   []int64 // offsets of those that lineAt has not passed
	linesAbove int     // how many it has passed
}

const (
	chunkSize  = 64 << 10
	lookahead  = len("-Infinity")
	whiteSpace = " \t\r\n"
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

// fill converts the next chunk of input. It stops short of the chunk's end, so that no word there is cut in two.
func (s *strictSource) fill() {
	chunk, err := s.in.Peek(chunkSize)
	s.err = err
	end := len(chunk)
	if err == nil {
		end -= lookahead
	}

	out := s.storage[:0]
	done := 0
	for done < end {
		if s.inString {
			taken := s.takeString(chunk[done:end])
			out = append(out, chunk[done:done+taken]...)
			done += taken
			continue
		}
		replacement, taken := s.takeSyntax(chunk[done:])
		out = append(out, replacement...)
		done += taken
	}
	_, _ = s.in.Discard(done) // no more than was peeked

	s.noteLines(out)
	s.storage = out
	s.pending = out
}

// takeString gives the length of text up to and with the quote that closes a string, or else all of it.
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

// takeSyntax takes one byte or word from outside a string, and gives what stands for it in the output.
func (s *strictSource) takeSyntax(text []byte) (out []byte, taken int) {
	c := text[0]
	if s.skipNoise && s.depth == 0 && !s.inNoise && isNoise(text) {
		s.inNoise = true
		s.noiseLines++
	}
	if s.inNoise {
		if c != '\n' {
			return nil, 1
		}
		s.inNoise = false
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

// noteLines records where lines end in the next part of the output.
func (s *strictSource) noteLines(out []byte) {
	for from := 0; ; {
		at := bytes.IndexByte(out[from:], '\n')
		if at < 0 {
			break
		}
		s.newlines = append(s.newlines, s.offset+int64(from+at))
		from += at + 1
	}

	if text := bytes.TrimRight(out, whiteSpace); len(text) > 0 {
		s.lastText = s.offset + int64(len(text)) - 1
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
