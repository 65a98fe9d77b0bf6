// Package profile holds a sample of rows, and tells what the names and values of its fields suggest.
//
// Add enters rows into a Table, which keeps a Column for each field. A column is then asked about itself: whether it
// IsNumber or IsFreeText, and what its name Says. Two answers come as points, on the scale in points.go:
//
//   - Column.Leaning is how much a field looks like the task, something compared, or the repeat.
//   - Table.ListOutcomes lists the ways to read how each attempt went.
//
// Neither knows how the rows are laid out, which package draft weighs. Derive adds a field that the files lack,
// with the formula by which a study gets it.
package profile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

const (
	mostColumns = 400
	deepest     = 4 // steps in a field's path
)

// Table is the fields that some rows turn out to have, with nested ones flattened.
type Table struct {
	Columns []*Column
	Rows    []int32 // every row: 0, 1, 2 and so on
	byPath  map[string]*Column
}

// NewTable has no rows and no fields.
func NewTable() *Table { return &Table{byPath: map[string]*Column{}} }

func pathKey(path ...string) string { return strings.Join(path, "\x00") }

// Len is the number of rows.
func (t *Table) Len() int { return len(t.Rows) }

// Get is the field at a path, or nil.
func (t *Table) Get(path ...string) *Column { return t.byPath[pathKey(path...)] }

// Has reports whether a name is in use, for a field or for an object of fields.
func (t *Table) Has(name string) bool {
	return slices.ContainsFunc(t.Columns, func(c *Column) bool { return c.Path[0] == name || c.Name == name })
}

// Add enters a row.
func (t *Table) Add(object map[string]any) {
	row := int32(t.Len())
	t.Rows = append(t.Rows, row)
	t.addFields(row, nil, object)
}

// addFields passes over lists and nulls.
func (t *Table) addFields(row int32, parent []string, object map[string]any) {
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
func (t *Table) set(row int32, path []string, value scalar.Value) {
	c := t.Get(path...)
	room := mostColumns
	if len(path) == 1 { // so that a large object of details crowds out no `passed`
		room *= 2
	}
	if c == nil && len(t.Columns) < room {
		c = t.addColumn(path...)
	}
	if c != nil {
		c.set(row, value)
	}
}

func (t *Table) addColumn(path ...string) *Column {
	c := &Column{Path: path, Name: strings.Join(path, "."), table: t}
	c.Words = fieldname.Split(path[len(path)-1])
	c.context = fieldname.Split(path[:len(path)-1]...)
	t.byPath[pathKey(path...)] = c
	t.Columns = append(t.Columns, c)
	return c
}

// Remove takes out a field of the top level, if it is there.
func (t *Table) Remove(name string) {
	t.Columns = lists.Except(t.Columns, t.Get(name))
	delete(t.byPath, name)
}

// Clone is a copy whose fields can be added to and renamed. It shares the values.
func (t *Table) Clone() *Table {
	copied := NewTable()
	copied.Rows = t.Rows
	for _, c := range t.Columns {
		copied.addCopy(c, c.cells)
	}
	return copied
}

// Stretch is a copy with each of the first rows several times in turn, and without some fields.
func (t *Table) Stretch(rows, times int, without []*Column) *Table {
	long := NewTable()
	for row := range int32(rows * times) {
		long.Rows = append(long.Rows, row)
	}
	for _, c := range t.Columns {
		if !slices.Contains(Names(without), c.Name) {
			long.addCopy(c, long.fill(func(row int32) scalar.Value { return c.At(row / int32(times)) }))
		}
	}
	return long
}

// addCopy adds a field like one of another table, under each path that it is known by there.
func (t *Table) addCopy(c *Column, cells attempts.ColumnBuilder) {
	copied := *c
	copied.table = t
	copied.cells = cells
	t.Columns = append(t.Columns, &copied)
	for key, known := range c.table.byPath {
		if known == c {
			t.byPath[key] = &copied
		}
	}
}

// Join adds each of another table's own fields that this one lacks. match gives the row there for a row here.
func (t *Table) Join(other *Table, match func(row int32) (theirs int32, ok bool)) {
	for _, theirs := range other.Columns {
		if theirs.Origin != Own || t.Get(theirs.Path...) != nil || len(t.Columns) >= mostColumns {
			continue
		}
		ours := t.addColumn(theirs.Path...)
		ours.HasLongText = theirs.HasLongText
		for _, row := range t.Rows {
			if matched, ok := match(row); ok {
				ours.set(row, theirs.At(matched))
			}
		}
	}
}

// Inherit marks the fields under a key as being from around the rows, and names each as if it were a row's own.
func (t *Table) Inherit(key string) {
	for _, c := range t.Columns {
		if len(c.Path) > 1 && c.Path[0] == key {
			c.Origin = Inherited
			c.context = c.context[1:]
			c.Formula = expression.Member(key, c.Path[1:])
			t.Rename(c, c.Path[len(c.Path)-1])
		}
	}
}

// Rename gives a field a free name. It is still found by the path that it had.
func (t *Table) Rename(c *Column, name string) {
	c.Name = t.freeName(name)
	c.Path = []string{c.Name}
	t.byPath[c.Name] = c
}

// freeName is the name, with a number after it if it is in use.
func (t *Table) freeName(name string) string {
	free := name
	for n := 2; t.Has(free) || t.Get(free) != nil; n++ {
		free = fmt.Sprint(name, n)
	}
	return free
}

// fill gives every row a value.
func (t *Table) fill(value func(row int32) scalar.Value) (cells attempts.ColumnBuilder) {
	for _, row := range t.Rows {
		cells.Set(int(row), value(row))
	}
	return cells
}
