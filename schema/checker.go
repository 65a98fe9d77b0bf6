package schema

import (
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
)

// checker holds a document to the rules beyond its shape, and collects what it finds.
type checker struct {
	file   string
	doc    *Document
	opts   Options
	locate func(Place) Pos // may be nil

	// malformed has the objects whose faults of shape Parse has reported. More about them would be noise.
	malformed map[path]bool

	subject Place // the stat, chart or table being checked
	found   Diagnostics
}

// pos is where Parse found a value, or else just the file.
func (c *checker) pos(at path) Pos {
	if pos, ok := c.doc.positions[at]; ok {
		return pos
	}
	return Pos{File: c.file}
}

// faultPos is where a diagnostic about a value should point.
func (c *checker) faultPos(at path) Pos {
	if c.locate != nil {
		return c.locate(c.subject)
	}
	return c.pos(at)
}

func (c *checker) fail(at path, code, message, hint string, related ...diag.Related) {
	c.found.Error(c.faultPos(at), code, at.says(message), hint, related...)
}

func (c *checker) warn(at path, code, message, hint string) {
	c.found.Warn(c.faultPos(at), code, at.says(message), hint)
	c.found.TellReader(diag.Doubt{Kind: c.subject.Kind, ID: c.subject.ID, Message: message + "."})
}

// oneOf reports whether word, which the object at a path has under key, is among those known.
func (c *checker) oneOf(at path, key, word string, known []string) bool {
	if slices.Contains(known, word) {
		return true
	}
	message := fmt.Sprintf("%q is not a known %s", word, key)
	c.fail(at.key(key), diag.CodeInvalidValue, message, diag.Suggest(word, known))
	return false
}

// Ids become file names and parts of addresses.
var idPattern = lazy.Compile(`^[A-Za-z0-9_][A-Za-z0-9._-]*$`)

const longestID = 200

func (c *checker) id(at path, id string) {
	if len(id) <= longestID && idPattern.MatchString(id) {
		return
	}
	message := fmt.Sprintf("%q cannot be part of a file name or an address", id)
	hint := fmt.Sprintf("use up to %d of the letters a to z, digits, -, _ and ., starting with a letter or digit",
		longestID)
	c.fail(at, diag.CodeInvalidID, message, hint)
}

// firstUses maps each name in a list to the path where it first stands.
type firstUses map[string]path

// claimID checks the id of the object at a path, and adds it to those taken. That of a malformed object is added
// unchecked, so that what refers to it is not faulted too.
func (c *checker) claimID(at path, id string, taken firstUses) {
	idAt := at.key("id")
	if c.malformed[at] {
		taken[id] = idAt
		return
	}
	c.id(idAt, id)
	c.unique(idAt, id, taken, diag.CodeDuplicateID)
}

func (c *checker) unique(at path, name string, taken firstUses, code string) {
	first, isTaken := taken[name]
	if !isTaken {
		taken[name] = at
		return
	}
	message := fmt.Sprintf("%q is used twice; the first is %s", name, first)
	c.fail(at, code, message, "rename one of them", diag.Related{Pos: c.pos(first), Message: "first used here"})
}

// referent is what a list of ids refers to, with the code for an id that is not there.
type referent struct{ noun, code string }

var (
	toSources = referent{noun: "source", code: diag.CodeUnknownSource}
	toStats   = referent{noun: "stat", code: diag.CodeUnknownStat}
)

// references checks that each id in the list at a path is known.
func (c *checker) references(at path, ids []string, known firstUses, to referent) {
	for i, id := range ids {
		if _, ok := known[id]; ok {
			continue
		}
		message := fmt.Sprintf("no %s has the id %q", to.noun, id)
		c.fail(at.item(i), to.code, message, diag.Suggest(id, slices.Sorted(maps.Keys(known))))
	}
}
