package units

import (
	"math"
	"slices"
)

// OfStep is the format with just the decimals that the multiples of a scale's step need: "20%" and "$0.50".
func OfStep(unit string, step float64) Format {
	decimals := DecimalsOf(step)
	if unit == USD && decimals == 1 {
		decimals = Format{Unit: USD}.style().shown
	}
	return Format{Unit: unit, Decimals: &decimals}
}

// mostGainForColumn is how many places one value may add to all of its column. Beyond that it gains them alone.
const mostGainForColumn = 3

// ForColumn is the format with the Places that suit all of a column's values, and the bounds of their intervals.
func (f Format) ForColumn(values, bounds []float64) Format {
	f.Places = nil
	usual := f.usualPlaces(values)
	if usual == 0 && f.Unit == Rate && f.Decimals == nil && f.needsTenths(values, bounds) {
		usual = 1
	}

	places := usual
	for _, value := range values {
		if needed := f.honestPlaces(value, usual); needed <= usual+mostGainForColumn {
			places = max(places, needed)
		}
	}
	f.Places = &places
	return f
}

// usualPlaces are those that the value of middle size would show alone. A zero has no say.
func (f Format) usualPlaces(values []float64) int {
	var sizes []float64
	allWhole := true
	for _, value := range values {
		if value != 0 {
			sizes = append(sizes, math.Abs(value))
		}
		allWhole = allWhole && value == math.Trunc(value)
	}
	if allWhole && f.Decimals == nil && f.style().trimsZeros && !f.style().inPercent {
		return 0
	}
	if len(sizes) == 0 {
		return f.shownDecimals(0)
	}
	slices.Sort(sizes)
	return f.shownDecimals(sizes[(len(sizes)-1)/2])
}

// needsTenths reports whether whole percents would hide a difference between rates, or misstate a bound.
func (f Format) needsTenths(rates, bounds []float64) bool {
	sorted := slices.Sorted(slices.Values(rates))
	for i := 1; i < len(sorted); i++ {
		differs := sorted[i]-sorted[i-1] > tieTolerance
		if differs && Round(sorted[i], percentDecimals) == Round(sorted[i-1], percentDecimals) {
			return true
		}
	}
	return slices.ContainsFunc(bounds, func(bound float64) bool { return f.honestPlaces(bound, 0) > 0 })
}

// honestPlaces raises places until only 0 reads as 0, and only a rate with no failure as 100%.
func (f Format) honestPlaces(value float64, places int) int {
	scaled := f.style().scale(value)
	for value != 0 && Round(scaled, places) == 0 && places < mostDecimals {
		places++
	}
	hasFailures := f.Unit == Rate && value < 1
	for hasFailures && Round(scaled, places) >= percent && places < mostRateDecimals {
		places++
	}
	return places
}
