package pages

import (
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates/view"
)

// dataColumns says which columns a chart's data table has besides its categories and values.
type dataColumns struct {
	series   bool
	interval string // its label, or "" for no such column
	n        bool
}

// chartData has a row for each point, and only the columns that some point fills.
func (s *studyPages) chartData(d drawing) view.Grid {
	has := s.dataColumns(d)
	g := view.Grid{Label: "Data of " + d.chart.Title, Columns: has.headings()}
	for i, series := range d.chart.Series {
		for j, point := range series.Points {
			f := s.pointFigure(d, i, j)

			row := make(view.Row, 0, len(g.Columns))
			row = append(row, view.Cell{Span: view.Span{Text: point.Label}, Header: true})
			if has.series {
				row = append(row, view.Cell{Span: view.Span{Text: series.Name}})
			}
			row = append(row, s.valueCell(f, point, d.chart.Unit))
			if has.interval != "" {
				row = append(row, s.intervalCell(f, point))
			}
			if has.n {
				row = append(row, s.countCell(f))
			}
			g.Rows = append(g.Rows, row)
		}
	}
	return g
}

func (s *studyPages) dataColumns(d drawing) dataColumns {
	has := dataColumns{series: len(d.chart.Series) > 1}
	for i, series := range d.chart.Series {
		for j := range series.Points {
			f := s.pointFigure(d, i, j)
			if f == nil {
				continue
			}
			if f.CI != nil {
				has.interval = intervalName(f)
			}
			if f.N != nil {
				has.n = true
			}
		}
	}
	return has
}

func (has dataColumns) headings() []view.Column {
	columns := []view.Column{{Label: "Category"}}
	if has.series {
		columns = append(columns, view.Column{Label: "Series"})
	}
	columns = append(columns, view.Column{Label: "Value", Numeric: true})
	if has.interval != "" {
		columns = append(columns, view.Column{Label: has.interval, Numeric: true})
	}
	if has.n {
		columns = append(columns, view.Column{Label: "n", Numeric: true})
	}
	return columns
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
