package evidence

import (
	"slices"

	"github.com/recount/recount/internal/recipe"
)

// The kinds of Plot that a document keeps as tables. The only other is schema.Line.
const (
	Scatter = "scatter"
	HeatMap = "heatmap"
)

// The keys of a scatter's columns after its first, in their order.
const (
	XColumn        = "x"
	YColumn        = "y"
	FrontierColumn = "frontier"
	SeriesColumn   = "series"
)

// The cells of a FrontierColumn.
const (
	OnFrontier  = "yes"
	OffFrontier = "no"
)

// The values of Axis.Scale.
const (
	LinearScale = "linear"
	LogScale    = "log"
	DateScale   = "date"
)

// Plot says how to draw a chart that a document cannot describe. A scatter or heat map is the document's table with
// its ID. A line is the document's chart, and only its X is set.
type Plot struct {
	ID       string `json:"id"`
	Kind     string `json:"kind"`
	Position int    `json:"position"` // among all the study's charts, from 1
	Subtitle string `json:"subtitle,omitempty"`
	Note     string `json:"note,omitempty"`

	Data   string        `json:"data,omitempty"`
	Where  recipe.Filter `json:"where,omitempty"`
	By     string        `json:"by,omitempty"`     // the field whose values are the entrants
	Across string        `json:"across,omitempty"` // the field whose values are a heat map's columns
	Series string        `json:"series,omitempty"` // the field of an entrant that colours a scatter's points

	X          Axis       `json:"x,omitzero"`
	Y          Axis       `json:"y,omitzero"`           // of a heat map, what its colours measure
	Frontier   bool       `json:"frontier,omitempty"`   // it is drawn; the FrontierColumn is filled in any case
	Provenance Provenance `json:"provenance,omitempty"` // of the values that an axis copies from the rows

	Highlight        []int    `json:"highlight,omitempty"`        // rows of the table, from 1
	HighlightColumns []string `json:"highlightColumns,omitempty"` // of a heat map, by key
}

// Axis is one direction of a Plot.
type Axis struct {
	Label    string `json:"label"`
	Field    string `json:"field,omitempty"` // left out where the axis is a measure
	Scale    string `json:"scale,omitempty"`
	Polarity string `json:"polarity,omitempty"`
	Decimals *int   `json:"decimals,omitempty"` // with which a scatter prints the values of Field

	// At has the number at which each label of a line stands. With UpTo, those are thresholds on Field.
	At   map[string]float64 `json:"at,omitempty"`
	UpTo bool               `json:"upTo,omitempty"`
}

// PlotTraits are what other packages ask about a plot, so that none of them needs to know the kinds by name.
type PlotTraits struct {
	// InTable is set where the document keeps the plot as a table, with a row for each entrant.
	InTable bool
	// Grid is set where that table has a column for each value of Across, all on the axis Y. Any other table has an
	// XColumn and a YColumn.
	Grid bool
	// HasFrontier is set where that table has a FrontierColumn.
	HasFrontier bool
}

var plotTraits = map[string]PlotTraits{
	Scatter: {InTable: true, HasFrontier: true},
	HeatMap: {InTable: true, Grid: true},
}

// Traits says what the plot's kind is like. A line has none.
func (p *Plot) Traits() PlotTraits { return plotTraits[p.Kind] }

// PlotOf finds the plot of a chart, by the chart's ID. It gives nil for a chart that the document describes in full.
func (e *Evidence) PlotOf(chart string) *Plot {
	if i := slices.IndexFunc(e.Plots, func(p Plot) bool { return p.ID == chart }); i >= 0 {
		return &e.Plots[i]
	}
	return nil
}

// PlotIn finds the scatter or heat map that a table holds. It gives nil for any other table.
func (e *Evidence) PlotIn(table string) *Plot {
	if plot := e.PlotOf(table); plot != nil && plot.Traits().InTable {
		return plot
	}
	return nil
}

// CopiedFields has the field that each axis of a scatter copies from the rows, by column key.
func (p *Plot) CopiedFields() map[string]string {
	fields := map[string]string{}
	if p.X.Field != "" {
		fields[XColumn] = p.X.Field
	}
	if p.Y.Field != "" {
		fields[YColumn] = p.Y.Field
	}
	return fields
}
