package profile

import (
	"math"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

const (
	longestName = 120 // longer text is a transcript, not the name of anything
	mostNamed   = 4   // files, fields or values in one sentence
)

// Origin is where a field comes from.
type Origin int

// The origins of a field.
const (
	Own           Origin = iota // the row itself
	Inherited                   // an object around the row
	Merged                      // the row, but a derived field has taken its place
	Captured                    // a part of a file's path, or a key on the way to the rows
	OuterPosition               // a place in a list on the way to the rows
	InnerPosition               // the row's own place in its list
)

// IsPosition reports whether the field is a place in a list.
func (o Origin) IsPosition() bool { return o == OuterPosition || o == InnerPosition }

// IsPath reports whether the field comes from the way to the rows, and so has a name of our making.
func (o Origin) IsPath() bool { return o == Captured || o.IsPosition() }

// Column is one field, with what a study must say to get it.
type Column struct {
	Path        []string
	Name        string          // as study.yaml names it
	Words       fieldname.Words // of its own name as found
	Title       string          // what a captured field has been found to be, such as "model"
	Origin      Origin
	HasLongText bool // some value is too long to keep, and is kept as its short id

	Formula string    // where `fields` has to define it
	Reads   []*Column // in its formula
	Remark  string    // for the author, if the field is used

	context fieldname.Words // of the names of the objects around it
	table   *Table
	cells   attempts.ColumnBuilder
}

func (c *Column) set(row int32, value scalar.Value) {
	if len(value.Text) > longestName {
		c.HasLongText = true
		value.Text = expression.ShortID(value.Text) + "…"
	}
	c.cells.Set(int(row), value)
}

// At is the value in a row.
func (c *Column) At(row int32) scalar.Value { return c.cells.Value(int(row)) }

// Text is the value in a row, as it prints.
func (c *Column) Text(row int32) string { return c.At(row).String() }

// Has reports whether a row has a value.
func (c *Column) Has(row int32) bool { return c.At(row).Kind != scalar.Missing }

// Number is 0 where the row has none.
func (c *Column) Number(row int32) float64 {
	n, _ := c.At(row).AsNumber()
	return n
}

// IsTrueAt is false where the row has no value.
func (c *Column) IsTrueAt(row int32) bool {
	truth, _ := c.At(row).AsTruth()
	return truth
}

// MissingIn counts the rows that lack the field.
func (c *Column) MissingIn(rows []int32) (count int) {
	for _, row := range rows {
		if !c.Has(row) {
			count++
		}
	}
	return count
}

// IsAbsentFrom reports whether all of some rows lack the field.
func (c *Column) IsAbsentFrom(rows []int32) bool { return !slices.ContainsFunc(rows, c.Has) }

// Values are the different values, less missing.
func (c *Column) Values() []scalar.Value { return c.cells.Values() }

// Texts are the Values, as they print.
func (c *Column) Texts() []string { return lists.Map(c.Values(), scalar.Value.String) }

// Holds reports whether some row has a value.
func (c *Column) Holds(value scalar.Value) bool { return c.cells.Has(value) }

// every reports whether the field has values, and all of them fit.
func (c *Column) every(fits func(scalar.Value) bool) bool {
	return len(c.Values()) > 0 && lists.All(c.Values(), fits)
}

// EveryNumber reports whether the field has values, and all of them are numbers that fit.
func (c *Column) EveryNumber(fits func(float64) bool) bool {
	return c.every(func(v scalar.Value) bool {
		n, ok := v.AsNumber()
		return ok && fits(n)
	})
}

// IsNumber reports whether every value is a number, or spells one.
func (c *Column) IsNumber() bool {
	return c.every(func(v scalar.Value) bool {
		_, spellsNumber := scalar.ParseNumber(v.Text)
		return v.Kind == scalar.Number || spellsNumber
	})
}

// IsTruth reports whether every value reads as true or false.
func (c *Column) IsTruth() bool {
	return c.every(func(v scalar.Value) bool {
		_, ok := v.AsTruth()
		return ok
	})
}

// IsText reports whether the field is neither of numbers nor of truths.
func (c *Column) IsText() bool { return !c.IsNumber() && !c.IsTruth() }

// IsZero reports whether every value is 0.
func (c *Column) IsZero() bool { return c.EveryNumber(func(n float64) bool { return n == 0 }) }

func (c *Column) isShare() bool {
	return c.EveryNumber(func(n float64) bool { return n >= 0 && n <= 1 })
}

// IsWhole reports whether every value is a whole number.
func (c *Column) IsWhole() bool {
	return c.IsNumber() && c.EveryNumber(func(n float64) bool { return n == math.Trunc(n) })
}

// IsCounter reports whether a field counts up from 0 or 1.
func (c *Column) IsCounter() bool {
	return c.IsWhole() && c.EveryNumber(func(n float64) bool { return n >= 0 && n <= float64(len(c.Values())) })
}

var isoTime = lazy.Compile(`^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d:\d\d)?$`)

// IsTime reports whether a field holds moments: ISO 8601, or under a fitting name epoch seconds or milliseconds.
func (c *Column) IsTime() bool {
	const epoch2001 = 1e9
	isEpoch := c.Says("time", "timestamp", "ts", "at") && c.EveryNumber(func(n float64) bool { return n > epoch2001 })
	return isEpoch || c.every(func(v scalar.Value) bool { return isoTime.MatchString(v.Text) })
}

// Describe shows a field's first values, for the author's terminal.
func (c *Column) Describe() string {
	if c.IsFreeText() {
		return units.Plural(len(c.Values()), "text")
	}
	return NameFew(c.Texts())
}

// NameFew lists the first few of some names, for a sentence.
func NameFew(names []string) string { return diag.Enumerate(names, mostNamed) }

// Names lists what study.yaml calls some fields.
func Names(columns []*Column) []string {
	return lists.Map(columns, func(c *Column) string { return c.Name })
}

// CellsOf gives fields as packages attempts and measure take them.
func CellsOf(columns []*Column) []*attempts.Column {
	return lists.Map(columns, func(c *Column) *attempts.Column { return c.cells.Column(c.table.Len()) })
}

// Split groups rows by their values of some fields, in the order first seen.
func Split(rows []int32, by ...*Column) [][]int32 { return measure.SplitRows(rows, CellsOf(by)...) }

// CountGroups is the number of groups that Split would give.
func CountGroups(rows []int32, by ...*Column) int { return measure.CountGroups(rows, CellsOf(by)...) }

// NumberGroups gives each row the number of its group.
func NumberGroups(rows []int32, by ...*Column) (groupOf []int32, count int) {
	return attempts.NumberGroups(rows, CellsOf(by)...)
}

// ValuesAt joins the values that some fields have in one row.
func ValuesAt(row int32, columns []*Column, separator string) string {
	return lists.Join(columns, separator, func(c *Column) string { return c.Text(row) })
}

// KeyOf gives a text for each row that is the same where the fields read alike, in this table or another.
func KeyOf(columns []*Column) func(row int32) string {
	return func(row int32) string { return ValuesAt(row, columns, "\x00") }
}
