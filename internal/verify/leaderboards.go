package verify

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/schema"
)

// publishedBoard is a leaderboard with all that the site has for it.
type publishedBoard struct {
	*evidence.Leaderboard
	table  schema.Table
	scores []*evidence.Figure // for each entrant; nil where there is none
	names  evidence.Names

	attempts, entries *measure.Frame // nil where the rows are not to be had
}

// checkLeaderboards ranks each board again, holds its table to that, and claims the columns that have no figures.
func (r *replay) checkLeaderboards(doc *document, rows frames) {
	for i := range r.evidence.Leaderboards {
		board := r.publishedBoard(&r.evidence.Leaderboards[i], doc, rows)
		for _, key := range slices.Concat(evidence.RankColumns, slices.Collect(maps.Keys(board.Fields))) {
			doc.listedColumns[evidence.ColumnPlace(board.Table, key)] = true
		}

		subject := "leaderboard " + board.Table
		checks := []func() string{board.tableDifference, board.scoresDifference, board.phrasesDifference}
		if board.attempts == nil {
			r.notChecked("the ranks of "+subject, "no rows")
		} else {
			checks = append(checks, board.ranksDifference)
		}
		if board.attempts == nil || (board.Reported != nil && board.entries == nil) {
			r.notChecked("the copied and reported values of "+subject, "no rows")
		} else {
			checks = append(checks, board.reportedDifference, board.fieldsDifference)
		}

		// Each check relies on those before it.
		for _, check := range checks {
			if found := check(); found != "" {
				r.fault(r.documentFile(), diag.CodeChangedRanking, subject+": "+found, "")
				break
			}
		}
	}
}

func (r *replay) publishedBoard(record *evidence.Leaderboard, doc *document, rows frames) *publishedBoard {
	board := &publishedBoard{
		Leaderboard: record,
		table:       doc.tables[record.Table],
		scores:      make([]*evidence.Figure, len(record.Entrants)),
		names:       r.names,
		attempts:    rows[record.Recipe.Data],
	}
	if record.Reported != nil {
		board.entries = rows[record.Reported.Data]
	}
	for i := range r.evidence.Figures {
		figure := &r.evidence.Figures[i]
		row := figure.Place.Row
		isScore := figure.Place == evidence.CellPlace(record.Table, row, evidence.ScoreColumn)
		if isScore && row >= 1 && row <= len(board.scores) {
			board.scores[row-1] = figure
		}
	}
	return board
}

// tableDifference holds the names and ranks of data.json to the entrants of evidence.json.
func (b *publishedBoard) tableDifference() string {
	if len(b.table.Rows) != len(b.Entrants) {
		return fmt.Sprintf("its table has %d rows for %d entrants", len(b.table.Rows), len(b.Entrants))
	}

	by := b.Recipe.By.Text
	for i, entrant := range b.Entrants {
		row := b.table.Rows[i]
		name := b.names.Of(by, entrant.Value)
		published := parts{"the name": row[by], "the name in evidence.json": entrant.Name}
		want := parts{"the name": name, "the name in evidence.json": name}
		for key, rank := range entrant.RankCells() {
			published[key] = row[key]
			want[key] = rank
		}
		if found := differences(published, want); found != "" {
			return fmt.Sprintf("in row %d, %s", i+1, found)
		}
	}
	return ""
}

// scoresDifference checks that each score is the board's measure on that entrant's rows, and that they are in order.
func (b *publishedBoard) scoresDifference() string {
	for i, entrant := range b.Entrants {
		score := b.scores[i]
		if score == nil {
			return entrant.Name + " has no figure for its score"
		}

		var want *recipe.Figure
		if entrant.Status != evidence.EntrantReported {
			want = new(b.Recipe.ScoreOf(entrant.Value))
		}
		if !reflect.DeepEqual(score.Recipe, want) {
			return fmt.Sprintf("the score of %s is not made as the board's recipe says", entrant.Name)
		}

		if i > 0 && b.Compare(b.listed(i-1), b.listed(i)) > 0 {
			return fmt.Sprintf("%s is listed above %s", b.Entrants[i-1].Name, entrant.Name)
		}
	}
	return ""
}

func (b *publishedBoard) listed(entrant int) evidence.Listed {
	return evidence.Listed{Status: b.Entrants[entrant].Status, Score: b.scores[entrant].Value}
}

func (b *publishedBoard) phrasesDifference() string {
	asParts := func(phrases map[string]string) parts {
		p := parts{}
		for name, words := range phrases {
			p["the phrase "+name] = words
		}
		return p
	}
	return differences(asParts(b.Phrases), asParts(b.Phrase()))
}

// ranksDifference ranks the rows again.
func (b *publishedBoard) ranksDifference() string {
	ranked, found := b.attempts.Rank(b.Recipe)
	if faults := errorsOf(found); len(faults) > 0 {
		return "its recipe does not run on the rows: " + faults[0].Message
	}
	if b.Tasks != ranked.Tasks {
		return fmt.Sprintf("it has %d tasks, and should have %d", b.Tasks, ranked.Tasks)
	}

	listed := map[scalar.Value]bool{}
	for _, entrant := range b.Entrants {
		want, hasRows := ranked.Standings[entrant.Value]
		if !hasRows {
			want = evidence.Standing{Status: evidence.EntrantReported}
		}
		if found := differences(standingParts(entrant.Standing), standingParts(want)); found != "" {
			return fmt.Sprintf("for %s, %s", entrant.Name, found)
		}
		if listed[entrant.Value] {
			return entrant.Name + " is listed twice"
		}
		listed[entrant.Value] = true
	}

	by := b.Recipe.By.Text
	for _, value := range b.attempts.Distinct(b.attempts.Select(b.Recipe.Where), by) {
		if !listed[value] {
			return b.names.Of(by, value) + " has rows, and is not listed"
		}
	}
	return ""
}

func standingParts(standing evidence.Standing) parts {
	p := parts{"the status": standing.Status}
	p.addCount("the number of tasks", standing.Tasks)
	maps.Copy(p, standing.RankCells())
	return p
}
