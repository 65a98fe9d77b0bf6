// Package stats holds the estimators: numbers in, estimates with intervals and tests out. It knows nothing of
// studies. No function changes its arguments, and no result depends on the order of the values.
// Intervals and tests are two-sided. docs/statistics.md gives the formulas.
package stats

import (
	"math"
	"math/bits"
)

// Interval is a lower and an upper bound.
type Interval = [2]float64

// Sum is the exact sum of values, rounded once. What is left of decimals that cancel, such as 0.1 + 0.2 - 0.3, is 0:
// a display that keeps two significant digits would otherwise show it.
func Sum(values []float64) float64 {
	const largestResidue, relativeResidue = 1e-9, 1e-15
	total := exactSum(values)
	if total == 0 || !(math.Abs(total) < largestResidue) {
		return total
	}
	var sizes accumulator
	for _, v := range values {
		sizes.add(math.Abs(v))
	}
	if math.Abs(total) <= relativeResidue*sizes.value() {
		return 0
	}
	return total
}

func exactSum(values []float64) float64 {
	var total accumulator
	for _, v := range values {
		total.add(v)
	}
	return total.value()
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
	if !(larger > 1e-290 && larger < 1e290) {
		return a - b
	}
	exponent := int(math.Floor(math.Log10(larger) + 0.5)) // Log10 is inexact at powers of ten, so compare with the nearest
	if larger < math.Pow10(exponent) {
		exponent--
	}
	if exponent > 14 {
		digit := math.Pow10(exponent - 14)
		return unsignedZero(math.Round((a-b)/digit) * digit)
	}
	scale := math.Pow10(14 - exponent)
	return unsignedZero(math.Round((a-b)*scale) / scale)
}

func unsignedZero(v float64) float64 {
	if v == 0 {
		return 0
	}
	return v
}

const (
	limbBits      = 32
	limbMask      = 1<<limbBits - 1
	limbCount     = 2048/limbBits + 4 // every exponent, the mantissa and room for carries
	leastExponent = -1074
	addsPerCarry  = 1 << 30 // what a limb's spare bits can take
)

// accumulator is a fixed-point number wide enough to hold any sum of float64s exactly.
type accumulator struct {
	limbs     [limbCount]int64 // limb i counts units of 2^(32i-1074)
	adds      int
	nonFinite float64
}

func (a *accumulator) add(v float64) {
	word := math.Float64bits(v)
	position, mantissa := word>>52&0x7ff, word&(1<<52-1)
	if position == 0x7ff {
		a.nonFinite += v
		return
	}
	if position != 0 {
		mantissa |= 1 << 52
		position--
	}
	sign := int64(word)>>63 | 1
	limb, shift := position/limbBits, position%limbBits
	upper := mantissa >> (limbBits - shift)
	a.limbs[limb] += sign * int64(mantissa<<shift&limbMask)
	a.limbs[limb+1] += sign * int64(upper&limbMask)
	a.limbs[limb+2] += sign * int64(upper>>limbBits)
	if a.adds++; a.adds == addsPerCarry {
		a.carry()
	}
}

// carry leaves every limb in 0..2^32 but the last, which takes the sign.
func (a *accumulator) carry() {
	var carried int64
	for i := range limbCount - 1 {
		carried += a.limbs[i]
		a.limbs[i] = carried & limbMask
		carried >>= limbBits
	}
	a.limbs[limbCount-1] += carried
	a.adds = 0
}

// value rounds the total to the nearest float64, and spends the accumulator.
func (a *accumulator) value() float64 {
	if a.nonFinite != 0 {
		return a.nonFinite
	}
	a.carry()
	if a.limbs[limbCount-1] < 0 {
		for i := range a.limbs {
			a.limbs[i] = -a.limbs[i]
		}
		return -a.value()
	}
	top := limbCount - 1
	for top > 1 && a.limbs[top] == 0 {
		top--
	}
	leading, exponent := uint64(a.limbs[top])<<limbBits|uint64(a.limbs[top-1]), (top-1)*limbBits+leastExponent
	if top == 1 {
		return math.Ldexp(float64(leading), exponent)
	}
	spare := bits.LeadingZeros64(leading)
	next := uint64(a.limbs[top-2]) << spare
	leading = leading<<spare | next>>limbBits
	rest := int64(next & limbMask)
	for _, limb := range a.limbs[:top-2] {
		rest |= limb
	}
	if rest != 0 {
		leading |= 1 // so that a little over half a unit does not round as a tie
	}
	return math.Ldexp(float64(leading), exponent-spare)
}
