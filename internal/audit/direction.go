package audit

import (
	"cmp"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
)

// direction is the sign of a difference. Its negative is the opposite direction.
type direction int

const (
	lower  direction = -1
	level  direction = 0
	higher direction = 1
)

func directionOf(difference float64) direction { return direction(cmp.Compare(difference, 0)) }

func (d direction) String() string {
	switch d {
	case lower:
		return "lower"
	case higher:
		return "higher"
	}
	return "level"
}

// directedComparisons lists the comparisons that have pairs. One that shows equivalence has no direction to doubt.
func (d *dataSet) directedComparisons() []*figures.Comparison {
	var directed []*figures.Comparison
	for _, c := range d.comparisons {
		paired := len(c.AttemptPairs) > 0 || len(c.TaskPairs) > 0
		if paired && c.Claim != evidence.Equivalent {
			directed = append(directed, c)
		}
	}
	return directed
}
