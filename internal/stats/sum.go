package stats

import "math"

// A sum is only what rounding left of terms that cancel if it is small, both in itself and beside those terms.
const largestResidue, relativeResidue = 1e-9, 1e-15

// Sum is the exact sum of values, rounded once. What is left of decimals that cancel, such as 0.1 + 0.2 - 0.3, is 0:
// a display that keeps two significant digits would otherwise show it.
func Sum(values []float64) float64 {
	total := exactSum(values)
	if mayBeResidue(total) && math.Abs(total) <= relativeResidue*sumOfSizes(values) {
		return 0
	}
	return total
}

func mayBeResidue(total float64) bool { return total != 0 && math.Abs(total) < largestResidue }

func sumOfSizes(values []float64) float64 {
	var sizes accumulator
	for _, v := range values {
		sizes.add(math.Abs(v))
	}
	return sizes.value()
}

// exactSum keeps the total in two floats, the second for what the first rounds away. That is several times as fast as
// the accumulator, which gets only the little that both lose.
func exactSum(values []float64) float64 {
	high, counted := sumOfWhole(values)
	var low float64
	for i, v := range values[counted:] {
		sum, lost := twoSum(high, v)
		sumOfLost, lostTwice := twoSum(low, lost)
		if lostTwice != 0 {
			return exactSumFrom(high, low, values, counted+i)
		}
		high, low = sum, sumOfLost
	}
	if sum := high + low; IsFinite(sum) { // the two are the exact sum, which adding them rounds once
		return unsignedZero(sum)
	}
	return exactSumFrom(high, low, values, len(values))
}

// exactSumFrom goes on from the two floats that hold the sum of so many values.
func exactSumFrom(high, low float64, values []float64, counted int) float64 {
	var total accumulator
	for _, v := range values[counted:] {
		var lost float64
		high, lost = twoSum(high, v)
		low, lost = twoSum(low, lost)
		if lost != 0 {
			total.add(lost)
		}
	}
	total.add(high)
	total.add(low)
	if sum := total.value(); IsFinite(sum) {
		return sum
	}

	total = accumulator{} // the floats may have overflowed on the way
	for _, v := range values {
		total.add(v)
	}
	return total.value()
}

// sumOfWhole adds up the first values that are small whole numbers, such as outcomes, and counts them.
func sumOfWhole(values []float64) (sum float64, count int) {
	const mostExact = 1 << (53 - 31) // so many of 32 bits have a sum that a float64 holds
	var whole int64
	for _, v := range values[:min(len(values), mostExact)] {
		n := int32(v)
		if float64(n) != v {
			break
		}
		whole += int64(n)
		count++
	}
	return float64(whole), count
}

// twoSum is Knuth's: the rounded sum, and exactly what the rounding lost.
func twoSum(a, b float64) (sum, lost float64) {
	sum = a + b
	ofB := sum - a
	return sum, (a - (sum - ofB)) + (b - ofB)
}

// Mean is Sum over the number of values, and NaN for none.
func Mean(values []float64) float64 { return Sum(values) / float64(len(values)) }

// Difference is a - b, rounded at the 15th significant digit of the larger operand. So 0.41 - 0.40 is 0.01,
// and values that differ only by binary noise tie.
func Difference(a, b float64) float64 {
	if a == b {
		return 0
	}
	larger := max(math.Abs(a), math.Abs(b))
	areSmallAndWhole := larger < 1e14 && a == float64(int64(a)) && b == float64(int64(b))
	if areSmallAndWhole {
		return a - b // which is exact
	}
	canBeScaled := larger > 1e-290 && larger < 1e290
	if !canBeScaled {
		return a - b
	}

	// A power of ten is exact only if it is whole, so each branch scales by one that is.
	const digitsAfterFirst = 14
	exponent := decimalExponent(larger)
	if exponent > digitsAfterFirst {
		lastDigit := math.Pow10(exponent - digitsAfterFirst)
		return unsignedZero(math.Round((a-b)/lastDigit) * lastDigit)
	}
	scale := math.Pow10(digitsAfterFirst - exponent)
	return unsignedZero(math.Round((a-b)*scale) / scale)
}

// decimalExponent is the power of ten of a positive number's first digit: 2 for 314.
func decimalExponent(x float64) int {
	// Log10 is inexact at powers of ten, so x is compared with the nearest.
	nearest := int(math.Floor(math.Log10(x) + 0.5))
	if x < math.Pow10(nearest) {
		return nearest - 1
	}
	return nearest
}

// unsignedZero turns -0 into 0.
func unsignedZero(v float64) float64 {
	if v == 0 {
		return 0
	}
	return v
}

// IsFinite reports whether x is neither NaN nor infinite, as a sum that overflowed is.
func IsFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
