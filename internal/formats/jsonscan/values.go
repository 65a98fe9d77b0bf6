package jsonscan

import (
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
