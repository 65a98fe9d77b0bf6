package plots

import (
	"cmp"
	"slices"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// Marker says how a page shows a figure.
type Marker func(*evidence.Figure) charts.Mark

// Drawing gives the outputs of the plot.
func (p Plotted) Drawing(mark Marker) charts.Drawing {
	if p.Plot.Traits().Grid {
		return p.heatMap(mark).Drawing()
	}
	return p.scatter(mark).Drawing()
}

// ValueColumns are a scatter's x and y, or all but the first of a heat map's columns.
func (p Plotted) ValueColumns() []schema.Column {
	return lists.Where(p.Table.Columns, func(column schema.Column) bool {
		if p.Plot.Traits().Grid {
			return column.Key != p.Plot.By
		}
		return column.Key == evidence.XColumn || column.Key == evidence.YColumn
	})
}

// FiguresIn lists the figures of some columns that have a value, row by row.
func (p Plotted) FiguresIn(columns ...schema.Column) []*evidence.Figure {
	var figures []*evidence.Figure
	for row := range p.Table.Rows {
		for _, column := range columns {
			if f := p.Figure(row, column.Key); f != nil && f.Value != nil {
				figures = append(figures, f)
			}
		}
	}
	return figures
}

func (p Plotted) heading() charts.Heading {
	return charts.Heading{ID: p.Table.ID, Title: p.Table.Title}
}

func (p Plotted) isHighlighted(row int) bool { return slices.Contains(p.Plot.Highlight, row+1) }

func (p Plotted) scatter(mark Marker) charts.Scatter {
	x, y := p.ValueColumns()[0], p.ValueColumns()[1]
	scatter := charts.Scatter{Heading: p.heading(), X: p.drawnAxis(x), Y: p.drawnAxis(y)}
	for row := range p.Table.Rows {
		scatter.Points = append(scatter.Points, charts.ScatterPoint{
			Label:     p.Name(row),
			Series:    p.Series(row),
			X:         p.Value(row, x, mark),
			Y:         p.Value(row, y, mark),
			Frontier:  p.ShowsOnFrontier(row),
			Highlight: p.isHighlighted(row),
		})
	}
	return scatter
}

func (p Plotted) heatMap(mark Marker) charts.Heatmap {
	columns := p.ValueColumns()
	heatMap := charts.Heatmap{
		Heading: p.heading(),
		By:      p.Table.Columns[0].Label,
		Across:  p.Plot.X.Label,
		Measure: p.drawnAxis(columns...),
	}
	for _, column := range columns {
		heatMap.Columns = append(heatMap.Columns, column.Label)
		if slices.Contains(p.Plot.HighlightColumns, column.Key) {
			heatMap.HighlightedColumns = append(heatMap.HighlightedColumns, column.Label)
		}
	}
	for row := range p.Table.Rows {
		valueIn := func(column schema.Column) *charts.Value { return p.Value(row, column, mark) }
		heatMap.Rows = append(heatMap.Rows, charts.HeatmapRow{
			Label:     p.Name(row),
			Cells:     lists.Map(columns, valueIn),
			Highlight: p.isHighlighted(row),
		})
	}
	return heatMap
}

// drawnAxis describes the axis that some columns share.
func (p Plotted) drawnAxis(columns ...schema.Column) charts.Axis {
	axis := p.Axis(columns[0].Key)
	figures := p.FiguresIn(columns...)
	drawn := charts.Axis{
		Label: axis.Label,
		Unit:  columns[0].Unit,
		Scale: charts.Scale(axis.Scale),
		Range: SharedRange(figures),
	}
	// A scatter's polarity may be only a default, which means nothing to a reader until it shapes a frontier.
	if p.Plot.Frontier || p.Plot.Traits().Grid {
		drawn.Polarity = axis.Polarity
	}
	for _, f := range figures {
		drawn.Whisker = cmp.Or(drawn.Whisker, f.Whisker())
	}
	return drawn
}

// Value is a cell as it is drawn, or nil where it has no value.
func (p Plotted) Value(row int, column schema.Column, mark Marker) *charts.Value {
	exact := p.Exact(row, column.Key)
	if exact == nil {
		return nil
	}
	if f := p.Figure(row, column.Key); f != nil {
		stored, _ := f.Point()
		return &charts.Value{Number: stored.Value, Lo: stored.Lo, Hi: stored.Hi, N: stored.N, Mark: mark(f)}
	}

	axis := p.Axis(column.Key)
	printed := withoutTime(p.text(row, column.Key))
	if axis.Scale != evidence.DateScale {
		printed = units.Format{Unit: column.Unit, Decimals: axis.Decimals}.Show(*exact)
	}
	return &charts.Value{Number: *exact, Mark: charts.Mark{Value: printed}}
}

// SharedRange is the range that the measures of all of some figures have, or nil. Any figure may be nil.
func SharedRange(figures []*evidence.Figure) *[2]float64 {
	var shared *[2]float64
	for _, f := range figures {
		if f == nil || f.Recipe == nil || f.Recipe.As != "" || f.Recipe.Measure.Range.IsZero() {
			return nil
		}
		own := [2]float64(f.Recipe.Measure.Range)
		if shared != nil && *shared != own {
			return nil
		}
		shared = &own
	}
	return shared
}
