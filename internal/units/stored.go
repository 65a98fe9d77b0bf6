package units

import (
	"math"
	"strconv"
	"strings"
)

// This file has what Check must allow for where the value comes from a document. The value and the printed figure
// were then each rounded from one exact number, which is lost.

// partDecimals is how many decimals a rate has in a document, and a part of a fraction in print.
const partDecimals = 4

// roundingSlack is how far the actual value may be from the exact one that was printed.
func (p Printed) roundingSlack(actual Actual) float64 {
	if actual.Precision == Exact {
		return 0
	}

	decimals := DecimalsOf(actual.Value)
	if actual.Precision == UnitDecimals {
		decimals = max(decimals, Format{Unit: actual.Unit}.storedDecimals(actual.Value))
	}
	noise := tieTolerance * math.Abs(actual.Value)
	// Where both were rounded at the same digit they are equal, and slack would let a neighbour through.
	if decimals == p.Decimals {
		return noise
	}
	return HalfDigit(decimals) + noise
}

// checkStoredFraction holds the printed fraction against a value and n, since a document keeps no numerator.
func (p Printed) checkStoredFraction(actual Actual) Verdict {
	if actual.N != nil && math.Abs(*actual.N-p.N) > partSlack(*actual.N, p.N) {
		return WrongN
	}
	isCountOutOfN := actual.Unit != Rate && p.K == actual.Value
	if isCountOutOfN {
		return Match
	}
	if p.N <= 0 {
		return WrongValue
	}

	quotient := p.K / p.N
	// The quotient may be off because the parts, being sums, were rounded.
	slack := partSlack(p.K, p.N) * (1 + quotient) / p.N
	if !roundsTo(quotient, actual.Value, p.leastQuotientDecimals(actual.Precision), slack) {
		return WrongValue
	}
	if p.HasNumber && !p.numberIsNear(quotient, actual.Unit, slack) {
		return ContradictsItself
	}
	return Match
}

// leastQuotientDecimals is the least number of decimals that we take the value behind the printed fraction to have.
func (p Printed) leastQuotientDecimals(precision Precision) int {
	switch {
	case precision == AnyDecimals:
		return 0
	case p.HasNumber:
		return min(p.Decimals, leastRateDecimals(p.N))
	}
	return leastRateDecimals(p.N)
}

// partSlack is how far a part of a fraction may be off, given two such parts. Whole numbers were not rounded.
func partSlack(a, b float64) float64 {
	if a == math.Trunc(a) && b == math.Trunc(b) {
		return 0
	}
	return 2 * HalfDigit(partDecimals)
}

// RateIsCount reports whether a rate from a document may be k of n, rounded.
func RateIsCount(rate, k, n float64) bool {
	return n != 0 && roundsTo(k/n, rate, leastRateDecimals(n), 0)
}

// leastRateDecimals is the least number of decimals that we take a rate of n trials to have. JSON drops the zeros
// from 0.4000, and that is not 403/1,000.
func leastRateDecimals(n float64) int {
	const wholePercent = 2
	digits := int(math.Ceil(math.Log10(max(n, 1))))
	return min(max(wholePercent, digits), partDecimals)
}

// roundsTo reports whether exact, give or take slack, may be what was rounded to stored at leastDecimals or more.
func roundsTo(exact, stored float64, leastDecimals int, slack float64) bool {
	decimals := max(DecimalsOf(stored), leastDecimals)
	return within(exact, stored, max(HalfDigit(decimals), beyondCompared(stored))+slack)
}

// HalfDigit is the most that rounding to so many decimals moves a value: 0.005 for 2.
func HalfDigit(decimals int) float64 {
	return math.Pow10(-decimals) / 2
}

// DecimalsOf is the number of decimals in the shortest text of a value: 3 for 0.125.
func DecimalsOf(value float64) int {
	_, decimals, _ := strings.Cut(strconv.FormatFloat(value, 'f', -1, 64), ".")
	return len(decimals)
}
