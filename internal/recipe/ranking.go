package recipe

// Which way a measure is better.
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
