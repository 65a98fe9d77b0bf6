package recipe

import (
	"maps"

	"github.com/recount/recount/internal/scalar"
)

// Which scores a ranking puts first.
const (
	Higher = "higher"
	Lower  = "lower"
)

// Ranking puts the entrants of a leaderboard in order, from the rows of a data set.
type Ranking struct {
	Data     string  `json:"data"`
	Where    Filter  `json:"where,omitempty"`
	By       Word    `json:"by"` // the field whose values are the entrants
	Measure  Measure `json:"measure"`
	Polarity string  `json:"polarity"`

	// Task pairs the rows of two entrants. Without it each row stands alone, and Coverage asks nothing.
	Task Word `json:"task,omitzero"`
	// Coverage is the share of the board's tasks that an entrant needs for a rank.
	Coverage float64 `json:"coverage"`
	// Ranges says whether entrants are tested against each other, so that each rank has a range.
	Ranges bool `json:"ranges"`
}

// ScoreOf is the recipe of one entrant's score.
func (r Ranking) ScoreOf(entrant scalar.Value) Figure {
	where := Filter{}
	maps.Copy(where, r.Where)
	where[r.By.Text] = []scalar.Value{entrant}
	return Figure{Data: r.Data, Where: where, Measure: r.Measure}
}
