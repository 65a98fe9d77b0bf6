package audit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/bulk"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/stats"
)

const (
	// outlierChance is how often a sound data set, with costs as skewed as a log-normal's, may have an outlier.
	outlierChance = 0.002
	// The spread is told from this quantile of the gaps between values, which a few outliers do not move.
	spreadQuantile = 0.75
	// From this many gaps on, the two beside one outlier stay above that quantile.
	leastGaps = 9
	// Gaps that share their values, and are read by a quantile, are worth about this many degrees of freedom each.
	freedomPerGap = 0.4
)

// beyondSpread keeps the far values of an amount that neither the price of their condition nor a long tail
// explains. It works on logarithms, where a model that is 50 times as dear is only shifted. The limit allows
// for the number of amounts that are examined.
func beyondSpread(data *dataSet, cells comparedCells, candidates []farValue, amounts int) []farValue {
	if len(candidates) == 0 {
		return nil
	}
	m := candidates[0].amount
	if !guess.IsResource(m.Unit) {
		candidates = beyondOtherScores(candidates, byrow.AppendKnown(nil, m.Values, data.set.Frame.All()))
	}

	chance := outlierChance / float64(len(m.Values)*amounts)
	if !cells.spanConditions && areWithinLeastLimit(m.Values, cells.rows, candidates, chance) {
		return nil
	}

	conditions := conditionGroups(data)
	logs := logarithms(m.Values)
	if cells.spanConditions { // otherwise each cell is only shifted, which changes no distance within it
		removeMedians(logs, conditions)
	}
	distances := distancesInCells(logs, candidates)

	// A value of 0 has no logarithm, and stays.
	overall := max(limitOf(intoGaps(logs, cells.rows), chance), math.Log(farMultiple))
	candidates = slices.DeleteFunc(candidates, func(far farValue) bool { return distances[far.row] <= overall })
	if len(candidates) == 0 {
		return nil
	}

	// One model can vary much more than the rest, so each must be beyond its own spread too.
	residuals := logarithms(m.Values)
	removeMedians(residuals, conditions)
	removeMedians(residuals, cells.rows)
	isWithinLimit := make([]bool, len(residuals))
	for _, condition := range conditions {
		limit := ownLimit(byrow.AppendKnown(nil, residuals, condition), chance)
		for _, row := range condition {
			isWithinLimit[row] = math.Abs(residuals[row]) <= limit
		}
	}
	return slices.DeleteFunc(candidates, func(far farValue) bool { return isWithinLimit[far.row] })
}

// beyondOtherScores drops the scores that are ordinary in the study as a whole: 60 of 100 on a hard task is a result.
func beyondOtherScores(candidates []farValue, scores []float64) []farValue {
	high, _, _ := stats.QuantileInPlace(scores, spreadQuantile, 0)
	return slices.DeleteFunc(candidates, func(far farValue) bool { return far.value <= farMultiple*high })
}

// logarithms has NaN for what is missing or not positive.
func logarithms(values []float64) []float64 {
	logs := bulk.Make[float64](len(values), len(values))
	for row, value := range values {
		logs[row] = math.NaN()
		if value > 0 {
			logs[row] = math.Log(value)
		}
	}
	return logs
}

func conditionGroups(data *dataSet) [][]int32 {
	frame := data.set.Frame
	design := data.def.Design
	if design.Condition.IsZero() {
		return [][]int32{frame.All()}
	}
	return frame.SplitAll(conditionFields(design)...)
}

// distancesInCells gives, by row, how far each far value is from the median of its cell.
func distancesInCells(values []float64, candidates []farValue) map[int32]float64 {
	distances := make(map[int32]float64, len(candidates))
	var sample []float64
	for _, inCell := range lists.GroupBy(candidates, firstRowOfCell) {
		sample = byrow.AppendKnown(sample[:0], values, inCell[0].cell)
		median, _, _ := stats.QuantileInPlace(sample, 0.5, 0)
		for _, far := range inCell {
			distances[far.row] = math.Abs(values[far.row] - median)
		}
	}
	return distances
}

func firstRowOfCell(far farValue) int32 { return far.cell[0] }

// removeMedians takes from each value the median of its group.
func removeMedians(values []float64, groups [][]int32) {
	var sample []float64
	for _, rows := range groups {
		sample = byrow.AppendKnown(sample[:0], values, rows)
		if len(sample) == 0 {
			continue
		}
		median := stats.MedianInPlace(sample)
		for _, row := range rows {
			values[row] -= median
		}
	}
}

// intoGaps lists how far each value is from the one before it in its group, in the memory of values. Distances from the
// median of a small group would be too short, as it sits among them. Each row must be in a group.
func intoGaps(values []float64, groups [][]int32) []float64 {
	for _, rows := range groups {
		last := math.NaN()
		for _, row := range rows {
			if value := values[row]; !math.IsNaN(value) {
				values[row] = math.Abs(value - last)
				last = value
			}
		}
	}
	return lists.DeleteNaN(values)
}

// ownLimit is the limit by one condition's values alone. It takes their spread as known, or few values would excuse
// anything; the overall limit allows for that doubt.
func ownLimit(residuals []float64, chance float64) float64 {
	var gaps []float64
	for i := 1; i < len(residuals); i++ {
		gaps = append(gaps, math.Abs(residuals[i]-residuals[i-1]))
	}
	if len(gaps) < leastGaps {
		return 0
	}
	return deviationOf(gaps) * -distuv.UnitNormal.Quantile(chance/2)
}

// limitOf is the distance that a value passes only by the given chance.
func limitOf(gaps []float64, chance float64) float64 {
	if len(gaps) == 0 {
		return 0
	}
	// With fewer degrees of freedom than this, nothing at all would be an outlier.
	const leastFreedom = 8
	freedom := max(freedomPerGap*float64(len(gaps)), leastFreedom)
	return deviationOf(gaps) * -distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(chance/2)
}

// deviationOf estimates the standard deviation of values from the gaps between them. Of a few gaps it takes the
// lower quartile, which an outlier among four values leaves alone. It reorders the gaps.
func deviationOf(gaps []float64) float64 {
	quantile := spreadQuantile
	if len(gaps) < leastGaps {
		quantile = 1 - spreadQuantile
	}
	gap, _, _ := stats.QuantileInPlace(gaps, quantile, 0)
	return gap / gapPerDeviation(quantile)
}

// gapPerDeviation is a quantile of the gap between two values of a standard normal distribution.
func gapPerDeviation(quantile float64) float64 {
	return math.Sqrt2 * distuv.UnitNormal.Quantile((1+quantile)/2)
}
