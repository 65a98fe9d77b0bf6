package pages

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates/view"
)

const (
	shades    = 5
	longTable = 12 // rows, beyond which a table may scroll
	longText  = 48 // bytes, from which a cell needs a wide column
)

func (s *studyPages) cellFigure(table string, row int, column string) *evidence.Figure {
	return s.byPlace[evidence.Place{Kind: evidence.InTable, ID: table, Row: row + 1, Column: column}]
}

func (s *studyPages) table(table schema.Table) *view.Table {
	o := s.newOrigin()
	g := s.grid(table, o)
	if last := len(g.Rows) - 1; last > 0 && len(g.Columns) > 0 && g.Rows[last][0].Text == "Total" {
		g.Rows, g.Total = g.Rows[:last], g.Rows[last]
	}
	if o.figures == 0 {
		s.addListingOrigin(table.ID, o)
	}
	v := &view.Table{Frame: o.frame("table."+table.ID, table.Title), Grid: g}
	if len(g.Rows) > longTable {
		v.Remarks = append(v.Remarks, units.Plural(len(g.Rows), "row")+" in all.")
	}
	if s.shade(table, g.Rows) {
		v.Remarks = append(v.Remarks, "Stronger shading marks higher values.")
	}
	return v
}

// addListingOrigin credits a table that holds rows or text, and no figures.
func (s *studyPages) addListingOrigin(id string, o *origin) {
	for _, listing := range s.Evidence.Listings {
		if at := s.dataSetIndex(listing.Data); listing.Table == id && at >= 0 {
			o.addSource(s.Evidence.Data[at].Source, listing.Provenance)
			return
		}
	}
	if len(s.Evidence.Data) == 0 {
		for _, source := range s.Document.Study.SourceIDs {
			o.addSource(source, evidence.Reported)
		}
	}
}

func (s *studyPages) grid(table schema.Table, o *origin) view.Grid {
	g := view.Grid{Label: table.Title, Rows: make([]view.Row, len(table.Rows))}
	for _, column := range table.Columns {
		g.Columns = append(g.Columns, view.Column{Label: cmp.Or(column.Label, column.Key), Numeric: column.Unit != units.Text})
	}
	for i, row := range table.Rows {
		g.Rows[i] = make(view.Row, len(table.Columns))
		for j, column := range table.Columns {
			f := s.cellFigure(table.ID, i, column.Key)
			o.add(f)
			g.Rows[i][j] = s.cell(row[column.Key], column, f)
			g.Rows[i][j].Header = j == 0 && g.Rows[i][j].Class == "" && g.Rows[i][j].Text != ""
			g.Columns[j].Numeric = g.Columns[j].Numeric || f != nil
		}
	}
	return g
}

func (s *studyPages) cell(value any, column schema.Column, f *evidence.Figure) view.Cell {
	if f != nil {
		part := cmp.Or(f.Show, evidence.PartValue)
		if _, isText := value.(string); isText && f.Recipe == nil {
			part = evidence.PartDisplay
		}
		if value == nil && f.Value != nil { // it lacks the interval that the column shows
			return view.Cell{Span: view.Span{Text: "no interval"}}
		}
		return numberCell(s.flagged(f, part), f.Value)
	}
	switch value := value.(type) {
	case nil:
		return view.Cell{}
	case float64:
		if column.Unit == units.Text {
			return numberCell(view.Span{Text: strconv.FormatFloat(value, 'f', -1, 64)}, &value)
		}
		return numberCell(view.Span{Text: units.Format{Unit: column.Unit}.Show(value)}, &value)
	}
	cell := view.Cell{Span: view.Span{Text: fmt.Sprint(value)}}
	if len(cell.Text) >= longText {
		cell.Class = "long"
	}
	return cell
}

// shade colours the cells of a grid: a table in which every number is the same measure, as of tasks by conditions.
func (s *studyPages) shade(table schema.Table, rows []view.Row) bool {
	var first *evidence.Figure
	var low, high float64
	columns := map[int]bool{}
	for _, row := range rows {
		for j, cell := range row {
			f := s.byID[cell.Figure]
			if f == nil || f.Value == nil {
				continue
			}
			if first = cmp.Or(first, f); !sameMeasure(first, f) {
				return false
			}
			low, high, columns[j] = min(low, *f.Value), max(high, *f.Value), true
		}
	}
	// Of a reported table we know only the units, so it takes more columns to tell.
	if len(rows) < 2 || len(columns) < 2 || low == high || (first.Recipe == nil && len(columns) < max(3, len(table.Columns)-1)) {
		return false
	}
	if first.Unit == units.Rate {
		high = 1
	}
	for _, row := range rows {
		for j, cell := range row {
			if f := s.byID[cell.Figure]; f != nil && f.Value != nil {
				row[j].Class += " shade-" + strconv.Itoa(int(math.Round((*f.Value-low)/(high-low)*shades)))
			}
		}
	}
	return true
}

func sameMeasure(a, b *evidence.Figure) bool {
	if a.Unit != b.Unit || a.Show != b.Show || a.Show == evidence.PartCI || (a.Recipe == nil) != (b.Recipe == nil) {
		return false
	}
	if a.Recipe == nil {
		return true
	}
	m, n := a.Recipe.Measure, b.Recipe.Measure
	return a.Recipe.As == b.Recipe.As && m.Kind == n.Kind && m.K == n.K && m.Q == n.Q &&
		slices.Equal(recipe.Texts(m.Fields()), recipe.Texts(n.Fields()))
}
