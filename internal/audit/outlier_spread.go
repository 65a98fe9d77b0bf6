package audit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/measure"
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
func beyondSpread(data *dataSet, cells []measure.Group, candidates []farValue, amounts int) []farValue {
	if len(candidates) == 0 {
		return nil
	}
	m := candidates[0].amount
	if !guess.IsResource(m.Unit) {
		candidates = beyondOtherScores(candidates, byrow.AppendKnown(nil, m.Values, data.set.Frame.All()))
	}

	logs := logarithms(m.Values)
	conditions := conditionGroups(data)
	residuals := removeTypical(logs, cells, conditions)

	// One model can vary much more than the rest, so each must be beyond its own spread too.
	chance := outlierChance / float64(len(logs)*amounts)
	overall := limitOf(gapsWithin(cells, residuals), chance)
	limits := make([]float64, len(logs))
	for _, condition := range conditions {
		limit := max(overall, ownLimit(condition, residuals, chance), math.Log(farMultiple))
		for _, row := range condition.Rows {
			limits[row] = limit
		}
	}

	// A value of 0 has no logarithm, and stays.
	isWithinLimit := func(far farValue) bool { return math.Abs(residuals[far.row]) <= limits[far.row] }
	return slices.DeleteFunc(candidates, isWithinLimit)
}

// beyondOtherScores drops the scores that are ordinary in the study as a whole: 60 of 100 on a hard task is a result.
func beyondOtherScores(candidates []farValue, scores []float64) []farValue {
	high, _, _ := stats.Quantile(scores, spreadQuantile, 0)
	return slices.DeleteFunc(candidates, func(far farValue) bool { return far.value <= farMultiple*high })
}

// logarithms has NaN for what is missing or not positive.
func logarithms(values []float64) []float64 {
	logs := make([]float64, len(values))
	for row, value := range values {
		logs[row] = math.NaN()
		if value > 0 {
			logs[row] = math.Log(value)
		}
	}
	return logs
}

func conditionGroups(data *dataSet) []measure.Group {
	frame := data.set.Frame
	design := data.def.Design
	if design.Condition.IsZero() {
		return []measure.Group{{Rows: frame.All()}}
	}
	return frame.Split(frame.All(), conditionFields(design)...)
}

// removeTypical takes from each value the median of its condition, and then that of its cell. It overwrites values.
func removeTypical(values []float64, cells, conditions []measure.Group) []float64 {
	var sample []float64
	for _, group := range slices.Concat(conditions, cells) {
		sample = byrow.AppendKnown(sample[:0], values, group.Rows)
		if len(sample) == 0 {
			continue
		}
		median, _, _ := stats.Quantile(sample, 0.5, 0)
		for _, row := range group.Rows {
			values[row] -= median
		}
	}
	return values
}

// gapsWithin lists how far each value is from the next of its group. Distances from the median of a small group would
// be too short, as it sits among them.
func gapsWithin(groups []measure.Group, values []float64) []float64 {
	var gaps, sample []float64
	for _, group := range groups {
		sample = byrow.AppendKnown(sample[:0], values, group.Rows)
		for i := 1; i < len(sample); i++ {
			gaps = append(gaps, math.Abs(sample[i]-sample[i-1]))
		}
	}
	return gaps
}

// ownLimit is the limit by one condition's values alone. It takes their spread as known, or few values would excuse
// anything; the overall limit allows for that doubt.
func ownLimit(condition measure.Group, residuals []float64, chance float64) float64 {
	gaps := gapsWithin([]measure.Group{condition}, residuals)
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
// lower quartile, which an outlier among four values leaves alone.
func deviationOf(gaps []float64) float64 {
	quantile := spreadQuantile
	if len(gaps) < leastGaps {
		quantile = 1 - spreadQuantile
	}
	gap, _, _ := stats.Quantile(gaps, quantile, 0)
	return gap / (math.Sqrt2 * distuv.UnitNormal.Quantile((1+quantile)/2))
}
