package jsonscan

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Cursor steps through the children of an array or object that a Scanner has passed.
type Cursor struct {
	Key   string // of the current child, in an object
	Value string
	Start int // the offset of Value

	text string
	next int
}

// Children starts before the first child of the array or object that text is.
func Children(text string) Cursor { return Cursor{text: text, next: 1} }

// Next moves to the next child, and reports whether there is one.
func (c *Cursor) Next() bool {
	var s Scanner
	i := Space(c.text, c.next)
	if i >= len(c.text)-1 {
		return false
	}
	if c.text[0] == '{' {
		end := s.quoted(c.text, i)
		c.Key, _ = Unquote(c.text[i:end])
		i = Space(c.text, Space(c.text, end)+1)
	}
	end := s.Skip(c.text, i)
	c.Value, c.Start, c.next = c.text[i:end], i, Space(c.text, end)+1
	return true
}

// Unquote gives the text of a string that a Scanner has passed. Half of a surrogate pair becomes U+FFFD and makes whole false.
func Unquote(quoted string) (text string, whole bool) {
	rest := quoted[1 : len(quoted)-1]
	if strings.IndexByte(rest, '\\') < 0 {
		return rest, true
	}
	out, whole := make([]byte, 0, len(rest)), true
	for {
		plain, after, found := strings.Cut(rest, `\`)
		if out = append(out, plain...); !found {
			return string(out), whole
		}
		if after[0] != 'u' {
			out, rest = append(out, "\"\\/\b\f\n\r\t"[strings.IndexByte(`"\/bfnrt`, after[0])]), after[1:]
			continue
		}
		r := hexRune(after[1:5])
		if rest = after[5:]; utf16.IsSurrogate(r) {
			low := utf8.RuneError
			if strings.HasPrefix(rest, `\u`) {
				low = hexRune(rest[2:6])
			}
			if r = utf16.DecodeRune(r, low); r == utf8.RuneError {
				whole = false
			} else {
				rest = rest[6:]
			}
		}
		out = utf8.AppendRune(out, r)
	}
}

func hexRune(digits string) (r rune) {
	for i := range len(digits) {
		r = r<<4 | hexDigit(digits[i])
	}
	return r
}

func hexDigit(c byte) rune {
	switch {
	case c-'0' <= 9:
		return rune(c - '0')
	case (c|0x20)-'a' <= 5:
		return rune((c|0x20)-'a') + 10
	}
	return -1
}

// exactDigits is how many decimal digits always fit a float64.
const exactDigits = 15

// Number reads a decimal number that has been checked. It is NaN or infinite where the text is, or is out of range.
func Number(text string) float64 {
	unsigned := strings.TrimPrefix(text, "-")
	mantissa, places := uint64(0), 0
	for i := range len(unsigned) {
		switch c := unsigned[i]; {
		case c-'0' <= 9 && i < exactDigits:
			mantissa = mantissa*10 + uint64(c-'0')
		case c == '.':
			places = len(unsigned) - i - 1
		default:
			n, _ := strconv.ParseFloat(text, 64) // out of range, it is an infinity
			return n
		}
	}
	n := float64(mantissa)
	if places > 0 {
		n /= math.Pow10(places) // both are exact, so this rounds once
	}
	if len(unsigned) < len(text) {
		return -n
	}
	return n
}
