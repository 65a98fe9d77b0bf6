package draft

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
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

// origin is where a field comes from.
type origin int

const (
	own           origin = iota
	inherited            // from an object around the row
	captured             // a part of a file's path, or a key on the way to the rows
	outerPosition        // a place in a list on the way to the rows
	innerPosition        // the row's own place in its list
)

// column is one field, with what a study must say to get it.
type column struct {
	path           []string
	name           string          // as study.yaml names it
	words, context fieldname.Words // of its own name as found, and of the objects around it
	title          string          // what a captured field has been found to be, such as "model"
	origin         origin
	hasLongText    bool // some value is too long to keep, and is kept as its short id

	formula string    // where `fields` has to define it
	reads   []*column // in its formula
	remark  string    // for the author, if the field is used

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
	c.words = fieldname.Split(path[len(path)-1])
	c.context = fieldname.Split(path[:len(path)-1]...)
	t.byPath[pathKey(path...)] = c
	t.columns = append(t.columns, c)
	return c
}

// addCopy adds a field like one of another table, under each path that it is known by there.
func (t *table) addCopy(c *column, cells attempts.ColumnBuilder) {
	copied := *c
	copied.table = t
	copied.cells = cells
	t.columns = append(t.columns, &copied)
	for key, known := range c.table.byPath {
		if known == c {
			t.byPath[key] = &copied
		}
	}
}

// fill gives every row a value.
func (t *table) fill(value func(row int32) scalar.Value) (cells attempts.ColumnBuilder) {
	for _, row := range t.rows {
		cells.Set(int(row), value(row))
	}
	return cells
}

// freeName is the name, with a number after it if it is in use.
func (t *table) freeName(name string) string {
	free := name
	for n := 2; t.has(free) || t.get(free) != nil; n++ {
		free = fmt.Sprint(name, n)
	}
	return free
}

// derive adds a field of the draft's own.
func (t *table) derive(name, formula string, value func(row int32) scalar.Value, reads ...*column) *column {
	c := t.addColumn(t.freeName(name))
	c.formula = formula
	c.reads = reads
	c.cells = t.fill(value)
	return c
}

func (t *table) deriveText(name, formula string, text func(row int32) string, reads ...*column) *column {
	return t.derive(name, formula, func(row int32) scalar.Value { return scalar.OfText(text(row)) }, reads...)
}

// deriveJoined defines one field that names the values of several.
func (t *table) deriveJoined(name, separator string, fields ...*column) *column {
	formula := lists.Join(fields, " + "+quote(separator)+" + ", func(c *column) string {
		if c.missingIn(t.rows) > 0 {
			return "string(" + c.expression() + ` ?? "(missing)")`
		}
		return c.textExpression()
	})
	return t.deriveText(name, formula, func(row int32) string { return valuesAt(row, fields, separator) }, fields...)
}

// rename gives a field a free name. It is still found by the path that it had.
func (t *table) rename(c *column, name string) {
	c.name = t.freeName(name)
	c.path = []string{c.name}
	t.byPath[c.name] = c
}

func (c *column) set(row int32, value scalar.Value) {
	if len(value.Text) > longestName {
		c.hasLongText = true
		value.Text = expression.ShortID(value.Text) + "…"
	}
	c.cells.Set(int(row), value)
}

// number is 0 where the row has none.
func (c *column) number(row int32) float64 {
	n, _ := c.at(row).AsNumber()
	return n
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
	return len(c.values()) > 0 && lists.All(c.values(), fits)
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

func (c *column) everyNumber(fits func(float64) bool) bool {
	return c.every(func(v scalar.Value) bool {
		n, ok := v.AsNumber()
		return ok && fits(n)
	})
}

func (c *column) isZero() bool { return c.everyNumber(func(n float64) bool { return n == 0 }) }

func (c *column) isShare() bool {
	return c.everyNumber(func(n float64) bool { return n >= 0 && n <= 1 })
}

func (c *column) isWhole() bool {
	return c.isNumber() && c.everyNumber(func(n float64) bool { return n == math.Trunc(n) })
}

var isoTime = regexp.MustCompile(`^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d:\d\d)?$`)

// isTime reports whether a field holds moments: ISO 8601, or under a fitting name epoch seconds or milliseconds.
func (c *column) isTime() bool {
	const epoch2001 = 1e9
	isEpoch := c.says("time", "timestamp", "ts", "at") && c.everyNumber(func(n float64) bool { return n > epoch2001 })
	return isEpoch || c.every(func(v scalar.Value) bool { return isoTime.MatchString(v.Text) })
}

// describe shows a field's first values, for the author's terminal.
func (c *column) describe() string {
	if c.isFreeText() {
		return units.Plural(len(c.values()), "text")
	}
	return diag.Enumerate(lists.Map(c.values(), scalar.Value.String), mostNamed)
}

// cellsOf gives fields as packages attempts and measure take them.
func cellsOf(columns []*column) []*attempts.Column {
	return lists.Map(columns, func(c *column) *attempts.Column { return c.cells.Column(c.table.len()) })
}

// split groups rows by their values of some fields, in the order first seen.
func split(rows []int32, by ...*column) [][]int32 { return measure.SplitRows(rows, cellsOf(by)...) }

func countGroups(rows []int32, by ...*column) int { return measure.CountGroups(rows, cellsOf(by)...) }

func numberGroups(rows []int32, by ...*column) (groupOf []int32, count int) {
	return measure.NumberGroups(rows, cellsOf(by)...)
}

// with is a new list of some fields, and of those after them that are not nil.
func with(columns []*column, more ...*column) []*column {
	return slices.Concat(columns, lists.Given(more...))
}

func names(columns []*column) []string {
	return lists.Map(columns, func(c *column) string { return c.name })
}

func nameList(columns []*column) string { return strings.Join(names(columns), ", ") }

// valuesAt joins the values that some fields have in one row.
func valuesAt(row int32, columns []*column, separator string) string {
	return lists.Join(columns, separator, func(c *column) string { return c.text(row) })
}

// keyOf gives a text for each row that is the same where the fields read alike, in this table or another.
func keyOf(columns []*column) func(row int32) string {
	return func(row int32) string { return valuesAt(row, columns, "\x00") }
}
