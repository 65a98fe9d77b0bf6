package expression

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/formats/jsonscan"
)

// MaxSteps is what the expressions of one row may cost. Visiting an element is one step, and so is making or
// searching bytesPerStep of text.
const (
	MaxSteps     = 2_000_000
	bytesPerStep = 128
)

// Env is one row, and the scratch space to evaluate it. Each thread has its own.
type Env struct {
	Inputs []Value // by the index in Program.Inputs; the caller fills it for each row
	Probes []Probe // by the index in Program.Members

	locals  []Value // computed fields, `let` variables and the elements of predicates
	built   []collection
	steps   int
	pattern *regexp.Regexp // the last one compiled from a row's text
}

// Probe tells whether a name such as .passed was ever looked for in an object, and ever found.
type Probe struct {
	Sought, Found bool
	Example       string // the JSON of an object that lacked it
}

// collection is a List or Object that an expression made.
type collection struct {
	keys   []string
	values []Value
	depth  int
}

// Exhausted reports whether the last row cost more than MaxSteps. Its results then mean nothing.
func (e *Env) Exhausted() bool { return e.steps > MaxSteps }

func (e *Env) spend(steps int) (affordable bool) {
	e.steps += steps
	return e.steps <= MaxSteps
}

var (
	tooCostly = Faultf("the expression costs too much")
	tooDeep   = Faultf("the value nests too deeply")
)

func (e *Env) build(kind Kind, keys []string, values []Value) Value {
	if !e.spend(len(values) + 1) {
		return tooCostly
	}
	depth := 0
	for _, v := range values {
		if v.Kind == Fault {
			return v
		}
		if v.isBuilt() {
			depth = max(depth, e.built[int(v.Num)].depth+1)
		}
	}
	if depth > jsonscan.MaxDepth {
		return tooDeep
	}
	e.built = append(e.built, collection{keys, values, depth})
	return Value{Kind: kind, Num: float64(len(e.built) - 1)}
}

// cursor steps through a List or Object of either origin.
type cursor struct {
	key   string
	value Value
	index int

	env  *Env
	json jsonscan.Cursor
	made *collection
}

func (e *Env) children(v Value) cursor {
	if v.isBuilt() {
		return cursor{env: e, index: -1, made: &e.built[int(v.Num)]}
	}
	e.spend(len(v.Text) / bytesPerStep)
	return cursor{env: e, index: -1, json: jsonscan.Children(v.Text)}
}

func (c *cursor) next() bool {
	c.index++
	switch {
	case !c.env.spend(1):
		return false
	case c.made == nil && c.json.Next():
		c.key, c.value = c.json.Key, OfJSON(c.json.Value)
		return true
	case c.made == nil || c.index >= len(c.made.values):
		return false
	case c.made.keys != nil:
		c.key = c.made.keys[c.index]
	}
	c.value = c.made.values[c.index]
	return true
}

func (e *Env) elements(v Value) (values []Value) {
	for c := e.children(v); c.next(); {
		values = append(values, c.value)
	}
	return values
}

// unfold reads text that holds a JSON array or object, which is how a CSV cell keeps one.
func unfold(v Value) Value {
	if v.Kind == Text && (strings.HasPrefix(v.Text, "[") || strings.HasPrefix(v.Text, "{")) {
		if new(jsonscan.Scanner).Skip(v.Text, 0) == len(v.Text) {
			return OfJSON(v.Text)
		}
	}
	return v
}

// member is of[key]. What is not there is Absent.
func (e *Env) member(of, key Value) Value {
	if result, is := unusable(of, key); is {
		return result
	}
	switch of = unfold(of); {
	case !key.isScalar():
		return key.wrong("the index", "text or a number")
	case of.Kind == Object:
		return e.lookUp(of, key.Spelling())
	case of.Kind == List:
		n, ok := key.asNumber()
		if !ok || n != math.Trunc(n) {
			return Faultf("an array has no field %s; write [0] for one element, or map() for all", key.Describe())
		}
		values := e.elements(of)
		if n < 0 {
			n += float64(len(values))
		}
		if n >= 0 && n < float64(len(values)) {
			return values[int(n)]
		}
	}
	return Value{}
}

func (e *Env) lookUp(object Value, key string) Value {
	if object.isBuilt() {
		made := e.built[int(object.Num)]
		if i := slices.Index(made.keys, key); i >= 0 {
			return made.values[i]
		}
		return Value{}
	}
	e.spend(len(object.Text) / bytesPerStep)
	found := ""
	for c := jsonscan.Children(object.Text); c.Next(); {
		if c.Key != key {
			continue
		}
		if found != "" && found != c.Value {
			return Faultf("the key %s comes twice in one object, with different values", strconv.Quote(key))
		}
		found = c.Value
	}
	return OfJSON(found)
}

// Portable gives a value that needs no Env: a List or Object that an expression made becomes JSON.
func (e *Env) Portable(v Value) Value {
	if v.isBuilt() {
		return e.toJSON(v)
	}
	return v
}
