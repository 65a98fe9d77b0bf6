package harness

import (
	"math"
	"strconv"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// A harness writes its totals unrounded, so they may differ from ours only by the order of summing. The digits that
// it happens to print say nothing of their precision, which is why units.Printed does not judge them.
const (
	relativeTolerance = 1e-9
	absoluteTolerance = 1e-12
)

const (
	shownDigits = 6
	exactDigits = 17 // enough to tell any two float64 apart
)

const unknownMetric = "The metric is not one that can be recomputed."

func agree(a, b float64) bool {
	size := max(math.Abs(a), math.Abs(b))
	return math.Abs(a-b) <= max(relativeTolerance*size, absoluteTolerance)
}

func show(value float64) string { return showDigits(value, shownDigits) }

func showDigits(value float64, digits int) string {
	if !stats.IsFinite(value) {
		return units.NoValue
	}
	if value == math.Trunc(value) {
		return units.Number(value)
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64) // a float's own form parses
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// showApart shows two values with as many digits as it takes to see that they differ.
func showApart(a, b float64) (string, string) {
	digits := shownDigits
	for digits < exactDigits && showDigits(a, digits) == showDigits(b, digits) {
		digits++
	}
	return showDigits(a, digits), showDigits(b, digits)
}

// checker enters claims about one subject, such as a file. It is passed by value, so a doubt that is added to one copy
// holds only for the claims entered through that copy.
type checker struct {
	reading *reading
	subject string
	entry   string
	doubt   string // why no rule of ours applies, such as an unknown version
	caveat  string // why our rule may not be the one, so that a figure which differs is not thereby wrong
}

func (r *reading) checker(subject string) checker { return checker{reading: r, subject: subject} }

// about gives a checker with the same doubt, for one entry of its file.
func (c checker) about(entry string) checker {
	c.subject += ", " + entry
	return c.naming(entry)
}

// naming gives a checker for claims whose names hold a model or a prompt, which may be private.
func (c checker) naming(entry string) checker {
	c.entry = entry
	return c
}

// uncheckedIf gives a checker that leaves its claims unchecked where there is cause. The first reason stands.
func (c checker) uncheckedIf(doubtful bool, reason string) checker {
	if doubtful && c.doubt == "" {
		c.doubt = reason
	}
	return c
}

// unsureIf gives a checker that, where there is cause, matches what agrees and leaves the rest unchecked.
func (c checker) unsureIf(unsure bool, reason string) checker {
	if unsure && c.caveat == "" {
		c.caveat = reason
	}
	return c
}

// check sets a figure that the file may hold against ours, which is NaN where the rows give none.
func (c checker) check(name string, printed *float64, recomputed float64) {
	c.checkWithRemark(name, printed, recomputed, "")
}

func (c checker) checkCount(name string, printed *float64, recomputed int) {
	c.check(name, printed, float64(recomputed))
}

// checkWithRemark is check with something to add, such as another reading of the figure. The remark is the reason of
// a claim that holds. The reason of a disputed claim is the author's to give, so there the remark becomes a note.
func (c checker) checkWithRemark(name string, printed *float64, recomputed float64, remark string) (disputed bool) {
	if printed == nil {
		return false
	}

	claim := evidence.Claim{Origin: evidence.FromHarness, Name: c.subject + ": " + name, Printed: show(*printed)}
	claim.Entry = c.entry
	switch {
	case c.doubt != "":
		claim.Status = evidence.Unchecked
		claim.Reason = c.doubt
	case agree(*printed, recomputed):
		claim.Status = evidence.Matched
		claim.Recomputed = show(recomputed)
		claim.Reason = remark
	case c.caveat != "":
		claim.Status = evidence.Unchecked
		claim.Reason = c.caveat + " The rows give " + show(recomputed) + "."
	default:
		claim.Status = evidence.Disputed
		claim.Printed, claim.Recomputed = showApart(*printed, recomputed)
		if remark != "" {
			c.reading.notes.add(claim.Name + ". " + remark)
		}
	}

	c.reading.result.Claims = append(c.reading.result.Claims, claim)
	return claim.Status == evidence.Disputed
}
