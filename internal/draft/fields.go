package draft

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/scalar"
)

const (
	mostColumns = 400
	deepest     = 4   // steps in a field's path
	longestName = 120 // longer text is a transcript, not the name of anything
)

// table is the fields that some rows turn out to have, with nested ones flattened.
type table struct {
	columns []*column
	byPath  map[string]*column
	rows    []int32 // every row: 0, 1, 2 and so on
}

// column is one field, with what a study must say to get it.
type column struct {
	path        []string
	name        string // as study.yaml names it
	formula     string // where `fields` has to define it
	captured    bool   // it is a part of a file's path, or a key on the way to the rows
	hasLongText bool   // some value is too long to be a name

	table *table
	cells attempts.ColumnBuilder
}

func newTable() *table { return &table{byPath: map[string]*column{}} }

func pathKey(path ...string) string { return strings.Join(path, "\x00") }

func (t *table) len() int { return len(t.rows) }

// get is the field at a path, or nil.
func (t *table) get(path ...string) *column { return t.byPath[pathKey(path...)] }

// has reports whether a name is in use, for a field or for an object of fields.
func (t *table) has(name string) bool {
	return slices.ContainsFunc(t.columns, func(c *column) bool { return c.path[0] == name || c.name == name })
}

func (t *table) add(object map[string]any) {
	row := int32(t.len())
	t.rows = append(t.rows, row)
	t.addFields(row, nil, object)
}

// addFields passes over lists and nulls.
func (t *table) addFields(row int32, parent []string, object map[string]any) {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		path := append(slices.Clip(parent), key)
		switch value := object[key].(type) {
		case map[string]any:
			if len(path) < deepest {
				t.addFields(row, path, value)
			}
		case bool:
			t.set(row, path, scalar.OfBool(value))
		case float64:
			t.set(row, path, scalar.OfNumber(value))
		case string:
			t.set(row, path, scalar.OfText(value))
		}
	}
}

// set gives a field its value in one row. It adds the field if need be, and if there is room.
func (t *table) set(row int32, path []string, value scalar.Value) {
	c := t.get(path...)
	if c == nil && len(t.columns) < mostColumns {
		c = t.addColumn(path...)
	}
	if c != nil {
		c.set(row, value)
	}
}

func (t *table) addColumn(path ...string) *column {
	c := &column{path: path, name: strings.Join(path, "."), table: t}
	t.byPath[pathKey(path...)] = c
	t.columns = append(t.columns, c)
	return c
}

// derive adds a field of the draft's own, under a name that no other has.
func (t *table) derive(name, formula string, value func(row int32) scalar.Value) *column {
	free := name
	for n := 2; t.has(free); n++ {
		free = fmt.Sprint(name, n)
	}
	c := t.addColumn(free)
	c.formula = formula
	for _, row := range t.rows {
		c.set(row, value(row))
	}
	return c
}

func (t *table) deriveText(name, formula string, text func(row int32) string) *column {
	return t.derive(name, formula, func(row int32) scalar.Value { return scalar.OfText(text(row)) })
}

func (t *table) rename(c *column, name string) {
	delete(t.byPath, pathKey(c.path...))
	c.name = name
	c.path = []string{name}
	t.byPath[pathKey(name)] = c
}

func (c *column) set(row int32, value scalar.Value) {
	if len(value.Text) > longestName {
		c.hasLongText = true
		value.Text = "…"
	}
	c.cells.Set(int(row), value)
}

func (c *column) at(row int32) scalar.Value { return c.cells.Value(int(row)) }
func (c *column) text(row int32) string     { return c.at(row).String() }
func (c *column) has(row int32) bool        { return c.at(row).Kind != scalar.Missing }

func (c *column) isTrueAt(row int32) bool {
	truth, _ := c.at(row).AsTruth()
	return truth
}

// missingIn counts the rows that lack the field.
func (c *column) missingIn(rows []int32) (count int) {
	for _, row := range rows {
		if !c.has(row) {
			count++
		}
	}
	return count
}

// values are the different values, less missing.
func (c *column) values() []scalar.Value { return c.cells.Values() }

// every reports whether the field has values, and all of them fit.
func (c *column) every(fits func(scalar.Value) bool) bool {
	return len(c.values()) > 0 && all(c.values(), fits)
}

func (c *column) everyMatches(pattern *regexp.Regexp) bool {
	return c.every(func(v scalar.Value) bool { return pattern.MatchString(v.Text) })
}

func (c *column) isNumber() bool {
	return c.every(func(v scalar.Value) bool {
		_, spellsNumber := scalar.ParseNumber(v.Text)
		return v.Kind == scalar.Number || spellsNumber
	})
}

func (c *column) isTruth() bool {
	return c.every(func(v scalar.Value) bool {
		_, ok := v.AsTruth()
		return ok
	})
}

func (c *column) isText() bool { return !c.isNumber() && !c.isTruth() }

func (c *column) isZero() bool {
	return c.every(func(v scalar.Value) bool {
		n, ok := v.AsNumber()
		return ok && n == 0
	})
}

// cellsOf gives fields as packages attempts and measure take them.
func cellsOf(columns []*column) []*attempts.Column {
	return mapped(columns, func(c *column) *attempts.Column { return c.cells.Column(c.table.len()) })
}

// split groups rows by their values of some fields, in the order first seen.
func split(rows []int32, by ...*column) [][]int32 { return measure.SplitRows(rows, cellsOf(by)...) }

func countGroups(rows []int32, by ...*column) int { return measure.CountGroups(rows, cellsOf(by)...) }

// with is a new list of some fields, and of those after them that are not nil.
func with(columns []*column, more ...*column) []*column {
	return slices.Concat(columns, given(more...))
}

func names(columns []*column) []string {
	return mapped(columns, func(c *column) string { return c.name })
}

func nameList(columns []*column) string { return strings.Join(names(columns), ", ") }

// valuesAt joins the values that some fields have in one row.
func valuesAt(row int32, columns []*column, separator string) string {
	return joined(columns, separator, func(c *column) string { return c.text(row) })
}

// keyOf gives a text for each row that is the same where the fields read alike, in this table or another.
func keyOf(columns []*column) func(row int32) string {
	return func(row int32) string { return valuesAt(row, columns, "\x00") }
}
