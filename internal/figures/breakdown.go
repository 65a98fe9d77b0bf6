package figures

import (
	"slices"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/units"
)

// Breakdown is a comparison's figures in rows and columns, without its test. It holds no rows of data, so it is
// cheap to keep.
type Breakdown struct {
	// Columns are those that at least one row fills.
	Columns []ContrastColumn
	// Summary is Tested and, where that is a mean over tasks, the pooled attempts.
	Summary []Contrast
	// ByTask is empty where rows are withheld or tasks are too many to list.
	ByTask []Contrast
}

// Tested is the row whose Difference is the tested one.
func (b Breakdown) Tested() Contrast { return b.Summary[0] }

// ContrastHeading is the label of the column that holds the name of each Contrast.
const ContrastHeading = "Rows"

// ContrastColumn shows the same figure of each Contrast.
type ContrastColumn struct {
	Key, Label, Unit string
	// Figure gives nil for a row that lacks this figure.
	Figure func(Contrast) *Figure
}

// Breakdown lays the comparison's figures out.
func (c *Comparison) Breakdown() Breakdown {
	breakdown := Breakdown{Summary: []Contrast{c.Pooled}, ByTask: c.ByTask}
	if c.AveragesTasks() {
		mean := Contrast{Name: "Mean over tasks", Difference: c.Tested}
		breakdown.Summary = []Contrast{mean, c.Pooled}
	}

	// Every task has the same figures as the pooled attempts.
	for _, column := range c.contrastColumns() {
		if column.Figure(c.Pooled) != nil {
			breakdown.Columns = append(breakdown.Columns, column)
		}
	}
	return breakdown
}

func (c *Comparison) contrastColumns() []ContrastColumn {
	return []ContrastColumn{
		{"side", c.Side, c.Def.Unit, func(row Contrast) *Figure { return row.Side }},
		{"baseline", c.Baseline, c.Def.Unit, func(row Contrast) *Figure { return row.Baseline }},
		{"difference", "Difference", c.Tested.Unit, func(row Contrast) *Figure { return row.Difference }},
		{"change", "Change", units.Change, func(row Contrast) *Figure { return row.Change }},
		{"lower", "Pairs lower", units.Text, func(row Contrast) *Figure { return row.LowerPair }},
		{"higher", "Pairs higher", units.Text, func(row Contrast) *Figure { return row.HigherPair }},
	}
}

// placeComparison puts every number of a comparison into the document, where `site freeze` guards it.
// The table is the breakdown, with three more columns in which the first row has the test.
func (b *builder) placeComparison(c *Comparison) {
	breakdown := c.Breakdown()
	columns := []column{{key: "scope", label: ContrastHeading, unit: units.Text}}
	for _, shown := range breakdown.Columns {
		columns = append(columns, column{key: shown.Key, label: shown.Label, unit: shown.Unit})
	}
	columns = append(columns,
		column{key: "interval", label: units.Number(100*c.Def.Measure.Level) + "% interval", unit: units.Text},
		column{key: "interval90", label: "90% interval, for equivalence", unit: units.Text},
		column{key: "p", label: "p", unit: units.Text},
	)
	test := []*Figure{c.Tested.detail(evidence.PartCI), c.Interval90, c.Tested.detail(evidence.PartP)}

	var rows [][]cell
	for i, contrast := range slices.Concat(breakdown.Summary, breakdown.ByTask) {
		var figures []*Figure
		for _, shown := range breakdown.Columns {
			figures = append(figures, shown.Figure(contrast))
		}
		if i == 0 {
			figures = append(figures, test...)
		}
		rows = append(rows, comparisonRow(contrast.Name, figures, columns))
	}
	b.placeTable(c.ID, c.Title, columns, rows)
}

// comparisonRow fills the first column with a name and the next ones with figures, of which any may be nil.
func comparisonRow(name string, figures []*Figure, columns []column) []cell {
	row := make([]cell, len(columns))
	row[0].value = name
	for i, f := range figures {
		if f == nil {
			continue
		}
		f.Coordinates = []string{name, columns[i+1].label}
		if f.Supporting {
			f.Directional = false
		}
		row[i+1].figure = f
	}
	return row
}

// detail copies a figure for a cell that supports it by showing one of its parts.
func (f *Figure) detail(part string) *Figure {
	copied := *f
	copied.Supporting = true
	copied.show(part)
	return &copied
}

// show makes one part, such as the interval, stand for the figure.
func (f *Figure) show(part string) {
	f.Show = part
	f.Display, _ = f.Part(part)
}
