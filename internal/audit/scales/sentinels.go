package scales

import (
	"maps"
	"math"
	"slices"

	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/units"
)

// sentinels are the numbers that scripts write where they have none.
var sentinels = []float64{
	-1, -99, -100, -999, -1000, -9999, -99999,
	shortestNines, 999, 9999, 99999, 999999, 9999999, math.MaxInt32,
}

// mayBeSentinel is by slotOf. It spares nearly every value a search of the list.
var mayBeSentinel = func() (slots [1 << slotBits]bool) {
	for _, value := range sentinels {
		slots[slotOf(value)] = true
	}
	return slots
}()

const slotBits = 12

func slotOf(value float64) uint64 {
	const scatter = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	return math.Float64bits(value) * scatter >> (64 - slotBits)
}

// shortestNines is the lowest positive sentinel.
const shortestNines = 99

// farBeyond is how many times the size of every other value a sentinel is, where its sign does not give it away.
const farBeyond = 5

// Sentinels lists the values that stand for none. It is unsure of -1 beside 0 and 1, which may be a loss.
func Sentinels(m *guess.Amount) (found []float64, isUnsure bool) {
	s := spreadOf(m)
	for _, value := range slices.Sorted(maps.Keys(s.counts)) {
		isSentinel, isKnown := s.read(m, value)
		isUnsure = isUnsure || !isKnown
		if isSentinel {
			found = append(found, value)
		}
	}
	return found, isUnsure
}

// spread is an amount's values, with the possible sentinels set apart.
type spread struct {
	counts          map[float64]int // of each possible sentinel
	others          int
	lowest, highest float64 // of those others
	areZeroOrOne    bool
}

// spreadOf takes any negative value of what an attempt used up for a possible sentinel, as a computed field may have
// turned -1 ms into -0.001 s.
func spreadOf(m *guess.Amount) spread {
	const mostKinds = 3 // of negative value; more are measurements
	s := spread{counts: map[float64]int{}, lowest: math.Inf(1), highest: math.Inf(-1), areZeroOrOne: true}
	isSpent := m.IsSpent()
	for row := 0; row < len(m.Values); row++ {
		if !s.areZeroOrOne { // the last value is left for the long way, so that there always is one
			usual := countUsual(m.Values[row:len(m.Values)-1], max(0, s.lowest), s.highest)
			s.others += usual
			row += usual
		}
		value := m.Values[row]
		isImpossible := isSpent && value < 0 && (len(s.counts) < mostKinds || s.counts[value] > 0)
		if isImpossible || (mayBeSentinel[slotOf(value)] && slices.Contains(sentinels, value)) {
			s.counts[value]++
		} else if !math.IsNaN(value) {
			s.others++
			if value < s.lowest || value > s.highest { // seldom so, and min and max of floats are slow
				s.lowest, s.highest = min(s.lowest, value), max(s.highest, value)
			}
			s.areZeroOrOne = s.areZeroOrOne && (value == 0 || value == 1)
		}
	}
	return s
}

// countUsual counts the first values that lie in a range and are surely no sentinels, as nearly all do.
func countUsual(values []float64, lowest, highest float64) int {
	for i, value := range values {
		isWithin := value >= lowest && value <= highest
		if !isWithin || mayBeSentinel[slotOf(value)] {
			return i
		}
	}
	return len(values)
}

// read tells whether one of the possible sentinels is one.
func (s spread) read(m *guess.Amount, value float64) (isSentinel, isKnown bool) {
	const longNines = -999 // unlike -100, it is nobody's lowest score
	switch {
	case value > 0:
		return s.isHighSentinel(m, value), true
	case s.lowest < 0 || guess.IsSigned(m.Name):
		return s.isFar(value), true
	case value == -1 && s.areZeroOrOne && m.Unit == units.Score:
		return s.readMinusOne(m)
	}
	return m.IsSpent() || value == -1 || value <= longNines || s.isFar(value), true
}

func (s spread) isFar(value float64) bool {
	const fewestOthers = 3
	return s.others >= fewestOthers && math.Abs(value) >= farBeyond*max(1, s.highest, -s.lowest)
}

// isHighSentinel reports whether a row of nines lies far above the rest, or is far commoner than its neighbours.
func (s spread) isHighSentinel(m *guess.Amount, value float64) bool {
	const (
		leastNines  = 9999 // shorter ones are too often real tokens or milliseconds
		neighbours  = 10   // on each side
		leastExcess = 4
	)
	switch {
	case value == shortestNines: // a percentage, unless the others are ratings such as 1 to 5
		return m.Unit == units.Score && s.isFar(value) && s.highest > 1 && s.highest <= fractionAndTen.Large
	case m.Unit == units.Score:
		return s.isFar(value)
	case value < leastNines:
		return s.isFar(value) && s.counts[value] > 1
	}
	near := byrow.CountBetween(m.Values, value-neighbours, value+neighbours) - s.counts[value]
	return s.isFar(value) || s.counts[value] >= leastExcess+near
}

// readMinusOne tells what -1 is beside 0 and 1: a loss in a reward, and no value in a field of passes or where rare.
func (s spread) readMinusOne(m *guess.Amount) (isSentinel, isKnown bool) {
	const rare = 0.15
	switch {
	case m.Name.Has("reward", "return", "preference", "vote", "win", "sentiment", "outcome", "result", "verdict"):
		return false, true
	case m.Name.Has(guess.PassWords...), float64(s.counts[-1]) <= rare*float64(s.counts[-1]+s.others):
		return true, true
	}
	return false, false
}
