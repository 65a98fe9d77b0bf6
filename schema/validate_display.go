package schema

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/units"
)

// partDecimals is how many decimals a rate has in a document, and a part of a fraction in a display.
const partDecimals = 4

// noise is the relative error that binary arithmetic may leave.
const noise = 1e-12

// display holds a stat's text against its value and n. Both value and text were rounded from one exact number.
func (c *checker) display(at path, stat *Stat) {
	value := *stat.Value
	mismatch := func(reason string) {
		c.fail(at, diag.CodeDisplayMismatch, fmt.Sprintf("%q %s", stat.Display, reason), "print the display from the same rows as the value and n")
	}
	printed, err := units.Parse(stat.Display)
	if err != nil && stat.Display != "" && stat.Display != units.NoValue {
		c.warn(at, diag.CodeDisplayUnchecked, fmt.Sprintf("%q cannot be read as a figure, so it was not held against the value %v", stat.Display, value), "write it like 40% (6/15), $17.49 or 21.9 s")
		return
	}
	numberDecimals := max(decimalsOf(value), units.Format{Unit: stat.Unit}.StoredDecimals(value))
	fractionDecimals := decimalsToTell(printed.N)
	if printed.HasNumber {
		fractionDecimals = min(printed.Decimals, fractionDecimals)
	}
	if c.opts.HasEvidence { // the author may have chosen fewer decimals than the unit's
		numberDecimals, fractionDecimals = decimalsOf(value), 0
	}
	switch {
	case !printed.Describes(stat.Unit):
		mismatch("is not in the unit " + stat.Unit)
	case err != nil, printed.HasNumber && !printed.HoldsWithin(value, stat.Unit, roundingSlack(printed, numberDecimals)+noise*math.Abs(value)):
		mismatch(fmt.Sprintf("disagrees with the value, %v", value))
	case !printed.HasFraction:
	case stat.N != nil && math.Abs(*stat.N-printed.N) > partSlack(*stat.N, printed.N):
		mismatch(fmt.Sprintf("disagrees with n, %v", *stat.N))
	case stat.Unit != units.Rate && printed.K == value: // a count out of n
	case !fractionHolds(printed, value, halfDigit(max(decimalsOf(value), fractionDecimals))):
		mismatch(fmt.Sprintf("disagrees with the value, %v", value))
	case printed.HasNumber && !printed.HoldsWithin(printed.K/printed.N, stat.Unit, fractionSlack(printed)):
		mismatch("disagrees with itself: its fraction is " + units.Number(printed.K/printed.N))
	}
}

// roundingSlack is how far a value with so many decimals may be from the exact one that was printed. Where both
// were rounded at the same digit they are equal, and slack would let a neighbour through.
func roundingSlack(printed units.Printed, decimals int) float64 {
	if printed.Decimals == decimals {
		return 0
	}
	return halfDigit(decimals)
}

func fractionHolds(printed units.Printed, value, slack float64) bool {
	return printed.N > 0 && within(printed.K/printed.N, value, slack+fractionSlack(printed))
}

// fractionSlack is how far the printed fraction may be off because its parts, being sums, were rounded.
func fractionSlack(printed units.Printed) float64 {
	return partSlack(printed.K, printed.N) * (1 + printed.K/printed.N) / printed.N
}

func partSlack(a, b float64) float64 {
	if a == math.Trunc(a) && b == math.Trunc(b) {
		return 0
	}
	return 2 * halfDigit(partDecimals)
}

// decimalsToTell is the least number of decimals that we take a rate of n trials to have. JSON drops the zeros
// from 0.4000, and that is not 403/1,000.
func decimalsToTell(n float64) int {
	return min(max(2, int(math.Ceil(math.Log10(max(n, 1))))), partDecimals)
}

// roundsTo reports whether exact may be what was rounded to stored, at leastDecimals or more.
func roundsTo(exact, stored float64, leastDecimals int) bool {
	return within(exact, stored, halfDigit(max(decimalsOf(stored), leastDecimals)))
}

func within(a, b, slack float64) bool { return math.Abs(a-b) <= slack+noise*math.Abs(b) }

func halfDigit(decimals int) float64 { return math.Pow10(-decimals) / 2 }

func decimalsOf(value float64) int {
	_, decimals, _ := strings.Cut(strconv.FormatFloat(value, 'f', -1, 64), ".")
	return len(decimals)
}
