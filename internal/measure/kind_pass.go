package measure

import (
	"fmt"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// PassAt is pass@k: the chance that at least one of k attempts at a task succeeds, averaged over tasks.
var PassAt = passKind("passAt", "at least one", stats.PassAtK)

// PassAll is pass^k: the chance that all of k attempts at a task succeed, averaged over tasks.
var PassAll = passKind("passAll", "each", stats.PassAllK)

// passKind makes the kind in which howMany of k attempts must succeed.
func passKind(name, howMany string, chance passChance) *Kind {
	return &Kind{
		Name:     name,
		Options:  []*Option{Macro, K, Task},
		Unit:     units.Rate,
		Traits:   Traits{CountsOutcomes: true, Share: true, NeedsSeveralRows: true, AveragesTasks: true},
		describe: func(m recipe.Measure) string { return describePassRate(m, howMany) },
		estimate: fromSample(chance.estimate),
		counted:  countedAtFullTasks,
		omit:     chance.omit,
	}
}

func describePassRate(m recipe.Measure, howMany string) string {
	const format = "the chance that %s is true in %s of %s at a task, averaged by %s"
	return fmt.Sprintf(format, quoted(m.Field), howMany, units.Plural(m.K, "attempt"), quoted(m.Task))
}

// passChance is the chance of passing a task in k attempts, from the attempts that were made at it.
type passChance func(attempts, passed, k int) float64

// estimate averages a chance over the tasks that have at least k attempts. Where the other tasks are a fault,
// the estimate without them comes with it, for a note on missing outcomes to quote.
func (chance passChance) estimate(e estimator, s sample) (evidence.Estimate, *diag.Diagnostic) {
	m := e.measure
	tasks := e.totals(s, m.Task.Text)

	var chances []float64
	var short []int32 // the first row of each task with too few attempts
	trials := 0.0
	for i, attempts := range tasks.sizes {
		if int(attempts) < m.K {
			short = append(short, tasks.firsts[i])
			continue
		}
		chances = append(chances, chance(int(attempts), int(tasks.sums[i]), m.K))
		trials += attempts
	}

	result := summary(chances, stats.Mean)
	result.Basis = len(chances)
	if len(short) > 0 && m.Missing != recipe.MissingSkip {
		return result, tooFewRepeats(e, short)
	}
	if e.wantsInterval(result) {
		e.addSpread(&result, evidence.ClusteredWilson, stats.TaskRateInterval(chances, trials, m.Level))
	}
	return result, nil
}

func (chance passChance) omit(e estimator, rows []int32, unit string) omissions {
	m := e.measure
	return e.omitFromGroups(rows, unit, m.Task.Text, func(attempts, passed int) (float64, bool) {
		isLeftOut := attempts == 0 || (attempts < m.K && m.Missing == recipe.MissingSkip)
		return chance(attempts, passed, m.K), !isLeftOut
	})
}

// countedAtFullTasks lists the rows of the tasks that have at least k attempts.
func countedAtFullTasks(e estimator, rows []int32) []int32 {
	rows = e.withValues(rows)
	tasks, count := attempts.NumberGroups(rows, e.taskColumns()...)
	sizes := make([]int, count)
	for _, task := range tasks {
		sizes[task]++
	}

	counted := make([]int32, 0, len(rows))
	for i, task := range tasks {
		if sizes[task] >= e.measure.K {
			counted = append(counted, rows[i])
		}
	}
	return counted
}

// taskColumns tell tasks apart. Two groups of Macro may each have a task 1.
func (e estimator) taskColumns() []*attempts.Column {
	return lists.Map(recipe.Texts(recipe.Given(e.measure.Macro, e.measure.Task)), e.frame.Column)
}

// tasksLeftOut counts the tasks of some rows that an estimate on them lacks: "2 tasks with fewer than 3 attempts".
// It gives "" for none.
func (e estimator) tasksLeftOut(rows []int32, estimate evidence.Estimate) string {
	m := e.measure
	if m.Task.IsZero() {
		return ""
	}
	leftOut := CountGroups(rows, e.taskColumns()...) - int(*estimate.N)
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
