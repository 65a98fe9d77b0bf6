package against

import (
	"strings"

	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/units"
)

// number is one number of a cell, as it is written.
type number struct {
	digits         units.Printed // with their sign, and without a unit
	limit          string        // "<" or ">" where it is a limit
	prefix, suffix string
	scale
}

// scale is what the signs around some digits, or a heading, make of them.
type scale struct {
	unit   string  // "" where nothing says
	times  float64 // a power of ten: 1000 for "k", and 0.01 for "%"
	length float64 // of a minute or an hour, in seconds; otherwise 1
}

var (
	numberParts = lazy.Compile(`^([<>]?) ?([-+]?)(\$?) ?(-?[\d.,]+(?:[eE][-+]?\d+)?)(.*)$`)

	bareScale   = scale{times: 1, length: 1}
	otherScales = map[string]scale{
		"min": {unit: units.Seconds, times: 1, length: 60},
		"h":   {unit: units.Seconds, times: 1, length: 3600},
		"¢":   {unit: units.USD, times: 0.01, length: 1},
		"$":   {unit: units.USD, times: 1, length: 1},
	}
)

// readNumber gives nil for what only looks like a number.
func readNumber(text string) *number {
	groups := numberParts.FindStringSubmatch(strings.TrimSpace(text))
	if groups == nil {
		return nil
	}
	n := &number{limit: groups[1], prefix: groups[3], suffix: groups[5]}
	digits, err := units.Parse(groups[2] + groups[4])
	found, isKnown := scaleOf(n.prefix, strings.TrimSpace(n.suffix))
	if err != nil || !isKnown {
		return nil
	}
	n.digits, n.scale = digits, found
	return n
}

func scaleOf(prefix, suffix string) (s scale, ok bool) {
	if other, isOther := otherScales[suffix]; isOther {
		return other, prefix == ""
	}
	one, err := units.Parse(prefix + "1" + suffix)
	return scale{unit: one.Unit, times: one.Value, length: 1}, err == nil
}

// suits reports whether numbers on this scale can be figures in a unit.
func (s scale) suits(unit string) bool { return units.Printed{Unit: s.unit}.Describes(unit) }

// on gives a number without signs of its own the scale that the rest of its cell or column shows.
func (n number) on(s scale) number {
	if n.scale == bareScale {
		n.scale = s
	}
	return n
}

// factor is the value, in a unit, of a 1 on this scale, but for the length of a minute or an hour.
func (s scale) factor(unit string) float64 {
	const millisPerSecond = 1000
	switch {
	case s.unit == units.Seconds && unit == units.Millis:
		return s.times * millisPerSecond
	case s.unit == units.Millis && unit == units.Seconds:
		return s.times / millisPerSecond
	}
	return s.times
}

// inDigits is a value on the number's scale: 85 for a rate of 0.85, if the number is a percentage.
func (n number) inDigits(actual units.Actual) float64 {
	return actual.Value / n.length / n.factor(actual.Unit)
}

// holds reports whether the number is a value rounded once.
func (n number) holds(actual units.Actual) bool {
	switch {
	case !n.suits(actual.Unit):
		return false
	case n.limit == "<":
		return n.inDigits(actual) < n.digits.Value
	case n.limit == ">":
		return n.inDigits(actual) > n.digits.Value
	}
	printed := n.digits.Scaled(1 / n.factor(actual.Unit))
	printed.Unit = ""
	actual.Value /= n.length
	return printed.Matches(actual)
}

// show writes a value as the number is written, with some more decimals.
func (n number) show(actual units.Actual, moreDecimals int) string {
	if !n.suits(actual.Unit) {
		return units.Format{Unit: actual.Unit}.Show(actual.Value)
	}
	digits := units.Fixed(n.inDigits(actual), max(0, n.digits.Decimals)+moreDecimals)
	if !strings.Contains(n.digits.Text, ",") {
		digits = strings.ReplaceAll(digits, ",", "")
	}
	if size, isNegative := strings.CutPrefix(digits, "-"); isNegative {
		return "-" + n.prefix + size + n.suffix
	}
	return n.prefix + digits + n.suffix
}

// mostDecimalsBetween is how many more decimals a number may have had before its second rounding.
const mostDecimalsBetween = 3

// roundedTwice finds how many more decimals a value was first rounded to, if a second rounding gives the number.
func (n number) roundedTwice(actual units.Actual) (moreDecimals int, ok bool) {
	if n.limit != "" || !n.suits(actual.Unit) {
		return 0, false
	}
	for more := mostDecimalsBetween; more > 0; more-- {
		first := units.Round(n.inDigits(actual), n.digits.Decimals+more)
		if units.Round(first, n.digits.Decimals) == n.digits.Value {
			return more, true
		}
	}
	return 0, false
}
