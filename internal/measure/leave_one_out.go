package measure

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
)

// This file makes an interval, or a test, from the omissions of a figure.

// OneSidedTasks is the note on a difference that leaves one out, and whose sides do not have the same tasks.
const OneSidedTasks = "Some tasks have a value on one side only, and count for that side."

// leavesOneOut reports whether the measure's interval comes of leaving one out.
func (e estimator) leavesOneOut() bool {
	interval := e.measure.Interval
	return interval == recipe.LeaveOneOut || (interval == "" && e.traits().LeavesOneOut)
}

// addLeaveOneOut gives an estimate its interval, or a note on why it has none.
func (e estimator) addLeaveOneOut(result *evidence.Estimate, selected []int32) {
	if lacking := e.kindWithoutSums(); lacking != nil {
		const format = "There is no interval, since the formula uses a %s, for which leaving one out gives none."
		result.Notes = append(result.Notes, fmt.Sprintf(format, lacking.Name))
		return
	}

	rows := e.counted(selected)
	unit := e.chooseUnit(result, rows)
	o := e.omit(rows, unit)
	units := len(o.firsts)
	if e.isPlainRate() && float64(units) == *result.N {
		e.addBinomialInterval(result)
		return
	}

	jackknife := stats.LeaveOneOut(stats.Omitted{Value: *result.Value, Without: o.Without})
	if jackknife.HasSE {
		method, spread := e.spreadOf(jackknife, e.trials(*result, rows))
		e.addSpread(result, method, spread)
	} else {
		e.explainNoError(result, unit, units)
	}
	if unit != "" && units < len(rows) {
		result.Basis = min(result.Basis, units)
		if jackknife.HasSE && unit == e.measure.Cluster.Text {
			result.Notes = append(result.Notes, basisNote(units, unit))
		}
	}
}

// chooseUnit gives the cluster where the rows have several, and otherwise the measure's own unit.
func (e estimator) chooseUnit(result *evidence.Estimate, rows []int32) string {
	cluster := e.measure.Cluster
	if cluster.IsZero() {
		return e.ownUnit()
	}
	if CountGroups(rows, e.frame.Column(cluster.Text)) > 1 {
		result.Notes = append(result.Notes, e.ungroupedNotes(rows, cluster)...)
		return cluster.Text
	}

	if len(rows) > 1 {
		note := fmt.Sprintf("All rows have one %s, and this speaks for it alone.", unitNoun(cluster.Text))
		result.Notes = append(result.Notes, note)
	}
	return e.ownUnit()
}

// isPlainRate reports whether the measure counts successes among things that all weigh the same.
func (e estimator) isPlainRate() bool {
	m := e.measure
	return e.kind.hasExactInterval && m.Of.IsZero() && m.Weight.IsZero() && m.Macro.IsZero()
}

// trials is the most that the effective n of a share can be.
func (e estimator) trials(result evidence.Estimate, rows []int32) float64 {
	if e.traits().AveragesTasks || !e.measure.Per.IsZero() {
		return float64(len(rows))
	}
	return *result.N
}

func (e estimator) spreadOf(j stats.Jackknife, trials float64) (method string, spread stats.Spread) {
	level := e.measure.Level
	switch {
	case e.traits().Share:
		return evidence.LeaveOneOutWilson, j.Wilson(trials, level)
	case !e.measure.Per.IsZero() && j.Value > 0:
		return evidence.LeaveOneOutLog, j.LogStudent(level)
	}
	return evidence.LeaveOneOutT, j.Student(level)
}

// explainNoError says why a figure has no standard error.
func (e estimator) explainNoError(result *evidence.Estimate, unit string, units int) {
	m := e.measure
	noun := unitNoun(unit)
	var note string
	switch {
	case units == 1:
		note = fmt.Sprintf("One %s gives no interval.", noun)
	case !m.Macro.IsZero():
		const format = "There is no interval, since a value of %s rests on a single %s."
		note = fmt.Sprintf(format, quoted(m.Macro), noun)
	case !m.Weight.IsZero():
		result.Basis = 1
		note = fmt.Sprintf("One %s has all the weight, which gives no interval.", noun)
	default:
		note = fmt.Sprintf("There is no interval, since without one %s there would be no value.", noun)
	}
	result.Notes = append(result.Notes, note)
}

// testByLeavingOut tests the difference of two figures. It leaves out each task, or with the task "" each of the
// measure's own units.
func (e estimator) testByLeavingOut(rows, baseline []int32, task string) (evidence.Estimate, *diag.Diagnostic) {
	a, b, fault := e.sides(rows, baseline)
	if fault != nil {
		return evidence.Estimate{}, fault
	}
	result := contrastOf(a, b)
	if a.estimate.Value == nil || b.estimate.Value == nil {
		return result, nil
	}
	difference := stats.Difference(*a.estimate.Value, *b.estimate.Value)
	if !stats.IsFinite(difference) {
		return result, nil
	}
	result.Value = &difference
	if lacking := e.kindWithoutSums(); lacking != nil {
		result.Notes = append(result.Notes, fmt.Sprintf("There is no test for a formula that uses a %s.", lacking.Name))
		return result, nil
	}

	sides := []omissions{e.omitFromSide(a, task), e.omitFromSide(b, task)}
	aligned, firsts := e.align(sides, task) // no row is on both sides, so without a task they share no unit
	if task != "" {
		countTasks(&result, len(firsts), sides)
	}
	test := stats.LeaveOneOutTest(aligned[0], aligned[1], e.measure.Level)
	addTest(&result, e.cutToShares(test), evidence.LeaveOneOut)
	return result, nil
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
