// Package units turns exact values into the numbers that are stored and shown. It also reads printed figures back,
// and says whether one matches a value.
package units

import "math"

// A tie such as 26.85 reaches us as 26.849999999999998 after binary arithmetic. A value this close to a tie is one.
const (
	tieTolerance    = 1e-12 // relative to the value
	widestTieWindow = 1e-3  // in units of the last digit kept
)

const (
	mostDecimals = 20
	// From this size on, a float64 has no fractional part to round.
	smallestAlwaysWhole = 1 << 52
)

// Round rounds once, half away from zero.
func Round(value float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	scaled := math.Abs(value) * scale
	if scaled >= smallestAlwaysWhole {
		return value
	}

	whole := math.Floor(scaled)
	tieWindow := min(scaled*tieTolerance, widestTieWindow)
	if scaled-whole >= 0.5-tieWindow {
		whole++
	}
	if whole == 0 {
		return 0 // never a negative zero
	}
	return math.Copysign(whole/scale, value)
}

// significant raises decimals until a small value keeps two significant digits.
func significant(value float64, decimals int) int {
	for value != 0 && decimals < mostDecimals && keptDigits(value, decimals) < 10 {
		decimals++
	}
	return decimals
}

// keptDigits is what rounding keeps of a value, as a whole number: 12 for 0.0123 at three decimals.
func keptDigits(value float64, decimals int) float64 {
	return math.Abs(Round(value*math.Pow10(decimals), 0))
}
