package textfile

import (
	"encoding/binary"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// checkedUTF8 passes UTF-8 through without a copy. The first byte above ASCII settles whether the file is
// UTF-8 or Windows-1252, and a later one that says otherwise is an error.
type checkedUTF8 struct {
	source io.Reader
	proven bool   // a UTF-8 sequence has been seen
	legacy bool   // a byte that cannot be UTF-8 has been seen
	held   []byte // the start of a character whose end is not read yet
	ready  []byte // converted, and not yet delivered
	err    error
}

func (c *checkedUTF8) Read(p []byte) (int, error) {
	for len(c.ready) == 0 && c.err == nil && len(p) > 0 {
		if len(p) < 2*utf8.UTFMax {
			small := make([]byte, 2*utf8.UTFMax)
			if n := c.next(small); n > 0 {
				c.ready = small[:n]
			}
		} else if n := c.next(p); n > 0 {
			return n, nil
		}
	}
	if len(c.ready) == 0 {
		return 0, c.err
	}
	n := copy(p, c.ready)
	c.ready = c.ready[n:]
	return n, nil
}

// next reads into p and returns the length of what is UTF-8 as it stands. Text that needs converting goes to ready.
func (c *checkedUTF8) next(p []byte) int {
	n := copy(p, c.held)
	more, err := c.source.Read(p[n:])
	n, c.err = n+more, err
	whole := n
	if err == nil || c.proven {
		whole -= unfinished(p[:n])
	}
	c.held = append(c.held[:0], p[whole:n]...)
	switch wide := p[asciiPrefix(p[:whole]):whole]; {
	case len(wide) == 0:
	case !c.legacy && utf8.Valid(wide):
		c.proven = true
	default:
		c.convert(p[:whole])
		return 0
	}
	if err != nil {
		return n // a character torn by the end of the file is for the parser to report
	}
	return whole
}

func (c *checkedUTF8) convert(text []byte) {
	c.ready = make([]byte, 0, len(text)+len(text)/8)
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		switch {
		case size > 1 && c.legacy, size == 1 && r == utf8.RuneError && c.proven:
			c.err = ErrMixedEncoding
			return
		case size > 1:
			c.proven = true
		case r == utf8.RuneError:
			c.legacy, r = true, charmap.Windows1252.DecodeByte(text[0])
		}
		c.ready, text = utf8.AppendRune(c.ready, r), text[size:]
	}
}

// unfinished is the length of the incomplete character that text ends with.
func unfinished(text []byte) int {
	for n := 1; n < utf8.UTFMax && n <= len(text); n++ {
		if tail := text[len(text)-n:]; utf8.RuneStart(tail[0]) {
			if utf8.FullRune(tail) {
				return 0
			}
			return n
		}
	}
	return 0
}

func asciiPrefix(text []byte) int {
	rest := text
	for len(rest) >= 32 && (word(rest)|word(rest[8:])|word(rest[16:])|word(rest[24:]))&0x8080808080808080 == 0 {
		rest = rest[32:]
	}
	for len(rest) > 0 && rest[0] < utf8.RuneSelf {
		rest = rest[1:]
	}
	return len(text) - len(rest)
}

func word(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }
