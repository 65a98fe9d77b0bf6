package expression

import (
	"unsafe"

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
	for i := range s.known {
		if isSameMemory(s.known[i].text, text) {
			return s.known[i].children, true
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

// isSameMemory is quicker than ==, which would read the like objects of a list far into each.
func isSameMemory(a, b string) bool {
	return len(a) == len(b) && unsafe.StringData(a) == unsafe.StringData(b)
}

// member gives the JSON under a key of an object, or "". It is not settled if the key has two different values.
func (s *splits) member(object, key string) (value string, isSettled bool) {
	isSettled = true
	take := func(found string) {
		isSettled = isSettled && (value == "" || value == found)
		value = found
	}

	if children, isKept := s.of(object); isKept {
		for i := range children {
			if children[i].key == key {
				take(children[i].value)
			}
		}
		return value, isSettled
	}
	for child := jsonscan.Children(object); child.Next(); {
		if child.Key == key {
			take(child.Value)
		}
	}
	return value, isSettled
}

// jsonCursor steps through the children of JSON text, from its split if that is kept.
type jsonCursor struct {
	jsonChild
	isKept  bool
	rest    []jsonChild
	scanned jsonscan.Cursor
}

func (s *splits) cursor(text string) jsonCursor {
	if children, isKept := s.of(text); isKept {
		return jsonCursor{isKept: true, rest: children}
	}
	return jsonCursor{scanned: jsonscan.Children(text)}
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
