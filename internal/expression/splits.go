package expression

import (
	"slices"

	"github.com/recount/recount/internal/formats/jsonscan"
)

// A row's splits are searched in turn, so only a few small ones are kept.
const (
	mostSplits   = 32
	longestSplit = 4096 // bytes of JSON
)

// splits remembers the children of a row's arrays and objects. Six fields that each count some of a row's checks then
// read its JSON once.
type splits struct {
	areWanted bool // false where a program has at most one loop, and so reads little twice
	known     []split
	children  []jsonChild // of all that are known
}

type split struct {
	text     string
	children []jsonChild
}

type jsonChild struct{ key, value string }

// reset forgets the last row, whose text may since have been written over.
func (s *splits) reset(areWanted bool) {
	s.areWanted = areWanted
	s.known = s.known[:0]
	s.children = s.children[:0]
}

// of gives the children of an array or an object, unless that is not worth keeping.
func (s *splits) of(text string) (children []jsonChild, isKept bool) {
	if !s.areWanted || len(text) > longestSplit {
		return nil, false
	}
	for _, known := range slices.Backward(s.known) {
		if known.text == text {
			return known.children, true
		}
	}
	if len(s.known) == mostSplits {
		return nil, false
	}

	first := len(s.children)
	for child := jsonscan.Children(text); child.Next(); {
		s.children = append(s.children, jsonChild{child.Key, child.Value})
	}
	s.known = append(s.known, split{text, s.children[first:]})
	return s.children[first:], true
}

// jsonCursor steps through the children of JSON text, from its split if that is kept.
type jsonCursor struct {
	jsonChild
	isKept  bool
	rest    []jsonChild
	scanned jsonscan.Cursor
}

func (s *splits) cursor(text string) jsonCursor {
	children, isKept := s.of(text)
	return jsonCursor{isKept: isKept, rest: children, scanned: jsonscan.Children(text)}
}

func (c *jsonCursor) next() bool {
	if !c.isKept {
		found := c.scanned.Next()
		c.jsonChild = jsonChild{c.scanned.Key, c.scanned.Value}
		return found
	}
	if len(c.rest) == 0 {
		return false
	}
	c.jsonChild = c.rest[0]
	c.rest = c.rest[1:]
	return true
}
