package units

import "math"

// A program that prints 76.91979180386511 vouches for far fewer digits, since the order of summing moves the last ones.
// Two numbers agree to t significant digits when they differ by at most 5 parts in 10^t.
const (
	comparedDigits    = 12
	comparedTolerance = 5e-12
)

// ComparedDecimals is the place of the last digit of the printed number that Check looks at.
func (p Printed) ComparedDecimals() int {
	if p.Value == 0 {
		return p.Decimals
	}
	wholeDigits := int(math.Floor(math.Log10(math.Abs(p.Value)))) + 1
	return min(p.Decimals, comparedDigits-wholeDigits)
}

// beyondCompared is how far a number may be off because it has more digits than are compared. For most it is 0.
func beyondCompared(number float64) float64 {
	printed := Printed{Value: number, Decimals: DecimalsOf(number)}
	if printed.Decimals == printed.ComparedDecimals() {
		return 0
	}
	return comparedTolerance * math.Abs(number)
}
