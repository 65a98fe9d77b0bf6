package measure

import (
	"cmp"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/stats"
)

// OneSidedTasks is the note on a difference that leaves one out, and whose sides do not have the same tasks.
const OneSidedTasks = "Some tasks have a value on one side only, and count for that side."

// testByLeavingOut tests the difference of two figures. It leaves out each task, or with the task "" each of the
// measure's own units.
func (e estimator) testByLeavingOut(rows, baseline []int32, task string) (evidence.Estimate, *diag.Diagnostic) {
	a, b, fault := e.sides(rows, baseline)
	if fault != nil {
		return evidence.Estimate{}, fault
	}
	result := contrastOf(a, b)
	result.Value = contrastValue(a, b, recipe.AsDifference)
	if result.Value == nil {
		return result, nil
	}

	sides := []omissions{e.omitFromSide(a, task), e.omitFromSide(b, task)}
	aligned, firsts := e.align(sides, task) // no row is on both sides, so without a task they share no unit
	if task != "" {
		countTasks(&result, len(firsts), sides)
	}
	test := stats.LeaveOneOutTest(aligned[0], aligned[1], e.measure.Level)
	addTest(&result, e.cutToShares(test), evidence.LeaveOneOut)
	lacksError := func(side stats.Omitted) bool { return !stats.LeaveOneOut(side).HasSE }
	if !test.HasCI && slices.ContainsFunc(aligned, lacksError) {
		result.WhyNoError = e.whyNoError(cmp.Or(task, e.ownUnit()), len(firsts))
	}
	return result, nil
}

// WithoutTask is what a difference would be without one task. It is NaN where a side would have no value.
type WithoutTask struct {
	Task       scalar.Value
	Difference float64
}

// DifferencesWithout leaves each task that either side ran out of the difference of two whole figures. The recipe must
// be one that Evaluate replays to a value.
func (f *Frame) DifferencesWithout(figure recipe.Figure, task string) []WithoutTask {
	e := f.estimator(figure.Measure)
	a, b, _ := e.sides(f.Select(figure.Where), f.Select(figure.Baseline))
	aligned, firsts := e.align([]omissions{e.omitFromSide(a, task), e.omitFromSide(b, task)}, task)

	differences := make([]WithoutTask, len(firsts))
	for i, row := range firsts {
		differences[i].Task = f.Column(task).Value(int(row))
		differences[i].Difference = stats.Difference(aligned[0].Without[i], aligned[1].Without[i])
	}
	return differences
}

func (e estimator) omitFromSide(s side, task string) omissions {
	o := e.omit(e.counted(s.rows), cmp.Or(task, e.ownUnit()))
	o.Value = *s.estimate.Value // the running sums may differ from it in the last digit
	return o
}

// countTasks records the tasks that either side ran, and whether only one ran some.
func countTasks(result *evidence.Estimate, tasks int, sides []omissions) {
	result.N = new(float64(tasks))
	result.Basis = min(result.Basis, tasks)
	if slices.ContainsFunc(sides, func(side omissions) bool { return len(side.firsts) < tasks }) {
		result.HasOneSidedTasks = true
		result.Notes = append(result.Notes, OneSidedTasks)
	}
}
