package figures

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// publishedRank is a rank, or an end of its range, in someone's document.
type publishedRank struct {
	theirs schema.Number
	ours   any     // as a cell holds it
	score  *Figure // of that entrant, by which a dispute names it
}

// rankAt finds our rank in the place of a number of another document, if that is one.
func (r *Result) rankAt(c counterparts, number schema.Number) (rank publishedRank, isRank bool) {
	key := number.Key
	board := slices.IndexFunc(r.Leaderboards, func(l evidence.Leaderboard) bool { return l.Table == key.ID })
	row := c.ourRows[key.ID][number.Row]
	isNumberOfRow := row > 0 && key.Kind == schema.InTable && key.Part == schema.PartValue
	if board < 0 || !isNumberOfRow || !slices.Contains(evidence.RankColumns, key.Column) {
		return publishedRank{}, false
	}

	ours := r.Leaderboards[board].Entrants[row-1].RankCells()[key.Column]
	return publishedRank{number, ours, c.figures[evidence.CellPlace(key.ID, row, evidence.ScoreColumn)]}, true
}

func (c *documentCheck) addRank(rank publishedRank) {
	if rank.ours == rank.theirs.Value {
		c.matched++
	} else {
		c.wrongRanks = append(c.wrongRanks, rank)
	}
}

// settleRank refuses a published rank that is not ours, unless the author disputes it.
func (r *Result) settleRank(rank publishedRank, def study.Published, diags *diag.List) (isDisputed bool) {
	ours := units.NoValue
	if rank.ours != nil {
		ours = fmt.Sprint(rank.ours)
	}

	differing := rank.score.differing(rank.theirs.Key.Column).inDocument()
	reason := r.disputes.Reason(differing, def.Disputed)
	if reason == "" {
		message := fmt.Sprintf("%s: %s by the rows, but %s as published", rank.theirs.Name, ours, rank.theirs.Text)
		published := diag.Related{Pos: rank.theirs.Pos, Message: "published here"}
		hint := differing.MismatchHint() + " under `published`"
		diags.Error(rank.score.Pos, diag.CodeMismatch, message, hint, published)
		return false
	}

	r.claims = append(r.claims, pendingClaim{claim: evidence.Claim{
		Origin:     evidence.FromPublished,
		Name:       rank.theirs.Name,
		Printed:    rank.theirs.Text,
		Recomputed: ours,
		Status:     evidence.Disputed,
		Reason:     reason,
	}})
	return true
}
