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
		colon := Space(c.text, end)
		i = Space(c.text, colon+1)
	}
	end := s.Skip(c.text, i)
	c.Value = c.text[i:end]
	c.Start = i
	c.next = Space(c.text, end) + 1 // past the comma or the closing bracket
	return true
}

// Unquote gives the text of a string that a Scanner has passed. Half of a surrogate pair becomes U+FFFD, and makes
// whole false.
func Unquote(quoted string) (text string, whole bool) {
	rest := quoted[1 : len(quoted)-1]
	if strings.IndexByte(rest, '\\') < 0 {
		return rest, true
	}

	out := make([]byte, 0, len(rest))
	whole = true
	for {
		plain, escape, found := strings.Cut(rest, `\`)
		out = append(out, plain...)
		if !found {
			return string(out), whole
		}
		if escape[0] != 'u' {
			out = append(out, escapedBytes[strings.IndexByte(escapeLetters, escape[0])])
			rest = escape[1:]
			continue
		}

		r, after, ok := unicodeEscape(escape[1:])
		out = utf8.AppendRune(out, r)
		rest = after
		whole = whole && ok
	}
}

// The letters that can follow a backslash and what each stands for, and the number of digits after a u.
const (
	escapeLetters = `"\/bfnrt`
	escapedBytes  = "\"\\/\b\f\n\r\t"
	escapeDigits  = 4
)

// unicodeEscape reads the digits after a \u, and the next escape too if the two are a surrogate pair.
func unicodeEscape(text string) (r rune, rest string, whole bool) {
	r = hexRune(text[:escapeDigits])
	rest = text[escapeDigits:]
	if !utf16.IsSurrogate(r) {
		return r, rest, true
	}

	if low, isEscape := strings.CutPrefix(rest, `\u`); isEscape {
		r = utf16.DecodeRune(r, hexRune(low[:escapeDigits]))
		if r != utf8.RuneError {
			return r, low[escapeDigits:], true
		}
	}
	return utf8.RuneError, rest, false
}

func hexRune(digits string) (r rune) {
	for i := range len(digits) {
		r = r<<4 | hexDigit(digits[i])
	}
	return r
}

// hexDigit is -1 for any other byte.
func hexDigit(c byte) rune {
	if IsDigit(c) {
		return rune(c - '0')
	}
	if letter := ToLower(c); letter >= 'a' && letter <= 'f' {
		return rune(letter-'a') + 10
	}
	return -1
}

// exactDigits is how many decimal digits always fit a float64.
const exactDigits = 15

// ShortNumber is the quick way to read digits, with perhaps a point among them. It counts those after the point. It is
// not ok for any other text, nor for one that is too long to be exact.
func ShortNumber(text string) (n float64, places int, ok bool) {
	digits, point := addDigits(0, text)
	if point == 0 || len(text) > exactDigits {
		return 0, 0, false
	}
	if point == len(text) {
		return float64(digits), 0, true
	}
	digits, places = addDigits(digits, text[point+1:])
	if text[point] != '.' || places == 0 || point+1+places < len(text) {
		return 0, 0, false
	}
	return float64(digits) / math.Pow10(places), places, true // both are exact, so this rounds once
}

// addDigits writes the digits that a text starts with at the end of a number, and counts them.
func addDigits(number int64, text string) (_ int64, count int) {
	for count < len(text) && IsDigit(text[count]) {
		number = 10*number + int64(text[count]-'0')
		count++
	}
	return number, count
}

// Number reads a decimal number that has been checked. It is NaN or infinite where the text is, or is out of range.
func Number(text string) float64 {
	unsigned := strings.TrimPrefix(text, "-")
	var mantissa uint64
	var places int
	for i := range len(unsigned) {
		c := unsigned[i]
		switch {
		case IsDigit(c) && i < exactDigits:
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
