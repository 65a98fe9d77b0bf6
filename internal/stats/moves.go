package stats

import (
	"math"
	"math/bits"
)

const wordBits = 64

// Moves is how far a figure moves without each unit of a list that many figures share. It is made once for a figure,
// however many others that is tested against.
type Moves struct {
	value  float64
	byUnit []float64 // 0 for a unit that the figure lacks
	has    []uint64  // a bit for each unit
}

// NewMoves puts the units of a figure in their places among so many.
func NewMoves(o Omitted, places []int32, units int) Moves {
	m := Moves{value: o.Value, byUnit: make([]float64, units), has: make([]uint64, (units+wordBits-1)/wordBits)}
	for i, place := range places {
		m.byUnit[place] = o.Without[i] - o.Value
		m.has[place/wordBits] |= 1 << (place % wordBits)
	}
	return m
}

// MovesP is the p-value of LeaveOneOutTest, on the units that either figure has. It adds the squares in plain floats,
// which is several times as fast. None of them is negative, so only the last few digits can differ.
func MovesP(a, b Moves) float64 {
	units := 0
	for i := range a.has {
		units += bits.OnesCount64(a.has[i] | b.has[i])
	}

	least := noise * max(math.Abs(a.value), math.Abs(b.value))
	varies := false
	for i := 0; i < len(a.byUnit) && !varies; i++ {
		varies = math.Abs(a.byUnit[i]-b.byUnit[i]) > least
	}
	return jackknifeOfSquares(units, squaredDistance(a.byUnit, b.byUnit), varies).p(Difference(a.value, b.value))
}

// squaredDistance keeps two sums, so that no addition waits for the one before it.
func squaredDistance(a, b []float64) float64 {
	// The conversion keeps a processor from fusing a product with a sum, which would round it differently.
	square := func(x float64) float64 { return float64(x * x) }
	b = b[:len(a)]
	var even, odd float64
	for i := 1; i < len(a); i += 2 {
		even += square(a[i-1] - b[i-1])
		odd += square(a[i] - b[i])
	}
	if last := len(a) - 1; last%2 == 0 {
		even += square(a[last] - b[last])
	}
	return even + odd
}
