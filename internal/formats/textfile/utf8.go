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
	source        io.Reader
	isUTF8        bool // a UTF-8 sequence has been seen
	isWindows1252 bool // a byte that cannot be UTF-8 has been seen

	held  []byte // the start of a character whose end is not read yet
	ready []byte // converted, and not yet delivered
	err   error
}

// smallestRead has room for a character that is held, and for one more.
const smallestRead = 2 * utf8.UTFMax

func (c *checkedUTF8) Read(p []byte) (int, error) {
	for len(c.ready) == 0 && c.err == nil && len(p) > 0 {
		if len(p) >= smallestRead {
			n := c.next(p)
			if n > 0 {
				return n, nil
			}
			continue
		}
		buffer := make([]byte, smallestRead)
		n := c.next(buffer)
		if n > 0 {
			c.ready = buffer[:n]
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
	n += more
	c.err = err

	whole := n
	if err == nil || c.isUTF8 {
		whole -= unfinished(p[:n])
	}
	c.held = append(c.held[:0], p[whole:n]...)

	text := p[:whole]
	if pastASCII := text[asciiPrefix(text):]; len(pastASCII) > 0 {
		if c.isWindows1252 || !utf8.Valid(pastASCII) {
			c.convert(text)
			return 0
		}
		c.isUTF8 = true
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
		isSequence := size > 1
		isStrayByte := size == 1 && r == utf8.RuneError
		switch {
		case isSequence && c.isWindows1252, isStrayByte && c.isUTF8:
			c.err = ErrMixedEncoding
			return
		case isSequence:
			c.isUTF8 = true
		case isStrayByte:
			c.isWindows1252 = true
			r = charmap.Windows1252.DecodeByte(text[0])
		}
		c.ready = utf8.AppendRune(c.ready, r)
		text = text[size:]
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

// asciiPrefix is the length of the ASCII that text starts with. It tests 32 bytes at once.
func asciiPrefix(text []byte) int {
	const highBits = 0x8080808080808080
	rest := text
	for len(rest) >= 32 && (word(rest)|word(rest[8:])|word(rest[16:])|word(rest[24:]))&highBits == 0 {
		rest = rest[32:]
	}
	for len(rest) > 0 && rest[0] < utf8.RuneSelf {
		rest = rest[1:]
	}
	return len(text) - len(rest)
}

func word(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }
