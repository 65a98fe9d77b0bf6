package audit

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// sentinels are the numbers that scripts write where they have none.
var sentinels = []float64{
	-1, -99, -100, -999, -1000, -9999, -99999,
	shortestNines, 999, 9999, 99999, 999999, 9999999, math.MaxInt32,
}

const shortestNines = 99

// farBeyond is how many times the size of every other value a sentinel is, where its sign does not give it away.
const farBeyond = 5

// sentinelUse is the sentinels in some amounts. A failed attempt has one in each, so they make one finding.
type sentinelUse struct {
	amounts []*amount
	cleaned [][]float64 // by amount: its values without them
	values  []string
	rows    []int32
}

// findSentinels reports the sentinels, and gives the amounts as they would be without them.
func findSentinels(a *auditor, data *dataSet, amounts []*amount) (cleaned []*amount) {
	var use sentinelUse
	var sound []*amount
	for _, m := range amounts {
		found, isUnsure := sentinelsIn(m)
		switch {
		case len(found) > 0:
			m = use.add(m, found)
		case isUnsure:
			a.cannotTell("The lowest values of %s may be losses, or may stand for none.", m.noun())
		default:
			sound = append(sound, m)
		}
		cleaned = append(cleaned, m)
	}

	if len(use.amounts) > 0 {
		use.report(a, data)
	}
	if len(sound) > 0 {
		a.examined("No stand-in such as -1 or 9999 lies apart from the other values of %s.", nounsOf(sound))
	}
	return cleaned
}

// add notes an amount's sentinels, and gives a copy of it without them.
func (u *sentinelUse) add(m *amount, found []float64) *amount {
	rows := rowsWhere(m.values, func(value float64) bool { return slices.Contains(found, value) })
	cleaned := *m
	cleaned.values = blanked(m.values, rows)

	u.amounts = append(u.amounts, m)
	u.cleaned = append(u.cleaned, cleaned.values)
	u.rows = append(u.rows, rows...)
	for _, value := range found {
		u.values = appendOnce(u.values, scalar.OfNumber(value).String())
	}
	return &cleaned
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
func spreadOf(m *amount) spread {
	const mostKinds = 3 // of negative value; more are measurements
	s := spread{counts: map[float64]int{}, lowest: math.Inf(1), highest: math.Inf(-1), areZeroOrOne: true}
	isSpent := m.isSpent()
	for _, value := range m.values {
		isUsual := value >= 0 && value < shortestNines
		isImpossible := isSpent && value < 0 && (len(s.counts) < mostKinds || s.counts[value] > 0)
		if isImpossible || (!isUsual && value == math.Trunc(value) && slices.Contains(sentinels, value)) {
			s.counts[value]++
		} else if !math.IsNaN(value) {
			s.others++
			s.lowest, s.highest = min(s.lowest, value), max(s.highest, value)
			s.areZeroOrOne = s.areZeroOrOne && (value == 0 || value == 1)
		}
	}
	return s
}

// sentinelsIn lists the values that stand for none. It is unsure of -1 beside 0 and 1, which may be a loss.
func sentinelsIn(m *amount) (found []float64, isUnsure bool) {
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

func (s spread) read(m *amount, value float64) (isSentinel, isKnown bool) {
	const longNines = -999 // unlike -100, it is nobody's lowest score
	switch {
	case value > 0:
		return s.isHighSentinel(m, value), true
	case s.lowest < 0 || m.name.Has(signedWords...):
		return s.isFar(value), true
	case value == -1 && s.areZeroOrOne && m.unit == units.Score:
		return s.readMinusOne(m)
	}
	return m.isSpent() || value == -1 || value <= longNines || s.isFar(value), true
}

func (s spread) isFar(value float64) bool {
	const fewestOthers = 3
	return s.others >= fewestOthers && math.Abs(value) >= farBeyond*max(1, s.highest, -s.lowest)
}

// isHighSentinel reports whether a row of nines lies far above the rest, or is far commoner than its neighbours.
func (s spread) isHighSentinel(m *amount, value float64) bool {
	const (
		leastNines  = 9999 // shorter ones are too often real tokens or milliseconds
		neighbours  = 10   // on each side
		leastExcess = 4
	)
	switch {
	case value == shortestNines: // a percentage, unless the others are ratings such as 1 to 5
		return m.unit == units.Score && s.isFar(value) && s.highest > 1 && s.highest <= fractionAndTen.large
	case m.unit == units.Score:
		return s.isFar(value)
	case value < leastNines:
		return s.isFar(value) && s.counts[value] > 1
	}
	near := countBetween(m.values, value-neighbours, value+neighbours) - s.counts[value]
	return s.isFar(value) || s.counts[value] >= leastExcess+near
}

// readMinusOne tells what -1 is beside 0 and 1: a loss in a reward, and no value in a field of passes or where rare.
func (s spread) readMinusOne(m *amount) (isSentinel, isKnown bool) {
	const rare = 0.15
	switch {
	case m.name.Has("reward", "return", "preference", "vote", "win", "sentiment", "outcome", "result", "verdict"):
		return false, true
	case m.name.Has(passNameWords...), float64(s.counts[-1]) <= rare*float64(s.counts[-1]+s.others):
		return true, true
	}
	return false, false
}

func (u *sentinelUse) report(a *auditor, data *dataSet) {
	rows := slices.Compact(slices.Sorted(slices.Values(u.rows)))
	value := strings.Join(u.values, " or ")
	if data.isWithheld() {
		value = "one odd value"
	}
	mended := mendAmounts(data, u.amounts, u.cleaned)
	message := fmt.Sprintf("In %s, %s seems to stand for a missing value of %s. ",
		data.someRows(len(rows)), value, nounsOf(u.amounts))
	message += mended.sentence(a, "Without those values")
	advice := fmt.Sprintf("Leave those values empty, or make them missing with a field such as "+
		"`known: %[1]s == -1 ? nil : %[1]s`.", u.amounts[0].field)

	found := a.reportDataSet(data, message, advice)
	addSpread(found, data, rows, "a stand-in for a missing value")
	mended.addTo(a, found)
}
