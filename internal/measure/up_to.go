package measure

import (
	"math"
	"strconv"

	"github.com/recount/recount/internal/recipe"
)

// applyLimits fails the successes that went over a limit of UpTo. One that lacks a limited field may or may not have
// kept to it, so its outcome becomes missing. outcomes are in step with rows.
func (e estimator) applyLimits(outcomes []float64, rows []int32) {
	if len(e.measure.UpTo) == 0 {
		return
	}
	spent := make([][]float64, len(e.measure.UpTo))
	for i, limit := range e.measure.UpTo {
		spent[i], _ = e.frame.Column(limit.Field.Text).Numbers()
	}

	for i, row := range rows {
		if outcomes[i] == 0 || math.IsNaN(outcomes[i]) {
			continue
		}
		for j, limit := range e.measure.UpTo {
			if spent[j][row] > limit.Most {
				outcomes[i] = 0
				break
			}
			if math.IsNaN(spent[j][row]) {
				outcomes[i] = math.NaN()
			}
		}
	}
}

func describeLimit(limit recipe.Limit) string {
	return quoted(limit.Field) + " is at most " + strconv.FormatFloat(limit.Most, 'f', -1, 64)
}
