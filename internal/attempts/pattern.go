package attempts

import (
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lazy"
)

// anyDepth is the segment that stands for any number of folders.
const anyDepth = "**"

var wildcard = lazy.Compile(`\*+|\{[^{}/]+\}`)

// captureNames lists each {name} in a pattern of files, or in a `rows` path.
func captureNames(pattern string) (names []string) {
	for _, token := range wildcard.FindAllString(pattern, -1) {
		if token[0] == '{' {
			names = append(names, token[1:len(token)-1])
		}
	}
	return names
}

// segment matches one name of a path.
type segment struct {
	text     string
	pattern  *regexp.Regexp // nil for a plain name
	captures []string
}

// splitPattern gives the segments of a clean pattern. The last is never anyDepth, and no two in a row are.
func splitPattern(pattern string) (segments []segment) {
	previous := ""
	for text := range strings.SplitSeq(pattern, "/") {
		if text != anyDepth || previous != anyDepth {
			segments = append(segments, newSegment(text))
		}
		previous = text
	}
	if previous == anyDepth {
		segments = append(segments, newSegment("*"))
	}
	return segments
}

func newSegment(text string) segment {
	tokens := wildcard.FindAllString(text, -1)
	if len(tokens) == 0 {
		return segment{text: text}
	}

	quote := func(literal string) string { return regexp.QuoteMeta(strings.ToValidUTF8(literal, "?")) }
	literals := wildcard.Split(text, -1) // one before each token, and one after the last
	pattern := "(?s)^" + quote(literals[0])
	for i, token := range tokens {
		if token[0] == '*' {
			pattern += ".*?"
		} else {
			pattern += "(.+?)"
		}
		pattern += quote(literals[i+1])
	}
	return segment{text: text, pattern: regexp.MustCompile(pattern + "$"), captures: captureNames(text)}
}

// match tests a name, and gives the earlier captures with the segment's own after them.
func (s segment) match(name string, earlier []formats.Capture) (captures []formats.Capture, ok bool) {
	groups := s.pattern.FindStringSubmatch(name)
	if groups == nil {
		return nil, false
	}
	captures = slices.Clip(earlier)
	for i, capture := range s.captures {
		captures = append(captures, formats.Capture{Name: capture, Text: groups[i+1]})
	}
	return captures, true
}
