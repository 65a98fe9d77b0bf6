package charts

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

const (
	// On a log axis, an interval that nears zero would squeeze all the points to one side. So the axis follows
	// intervals only down to this share of the least value.
	logIntervalReach = 0.5

	// axisPadding is the share by which an axis is longer at each end, so that no symbol lies on its labels.
	axisPadding = 0.03
)

// check says why a value, which may be nil, has no place on an axis.
func (a Axis) check(v *Value) error {
	if v == nil {
		return nil
	}
	for _, number := range lists.Given(&v.Number, v.Lo, v.Hi) {
		if a.Scale == Dates && (*number < earliestDate || *number > latestDate) {
			return errors.New("has a date that no axis can hold")
		}
	}
	return v.check()
}

func (a Axis) shows(number float64) bool { return a.Scale != Log || number > 0 }

func (a Axis) printed(v *Value) printedNumbers {
	if a.Scale == Dates {
		return printedNumbers{value: cmp.Or(v.Mark.Value, dateText(v.Number))}
	}
	return v.printed(units.Format{Unit: a.Unit})
}

// describe is a value in words, after the axis's label.
func (a Axis) describe(v *Value) string {
	return a.Label + " " + a.printed(v).inWords(a.Whisker, v.Mark.Dispute != "")
}

// reading follows an axis's label in its title: "(log scale, lower is better)". It may be empty.
func (a Axis) reading() string {
	parts := a.readingParts()
	if parts == nil {
		return ""
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

func (a Axis) readingParts() []string {
	lower, higher := "lower", "higher"
	if a.Scale == Dates {
		lower, higher = "earlier", "later"
	}

	var parts []string
	if a.Scale == Log {
		parts = append(parts, "log scale")
	}
	switch a.Polarity {
	case schema.LowerIsBetter:
		parts = append(parts, lower+" is better")
	case schema.HigherIsBetter:
		parts = append(parts, higher+" is better")
	}
	return parts
}

// scaledAxis is an axis with a scale that covers its values.
type scaledAxis struct {
	Axis
	scale numericScale
}

// scaledTo takes at least one value, and only such as the axis shows.
func (a Axis) scaledTo(values []*Value) scaledAxis {
	var numbers, ends []float64
	for _, v := range values {
		numbers = append(numbers, v.Number)
		if v.hasInterval() {
			ends = append(ends, *v.Lo, *v.Hi)
		}
	}
	ends = append(ends, numbers...)
	d := domain{lo: slices.Min(ends), hi: slices.Max(ends), unit: a.Unit, limits: a.Range}

	var scale numericScale
	switch a.Scale {
	case Dates:
		scale = newDateScale(d.lo, d.hi).trimmed(d.lo, d.hi)
	case Log:
		d.lo = max(d.lo, logIntervalReach*slices.Min(numbers))
		scale = newLogScale(d).trimmed(d.lo, d.hi)
	default:
		scale = newCloseScale(d)
	}
	return scaledAxis{Axis: a, scale: scale.padded()}
}

// trimmed runs from lo to hi, unless that leaves too few ticks to read it by. The round ends of log and date scales may
// be so far off that a third of the plot would be empty.
func (s numericScale) trimmed(lo, hi float64) numericScale {
	const leastTicks = 3
	ticks := lists.Where(s.ticks, func(t tick) bool { return lo <= t.value && t.value <= hi })
	if len(ticks) < leastTicks {
		return s
	}
	return numericScale{lo: max(lo, s.lo), hi: min(hi, s.hi), log: s.log, ticks: ticks}
}

// padded is longer by axisPadding at each end.
func (s numericScale) padded() numericScale {
	if s.log {
		factor := math.Pow(s.hi/s.lo, axisPadding)
		s.lo, s.hi = s.lo/factor, s.hi*factor
		return s
	}
	padding := axisPadding * (s.hi - s.lo)
	s.lo, s.hi = s.lo-padding, s.hi+padding
	return s
}

// at is the share of a number, or of the nearer end of the axis where it lies beyond.
func (a scaledAxis) at(number float64) float64 {
	return a.scale.at(min(max(number, a.scale.lo), a.scale.hi))
}

// worstEnd is the share of the end that is worse, by the axis's polarity or else by the one given.
func (a scaledAxis) worstEnd(usual string) float64 {
	if cmp.Or(a.Polarity, usual) == schema.LowerIsBetter {
		return 1
	}
	return 0
}
