// Package stats holds the estimators: numbers in, estimates with intervals and tests out. It knows nothing of
// studies. No function changes its arguments, except that MedianInPlace and QuantileInPlace reorder theirs. No result
// depends on the order of the values, except in the last few digits of MovesP.
// Intervals and tests are two-sided. docs/reference/statistics.md gives the formulas.
package stats

// Interval is a lower and an upper bound.
type Interval = [2]float64

// Spread is the standard error of an estimate, with the interval that rests on it where there is one.
type Spread struct {
	SE    float64
	CI    Interval
	HasCI bool
	Basis int // the number of independent values behind it: rows, or clusters
}

// Test is a difference, first side less second, with its p-value and, where the method gives one, its interval.
type Test struct {
	Difference, P float64
	CI            Interval
	HasCI         bool
	SE            float64 // 0 where the method has none
}

// isProportion reports whether x is from 0 to 1, which NaN is not.
func isProportion(x float64) bool { return x >= 0 && x <= 1 }
