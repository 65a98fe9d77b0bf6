package units

import "math"

// This file prints values that come from a document, where they were rounded once already.

// IsTie reports whether a stored value lies halfway between two that the format shows. A stored 1,234.5 tokens may
// have been 1,234.46 or 1,234.54, so it does not tell whether a reader saw 1,234 or 1,235.
func (f Format) IsTie(stored float64) bool {
	decimals := f.shownDecimals(stored)
	if f.style().inPercent {
		decimals += percentDecimals
	}
	half := HalfDigit(decimals)
	dropped := math.Abs(stored - Round(stored, decimals))
	return math.Abs(dropped-half) <= half*widestTieWindow
}

// RoundsCountsOnce reports whether a rate of so few trials is stored on a tie only if it is exactly one, as 1/8 is.
func (f Format) RoundsCountsOnce() bool {
	return f.Unit == Rate && f.N > 0 && f.N <= mostTrialsForWholePercent
}

// InFull is the format with all the decimals that some stored values have: 0.8333 is then "83.33%".
func (f Format) InFull(stored ...float64) Format {
	decimals := 0
	for _, value := range stored {
		decimals = max(decimals, DecimalsOf(value))
	}
	f.Decimals = &decimals
	f.Places = nil
	return f
}
