// Package jsonscan checks JSON text and finds chosen paths in it, without allocating. UTF-8 text goes in, and
// substrings of it come out.
//
// It accepts the grammar of RFC 8259 and nothing else, but for the NaN, Infinity and -Infinity that Python
// writes. A repeated key or half of a surrogate pair is reported only where it is read.
package jsonscan

import (
	"fmt"
	"math/bits"
	"unicode/utf8"
)

// MaxDepth is how deeply arrays and objects may nest.
const MaxDepth = 512

// Failed is what a method returns in place of an offset when it has set Scanner.Fault.
const Failed = -1

// Fault is a syntax error. At is the length of the text where the text stops inside a value.
type Fault struct {
	At      int
	Message string
	TooDeep bool
}

// Scanner reads values. Its methods take the offset of a value's first byte and return the offset after its last.
// The zero Scanner can Skip.
type Scanner struct {
	Fault Fault

	// Found holds the text of each path after Pick, or "" where it is absent. Repeated names a key that came twice on a path.
	Found    []string
	Repeated string

	// Depth is how many arrays and objects enclose the values that Pick is given.
	Depth int

	root    *node
	visited []uint64 // for each node, the last pick that met it
	picks   uint64
	shape   shape
}

// Space returns the offset of the first byte from i on that is not white space.
func Space(text string, i int) int {
	for i < len(text) && text[i] <= ' ' && (text[i] == ' ' || text[i] == '\n' || text[i] == '\t' || text[i] == '\r') {
		i++
	}
	return i
}

// IsDigit reports whether c is one of 0 to 9.
func IsDigit(c byte) bool { return c-'0' <= 9 }

// Expected records that something else stands at i, and returns Failed.
func (s *Scanner) Expected(text string, i int, what string) int {
	if i >= len(text) {
		s.Fault = Fault{At: len(text), Message: "expected " + what + ", found the end"}
		return Failed
	}
	found, _ := utf8.DecodeRuneInString(text[i:])
	s.Fault = Fault{At: i, Message: fmt.Sprintf("expected %s, found %q", what, found)}
	return Failed
}

// Skip checks one value.
func (s *Scanner) Skip(text string, i int) int { return s.value(text, i, 0, nil) }

// value checks one value, and records the paths under at, which may be nil.
func (s *Scanner) value(text string, i, depth int, at *node) int {
	if i >= len(text) {
		return s.Expected(text, i, "a value")
	}
	switch text[i] {
	case '"':
		return s.quoted(text, i)
	case '{':
		return s.object(text, i, depth+1, at)
	case '[':
		return s.array(text, i, depth+1, at)
	case 't':
		if len(text)-i >= 4 && text[i:i+4] == "true" {
			return i + 4
		}
		return s.literal(text, i, "true")
	case 'f':
		if len(text)-i >= 5 && text[i:i+5] == "false" {
			return i + 5
		}
		return s.literal(text, i, "false")
	case 'n':
		return s.literal(text, i, "null")
	case 'N':
		return s.literal(text, i, "NaN")
	case 'I':
		return s.literal(text, i, "Infinity")
	}
	return s.number(text, i)
}

func (s *Scanner) tooDeep(i int) int {
	s.Fault = Fault{At: i, Message: fmt.Sprintf("arrays and objects nest more than %d deep", MaxDepth), TooDeep: true}
	return Failed
}

func (s *Scanner) object(text string, i, depth int, at *node) int {
	if depth > MaxDepth {
		return s.tooDeep(i)
	}
	if i = Space(text, i+1); i < len(text) && text[i] == '}' {
		return i + 1
	}
	for {
		if i >= len(text) || text[i] != '"' {
			return s.Expected(text, i, "a key in double quotes")
		}
		// Nearly every key has no escape, and ends at its first special byte.
		end := special(text, i+1)
		var child *node
		if end < len(text) && text[end] == '"' {
			if at != nil {
				child = at.child(text[i+1 : end])
			}
			end++
		} else if end = s.quoted(text, i); end < 0 {
			return Failed
		} else if at != nil {
			key, _ := Unquote(text[i:end])
			child = at.child(key)
		}
		if i = Space(text, end); i >= len(text) || text[i] != ':' {
			return s.Expected(text, i, "':' after a key")
		}
		if i = Space(text, i+1); child == nil {
			i = s.value(text, i, depth, nil)
		} else {
			i = s.record(text, i, depth, child)
		}
		if i < 0 {
			return Failed
		}
		if i = Space(text, i); i >= len(text) || text[i] != ',' {
			break
		}
		i = Space(text, i+1)
	}
	if i < len(text) && text[i] == '}' {
		return i + 1
	}
	return s.Expected(text, i, "',' or '}'")
}

func (s *Scanner) array(text string, i, depth int, at *node) int {
	if depth > MaxDepth {
		return s.tooDeep(i)
	}
	if i = Space(text, i+1); i < len(text) && text[i] == ']' {
		return i + 1
	}
	for index := 0; ; index++ {
		if child := at.element(index); child == nil {
			i = s.value(text, i, depth, nil)
		} else {
			i = s.record(text, i, depth, child)
		}
		if i < 0 {
			return Failed
		}
		if i = Space(text, i); i >= len(text) || text[i] != ',' {
			break
		}
		i = Space(text, i+1)
	}
	if i < len(text) && text[i] == ']' {
		return i + 1
	}
	return s.Expected(text, i, "',' or ']'")
}

// special returns the offset of the first quote, backslash or control character from i on, testing eight bytes at once.
func special(text string, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(text); i += 8 {
		w := word(text[i : i+8])
		// Flipping bit 1 makes a quote 0x20 and leaves control characters below it, so one test finds both.
		if hits := ((w ^ ones*0x02 - ones*0x21) | (w ^ ones*'\\' - ones)) &^ w & highs; hits != 0 {
			return i + bits.TrailingZeros64(hits)/8
		}
	}
	for i < len(text) && text[i] != '"' && text[i] != '\\' && text[i] >= ' ' {
		i++
	}
	return i
}

func (s *Scanner) quoted(text string, i int) int { return s.restOfString(text, i+1) }

func (s *Scanner) restOfString(text string, i int) int {
	for {
		if i = special(text, i); i < len(text) && text[i] == '"' {
			return i + 1
		}
		if i >= len(text) || text[i] != '\\' {
			return s.Expected(text, i, "the closing quote of a string")
		}
		if i++; i >= len(text) {
			return s.Expected(text, i, "an escape")
		}
		switch text[i] {
		case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
		case 'u':
			for range 4 {
				if i++; i >= len(text) || hexDigit(text[i]) < 0 {
					return s.Expected(text, i, `four hexadecimal digits after \u`)
				}
			}
		default:
			return s.Expected(text, i, `one of "\/bfnrtu after a backslash`)
		}
		i++
	}
}

func (s *Scanner) literal(text string, i int, spelling string) int {
	for n := range len(spelling) {
		if i+n >= len(text) || text[i+n] != spelling[n] {
			return s.Expected(text, i+n, "the word "+spelling)
		}
	}
	return i + len(spelling)
}

func digits(text string, i int) int {
	for i < len(text) && text[i]-'0' <= 9 {
		i++
	}
	return i
}

func (s *Scanner) number(text string, i int) int {
	if text[i] == '-' {
		if i++; i < len(text) && text[i] == 'I' {
			return s.literal(text, i, "Infinity")
		}
	}
	end := digits(text, i)
	if end == i {
		return s.Expected(text, i, "a value")
	}
	if text[i] == '0' && end > i+1 {
		return s.Expected(text, i+1, "a number with no leading zero")
	}
	if end < len(text) && text[end] == '.' {
		if i, end = end+1, digits(text, end+1); end == i {
			return s.Expected(text, i, "a digit")
		}
	}
	if end < len(text) && text[end]|0x20 == 'e' {
		if i = end + 1; i < len(text) && (text[i] == '+' || text[i] == '-') {
			i++
		}
		if end = digits(text, i); end == i {
			return s.Expected(text, i, "a digit")
		}
	}
	return end
}
