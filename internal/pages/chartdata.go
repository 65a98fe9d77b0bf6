package pages

import (
	"cmp"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates/view"
)

// valueColumns says which columns follow that of the values in a chart's data table.
type valueColumns struct {
	interval string // its label, or "" for no such column
	n        bool
}

// valueColumnsOf gives the columns that some figure fills. Any figure may be nil.
func valueColumnsOf(figures []*evidence.Figure) valueColumns {
	var has valueColumns
	for _, f := range lists.Given(figures...) {
		if f.CI != nil {
			has.interval = intervalName(f)
		}
		if f.N != nil {
			has.n = true
		}
	}
	return has
}

func (has valueColumns) headings(value string) []view.Column {
	columns := []view.Column{{Label: value, Numeric: true}}
	if has.interval != "" {
		columns = append(columns, view.Column{Label: has.interval, Numeric: true})
	}
	if has.n {
		columns = append(columns, view.Column{Label: "n", Numeric: true})
	}
	return columns
}

// chartData has a row for each point, and only the columns that some point fills.
func (s *studyPages) chartData(d drawing) view.Grid {
	if d.plot != nil {
		return finishGrid(s.plotData(s.plotted(d)))
	}

	has := valueColumnsOf(s.figuresOf(d))
	hasSeries := len(d.chart.Series) > 1
	g := view.Grid{Label: "Data of " + d.title, Columns: []view.Column{{Label: "Category"}}}
	if axis := s.numberLine(d); axis != nil {
		g.Columns[0].Label = cmp.Or(axis.Title, g.Columns[0].Label)
	}
	if hasSeries {
		g.Columns = append(g.Columns, view.Column{Label: "Series"})
	}
	g.Columns = append(g.Columns, has.headings("Value")...)

	for i, series := range d.chart.Series {
		for j, point := range series.Points {
			row := make(view.Row, 0, len(g.Columns))
			row = append(row, nameCell(point.Label))
			if hasSeries {
				row = append(row, view.Cell{Span: view.Span{Text: series.Name}})
			}
			f := s.pointFigure(d, i, j)
			value := s.valueCell(f, point, d.chart.Unit)
			g.Rows = append(g.Rows, s.withDetails(append(row, value), f, point, has))
		}
	}
	return finishGrid(g)
}

func nameCell(name string) view.Cell { return view.Cell{Span: view.Span{Text: name}, Header: true} }

// withDetails adds the cells of an interval and an n, after that of their value.
func (s *studyPages) withDetails(
	cells []view.Cell, f *evidence.Figure, point schema.Point, has valueColumns,
) []view.Cell {
	if has.interval != "" {
		cells = append(cells, s.intervalCell(f, point))
	}
	if has.n {
		cells = append(cells, s.countCell(f))
	}
	return cells
}

func (s *studyPages) valueCell(f *evidence.Figure, point schema.Point, unit string) view.Cell {
	if f == nil {
		return numberCell(view.Span{Text: units.Format{Unit: unit}.Show(point.Value)}, &point.Value)
	}
	return numberCell(s.numbers.flagged(f, evidence.PartValue), &point.Value)
}

func (s *studyPages) intervalCell(f *evidence.Figure, point schema.Point) view.Cell {
	if f == nil || f.CI == nil {
		return view.Cell{}
	}
	return numberCell(s.numbers.part(f, evidence.PartCI), point.Lo)
}

func (s *studyPages) countCell(f *evidence.Figure) view.Cell {
	if f == nil || f.N == nil {
		return view.Cell{}
	}
	return numberCell(s.numbers.part(f, evidence.PartN), f.N)
}
