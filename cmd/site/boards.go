package main

import (
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/units"
)

// boardResult is a leaderboard as the terminal shows it.
type boardResult struct {
	ID       string          `json:"id"`
	Title    string          `json:"title"`
	Summary  string          `json:"summary,omitempty"`
	Entrants []entrantResult `json:"entrants"`
}

type entrantResult struct {
	evidence.Standing
	Name  string   `json:"name"`
	Score *float64 `json:"score"`

	figure *evidence.Figure
}

func boardsOf(rep *report.Report) []boardResult {
	figures := figuresOf(rep)
	boards := []boardResult{}
	for _, table := range rep.Document.Study.Tables {
		board := rep.Evidence.LeaderboardOf(table.ID)
		if board == nil {
			continue
		}
		result := boardResult{ID: table.ID, Title: table.Title, Summary: board.Phrases[evidence.PhraseSummary]}
		for i, entrant := range board.Entrants {
			score := figures[evidence.CellPlace(table.ID, i+1, evidence.ScoreColumn)]
			result.Entrants = append(result.Entrants, entrantResult{entrant.Standing, entrant.Name, score.Value, score})
		}
		boards = append(boards, result)
	}
	return boards
}

// lines has one for each of the first entrants, such as "2  Birch  16/30  53%  range 1–19".
func (b boardResult) lines(most int) []string {
	shown := lists.First(b.Entrants, most)
	var ranks column
	for _, e := range shown {
		ranks.add(e.place())
	}

	scores := lists.Map(b.Entrants, func(e entrantResult) headline { return headline{e.Name, e.figure} })
	lines := headlineLines(scores, most)
	for i, e := range shown {
		lines[i] = ranks.right(i) + "  " + lines[i] + e.remark()
	}
	return lines
}

func (e entrantResult) place() string {
	if e.Status != evidence.EntrantRanked {
		return ""
	}
	return units.Integer(e.Rank)
}

// remark follows the score with the range, or with why there is no rank.
func (e entrantResult) remark() string {
	switch {
	case e.Status != evidence.EntrantRanked:
		return "  " + e.Status
	case e.Range() != "":
		return "  range " + e.Range()
	}
	return ""
}
