package audit

import (
	"cmp"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/measure"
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

// pairedComparisons lists the comparisons that have pairs and a direction to doubt, and says why others are left out.
func (a *auditor) pairedComparisons(data *dataSet) []*figures.Comparison {
	if len(a.input.Figures.Comparisons) == 0 {
		a.notChecked("The study has no comparison.", "")
	}
	var paired []*figures.Comparison
	for _, c := range data.comparisons {
		switch {
		case c.Claim == evidence.Equivalent:
			a.notChecked("A comparison that shows equivalence has no direction to doubt.", "")
		case measure.TraitsOf(c.Def.Measure).LeavesOneOut:
			a.notChecked("In a weighted comparison, pairs do not count alike.", "")
		case len(c.AttemptPairs) > 0 || len(c.TaskPairs) > 0:
			paired = append(paired, c)
		case data.def.Design.Task.IsZero():
			a.lacksTask()
		default:
			a.notChecked("A comparison over all attempts has no pairs.", "")
		}
	}
	return paired
}
