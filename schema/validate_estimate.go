package schema

import (
	"fmt"
	"math"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// usualLevel is that of a stat's interval, and of a chart's where it has no whisker.
const usualLevel = 0.95

// estimate is what a stat and a point have in common.
type estimate struct {
	at     path
	unit   string
	value  float64
	n      *float64
	lo, hi *float64
	level  float64

	boundsInList bool // a stat has "ci": [lo, hi], where a point has "lo" and "hi"
}

// path is where one part of the estimate stands in the document.
func (e estimate) path(part string) path {
	switch {
	case e.boundsInList && part == PartLo:
		return e.at.itemOf("ci", 0)
	case e.boundsInList && part == PartHi:
		return e.at.itemOf("ci", 1)
	}
	return e.at.key(part)
}

func (c *checker) stat(at path, stat *Stat, ids firstUses) {
	c.subject = stat.place()
	c.claimID(at, stat.ID, ids)
	if c.malformed[at] {
		return
	}

	unitIsKnown := c.oneOf(at, "unit", stat.Unit, units.Numeric)
	if stat.Value == nil {
		c.statWithoutValue(at, stat)
		return
	}

	e := estimate{at: at, unit: stat.Unit, value: *stat.Value, n: stat.N, level: usualLevel, boundsInList: true}
	if stat.CI != nil {
		e.lo, e.hi = &stat.CI[0], &stat.CI[1]
	}
	isSound := c.estimate(e)
	if isSound && unitIsKnown {
		c.display(at.key("display"), stat)
	}
}

func (c *checker) statWithoutValue(at path, stat *Stat) {
	if stat.Display != units.NoValue {
		message := fmt.Sprintf("is %q, but the value is null", stat.Display)
		hint := fmt.Sprintf("give the value, or write %q", units.NoValue)
		c.fail(at.key("display"), diag.CodeDisplayMismatch, message, hint)
	}
	if stat.CI != nil {
		hint := "give the value, or leave the interval out"
		c.fail(at.key("ci"), diag.CodeOutsideInterval, "is given, but the value is null", hint)
	}
	c.trials(at, stat.N)
}

// estimate reports whether the value and n are sound enough to hold a display against.
func (c *checker) estimate(e estimate) bool {
	valueIsSound := c.part(e, PartValue, e.value)
	nIsSound := c.trials(e.at, e.n)
	if !valueIsSound || !nIsSound {
		return false
	}

	intervalIsSound := c.interval(e)
	if intervalIsSound && e.unit == units.Rate && !c.opts.HasEvidence {
		c.countedRate(e)
	}
	return true
}

// part reports whether the value or a bound of an estimate is a number that its unit can have.
func (c *checker) part(e estimate, part string, number float64) bool {
	if suitsUnit(number, e.unit) {
		return true
	}
	c.unsuitedNumber(e.path(part), number)
	return false
}

func suitsUnit(number float64, unit string) bool {
	if unit == units.Rate {
		return 0 <= number && number <= 1
	}
	return stats.IsFinite(number)
}

// unsuitedNumber says why suitsUnit refused a number.
func (c *checker) unsuitedNumber(at path, number float64) {
	if !stats.IsFinite(number) {
		message := fmt.Sprintf("%v is not a finite number", number)
		c.fail(at, diag.CodeInvalidValue, message, "leave out what has no value")
		return
	}
	message := fmt.Sprintf("%v is a rate outside 0 to 1", number)
	c.fail(at, diag.CodeRateRange, message, "write a rate as a share: 0.4 for 40%")
}

// trials reports whether the n of the stat or point at a path is absent or sound.
func (c *checker) trials(at path, n *float64) bool {
	if n == nil || (stats.IsFinite(*n) && *n >= 0) {
		return true
	}
	const hint = "n is 0 or more"
	c.fail(at.key("n"), diag.CodeInvalidValue, fmt.Sprintf("%v is not a possible number of trials", *n), hint)
	return false
}

// interval reports whether the bounds are absent or sound.
func (c *checker) interval(e estimate) bool {
	if e.lo == nil && e.hi == nil {
		return true
	}
	if e.lo == nil || e.hi == nil {
		c.fail(e.at, diag.CodeMissingKey, "has only one of lo and hi", "give both bounds, or neither")
		return false
	}

	lo, hi := *e.lo, *e.hi
	boundsAreSound := c.part(e, PartLo, lo) && c.part(e, PartHi, hi)
	if !boundsAreSound {
		return false
	}
	if lo > hi {
		message := fmt.Sprintf("the lower bound %v is above the upper, %v", lo, hi)
		c.fail(e.path(PartLo), diag.CodeOutsideInterval, message, "put the lower bound first")
		return false
	}
	if e.value < lo || e.value > hi {
		message := fmt.Sprintf("%v is outside its interval, %v to %v", e.value, lo, hi)
		c.fail(e.path(PartValue), diag.CodeOutsideInterval, message, "compute the value and its bounds again")
		return false
	}
	return true
}

// countedRate doubts a rate that is not k of n with Wilson's interval, as every rate of the known document is.
func (c *checker) countedRate(e estimate) {
	if e.n == nil {
		return
	}

	n := *e.n
	k := math.Round(e.value * n)
	if !units.RateIsCount(e.value, k, n) {
		message := fmt.Sprintf("%v is not a whole count out of n = %s", e.value, units.Number(n))
		hint := "check the value and n; a mean of rates need not be a count"
		c.warn(e.path(PartValue), diag.CodeNotACount, message, hint)
		return
	}
	if e.lo != nil {
		c.wilson(e, k, n)
	}
}

// wilson doubts bounds that are not those of Wilson's interval for k of n.
func (c *checker) wilson(e estimate, k, n float64) {
	const (
		leastDecimals = 2
		roundedZ      = 1e-5 // tools that take z to be 1.96 are off by up to this much
	)
	lo, hi := *e.lo, *e.hi
	decimals := max(units.DecimalsOf(lo), units.DecimalsOf(hi), leastDecimals)
	tolerance := units.HalfDigit(decimals) + roundedZ

	want := stats.Wilson(k, n, e.level)
	if math.Abs(want[0]-lo) > tolerance || math.Abs(want[1]-hi) > tolerance {
		message := fmt.Sprintf("%v to %v is not Wilson's %s%% interval for %s, which is %.4f to %.4f",
			lo, hi, units.Number(e.level*100), units.Fraction(k, n), want[0], want[1])
		c.warn(e.path(PartLo), diag.CodeNotWilson, message, "check the bounds, or name the method in the note")
	}
}
