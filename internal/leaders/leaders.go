// Package leaders tells which setups lead on a measure, so that a draft names no single winner among setups that tie,
// or that the data does not separate.
package leaders

import (
	"cmp"
	"maps"
	"slices"

	"github.com/recount/recount/internal/stats"
)

const (
	alpha = 0.05
	level = 1 - alpha
)

// Setup is the attempts of one model, prompt or the like. Higher is better.
type Setup struct {
	Value  float64   // of the measure
	Scores []float64 // of each attempt that counts
	Tasks  []string  // of each of those; nil where there are no tasks
}

// Top is the head of a ranking. It lists setups by their indexes, the best first.
type Top struct {
	Tied   []int // those with the highest value
	Close  []int // the others that none of those is clearly above
	Behind []int // the rest
}

// Find ranks one or more setups. Each is tested against the leaders, with Bonferroni's correction for the number of
// rivals, since any of them could have led.
func Find(setups []Setup) Top {
	order := make([]int, len(setups))
	means := make([]map[string]float64, len(setups))
	for i, setup := range setups {
		order[i] = i
		means[i] = setup.meansByTask()
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(setups[b].Value, setups[a].Value) })

	var top Top
	for _, i := range order {
		isClearlyAbove := func(leader int) bool {
			test := overTasks(means[leader], means[i])
			if setups[i].Tasks == nil {
				test = overAttempts(setups[leader].Scores, setups[i].Scores)
			}
			return test.Difference > 0 && test.P*float64(len(setups)-1) < alpha
		}
		switch {
		case stats.Difference(setups[order[0]].Value, setups[i].Value) == 0:
			top.Tied = append(top.Tied, i)
		case slices.ContainsFunc(top.Tied, isClearlyAbove):
			top.Behind = append(top.Behind, i)
		default:
			top.Close = append(top.Close, i)
		}
	}
	return top
}

func (s Setup) meansByTask() map[string]float64 {
	scores := map[string][]float64{}
	for i, task := range s.Tasks {
		scores[task] = append(scores[task], s.Scores[i])
	}
	means := make(map[string]float64, len(scores))
	for task, onTask := range scores {
		means[task] = stats.Mean(onTask)
	}
	return means
}

func overTasks(a, b map[string]float64) stats.Test {
	var differences []float64
	for _, task := range slices.Sorted(maps.Keys(a)) {
		if other, isShared := b[task]; isShared {
			differences = append(differences, stats.Difference(a[task], other))
		}
	}
	if len(differences) == 0 {
		return stats.Test{P: 1}
	}
	return stats.PairedT(differences, level)
}

func overAttempts(a, b []float64) stats.Test {
	isGraded := func(score float64) bool { return score != 0 && score != 1 }
	if slices.ContainsFunc(a, isGraded) || slices.ContainsFunc(b, isGraded) {
		test, _ := stats.Welch(a, b, level)
		return test
	}
	return stats.RateDifference(stats.Sum(a), float64(len(a)), stats.Sum(b), float64(len(b)), level)
}
