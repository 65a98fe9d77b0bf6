// Package jsonscan checks JSON text and finds chosen paths in it, without allocating. UTF-8 text goes in, and
// substrings of it come out.
//
// It accepts the grammar of RFC 8259 and nothing else, but for the NaN, Infinity and -Infinity that Python
// writes. A repeated key or half of a surrogate pair is reported only where it is read.
package jsonscan

import (
	"fmt"
	"unicode/utf8"
)

// MaxDepth is how deeply arrays and objects may nest.
const MaxDepth = 512

// ShapeDepth is how many levels of keys Scanner.Shape covers.
const ShapeDepth = 2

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

	Found    []string // after Pick, the text of each path, or "" where it is absent
	Repeated string   // a key that came twice on a path

	// Shape is, after Pick, a hash of the value's keys. It is 0 for many rows that have the keys of an earlier one.
	Shape uint64

	// Depth is how many arrays and objects enclose the values that Pick is given.
	Depth int

	root      *node
	mayRepeat []bool   // by path
	visited   []uint64 // for each node, the last pick that met it
	picks     uint64
	template  template
}

// Space returns the offset of the first byte from i on that is not white space.
func Space(text string, i int) int {
	for i < len(text) && isSpace(text[i]) {
		i++
	}
	return i
}

// isSpace dismisses most bytes with its first test.
func isSpace(c byte) bool { return c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r') }

// isAt reports whether the text has the byte c at i.
func isAt(text string, i int, c byte) bool { return i < len(text) && text[i] == c }

// IsDigit reports whether c is one of 0 to 9.
func IsDigit(c byte) bool { return c-'0' <= 9 }

// ToLower is right for the letters of ASCII, and makes no letter of any other byte.
func ToLower(c byte) byte { return c | 0x20 }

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

// value checks one value, and finds the paths below at.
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

// object and array end each item in the same few steps. Sharing those, by a call or in one loop, takes 3 to 7% more
// instructions to read rows that fit no template.
func (s *Scanner) object(text string, i, depth int, at *node) int {
	if depth > MaxDepth {
		return s.tooDeep(i)
	}
	i = Space(text, i+1)
	if isAt(text, i, '}') {
		return i + 1
	}

	for isAt(text, i, '"') {
		// Nearly every key has no escape, and ends at its first special byte.
		var child *node
		end := special(text, i+1)
		if isAt(text, end, '"') {
			if at != nil {
				child = at.child(text[i+1 : end])
			}
			end++
		} else {
			end, child = s.escapedKey(text, i, at)
			if end < 0 {
				return Failed
			}
		}
		if depth <= s.Depth+ShapeDepth {
			s.Shape = s.Shape*shapeFactor + keyMark(text[i:end])
		}
		i = Space(text, end)
		if !isAt(text, i, ':') {
			return s.Expected(text, i, "':' after a key")
		}

		i = Space(text, i+1)
		if child == nil {
			i = s.value(text, i, depth, nil)
		} else {
			i = s.record(text, i, depth, child)
		}
		if i < 0 {
			return Failed
		}

		i = Space(text, i)
		switch {
		case isAt(text, i, ','):
			i = Space(text, i+1)
		case isAt(text, i, '}'):
			return i + 1
		default:
			return s.Expected(text, i, "',' or '}'")
		}
	}
	return s.Expected(text, i, "a key in double quotes")
}

// shapeFactor is a prime larger than the marks of most keys.
const shapeFactor = 1<<40 + 435

// keyMark tells most quoted keys apart at little cost, by their length and their first and last letters.
func keyMark(key string) uint64 {
	return uint64(len(key))<<16 | uint64(key[1])<<8 | uint64(key[len(key)-2])
}

// escapedKey checks any key, and returns the offset after it and the child of at that it names.
func (s *Scanner) escapedKey(text string, i int, at *node) (end int, child *node) {
	end = s.quoted(text, i)
	if end < 0 || at == nil {
		return end, nil
	}
	key, _ := Unquote(text[i:end])
	return end, at.child(key)
}

func (s *Scanner) array(text string, i, depth int, at *node) int {
	if depth > MaxDepth {
		return s.tooDeep(i)
	}
	i = Space(text, i+1)
	if isAt(text, i, ']') {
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

		i = Space(text, i)
		switch {
		case isAt(text, i, ','):
			i = Space(text, i+1)
		case isAt(text, i, ']'):
			return i + 1
		default:
			return s.Expected(text, i, "',' or ']'")
		}
	}
}
