package stats

import (
	"math"
	"math/bits"
)

const (
	limbBits      = 32
	limbMask      = 1<<limbBits - 1
	limbCount     = 2048/limbBits + 4 // every exponent, the mantissa and room for carries
	leastExponent = -1074
	addsPerCarry  = 1 << 30 // what a limb's spare bits can take
)

// The parts of a float64.
const (
	mantissaBits = 52
	mantissaMask = 1<<mantissaBits - 1
	exponentMask = 0x7ff // also the exponent of infinities and NaN
	signBit      = 63
)

// accumulator is a fixed-point number wide enough to hold any sum of float64s exactly.
type accumulator struct {
	limbs     [limbCount]int64 // limb i counts units of 2^(32i-1074)
	adds      int              // since the last carry
	nonFinite float64          // the sum of any infinities and NaNs
}

func (a *accumulator) add(v float64) {
	word := math.Float64bits(v)
	position := (word >> mantissaBits) & exponentMask
	mantissa := word & mantissaMask
	if position == exponentMask {
		a.nonFinite += v
		return
	}
	if position != 0 { // a normal number, whose leading 1 is not stored
		mantissa |= 1 << mantissaBits
		position--
	}

	// Shifted to its position, the mantissa lies across three limbs.
	sign := (int64(word) >> signBit) | 1 // -1 or 1
	limb, shift := position/limbBits, position%limbBits
	upper := mantissa >> (limbBits - shift)
	a.limbs[limb] += sign * int64((mantissa<<shift)&limbMask)
	a.limbs[limb+1] += sign * int64(upper&limbMask)
	a.limbs[limb+2] += sign * int64(upper>>limbBits)

	a.adds++
	if a.adds == addsPerCarry {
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
	if a.limbs[limbCount-1] >= 0 {
		return a.rounded()
	}
	for i := range a.limbs {
		a.limbs[i] = -a.limbs[i]
	}
	a.carry()
	return -a.rounded()
}

// rounded is the nearest float64 to a total that has been carried and is not negative.
func (a *accumulator) rounded() float64 {
	top := limbCount - 1
	for top > 1 && a.limbs[top] == 0 {
		top--
	}
	leading := uint64(a.limbs[top])<<limbBits | uint64(a.limbs[top-1])
	exponent := (top-1)*limbBits + leastExponent
	if top == 1 {
		return math.Ldexp(float64(leading), exponent)
	}

	// Fill all 64 bits of leading from the next limb.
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
