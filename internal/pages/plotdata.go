package pages

import (
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/plots"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates/view"
)

// plotData is the data table of a scatter or a heat map.
func (s *studyPages) plotData(p plots.Plotted) view.Grid {
	g := view.Grid{Label: "Data of " + p.Table.Title, Columns: []view.Column{{Label: p.Table.Columns[0].Label}}}
	if p.Plot.Traits().Grid {
		s.addHeatMapData(&g, p)
	} else {
		s.addScatterData(&g, p)
	}
	return g
}

// addHeatMapData has a row for each cell that has a value.
func (s *studyPages) addHeatMapData(g *view.Grid, p plots.Plotted) {
	columns := p.ValueColumns()
	has := valueColumnsOf(p.FiguresIn(columns...))
	g.Columns = append(g.Columns, view.Column{Label: p.Plot.X.Label})
	g.Columns = append(g.Columns, has.headings(p.Plot.Y.Label)...)

	for i := range p.Table.Rows {
		for _, column := range columns {
			if p.Exact(i, column.Key) != nil {
				row := view.Row{nameCell(p.Name(i)), textCell(column.Label)}
				g.Rows = append(g.Rows, append(row, s.plottedCells(p, i, column, has)...))
			}
		}
	}
}

// addScatterData has a row for each entrant, also for those that cannot be drawn.
func (s *studyPages) addScatterData(g *view.Grid, p plots.Plotted) {
	for i := range p.Table.Rows {
		g.Rows = append(g.Rows, view.Row{nameCell(p.Name(i))})
	}
	for _, column := range p.Table.Columns[1:] {
		switch {
		case column.Key == evidence.XColumn || column.Key == evidence.YColumn:
			has := valueColumnsOf(p.FiguresIn(column))
			g.Columns = append(g.Columns, has.headings(column.Label)...)
			for i := range g.Rows {
				g.Rows[i] = append(g.Rows[i], s.plottedCells(p, i, column, has)...)
			}
		case column.Key == evidence.SeriesColumn || p.Plot.Frontier:
			g.Columns = append(g.Columns, view.Column{Label: column.Label})
			for i, row := range p.Table.Rows {
				g.Rows[i] = append(g.Rows[i], plainCell(row[column.Key], units.Format{Unit: column.Unit}))
			}
		}
	}
}

// plottedCells shows one value of a plot, which is a figure or else copied from the rows.
func (s *studyPages) plottedCells(p plots.Plotted, row int, column schema.Column, has valueColumns) []view.Cell {
	if f := p.Figure(row, column.Key); f != nil {
		stored, _ := f.Point()
		value := numberCell(s.numbers.flagged(f, evidence.PartValue), f.Value)
		return s.withDetails([]view.Cell{value}, f, stored, has)
	}
	copied := p.Value(row, column, s.mark)
	if copied == nil {
		return []view.Cell{{}}
	}
	return []view.Cell{numberCell(view.Span{Text: copied.Mark.Value}, &copied.Number)}
}
