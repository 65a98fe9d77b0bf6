package audit

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/stats"
)

// areWithinLeastLimit spares most data sets the logarithm of every value. It reports whether the gaps in the cells are
// wide enough to excuse every far value even if they told the spread exactly. The true limit can only be higher.
func areWithinLeastLimit(values []float64, cells [][]int32, candidates []farValue, chance float64) bool {
	furthest := furthestOf(values, candidates)
	if !stats.IsFinite(furthest) {
		return false
	}

	neededDeviation := furthest / -distuv.UnitNormal.Quantile(chance/2)
	neededGap := neededDeviation * gapPerDeviation(spreadQuantile)
	narrow, gaps := countNarrowGaps(values, cells, math.Exp(neededGap))
	rankOfQuantile := int(spreadQuantile * float64(gaps-1))
	return gaps >= leastGaps && narrow < rankOfQuantile
}

// furthestOf is the greatest of distancesInCells. It is not finite if a far value has no logarithm.
func furthestOf(values []float64, candidates []farValue) (furthest float64) {
	for _, inCell := range lists.GroupBy(candidates, firstRowOfCell) {
		median := stats.MedianInPlace(logarithms(byrow.AppendPositive(nil, values, inCell[0].cell)))
		for _, far := range inCell {
			furthest = max(furthest, math.Abs(math.Log(far.value)-median))
		}
	}
	return furthest
}

// countNarrowGaps counts the gaps that intoGaps would list, and those in which neither value is more than so many times
// the other.
func countNarrowGaps(values []float64, groups [][]int32, times float64) (narrow, gaps int) {
	var sample []float64
	for _, rows := range groups {
		sample = byrow.AppendPositive(sample[:0], values, rows)
		for i := 1; i < len(sample); i++ {
			gaps++
			if max(sample[i], sample[i-1]) <= times*min(sample[i], sample[i-1]) {
				narrow++
			}
		}
	}
	return narrow, gaps
}
