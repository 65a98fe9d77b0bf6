// Package export writes a study's tables and stats for places outside its site: as Markdown, LaTeX or CSV, and as
// badges. It takes text that is ready to print, and works out no number.
package export

import (
	"slices"
	"strings"
	"unicode"

	"github.com/recount/recount/internal/lists"
)

// Dash stands where there is no value.
const Dash = "–"

// Table is a table as its page shows it, with what must go wherever it goes.
type Table struct {
	Origin
	ID, Title string
	Columns   []Column
	Sections  [][]Row // the rows, parted where a rule stands between them, as above a total
	Names     []int   // the indexes of the columns that name a row
}

// Origin is where some numbers came from, and what a reader should know of them.
type Origin struct {
	Slug, Study string // the study's name in addresses, and its title
	Source      string
	Notices     []string // that the rows were made up, or that the figures rest on a guess
	Notes       []string
}

// Column is a heading of a Table.
type Column struct {
	Label   string
	Numeric bool
}

// Row has a cell for each column.
type Row []Cell

// Cell is a value in a Table.
type Cell struct {
	Text    string
	Missing bool   // there is no value, and so no Text
	Mark    string // a sign that a note explains, such as "†"
	Href    string // a web address that Text stands for
	Best    bool
	Exact   Exact
}

// Exact is the unrounded numbers behind a text. Those that it does not show are nil.
type Exact struct {
	Value  *float64
	K, N   *float64 // of a fraction
	Lo, Hi *float64 // of an interval or a range
	Level  *float64 // of an interval
}

// Rows are those of all sections.
func (t Table) Rows() []Row { return slices.Concat(t.Sections...) }

// shown is the cell's text without its mark.
func (c Cell) shown() string {
	if c.Missing {
		return Dash
	}
	return c.Text
}

// notes also explain the bold type, for a format that has it.
func (t Table) notes() []string {
	hasBest := func(row Row) bool { return slices.ContainsFunc(row, func(c Cell) bool { return c.Best }) }
	if !slices.ContainsFunc(t.Rows(), hasBest) {
		return t.Notes
	}
	return append(slices.Clone(t.Notes), "Bold marks the best value in a column, among ranked entrants.")
}

// warnings are the notices and notes as one text.
func (o Origin) warnings() string {
	return lists.Join(slices.Concat(o.Notices, o.Notes), " ", oneLine)
}

// oneLine is text as a page shows it: a run of spaces, line breaks and other control characters is one space.
// What would turn the text after it around, or cannot stand in XML, becomes a visible replacement.
func oneLine(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case ' ' <= r && r <= '~':
		case unicode.IsControl(r) || unicode.In(r, unicode.Zl, unicode.Zp):
			return ' '
		case unicode.Is(redirecting, r) || r == 0xFFFE || r == 0xFFFF:
			return unicode.ReplacementChar
		}
		return r
	}, text)
	if !strings.Contains(text, "  ") {
		return strings.Trim(text, " ")
	}
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' }), " ")
}

// redirecting are the embeddings, overrides and isolates of bidirectional text.
var redirecting = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x202A, Hi: 0x202E, Stride: 1},
	{Lo: 0x2066, Hi: 0x2069, Stride: 1},
}}
