package pages

import (
	"slices"
	"strconv"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/export"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates/view"
)

// exportGrid takes the cells of g. stored gives the document's value for a cell, and is nil where g is no table of it.
func (s *studyPages) exportGrid(g view.Grid, stored func(row, column int) any) export.Table {
	t := export.Table{Columns: lists.Map(g.Columns, exportColumn)}
	for j := range max(g.NameColumns, 1) {
		t.Names = append(t.Names, j)
	}

	rowsSoFar := 0
	for _, section := range sectionsOf(g) {
		rows := make([]export.Row, len(section))
		for i, cells := range section {
			rows[i] = make(export.Row, len(cells))
			for j, cell := range cells {
				var value any
				if stored != nil {
					value = stored(rowsSoFar+i, j)
				}
				rows[i][j] = s.exportCell(cell, g.Columns[j], value)
			}
		}
		t.Sections = append(t.Sections, rows)
		rowsSoFar += len(section)
	}
	return t
}

// sectionsOf leaves out those without rows.
func sectionsOf(g view.Grid) [][]view.Row {
	sections := [][]view.Row{g.Lead, g.Rows}
	if len(g.Total) > 0 {
		sections = append(sections, []view.Row{g.Total})
	}
	return slices.DeleteFunc(sections, func(rows []view.Row) bool { return len(rows) == 0 })
}

func exportColumn(column view.Column) export.Column {
	return export.Column{Label: column.Label, Numeric: column.Numeric}
}

// exportBoard gives what the page sets beside a rank, or under a name, a column of its own.
func (s *studyPages) exportBoard(v *view.Board, table schema.Table) export.Table {
	standings := s.report.Evidence.LeaderboardOf(table.ID).Entrants
	rows := make([]export.Row, len(v.Entrants))
	t := export.Table{Sections: [][]export.Row{rows}}
	add := func(column view.Column, cellOf func(e view.Entrant) export.Cell) {
		t.Columns = append(t.Columns, exportColumn(column))
		for i, e := range v.Entrants {
			rows[i] = append(rows[i], cellOf(e))
		}
	}
	addCells := func(column view.BoardColumn, cellOf func(e view.Entrant) view.Cell) {
		add(column.Column, func(e view.Entrant) export.Cell {
			return s.exportCell(cellOf(e), column.Column, table.Rows[e.Index][column.Key])
		})
	}

	add(view.Column{Label: "Rank", Numeric: true}, func(e view.Entrant) export.Cell {
		return export.Cell{Text: e.Rank, Missing: e.Rank == ""}
	})
	if v.HasRanges {
		add(view.Column{Label: "Rank range", Numeric: true}, func(e view.Entrant) export.Cell {
			return rangeCell(e.Range, standings[e.Index].Standing)
		})
	}
	t.Names = []int{len(t.Columns)}
	add(v.Name.Column, func(e view.Entrant) export.Cell { return export.Cell{Text: e.Name} })
	score := view.BoardColumn{Column: view.Column{Label: v.Score.Label, Numeric: true}}
	addCells(score, func(e view.Entrant) view.Cell { return e.Score })
	if v.IntervalName != "" {
		interval := view.BoardColumn{Column: view.Column{Label: v.IntervalName, Numeric: true}}
		addCells(interval, func(e view.Entrant) view.Cell { return e.Interval })
	}
	for j, column := range v.Columns {
		addCells(column, func(e view.Entrant) view.Cell { return e.Cells[j] })
	}
	if slices.ContainsFunc(v.Entrants, func(e view.Entrant) bool { return e.Remark != "" }) {
		add(view.Column{Label: "Status"}, func(e view.Entrant) export.Cell { return export.Cell{Text: e.Remark} })
	}
	return t
}

func rangeCell(text string, standing evidence.Standing) export.Cell {
	if text == "" {
		return export.Cell{Missing: true}
	}
	exact := export.Exact{Lo: new(float64(standing.BestRank)), Hi: new(float64(standing.WorstRank))}
	return export.Cell{Text: text, Exact: exact}
}

// exportCell takes a cell, for which the document holds stored. That may be nil.
func (s *studyPages) exportCell(cell view.Cell, column view.Column, stored any) export.Cell {
	f := s.numbers.byID[cell.Figure]
	exported := export.Cell{Text: cell.Text, Mark: flagSigns[cell.Flag], Best: cell.Class == bestClass}
	switch {
	case cell.Text == "" || (f != nil && cell.Text == units.NoValue):
		return export.Cell{Missing: true, Mark: exported.Mark}
	case f != nil:
		exported.Exact = exactPart(f, cell.Part)
	case cell.Href != "":
		exported.Href = cell.Href
	case column.Numeric:
		exported.Exact.Value = copiedNumber(cell, stored)
	}
	return exported
}

// exactPart is the numbers behind one part of a figure.
func exactPart(f *evidence.Figure, part string) export.Exact {
	switch part {
	case evidence.PartCI:
		exact := export.Exact{Level: levelOf(f)}
		exact.Lo, exact.Hi = f.Bounds()
		return exact
	case evidence.PartFraction:
		return export.Exact{Value: f.Value, K: f.K, N: f.N}
	case evidence.PartN:
		return export.Exact{Value: f.N}
	case evidence.PartSE:
		return export.Exact{Value: f.SE}
	case evidence.PartP:
		return export.Exact{Value: f.P}
	}
	return export.Exact{Value: f.Value}
}

// levelOf is nil where a figure has no interval, or one that was reported without its level.
func levelOf(f *evidence.Figure) *float64 {
	if f.CI == nil || f.Recipe == nil {
		return nil
	}
	return &f.Recipe.Measure.Level
}

// copiedNumber is the value of a cell that is no figure, and nil for text, however that sorts.
func copiedNumber(cell view.Cell, stored any) *float64 {
	if number, isNumber := stored.(float64); isNumber {
		return &number
	}
	number, err := strconv.ParseFloat(cell.Sort, 64)
	if stored != nil || err != nil {
		return nil
	}
	return &number
}
