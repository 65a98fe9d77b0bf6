package charts

import (
	"math"

	"github.com/recount/recount/internal/units"
)

// A scale gives a share, from 0 to 1. Whether that is of a width, a height or a range of colours is up to its user.

// leastSpread is the least that two values must differ to have a scale between them.
const leastSpread = 1e-15

// bandScale divides the whole into equal bands, one for each category.
type bandScale struct{ labels []string }

func newBandScale(categories []category) bandScale {
	labels := make([]string, len(categories))
	for i, c := range categories {
		labels[i] = c.label
	}
	return bandScale{labels}
}

func (s bandScale) bandwidth() float64   { return 1 / float64(len(s.labels)) }
func (s bandScale) middle(i int) float64 { return (float64(i) + 0.5) * s.bandwidth() }

// numericScale runs from one number to another. The ends of a linear one are ticks.
type numericScale struct {
	lo, hi float64
	log    bool
	ticks  []tick
}

type tick struct {
	value float64
	label string
	base  bool // where bars start, or where a difference is none
	minor bool // its label is the first to go where room is short
}

func (s numericScale) at(value float64) float64 {
	if s.log {
		return (math.Log(max(value, leastLogValue)) - math.Log(s.lo)) / (math.Log(s.hi) - math.Log(s.lo))
	}
	return (value - s.lo) / (s.hi - s.lo)
}

func newNumericScale(d domain) numericScale {
	lo, hi := d.widened()
	return scaleAround(lo, hi, d)
}

// newCloseScale adds no value to compare with, such as zero, unless it has only one of its own.
func newCloseScale(d domain) numericScale {
	if d.hi-d.lo <= max(roundingSlack*math.Abs(d.hi), leastSpread) {
		return newNumericScale(d)
	}
	return scaleAround(d.lo, d.hi, d)
}

func scaleAround(lo, hi float64, d domain) numericScale {
	step := d.step(lo, hi)
	first, last := stepsAround(lo, hi, step)
	return numericScale{lo: first * step, hi: last * step, ticks: steppedTicks(first, last, step, d)}
}

// steppedTicks has a tick at each multiple of step, from the first to the last.
func steppedTicks(first, last, step float64, d domain) []tick {
	zeroIsBase := d.fromZero || d.signed() || first < 0

	var ticks []tick
	for i := range int(last-first) + 1 {
		value := (first + float64(i)) * step
		ticks = append(ticks, tick{value: value, label: tickLabel(value, step, d), base: value == 0 && zeroIsBase})
	}
	return ticks
}

// stepsAround gives the multiples of step that enclose lo and hi.
func stepsAround(lo, hi, step float64) (first, last float64) {
	return math.Floor(lo/step + roundingSlack), math.Ceil(hi/step - roundingSlack)
}

// domain is what a numeric scale has to show.
type domain struct {
	lo, hi      float64
	unit        string
	differences bool        // the values are differences, whatever their unit
	fromZero    bool        // the marks start at zero, as bars do
	limits      *[2]float64 // the least and the most that a value can be; may be nil
}

// step is finer than usual where that keeps the ticks within the limits: 1 and not 2 for a score from 1 to 10.
func (d domain) step(lo, hi float64) float64 {
	usual := tickStep(hi-lo, d.unit)
	if d.limits == nil {
		return usual
	}
	for _, step := range []float64{usual, tickStep((hi-lo)/2, d.unit)} {
		first, last := stepsAround(lo, hi, step)
		if first+roundingSlack >= d.limits[0]/step && last-roundingSlack <= d.limits[1]/step {
			return step
		}
	}
	return usual
}

// origin is zero, or the limit nearest to it where no value can be zero.
func (d domain) origin() float64 {
	if d.limits == nil || d.fromZero {
		return 0
	}
	return min(max(0, d.limits[0]), d.limits[1])
}

// signed says whether the values are read against zero, and so print a plus sign.
func (d domain) signed() bool {
	return d.differences || d.unit == units.Change || d.unit == units.Points
}

// widened adds the values that a reader compares with: zero, a ratio of 1, and 100%.
func (d domain) widened() (lo, hi float64) {
	lo, hi = d.lo, d.hi
	if d.showsZero() {
		lo, hi = min(lo, d.origin()), max(hi, d.origin())
	}
	if d.unit == units.Ratio && !d.signed() {
		lo, hi = min(lo, 1), max(hi, 1)
	}

	// Rounded shares in a stack may add up to a little over the whole.
	nearsWhole := d.unit == units.Rate && !d.signed() && hi > 0.5 && hi < 1.002
	allAtOrigin := hi-lo < leastSpread
	if allAtOrigin {
		hi = lo + 1
	} else if nearsWhole {
		hi = 1
	}
	return lo, hi
}

// showsZero is false only where zero has no special meaning and is far from all the values.
func (d domain) showsZero() bool {
	if d.fromZero || d.signed() || d.unit == units.Rate {
		return true
	}
	spread := d.hi - d.lo
	nearZero := spread >= min(math.Abs(d.lo), math.Abs(d.hi))/2
	allAlike := spread <= roundingSlack*math.Abs(d.hi)
	return nearZero || allAlike
}
