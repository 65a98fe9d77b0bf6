package stats

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Quantile interpolates linearly between order statistics, as NumPy does; it is NaN for no values.
// The interval is a pair of order statistics that holds for any distribution, where there are values enough.
func Quantile(values []float64, q, level float64) (value float64, ci Interval, hasCI bool) {
	return QuantileInPlace(slices.Clone(values), q, level)
}

// QuantileInPlace is Quantile, and changes the order of the values.
func QuantileInPlace(values []float64, q, level float64) (value float64, ci Interval, hasCI bool) {
	n := len(values)
	if n == 0 || !isProportion(q) {
		return math.NaN(), ci, false
	}

	below, above, weight := quantileRanks(n, q)
	low, high, hasCI := intervalRanks(n, q, level)
	if !hasCI {
		low, high = below, above
	}
	low, high = min(low, below), max(high, above) // at a low level the interval could miss its own value

	sortRanks(values, low, high)
	if hasCI {
		ci = Interval{unsignedZero(values[low]), unsignedZero(values[high])}
	}
	return interpolate(values[below], values[above], weight), ci, hasCI
}

// MedianInPlace is the Quantile at one half of at least one value, and changes their order.
func MedianInPlace(values []float64) float64 {
	below, above, weight := quantileRanks(len(values), 0.5)
	sortRanks(values, below, above)
	return interpolate(values[below], values[above], weight)
}

// quantileRanks gives the ranks, from 0, on either side of the quantile, and how far it is from the first.
func quantileRanks(n int, q float64) (below, above int, weight float64) {
	position := float64(q * float64(n-1))
	below = int(position)
	return below, min(below+1, n-1), position - float64(below)
}

// interpolate goes the part weight of the way from below to above, starting at the nearer end. The conversions keep
// any processor from fusing a product with a sum, which would round it differently.
func interpolate(below, above, weight float64) float64 {
	if weight >= 0.5 {
		return unsignedZero(above - float64((above-below)*(1-weight)))
	}
	return unsignedZero(below + float64((above-below)*weight))
}

// intervalRanks gives the ranks, from 0, of an interval's bounds. It rests on the number of values below the true
// quantile being binomial.
func intervalRanks(n int, q, level float64) (low, high int, ok bool) {
	isLevel := level > 0 && level < 1
	if q == 0 || q == 1 || !isLevel {
		return 0, 0, false
	}
	least, most := binomial(n, q).central((1 - level) / 2)
	ok = least >= 1 && most < n
	return least - 1, most, ok
}

// sortRanks puts the values of ranks low to high, both included, where a full sort would.
func sortRanks(values []float64, low, high int) {
	const sortedOutright = 3
	for len(values) > max(sortedOutright, 2*(high-low+1)) {
		start, end := placePivot(values)
		switch {
		case high < start:
			values = values[:start]
		case low >= end:
			values = values[end:]
			low, high = low-end, high-end
		default: // the pivot is among the wanted ranks
			if low < start {
				sortRanks(values[:start], low, start-1)
			}
			if high >= end {
				sortRanks(values[end:], 0, high-end)
			}
			return
		}
	}
	slices.Sort(values)
}

// placePivot picks one of the values, and moves those under it before start. Those from start up to end, if there
// are any, equal it, and those from end on are no less.
func placePivot(values []float64) (start, end int) {
	// A random pivot keeps the time linear for any order of values, and has no bearing on the result.
	pivot := values[rand.IntN(len(values))]
	start = partition(values, pivot)
	if start > len(values)/8 {
		return start, start
	}

	// Few are under the pivot, so perhaps many equal it. Set those aside too.
	equal := partition(values[start:], math.Nextafter(pivot, math.Inf(1)))
	return start, start + max(1, equal)
}

// partition moves the values under pivot to the front and counts them. It has no branch to mispredict.
func partition(values []float64, pivot float64) int {
	front := 0
	for i, v := range values {
		values[i], values[front] = values[front], v
		front += oneIf(v < pivot)
	}
	return front
}
