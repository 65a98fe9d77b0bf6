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
	if task == "" {
		return func(a, b int) float64 {
			pair, _ := e.align([]omissions{sides[a], sides[b]}, task)
			return stats.LeaveOneOutTest(pair[0], pair[1], ranking.Measure.Level).P
		}
	}

	places, tasks := e.matchUnits(sides, task)
	moves := make([]stats.Moves, len(sides))
	for i, side := range sides {
		moves[i] = stats.NewMoves(side.Omitted, places[i], len(tasks))
	}
	return func(a, b int) float64 { return stats.MovesP(moves[a], moves[b]) }
}
