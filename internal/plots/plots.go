// Package plots reads a scatter or a heat map from the table in which a document keeps it: its exact values, its
// frontier and its drawing. Building and verifying share these rules, and those for the numbers of a line's axis.
package plots

import (
	"slices"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/schema"
)

// Plotted is a scatter or a heat map with its numbers. Its methods count rows from 0.
type Plotted struct {
	Plot    *evidence.Plot
	Table   schema.Table
	Figures map[evidence.Place]*evidence.Figure // it may have those of other places too
}

// Figure is the figure behind a cell, or nil.
func (p Plotted) Figure(row int, column string) *evidence.Figure {
	return p.Figures[evidence.CellPlace(p.Table.ID, row+1, column)]
}

// Name is the entrant of a row.
func (p Plotted) Name(row int) string { return p.text(row, p.Plot.By) }

// Series is the series of a scatter's row, or "" where it has none.
func (p Plotted) Series(row int) string {
	if p.Plot.Series == "" {
		return ""
	}
	return p.text(row, evidence.SeriesColumn)
}

// ShowsOnFrontier reports whether a scatter draws its frontier, and a row is on it.
func (p Plotted) ShowsOnFrontier(row int) bool {
	return p.Plot.Frontier && p.text(row, evidence.FrontierColumn) == evidence.OnFrontier
}

func (p Plotted) text(row int, column string) string {
	text, _ := p.Table.Rows[row][column].(string)
	return text
}

// Axis is the axis that a column's values lie on. All those of a heat map lie on its Y.
func (p Plotted) Axis(column string) evidence.Axis {
	if column == evidence.XColumn && !p.Plot.Traits().Grid {
		return p.Plot.X
	}
	return p.Plot.Y
}

// Exact is the unrounded value of a cell, or nil.
func (p Plotted) Exact(row int, column string) *float64 {
	if p.Axis(column).Field != "" {
		return fieldPosition(p.Table.Rows[row][column])
	}
	if f := p.Figure(row, column); f != nil {
		return f.Value
	}
	return nil
}

// Frontier works out the cells of a scatter's frontier column. It gives nil for a plot that has no such column.
func (p Plotted) Frontier() []string {
	if !p.Plot.Traits().HasFrontier {
		return nil
	}
	var rows []int
	var points [][2]float64
	for row := range p.Table.Rows {
		x, y := p.Exact(row, evidence.XColumn), p.Exact(row, evidence.YColumn)
		if x != nil && y != nil {
			rows = append(rows, row)
			points = append(points, [2]float64{merit(p.Plot.X, *x), merit(p.Plot.Y, *y)})
		}
	}

	cells := slices.Repeat([]string{evidence.OffFrontier}, len(p.Table.Rows))
	for i, isOn := range stats.Frontier(points) {
		if isOn {
			cells[rows[i]] = evidence.OnFrontier
		}
	}
	return cells
}

// merit turns a value so that higher is better.
func merit(axis evidence.Axis, value float64) float64 {
	if axis.Polarity == recipe.Lower {
		return -value
	}
	return value
}
