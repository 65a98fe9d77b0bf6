package evidence

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// The keys of the columns that every leaderboard has after its first, in their order.
const (
	RankColumn      = "rank"
	BestRankColumn  = "rank-best"
	WorstRankColumn = "rank-worst"
	ScoreColumn     = "score"
)

// RankColumns are those of them that hold ranks, and no figures.
var RankColumns = []string{RankColumn, BestRankColumn, WorstRankColumn}

// The values of Entrant.Status.
const (
	EntrantRanked   = "ranked"
	EntrantUnranked = "unranked" // it has rows, but too few tasks or no score
	EntrantReported = "reported" // it has no rows, and its score is as someone printed it
)

// Leaderboard is a table of ranked entrants. Its scores and measured columns are Figures; its ranks come of the Recipe.
type Leaderboard struct {
	Table      string         `json:"table"`
	Recipe     recipe.Ranking `json:"recipe"`
	Provenance Provenance     `json:"provenance"`

	Noun     string            `json:"noun"`            // what several entrants are called: "models"
	Tasks    int               `json:"tasks,omitempty"` // how many at least half of the entrants attempted
	Entrants []Entrant         `json:"entrants"`        // one for each row of the table, in its order
	Phrases  map[string]string `json:"phrases"`         // what text can say of the board, by PhraseFirst and its kin

	Fields    map[string]string `json:"fields,omitempty"` // the fields that columns copy, by column key
	Decimals  ColumnDecimals    `json:"decimals,omitempty"`
	Links     []string          `json:"links,omitempty"`     // the keys of those columns that hold web addresses
	Polarity  map[string]string `json:"polarity,omitempty"`  // by the key of each column whose best value is marked
	Filters   []string          `json:"filters,omitempty"`   // fields that have one value for each entrant
	Breakdown []string          `json:"breakdown,omitempty"` // fields that have one value for each task
	Reported  *ReportedScores   `json:"reported,omitempty"`
}

// Entrant is one row of a leaderboard.
type Entrant struct {
	Standing
	Name    string                  `json:"name"`              // as the table's first column has it
	Filters map[string]scalar.Value `json:"filters,omitempty"` // its value in each field of the board's Filters
}

// Standing is what a ranking gives for one entrant. A rank that it lacks is 0.
type Standing struct {
	Value     scalar.Value `json:"value"` // of the ranking's By
	Status    string       `json:"status"`
	Tasks     int          `json:"tasks,omitempty"` // how many of the board's tasks it attempted
	Rank      int          `json:"rank,omitempty"`
	BestRank  int          `json:"rankBest,omitempty"`
	WorstRank int          `json:"rankWorst,omitempty"`
}

// ReportedScores names a data set that has a row for each entrant, with the score that was printed for it.
type ReportedScores struct {
	Data  string        `json:"data"`
	Where recipe.Filter `json:"where,omitempty"`
	Value string        `json:"value"` // the field of the score
	Scale float64       `json:"scale"` // 100 where it is a percentage
}

// Score is a printed score in the board's unit. Scale is for bare numbers: "72.4%" and "21/29" say what they are.
func (r *ReportedScores) Score(printed units.Printed) units.Printed {
	if printed.HasFraction {
		printed.Value = printed.K / printed.N
	} else if printed.Unit == "" {
		return printed.Scaled(r.Scale)
	}
	return printed
}

// Range is "2–7", or "3" where the rank is certain. It is "" on a board without ranges.
func (s Standing) Range() string {
	if s.BestRank == 0 {
		return ""
	}
	if s.BestRank == s.WorstRank {
		return strconv.Itoa(s.BestRank)
	}
	return fmt.Sprintf("%d–%d", s.BestRank, s.WorstRank)
}

// RankCells are the standing's cells in the RankColumns, by key.
func (s Standing) RankCells() map[string]any {
	cell := func(rank int) any {
		if rank == 0 {
			return nil
		}
		return float64(rank)
	}
	return map[string]any{
		RankColumn:      cell(s.Rank),
		BestRankColumn:  cell(s.BestRank),
		WorstRankColumn: cell(s.WorstRank),
	}
}

// Listed is an entrant's status and score, which decide where a board lists it.
type Listed struct {
	Status string
	Score  *float64
}

// The parts of a board, from the top.
const (
	amongRanked = iota
	amongUnranked
	withoutScore
)

func (l Listed) part() int {
	switch {
	case l.Score == nil:
		return withoutScore
	case l.Status == EntrantUnranked:
		return amongUnranked
	}
	return amongRanked
}

// Compare is below 0 where the board lists a before b, and 0 where they tie.
func (l *Leaderboard) Compare(a, b Listed) int {
	if a.part() != b.part() || a.Score == nil {
		return cmp.Compare(a.part(), b.part())
	}
	lead := stats.Difference(*a.Score, *b.Score)
	if l.Recipe.Polarity == recipe.Lower {
		return cmp.Compare(lead, 0)
	}
	return cmp.Compare(0, lead)
}

// LeaderboardOf finds the leaderboard that a table is. It gives nil for any other table.
func (e *Evidence) LeaderboardOf(table string) *Leaderboard {
	for i := range e.Leaderboards {
		if e.Leaderboards[i].Table == table {
			return &e.Leaderboards[i]
		}
	}
	return nil
}
