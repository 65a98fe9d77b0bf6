package endtoend

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/testenv/studytest"
)

// referenceBoard has each entrant's score and ranks, by the keys of their columns.
type referenceBoard map[string]map[string]float64

func wantBoard(t *testing.T, rep *report.Report, want referenceBoard) {
	t.Helper()
	board := rep.Evidence.Leaderboards[0]
	if len(board.Entrants) != len(want) {
		t.Fatalf("%d entrants, and the reference has %d", len(board.Entrants), len(want))
	}
	for i, entrant := range board.Entrants {
		reference := want[entrant.Value.String()]
		score := studytest.Figure(t, rep, fmt.Sprintf("t-%s-%d-5", board.Table, i+1))
		if math.Abs(*score.Value-reference["score"]) > 1e-9 {
			t.Errorf("%s scores %v, and should score %v", entrant.Name, *score.Value, reference["score"])
		}
		for _, key := range []string{"rank", "rank-best", "rank-worst"} {
			if cell := rep.Document.Study.Tables[0].Rows[i][key]; cell != reference[key] {
				t.Errorf("%s has the %s %v, and should have %v", entrant.Name, key, cell, reference[key])
			}
		}
	}
}

// The reference was computed by brute force, with SciPy's t.
func TestBoardsMatchTheReference(t *testing.T) {
	var reference struct {
		Leaderboards []struct {
			Rank     string
			Entrants referenceBoard
		}
		Rows []json.RawMessage
	}
	decode(t, readFile(t, "../stats/testdata/leave-one-out.json"), &reference)
	rows, err := json.Marshal(reference.Rows)
	if err != nil || len(reference.Leaderboards) != 3 {
		t.Fatalf("the reference has %d boards: %v", len(reference.Leaderboards), err)
	}

	data := strings.Replace(boardData, "rows.csv", "rows.json", 1)
	for _, board := range reference.Leaderboards {
		t.Run(board.Rank, func(t *testing.T) {
			rep := studytest.Must(t, boardOn(data, "rank: "+board.Rank), "", "rows.json", string(rows))
			wantBoard(t, rep, board.Entrants)
		})
	}
}
