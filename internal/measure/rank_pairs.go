package measure

import (
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

// GivesRankRanges reports whether entrants can be tested against each other on a measure.
func GivesRankRanges(m recipe.Measure) bool {
	return m.Interval != recipe.NoInterval && (m.Kind == Rate.Name || m.Kind == Mean.Name)
}

// CountedTasks lists the tasks in which the measure counts one of some rows.
func (f *Frame) CountedTasks(m recipe.Measure, rows []int32, task string) []scalar.Value {
	return f.Distinct(rows, task)
}

// pairTests gives the p-value between any two contenders, by their indexes.
func (f *Frame) pairTests(ranking recipe.Ranking, ranked []*contender) func(a, b int) float64 {
	e := f.estimator(ranking.Measure)
	return func(a, b int) float64 {
		if ranking.Task.IsZero() {
			return 1
		}
		result, fault := e.overTasks(ranked[a].rows, ranked[b].rows, ranking.Task.Text)
		if fault != nil || result.P == nil {
			return 1
		}
		return *result.P
	}
}
