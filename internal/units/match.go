package units

import (
	"math"
	"slices"
)

// Actual is the figure that a printed one is held against.
type Actual struct {
	Value     float64
	Unit      string
	K, N      *float64 // the fraction behind Value, where there is one; a document keeps N alone
	Precision Precision
}

// Precision says whether the Value of an Actual was itself rounded.
type Precision int

const (
	// Exact is a value computed from rows.
	Exact Precision = iota
	// UnitDecimals is a value from a document, rounded at the decimals of its unit or more.
	UnitDecimals
	// AnyDecimals is a value from a document whose author may have chosen fewer decimals than the unit's.
	AnyDecimals
)

// Verdict says whether a printed figure matches, or else the first way in which it does not.
type Verdict int

// The verdicts of Check.
const (
	Match             Verdict = iota
	WrongUnit                 // "$3" for a number of seconds
	WrongValue                // "44%" or "7/15" for 0.4
	WrongN                    // "4/10" for a stored 0.4 of 15
	ContradictsItself         // its number is not its own fraction, though both are near a stored value
)

// Check is the test of whether a printed figure matches an actual one. The number may be off by half of its last
// digit, so "24.6%" matches 0.2455 to 0.2465. A fraction must be right in both parts.
func (p Printed) Check(actual Actual) Verdict {
	if p.HasNumber && !p.Describes(actual.Unit) {
		return WrongUnit
	}
	if p.HasNumber && !p.numberIsNear(actual.Value, actual.Unit, p.roundingSlack(actual)) {
		return WrongValue
	}
	if !p.HasFraction {
		return Match
	}

	if actual.Precision != Exact {
		return p.checkStoredFraction(actual)
	}
	if actual.K == nil || actual.N == nil || !p.HoldsFraction(*actual.K, *actual.N) {
		return WrongValue
	}
	return Match
}

// Matches reports whether Check finds nothing wrong.
func (p Printed) Matches(actual Actual) bool {
	return p.Check(actual) == Match
}

// Holds reports whether a number is printed, and matches an exact value in unit. It ignores any fraction.
func (p Printed) Holds(value float64, unit string) bool {
	p.HasFraction = false
	return p.HasNumber && p.Matches(Actual{Value: value, Unit: unit})
}

// HoldsFraction reports whether a fraction is printed, and is right in both parts. It ignores any number.
func (p Printed) HoldsFraction(k, n float64) bool {
	return p.HasFraction && within(k, p.K, beyondCompared(p.K)) && within(n, p.N, beyondCompared(p.N))
}

// StoredMatches reports whether a number in someone's document matches an exact value of this format.
// JSON drops the zeros from 0.4000, so the number counts as printed to at least the format's decimals.
func (f Format) StoredMatches(stored, exact float64) bool {
	// A small value has more decimals than its unit; hold the other side to those that it printed.
	usual := f.storedDecimals(math.MaxInt32)
	decimals := max(usual, min(DecimalsOf(stored), f.storedDecimals(exact)))

	printed := Printed{HasNumber: true, Value: stored, Decimals: decimals}
	return printed.Holds(exact, f.Unit) || Round(stored, decimals) == Round(exact, decimals)
}

// describedUnits lists the units of the figures that a printed unit can stand for.
var describedUnits = map[string][]string{
	Rate:    {Rate, Change, Points, Score, Ratio},
	Points:  {Points, Score},
	Ratio:   {Ratio, Score},
	USD:     {USD, Score},
	Tokens:  {Tokens, Count, Score},
	Seconds: {Seconds, Millis, Score},
	Millis:  {Seconds, Millis, Score},
}

// Describes reports whether the printed sign or suffix suits a figure in unit: "$3" is no number of seconds.
func (p Printed) Describes(unit string) bool {
	return p.Unit == "" || slices.Contains(describedUnits[p.Unit], unit)
}

const millisPerSecond = 1000

// numberIsNear reports whether a value is within half of the last printed digit, and slack, of the printed number.
// One of more than comparedDigits need only agree to that many.
func (p Printed) numberIsNear(value float64, unit string, slack float64) bool {
	switch {
	case p.Unit == Seconds && unit == Millis:
		value /= millisPerSecond
		slack /= millisPerSecond
	case p.Unit == Millis && unit == Seconds:
		value *= millisPerSecond
		slack *= millisPerSecond
	}

	if p.Decimals > p.ComparedDecimals() {
		return math.Abs(value-p.Value) <= comparedTolerance*math.Abs(p.Value)+slack
	}

	digit := math.Pow10(-p.Decimals)
	size := max(math.Abs(value), math.Abs(p.Value))
	noise := min(size*tieTolerance, digit*widestTieWindow)
	return math.Abs(value-p.Value) <= digit/2+slack+noise
}

// within reports whether got is at most slack from want, but for the error that binary arithmetic may leave.
func within(got, want, slack float64) bool {
	return math.Abs(got-want) <= slack+tieTolerance*math.Abs(want)
}
