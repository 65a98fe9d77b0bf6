package stats

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

const (
	resamples     = 9999
	bootstrapSeed = 1
	// With fewer values than this beyond the quantile, resampling finds differences where there are none.
	leastBeyondQuantile = 2.5
)

// BootstrapQuantile compares the q-quantiles of two samples by a seeded percentile bootstrap. Where a side has
// too few values (under 5 for a median, under 25 for q = 0.9), P is NaN and there is no interval.
func BootstrapQuantile(a, b []float64, q, level float64) Test {
	a, b = sortedCopy(a), sortedCopy(b)
	test := Test{Difference: Difference(sortedQuantile(a, q), sortedQuantile(b, q)), P: math.NaN()}
	beyondQuantile := float64(min(len(a), len(b))) * min(q, 1-q)
	hasEnough := beyondQuantile >= leastBeyondQuantile-noise
	if !hasEnough {
		return test
	}

	source := rand.NewPCG(bootstrapSeed, 0)
	differences := make([]float64, resamples)
	for i := range differences {
		differences[i] = Difference(resampledQuantile(a, q, source), resampledQuantile(b, q, source))
	}
	test.P = min(1, max(bootstrapP(differences), separationChance(len(a), len(b))))
	if isFlat(a, noise) && isFlat(b, noise) {
		return test
	}

	slices.Sort(differences)
	low := sortedQuantile(differences, (1-level)/2)
	high := sortedQuantile(differences, (1+level)/2)
	test.CI = Interval{min(low, test.Difference), max(high, test.Difference)}
	test.HasCI = true
	return test
}

func sortedCopy(values []float64) []float64 {
	sorted := slices.Clone(values)
	slices.Sort(sorted)
	return sorted
}

// bootstrapP is twice the share of resampled differences on the rarer side of 0. One is added to both counts, so that
// it is never 0.
func bootstrapP(differences []float64) float64 {
	atMostZero, atLeastZero := 0, 0
	for _, difference := range differences {
		if difference <= 0 {
			atMostZero++
		}
		if difference >= 0 {
			atLeastZero++
		}
	}
	rarer := min(atMostZero, atLeastZero)
	return 2 * float64(rarer+1) / float64(len(differences)+1)
}

func sortedQuantile(sorted []float64, q float64) float64 {
	if len(sorted) == 0 || !isProportion(q) {
		return math.NaN()
	}
	below, above, weight := quantileRanks(len(sorted), q)
	return interpolate(sorted[below], sorted[above], weight)
}

// resampledQuantile is the quantile of a resample, in constant time. A resample is the values at n uniform
// positions; the r-th least of those is Beta(r, n-r+1), and the next is the least of the n-r above it.
func resampledQuantile(sorted []float64, q float64, source rand.Source) float64 {
	below, _, weight := quantileRanks(len(sorted), q)
	n := float64(len(sorted))
	rank := float64(below + 1)
	valueAt := func(position float64) float64 { return sorted[min(int(position*n), len(sorted)-1)] }

	position := distuv.Beta{Alpha: rank, Beta: n - rank + 1, Src: source}.Rand()
	if weight == 0 {
		return valueAt(position)
	}
	exponential := rand.New(source).ExpFloat64()
	next := 1 - (1-position)*math.Exp(-exponential/(n-rank))
	return interpolate(valueAt(position), valueAt(next), weight)
}

// separationChance is 2 / C(na+nb, na): how often two samples of one distribution do not overlap at all.
// No test that goes by the order of values can honestly give a smaller p.
func separationChance(na, nb int) float64 {
	fewer := min(na, nb)
	return 2 * PassAllK(na+nb, fewer, fewer)
}
