package measure

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// PassAt is pass@k: the chance that at least one of k attempts at a task succeeds, averaged over tasks.
var PassAt = &Kind{
	Name:     "passAt",
	Options:  []*Option{K, Task},
	Unit:     units.Rate,
	Traits:   Traits{CountsOutcomes: true, Share: true, NeedsSeveralRows: true, AveragesTasks: true},
	describe: func(m recipe.Measure) string { return describePassRate(m, "at least one") },
	estimate: fromSample(func(e estimator, s sample) (evidence.Estimate, *diag.Diagnostic) {
		return estimatePassRate(e, s, stats.PassAtK)
	}),
}

// PassAll is pass^k: the chance that all of k attempts at a task succeed, averaged over tasks.
var PassAll = &Kind{
	Name:     "passAll",
	Options:  []*Option{K, Task},
	Unit:     units.Rate,
	Traits:   Traits{CountsOutcomes: true, Share: true, NeedsSeveralRows: true, AveragesTasks: true},
	describe: func(m recipe.Measure) string { return describePassRate(m, "each") },
	estimate: fromSample(func(e estimator, s sample) (evidence.Estimate, *diag.Diagnostic) {
		return estimatePassRate(e, s, stats.PassAllK)
	}),
}

func describePassRate(m recipe.Measure, howMany string) string {
	const format = "the chance that %s is true in %s of %s at a task, averaged by %s"
	return fmt.Sprintf(format, quoted(m.Field), howMany, units.Plural(m.K, "attempt"), quoted(m.Task))
}

// passChance is the chance of passing a task in k attempts, from the attempts that were made at it.
type passChance func(attempts, passed, k int) float64

// estimatePassRate averages a chance over the tasks that have at least k attempts. Where the other tasks are a fault,
// the estimate without them comes with it, for a note on missing outcomes to quote.
func estimatePassRate(e estimator, s sample, chance passChance) (evidence.Estimate, *diag.Diagnostic) {
	m := e.measure
	tasks := e.totals(s, m.Task)

	var chances []float64
	var short []int32 // the first row of each task with too few attempts
	trials := 0.0
	for i, task := range tasks.groups {
		if len(task.Rows) < m.K {
			short = append(short, task.Rows[0])
			continue
		}
		chances = append(chances, chance(len(task.Rows), int(tasks.sums[i]), m.K))
		trials += tasks.sizes[i]
	}

	result := summary(chances, stats.Mean)
	result.Basis = len(chances)
	if len(short) > 0 && m.Missing != recipe.MissingSkip {
		return result, tooFewRepeats(e, short)
	}
	if leftOut := e.tasksLeftOut(s.selected, result); leftOut != "" {
		result.Notes = append(result.Notes, "Left out: "+leftOut+".")
	}

	if e.wantsInterval(result) {
		e.addSpread(&result, evidence.ClusteredWilson, stats.TaskRateInterval(chances, trials, m.Level))
	}
	return result, nil
}

// tasksLeftOut counts the tasks of some rows that an estimate on them lacks: "2 tasks with fewer than 3 attempts".
// It gives "" for none.
func (e estimator) tasksLeftOut(rows []int32, estimate evidence.Estimate) string {
	m := e.measure
	leftOut := CountGroups(rows, e.frame.Column(m.Task.Text)) - int(*estimate.N)
	if leftOut == 0 {
		return ""
	}
	return fmt.Sprintf("%s with fewer than %s", units.Plural(leftOut, "task"), units.Plural(m.K, "attempt"))
}

func tooFewRepeats(e estimator, rows []int32) *diag.Diagnostic {
	m := e.measure
	const format = "`%s` with k = %d needs that many attempts at each task, and this task has fewer"
	message := fmt.Sprintf(format, m.Kind, m.K)
	hint := "lower `k`, or add `missing: skip` to leave such tasks out"
	return e.rowFault(rows, m.Field, diag.CodeTooFewRepeats, message, hint)
}
