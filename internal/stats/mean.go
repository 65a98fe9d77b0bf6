package stats

import "math"

// noise is the relative spread up to which values count as equal, and so as having no variance.
const noise = 1e-12

// isFlat reports whether values differ by no more than tolerance of the largest.
func isFlat(values []float64, tolerance float64) bool {
	least, most := math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if v < least {
			least = v
		}
		if v > most {
			most = v
		}
	}
	return most-least <= tolerance*max(math.Abs(least), math.Abs(most))
}

// meanAndError is the mean with its standard error, which is 0 where there is no variance to go by.
func meanAndError(values []float64) (mean, se float64) {
	mean = Mean(values)
	if isFlat(values, noise) {
		return mean, 0
	}

	var squares accumulator
	for _, v := range values {
		squares.add((v - mean) * (v - mean))
	}
	n := float64(len(values))
	return mean, math.Sqrt(squares.value() / (n - 1) / n)
}

// isUsable reports whether a standard error can carry an interval. Squares overflow beyond 1e154.
func isUsable(se float64) bool { return se > 0 && !math.IsInf(se, 0) }

// MeanInterval is Student's t interval. There is none for fewer than two values, or for values that are all
// the same: an interval of no width would claim a certainty that they do not give. SE is 0 then.
func MeanInterval(values []float64, level float64) Spread {
	mean, se := meanAndError(values)
	return studentSpread(mean, se, len(values), level)
}

// studentSpread is the t interval of a mean of so many independent values, if its standard error can carry one.
func studentSpread(mean, se float64, basis int, level float64) Spread {
	if !isUsable(se) {
		return Spread{Basis: basis}
	}
	return Spread{SE: se, CI: studentInterval(mean, se, float64(basis-1), level), HasCI: true, Basis: basis}
}
