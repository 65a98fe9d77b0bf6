package audit

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// differenceNoise is what rounded differences leave behind when they cancel, as a share of the largest.
const differenceNoise = 1e-9

var directions = map[int]string{-1: "lower", 1: "higher"}

// directed yields the paired comparisons of real rows. One that shows equivalence has no direction to doubt.
func (a *auditor) directed() iter.Seq2[dataSet, *figures.Comparison] {
	return func(yield func(dataSet, *figures.Comparison) bool) {
		for _, data := range a.real {
			for _, c := range a.Figures.Comparisons {
				if c.Def.Data == data.DataSet && c.Claim != evidence.Equivalent && len(c.AttemptPairs)+len(c.TaskPairs) > 0 && !yield(data, c) {
					return
				}
			}
		}
	}
}

func sign(x float64) int { return cmp.Compare(x, 0) }

func (a *auditor) pooledVersusPaired() (ran bool) {
	for data, c := range a.directed() {
		ran = true
		pairs, noun := c.AttemptPairs, "pair"
		if len(pairs) == 0 {
			pairs, noun = c.TaskPairs, "task"
		}
		counts := map[int]int{}
		for _, pair := range pairs {
			counts[sign(pair.Difference)]++
		}
		pooled := c.Pooled.Difference
		if pooled.Value == nil || sign(*pooled.Value) == 0 || counts[-sign(*pooled.Value)] <= counts[sign(*pooled.Value)] {
			continue
		}
		direction, named := sign(*pooled.Value), c.Pooled.Headline()
		f := a.findIn(data, c.ID, c.Def.Pos,
			fmt.Sprintf("Pooled, %s is %s than %s (%s), yet it is %s in %s of %s.", c.Side, directions[direction], c.Baseline, named.Display,
				directions[-direction], count(counts[-direction]), units.Plural(len(pairs), noun)),
			"Lead with the paired result. A pooled figure moves with the mix of tasks.")
		f.Figures = []string{named.ID, c.Tested.ID}
	}
	return ran
}

func (a *auditor) singleTask() (ran bool) {
	for data, c := range a.directed() {
		task := data.Design.Task.Text
		pairs, weigh := c.TaskPairs, func(difference float64) float64 { return difference }
		if len(c.AttemptPairs) > 0 && c.By[0] == task {
			pairs, weigh = c.AttemptPairs, func(difference float64) float64 { return float64(sign(difference)) }
		}
		tasks, weights := weightsByTask(pairs, weigh)
		if len(tasks) < 2 {
			continue
		}
		ran = true
		total := stats.Sum(weights)
		noise := differenceNoise * max(slices.Max(weights), -slices.Min(weights))
		direction := func(without float64) int {
			if math.Abs(total-without) <= noise {
				return 0
			}
			return sign(total - without)
		}
		var decisive []int
		for i, weight := range weights {
			if direction(0) != 0 && direction(weight) != direction(0) {
				decisive = append(decisive, i)
			}
		}
		if len(decisive) == 0 {
			continue
		}
		f := a.findIn(data, c.ID, c.Def.Pos,
			fmt.Sprintf("In pairs, %s comes out %s than %s, but that does not survive the loss of one task.", c.Side, directions[sign(total)], c.Baseline),
			"Report the tasks separately, or add tasks, before you state a direction.")
		f.Figures = []string{c.Tested.ID}
		for _, i := range decisive {
			outcome := "flips"
			if direction(weights[i]) == 0 {
				outcome = "vanishes"
			}
			f.detail("Without %s it %s", data.name([]string{task}, tasks[i:i+1]), outcome)
		}
	}
	return ran
}

// weightsByTask adds up the pairs of each task, which is the first of the values that pair them.
func weightsByTask(pairs []measure.Paired, weigh func(float64) float64) (tasks []scalar.Value, weights []float64) {
	places := map[scalar.Value]int{}
	for _, pair := range pairs {
		at, seen := places[pair.Values[0]]
		if !seen {
			at, places[pair.Values[0]] = len(tasks), len(tasks)
			tasks, weights = append(tasks, pair.Values[0]), append(weights, 0)
		}
		weights[at] += weigh(pair.Difference)
	}
	return tasks, weights
}
