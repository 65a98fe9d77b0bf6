package growth

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/scalar"
)

// doubtOf says why runs that only grow may be something else.
func (j Judge) doubtOf(m *guess.Amount, sweep Sweep, runs [][]int32) Doubt {
	const (
		nearOneStep = 2   // times the largest step
		dearFirst   = 10  // the same, where other evidence says that it is a running total
		clearLead   = 0.2 // of one correlation over another
	)
	shape := shapeOf(m.Values, runs)
	withSteps, withValues := j.agreement(m, runs)
	isShown := guess.IsCumulative(m.Name) || withSteps > withValues+clearLead
	switch {
	case isShown && shape.firstToLargest <= dearFirst:
		return NoDoubt
	case shape.firstToLargest > nearOneStep, isLadder(m.Values, runs[0]):
		return StartsHigh
	case shape.isMostlyLevel:
		return MostlyLevel
	case withValues > withSteps+clearLead:
		return MaybeSorted
	case shape.hasEvenSteps:
		return NoDoubt
	case shape.isSteady && sweep.ByTime && !m.IsTime(): // attempts that start together end in order of their times
		return NoDoubt
	case shape.isSteady && shape.startsLikeAStep && !j.shufflesTasks(runs):
		return NoDoubt
	}
	return MaybeSorted
}

// isLadder reports whether every step is the same but the first, as in 0.11, 0.21, 0.31. A running total of equal
// amounts starts at one of them, so these come of tasks that grow by design.
func isLadder(values []float64, run []int32) bool {
	const noise = 1e-6
	steps := stepsOf(values, run)
	differs := func(step float64) bool { return math.Abs(step-steps[1]) > noise*steps[1] }
	return len(steps) >= fewestGrowing && differs(steps[0]) && !slices.ContainsFunc(steps[1:], differs)
}

// runShape describes the typical one of some runs. Values that were sorted grow too, but they start many steps from
// 0, by steps that vary as much as their mean and widen at the end.
type runShape struct {
	firstToLargest  float64 // the first value, over the largest of the later steps
	startsLikeAStep bool
	hasEvenSteps    bool
	isSteady        bool // about half of the total is reached half way
	isMostlyLevel   bool
}

func shapeOf(values []float64, runs [][]int32) runShape {
	const (
		mostMedianSteps = 3
		smallStart      = 0.02 // of the last value, which no sorted sample that is also steady starts below
		evenVariation   = 0.5
		steadyWithin    = 0.3
	)
	var toLargest, toTypical, halfWay, relative []float64
	level := 0
	for _, run := range runs {
		steps := stepsOf(values, run)
		first, total := steps[0], values[run[len(run)-1]]
		for _, step := range steps {
			relative = append(relative, step*float64(len(run))/total)
			if step == 0 {
				level++
			}
		}
		middle := len(run) / 2
		halfWay = append(halfWay, values[run[middle-1]]/total-float64(middle)/float64(len(run)))
		toLargest = append(toLargest, first/slices.Max(steps[1:]))
		toTypical = append(toTypical, first/max(mostMedianSteps*byrow.Middle(steps), smallStart*total))
	}

	// The variation of n gaps between sorted values is within about 2/√n of 1.
	variation := stat.StdDev(relative, nil)
	return runShape{
		isMostlyLevel:   2*level >= len(relative),
		firstToLargest:  byrow.Middle(toLargest),
		startsLikeAStep: byrow.Middle(toLargest) <= 1 && byrow.Middle(toTypical) <= 1,
		hasEvenSteps:    variation < max(evenVariation, 1-2/math.Sqrt(float64(len(relative)))),
		isSteady:        math.Abs(byrow.Middle(halfWay)) < steadyWithin,
	}
}

// agreement gives the best correlation of any other amount with the steps of the runs, and with their values. An
// attempt's time goes with its step where the cost is a running total, and with its value where the rows were sorted.
// One that is within chance is 0.
func (j Judge) agreement(m *guess.Amount, runs [][]int32) (withSteps, withValues float64) {
	for _, other := range j.All {
		var others, steps, values []float64
		for _, run := range runs {
			if onlyGrows(other.Values, run) { // it may be a running total too
				continue
			}
			from := len(others)
			for i, step := range stepsOf(m.Values, run) {
				if row := run[i]; step > 0 && other.Values[row] > 0 {
					others = append(others, other.Values[row])
					steps = append(steps, step)
					values = append(values, m.Values[row])
				}
			}
			toRelativeLogs(others[from:], steps[from:], values[from:])
		}
		withSteps = max(withSteps, clearCorrelation(others, steps))
		withValues = max(withValues, clearCorrelation(others, values))
	}
	return withSteps, withValues
}

// toRelativeLogs centres the logarithms of each list, so that runs at different prices can be pooled.
func toRelativeLogs(lists ...[]float64) {
	for _, values := range lists {
		for i, value := range values {
			values[i] = math.Log(value)
		}
		floats.AddConst(-stat.Mean(values, nil), values)
	}
}

// clearCorrelation is 0 unless it is so many standard errors above 0, by Fisher's transformation.
func clearCorrelation(x, y []float64) float64 {
	const standardErrors = 3
	r := min(1, stat.Correlation(x, y, nil))
	if math.Atanh(r)*math.Sqrt(float64(len(x)-3)) > standardErrors {
		return r
	}
	return 0
}

// shufflesTasks reports whether the tasks come in no order of their own, as after sorting by something else.
func (j Judge) shufflesTasks(runs [][]int32) bool {
	const mostFalls = 0.25 // of the steps; chance gives a half
	if j.Tasks == nil {
		return false
	}

	codes, levels := j.Tasks.Levels()
	steps, fallsByName := 0, 0
	for _, run := range runs {
		for i := 1; i < len(run); i++ {
			steps++
			if comesBefore(levels[codes[run[i]]], levels[codes[run[i-1]]]) {
				fallsByName++
			}
		}
	}
	sameTask := func(x, y int32) bool { return codes[x] == codes[y] }
	keepsOrder := len(runs) > 1 && len(runs[0]) > 2 && slices.EqualFunc(runs[0], runs[1], sameTask)
	return !keepsOrder && float64(fallsByName) > mostFalls*float64(steps)
}

// comesBefore reports whether x is before y both in the alphabet and when t9 is put before t10.
func comesBefore(x, y scalar.Value) bool {
	isShorterOrLess := cmp.Or(cmp.Compare(len(x.Text), len(y.Text)), cmp.Compare(x.Text, y.Text)) < 0
	return x.Num < y.Num || (x.Text < y.Text && isShorterOrLess)
}
