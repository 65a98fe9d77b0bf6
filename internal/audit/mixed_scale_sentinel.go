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

// A sentinel is a number that a script writes where it has none, such as -1 or 9999.
var sentinels = []float64{-1, -99, -100, -999, -1000, -9999, -99999, 99, 999, 9999, 99999, 999999, 9999999, math.MaxInt32}

// farBeyond is how many times the size of every other value a sentinel is, where its sign does not give it away.
const farBeyond = 5

// findSentinels has one finding for all the amounts, since a failed attempt has a sentinel in each. It blanks them in
// the amounts' values.
func findSentinels(a *auditor, data *dataSet, amounts []*amount) {
	var marked, sound []*amount
	var cleaned [][]float64
	var rows []int32
	var shown []string
	for _, m := range amounts {
		found, isUnsure := sentinelsIn(m)
		switch {
		case len(found) > 0:
			own := rowsWhere(m.values, func(value float64) bool { return slices.Contains(found, value) })
			marked = append(marked, m)
			cleaned = append(cleaned, blanked(m.values, own))
			rows = append(rows, own...)
			for _, value := range found {
				shown = appendOnce(shown, fmt.Sprint(scalar.OfNumber(value)))
			}
		case isUnsure:
			a.cannotTell("The lowest values of %s may be losses, or may stand for none.", m.noun())
		default:
			sound = append(sound, m)
		}
	}

	if len(sound) > 0 {
		a.examined("No stand-in such as -1 or 9999 lies apart from the other values of %s.", nounsOf(sound))
	}
	if len(marked) == 0 {
		return
	}
	slices.Sort(rows)
	reportSentinels(a, data, marked, cleaned, slices.Compact(rows), shown)
	for i, m := range marked {
		m.values = cleaned[i]
	}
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
		isUsual := value >= 0 && value < 99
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
		isFar := s.others > 0 && math.Abs(value) >= farBeyond*max(1, s.highest, -s.lowest)
		switch {
		case value > 0:
			if s.isHighSentinel(m, value, isFar) {
				found = append(found, value)
			}
		case s.lowest < 0 || m.name.Has(signedWords...):
			if isFar {
				found = append(found, value)
			}
		case value == -1 && s.areZeroOrOne && m.unit == units.Score:
			isSentinel, isKnown := s.readMinusOne(m)
			isUnsure = !isKnown
			if isSentinel {
				found = append(found, value)
			}
		case m.isSpent() || value == -1 || value <= -999 || isFar:
			found = append(found, value)
		}
	}
	return found, isUnsure
}

// isHighSentinel reports whether a row of nines lies far above the rest, or is far commoner than its neighbours.
func (s spread) isHighSentinel(m *amount, value float64, isFar bool) bool {
	const (
		fewestOthers = 3
		leastNines   = 9999 // shorter ones are too often real tokens or milliseconds
		neighbours   = 10   // on each side
		leastExcess  = 4
	)
	if m.unit == units.Score {
		// 99 may be a percentage, which is another fault.
		return isFar && s.others >= fewestOthers && (value > 99 || (s.highest > 1 && s.highest <= 10))
	}
	if value < leastNines {
		return isFar && s.others >= fewestOthers && s.counts[value] > 1 && value > 99
	}
	near := countBetween(m.values, value-neighbours, value+neighbours) - s.counts[value]
	return (isFar && s.others >= fewestOthers) || s.counts[value] >= leastExcess+near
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

func reportSentinels(a *auditor, data *dataSet, marked []*amount, cleaned [][]float64, rows []int32, shown []string) {
	value := strings.Join(shown, " or ")
	if data.isWithheld() {
		value = "one odd value"
	}
	mended := mendAmounts(data, marked, cleaned)
	message := fmt.Sprintf("In %s, %s stands for the %s, and seems to mean that there was none. ",
		data.someRows(len(rows)), value, nounsOf(marked))
	message += mended.sentence(a, "Without those values")
	advice := fmt.Sprintf("Leave those values empty, or make them missing with a field such as "+
		"`known: %[1]s == -1 ? nil : %[1]s`.", marked[0].field)

	found := a.reportDataSet(data, message, advice)
	addSpread(found, data, rows, "a stand-in for a missing value")
	mended.addTo(a, found)
}
