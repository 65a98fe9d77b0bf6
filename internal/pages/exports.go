package pages

import (
	"slices"

	"github.com/recount/recount/internal/caption"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/export"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates/view"
)

// Exports gives a study's tables and stats as its page shows them, for use elsewhere.
type Exports struct{ pages *studyPages }

// ExportsOf needs no site, since no table holds an address of one.
func ExportsOf(rep *report.Report) Exports { return Exports{newStudyPages(nil, rep)} }

// TableIDs are those of the tables and leaderboards.
func (e Exports) TableIDs() []string {
	return lists.Map(shownTables(e.pages.report), func(table schema.Table) string { return table.ID })
}

// IDs also has those of the charts and comparisons. One whose ID is taken goes by its anchor, as in "chart.cost".
func (e Exports) IDs() []string {
	ids := e.TableIDs()
	for _, d := range drawings(e.pages.report) {
		if slices.Contains(ids, d.id) {
			ids = append(ids, d.anchor())
		} else {
			ids = append(ids, d.id)
		}
	}
	return ids
}

// Table finds a table or a leaderboard, or else the data table of a chart or a comparison, by one of the IDs.
func (e Exports) Table(id string) (export.Table, bool) {
	s := e.pages
	for _, table := range shownTables(s.report) {
		if table.ID == id {
			return s.exportTable(table), true
		}
	}
	for _, d := range drawings(s.report) {
		if d.id == id || d.anchor() == id {
			exported := s.exportDrawing(d)
			exported.ID = id
			return exported, true
		}
	}
	return export.Table{}, false
}

// shownTables leaves out those of the document whose figures a comparison or a chart shows itself.
func shownTables(rep *report.Report) []schema.Table {
	return lists.Without(rep.Document.Study.Tables, func(table schema.Table) bool {
		isOfTable := func(c evidence.Comparison) bool { return c.ID == table.ID }
		return slices.ContainsFunc(rep.Evidence.Comparisons, isOfTable) || rep.Evidence.PlotIn(table.ID) != nil
	})
}

func (s *studyPages) exportTable(table schema.Table) export.Table {
	block, onPage := s.tables[table.ID]()
	o := *onPage
	o.sources = slices.Concat(o.sources, s.unassignedSources())
	copiedRemarks := s.copiedRemarks(table)

	var t export.Table
	if block.Board != nil {
		t = s.exportBoard(block.Board, table)
		t.Origin = o.exported(table.ID, block.Board.Frame, slices.Concat(boardNotes(block.Board), copiedRemarks))
	} else {
		g := block.Table.Grid
		t = s.exportGrid(g, func(row, column int) any { return table.Rows[row][table.Columns[column].Key] })
		t.Origin = o.exported(table.ID, block.Table.Frame, append(copiedRemarks, reportedNote(o.added)))
	}
	t.ID = table.ID
	t.Title = table.Title
	return t
}

// exportDrawing is the data table under a chart or a comparison.
func (s *studyPages) exportDrawing(d drawing) export.Table {
	o := s.pageOrigin(d)

	var chart *view.Chart
	var notes []string
	if d.isComparison() {
		v := s.comparison(d.comparison)
		chart = &v.Chart
		notes = []string{withMarks(v.Verdict), factsInWords(v.Facts)}
	} else {
		chart = s.chart(d)
		notes = []string{caption.Sentence(withMarks(chart.Subtitle)), withMarks(chart.Note), reportedNote(o.added)}
	}

	t := s.exportGrid(chart.Data, nil)
	t.Title = chart.Title
	t.Origin = o.exported(d.id, chart.Frame, append(notes, s.plotRemarks(d)...))
	return t
}
