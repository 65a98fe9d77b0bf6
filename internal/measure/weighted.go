package measure

import (
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
)

// OneSidedTasks is the note on a weighted difference whose sides do not have the same tasks.
const OneSidedTasks = "Some tasks have a value on one side only, and count for that side."

// weightedUnits are the two sums of a weighted mean within each of its units, which are rows or groups of rows.
type weightedUnits struct{ products, weights []float64 }

// weightedMean is the statistic of running sums that have a weighted mean's two from an index on.
func weightedMean(first int) stats.Statistic {
	return func(sums []float64) float64 { return sums[first] / sums[first+1] }
}

// estimateWeighted is a rate or mean with Weight. Its n is the rows, so it is no fraction and has no k.
func estimateWeighted(e estimator, s sample) (evidence.Estimate, *diag.Diagnostic) {
	if fault := checkWeights(e, s); fault != nil {
		return evidence.Estimate{}, fault
	}

	result := evidence.Estimate{N: new(float64(len(s.values)))}
	total := stats.Sum(s.weights)
	if math.IsInf(total, 0) {
		return evidence.Estimate{}, e.tooLarge(e.measure.Weight, s.rows[0])
	}
	if total == 0 {
		return result, nil
	}

	rows := rowsAsUnits(s)
	result.Value = new(stats.Sum(rows.products) / total)
	for _, weight := range s.weights {
		if weight > 0 {
			result.Basis++
		}
	}
	if e.wantsInterval(result) {
		e.addWeightedInterval(&result, s, rows)
	}
	return result, nil
}

func checkWeights(e estimator, s sample) *diag.Diagnostic {
	negative := s.rowsWhere(s.weights, isNegative)
	if len(negative) == 0 {
		return nil
	}
	message := fmt.Sprintf("%q is negative here, so it cannot be a weight", e.measure.Weight.Text)
	hint := "correct the row; a weight of 0 makes it count for nothing"
	return e.rowFault(negative, e.measure.Weight, diag.CodeOutOfRange, message, hint)
}

// addWeightedInterval leaves out clusters where there are several, and otherwise rows.
func (e estimator) addWeightedInterval(result *evidence.Estimate, s sample, rows weightedUnits) {
	cluster := e.measure.Cluster
	if cluster.IsZero() {
		e.addLeaveOneOut(result, rows, "row")
		return
	}

	var clusters [][]int32
	for _, group := range e.frame.Split(s.rows, cluster.Text) {
		clusters = append(clusters, group.Rows)
	}
	if len(clusters) > 1 {
		e.addLeaveOneOut(result, e.groupsAsUnits(clusters), cluster.Text)
		return
	}

	unclustered := *e.measure
	unclustered.Cluster = recipe.Word{}
	e.measure = &unclustered
	e.addLeaveOneOut(result, rows, "row")
	note := fmt.Sprintf("All rows have one %s, and this speaks for it alone.", cluster.Text)
	result.Notes = append(result.Notes, note)
}

// addLeaveOneOut gives an estimate its interval, or a note on why it has none. unit is what a note calls a unit.
func (e estimator) addLeaveOneOut(result *evidence.Estimate, u weightedUnits, unit string) {
	jackknife := stats.LeaveOneOut([][]float64{u.products, u.weights}, weightedMean(0))
	switch {
	case !jackknife.HasSE:
		result.Basis = 1
		result.Notes = append(result.Notes, fmt.Sprintf("One %s has all the weight, which gives no interval.", unit))
	case e.traits().Share:
		e.addSpread(result, evidence.LeaveOneOutWilson, jackknife.Wilson(*result.N, e.measure.Level))
	default:
		e.addSpread(result, evidence.LeaveOneOutT, jackknife.Student(e.measure.Level))
	}
}

func rowsAsUnits(s sample) weightedUnits {
	products := make([]float64, len(s.values))
	for i, value := range s.values {
		products[i] = value * s.weights[i]
	}
	return weightedUnits{products: products, weights: s.weights}
}

// groupsAsUnits takes groups of a sample's rows. A group may be empty.
func (e estimator) groupsAsUnits(groups [][]int32) weightedUnits {
	u := weightedUnits{products: make([]float64, len(groups)), weights: make([]float64, len(groups))}
	for i, rows := range groups {
		s, _ := e.read(rows)
		u.products[i] = stats.Sum(rowsAsUnits(s).products)
		u.weights[i] = stats.Sum(s.weights)
	}
	return u
}

// testWeighted tests the difference of two weighted figures. It leaves out each task, or without a task each row.
func (e estimator) testWeighted(rows, baseline []int32, task recipe.Word) (evidence.Estimate, *diag.Diagnostic) {
	a, b, fault := e.sides(rows, baseline)
	if fault != nil {
		return evidence.Estimate{}, fault
	}
	result := contrastOf(a, b)
	if a.estimate.Value == nil || b.estimate.Value == nil {
		return result, nil
	}

	aSample, _ := e.read(rows)
	bSample, _ := e.read(baseline)
	var aUnits, bUnits weightedUnits
	if task.IsZero() {
		aUnits, bUnits = separateUnits(rowsAsUnits(aSample), rowsAsUnits(bSample))
	} else {
		tasks := e.frame.Match(aSample.rows, bSample.rows, task.Text)
		aUnits, bUnits = e.sharedUnits(tasks)
		countTasks(&result, tasks)
	}

	parts := [][]float64{aUnits.products, aUnits.weights, bUnits.products, bUnits.weights}
	test := stats.LeaveOneOutTest(parts, weightedMean(0), weightedMean(2), e.measure.Level)
	if !stats.IsFinite(test.Difference) {
		return result, nil
	}
	result.Value = new(stats.Difference(*a.estimate.Value, *b.estimate.Value))
	addTest(&result, e.cutToShares(test), evidence.LeaveOneOut)
	return result, nil
}

// separateUnits lists the units of a and then those of b on both sides, each adding nothing to the other side.
func separateUnits(a, b weightedUnits) (weightedUnits, weightedUnits) {
	afterA := make([]float64, len(b.weights))
	beforeB := make([]float64, len(a.weights))
	return weightedUnits{products: slices.Concat(a.products, afterA), weights: slices.Concat(a.weights, afterA)},
		weightedUnits{products: slices.Concat(beforeB, b.products), weights: slices.Concat(beforeB, b.weights)}
}

// sharedUnits makes each task a unit of both sides.
func (e estimator) sharedUnits(tasks []Pair) (a, b weightedUnits) {
	var aGroups, bGroups [][]int32
	for _, task := range tasks {
		aGroups = append(aGroups, task.A)
		bGroups = append(bGroups, task.B)
	}
	return e.groupsAsUnits(aGroups), e.groupsAsUnits(bGroups)
}

// countTasks records the tasks that either side ran, and whether only one ran some.
func countTasks(result *evidence.Estimate, tasks []Pair) {
	result.N = new(float64(len(tasks)))
	result.Basis = min(result.Basis, len(tasks))
	isOneSided := func(task Pair) bool { return len(task.A) == 0 || len(task.B) == 0 }
	if slices.ContainsFunc(tasks, isOneSided) {
		result.HasOneSidedTasks = true
		result.Notes = append(result.Notes, OneSidedTasks)
	}
}

// describeWeight ends the description of a measure that may have a weight.
func describeWeight(m recipe.Measure) string {
	if m.Weight.IsZero() {
		return ""
	}
	return ", with each row weighted by " + quoted(m.Weight)
}
