package measure

import (
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
)

// pairTests gives the p-value between any two contenders, by their indexes. Each is taken without each of its tasks
// once, however many it is tested against.
func (e estimator) pairTests(ranking recipe.Ranking, ranked []*contender) func(a, b int) float64 {
	task := ranking.Task.Text
	sides := lists.Map(ranked, func(c *contender) omissions { return e.omitFromSide(c.side, task) })
	level := ranking.Measure.Level
	alignAndTest := func(a, b int) float64 {
		pair, _ := e.align([]omissions{sides[a], sides[b]}, task)
		return stats.LeaveOneOutTest(pair[0], pair[1], level).P
	}
	if task == "" {
		return alignAndTest
	}

	// A pair's units are all the tasks if either ran them all, so most pairs need no aligning of their own.
	aligned, tasks := e.align(sides, task)
	ranAll := func(i int) bool { return len(sides[i].firsts) == len(tasks) }
	return func(a, b int) float64 {
		if ranAll(a) || ranAll(b) {
			return stats.LeaveOneOutTest(aligned[a], aligned[b], level).P
		}
		return alignAndTest(a, b)
	}
}
