package expression

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/formats/jsonscan"
)

// collection is a List or Object that an expression made. One from a file stays JSON, and is scanned when read.
type collection struct {
	keys   []string // nil in a List
	values []Value
	depth  int
}

func (e *Env) buildList(values []Value) Value { return e.build(List, nil, values) }

func (e *Env) buildObject(keys []string, values []Value) Value { return e.build(Object, keys, values) }

// build keeps a collection until the next row. A Fault among its values takes its place.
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

	e.built = append(e.built, collection{keys: keys, values: values, depth: depth})
	return Value{Kind: kind, Num: float64(len(e.built) - 1)}
}

// cursor steps through a List or Object of either origin.
type cursor struct {
	key   string
	value Value
	index int

	env   *Env
	built *collection // nil where the value is JSON
	json  jsonCursor
}

// children starts before the first child of a List or Object.
func (e *Env) children(v Value) cursor {
	if v.isBuilt() {
		return cursor{env: e, index: -1, built: &e.built[int(v.Num)]}
	}
	e.spendOnText(len(v.Text))
	return cursor{env: e, index: -1, json: e.splits.cursor(v.Text)}
}

// next moves to the next child, and reports whether there is one that the row can afford.
func (c *cursor) next() bool {
	c.index++
	if !c.env.spend(1) {
		return false
	}

	if c.built == nil {
		if !c.json.next() {
			return false
		}
		c.key = c.json.key
		c.value = OfJSON(c.json.value)
		return true
	}

	if c.index >= len(c.built.values) {
		return false
	}
	if c.built.keys != nil {
		c.key = c.built.keys[c.index]
	}
	c.value = c.built.values[c.index]
	return true
}

// isEmpty reports whether a List or Object has no children.
func (e *Env) isEmpty(v Value) bool {
	if v.isBuilt() {
		return len(e.built[int(v.Num)].values) == 0
	}
	return v.IsEmptyCollection()
}

func (e *Env) elements(v Value) []Value {
	var values []Value
	for child := e.children(v); child.next(); {
		values = append(values, child.value)
	}
	return values
}

// unfold reads text that holds a JSON array or object, which is how a CSV cell keeps one.
func unfold(v Value) Value {
	if v.Kind != Text {
		return v
	}
	opensCollection := strings.HasPrefix(v.Text, "[") || strings.HasPrefix(v.Text, "{")
	if opensCollection && isJSON(v.Text) {
		return OfJSON(v.Text)
	}
	return v
}

// isJSON reports whether text is one JSON value and nothing more.
func isJSON(text string) bool {
	var scanner jsonscan.Scanner
	return scanner.Skip(text, 0) == len(text)
}

// member is of[key]. What is not there is Absent.
func (e *Env) member(of, key Value) Value {
	if result, settled := propagate(of, key); settled {
		return result
	}
	if !key.isScalar() {
		return key.wrongType("the index", "text or a number")
	}

	of = unfold(of)
	switch of.Kind {
	case Object:
		return e.lookUp(of, key.Spelling())
	case List:
		return e.elementAt(of, key)
	}
	return Value{}
}

// elementAt is list[key], where a negative key counts from the end.
func (e *Env) elementAt(list, key Value) Value {
	index, ok := key.AsNumber()
	if !ok || index != math.Trunc(index) {
		return Faultf("an array has no field %s; write [0] for one element, or map() for all", key.Describe())
	}

	values := e.elements(list)
	if index < 0 {
		index += float64(len(values))
	}
	if index < 0 || index >= float64(len(values)) {
		return Value{}
	}
	return values[int(index)]
}

func (e *Env) lookUp(object Value, key string) Value {
	if object.isBuilt() {
		built := e.built[int(object.Num)]
		if i := slices.Index(built.keys, key); i >= 0 {
			return built.values[i]
		}
		return Value{}
	}

	e.spendOnText(len(object.Text))
	found, isSettled := e.splits.member(object.Text, key)
	if !isSettled {
		return Faultf("the key %s comes twice in one object, with different values", strconv.Quote(key))
	}
	return OfJSON(found)
}

// between is items[from:to], where a negative bound counts from the end and none is out of range.
func between[T any](items []T, from, to float64) []T {
	count := float64(len(items))
	clamp := func(bound float64) int {
		if bound < 0 {
			bound += count
		}
		return int(min(max(bound, 0), count))
	}

	start, end := clamp(from), clamp(to)
	return items[min(start, end):end]
}

// span is the list from..to.
func (e *Env) span(from, to float64) Value {
	count := int(min(max(to-from+1, 0), MaxSteps+1))
	if !e.spend(count) {
		return tooCostly
	}

	values := make([]Value, count)
	for i := range values {
		values[i] = OfNumber(from + float64(i))
	}
	return e.buildList(values)
}
