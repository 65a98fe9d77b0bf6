package measure

import (
	"fmt"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
)

// This file makes an interval from the omissions of a figure.

// leavesOneOut reports whether the measure's interval comes of leaving one out.
func (e estimator) leavesOneOut() bool {
	interval := e.measure.Interval
	return interval == recipe.LeaveOneOut || (interval == "" && e.traits().LeavesOneOut)
}

// addLeaveOneOut gives an estimate its interval, or a note on why it has none.
func (e estimator) addLeaveOneOut(result *evidence.Estimate, selected []int32) {
	rows := e.counted(selected)
	unit := e.chooseUnit(result, rows)
	o := e.omit(rows, unit)
	units := len(o.firsts)
	if e.isPlainRate() && float64(units) == *result.N {
		e.addBinomialInterval(result)
		return
	}

	if unit != "" {
		result.Basis = min(result.Basis, units)
	}
	jackknife := stats.LeaveOneOut(stats.Omitted{Value: *result.Value, Without: o.Without})
	if !jackknife.HasSE {
		if !e.measure.Weight.IsZero() && e.measure.Macro.IsZero() {
			result.Basis = 1 // which has all the weight
		}
		result.Notes = append(result.Notes, e.whyNoError(unit, units)+", so there is no interval.")
		return
	}

	method, spread := e.spreadOf(jackknife, e.trials(*result, rows))
	e.addSpread(result, method, spread)
	if unit == e.measure.Cluster.Text && units < len(rows) {
		result.Notes = append(result.Notes, basisNote(units, unit))
	}
}

// chooseUnit gives the cluster where the rows have several, and otherwise the measure's own unit.
func (e estimator) chooseUnit(result *evidence.Estimate, rows []int32) string {
	cluster := e.measure.Cluster
	if cluster.IsZero() {
		return e.ownUnit()
	}
	if differ(rows, e.frame.Column(cluster.Text)) {
		result.Notes = append(result.Notes, e.ungroupedNotes(rows, cluster)...)
		return cluster.Text
	}

	if len(rows) > 1 {
		note := fmt.Sprintf("All rows have the same %s, so this applies only to that one.", unitNoun(cluster.Text))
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

// whyNoError starts a sentence on why leaving out each of so many units gave no standard error.
func (e estimator) whyNoError(unit string, units int) string {
	m := e.measure
	noun := unitNoun(unit)
	switch lacking := e.kindWithoutSums(); {
	case lacking != nil:
		return fmt.Sprintf("A formula that uses “%s” has no standard error", lacking.Name)
	case units == 1:
		return "There is only one " + noun
	case !m.Macro.IsZero():
		return fmt.Sprintf("A value of %s rests on a single %s", quoted(m.Macro), noun)
	case !m.Weight.IsZero():
		return fmt.Sprintf("One %s has all the weight", noun)
	}
	return fmt.Sprintf("Without one %s there would be no value", noun)
}
