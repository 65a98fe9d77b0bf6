package pages

import (
	"slices"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates/view"
)

const entrantsInTeaser = 5

// topEntrants is the head of a study's first leaderboard, for where the study is seen without its page.
// It is nil where no entrant is ranked.
func (n *numbers) topEntrants(most int) *view.TopEntrants {
	if len(n.report.Evidence.Leaderboards) == 0 {
		return nil
	}
	ranking := &n.report.Evidence.Leaderboards[0]
	b := board{Leaderboard: ranking, table: n.table(ranking.Table), numbers: n}

	v := &view.TopEntrants{Board: view.Board{HasRanges: b.Recipe.Ranges}}
	var scores []*evidence.Figure
	allScores := b.figures(evidence.ScoreColumn)
	for i, row := range b.entrants() {
		if row.Status == evidence.EntrantRanked {
			v.Board.Entrants = append(v.Board.Entrants, row)
			scores = append(scores, allScores[i])
		}
	}
	if len(scores) == 0 {
		return nil
	}

	v.Board.Entrants = lists.First(v.Board.Entrants, most)
	b.addHeadings(&v.Board)
	b.addScores(&v.Board, lists.First(scores, most))
	v.Summary = view.Span{Text: b.Phrases[evidence.PhraseSummary], Board: b.Table, Phrase: evidence.PhraseSummary}
	return v
}

// table finds a table of the document that the evidence names.
func (n *numbers) table(id string) schema.Table {
	tables := n.report.Document.Study.Tables
	return tables[slices.IndexFunc(tables, func(table schema.Table) bool { return table.ID == id })]
}
