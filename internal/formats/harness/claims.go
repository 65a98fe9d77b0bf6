package harness

import (
	"math"
	"strconv"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/units"
)

// A harness writes its totals unrounded, so they may differ from ours only by the order of summing.
const (
	relativeTolerance = 1e-9
	absoluteTolerance = 1e-12
	shownDigits       = 6
)

func agree(a, b float64) bool {
	return math.Abs(a-b) <= max(relativeTolerance*max(math.Abs(a), math.Abs(b)), absoluteTolerance)
}

func show(value float64, digits int) string {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return units.NoValue
	}
	if value == math.Trunc(value) {
		return units.Number(value)
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64) // a float's own form parses
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// ledger enters the claims of one run.
type ledger struct {
	*reading
	subject string
	doubt   string // why no rule of ours applies, such as an unknown version
}

func (r *reading) ledger(subject string) ledger { return ledger{reading: r, subject: subject} }

// unless leaves the claims entered through it unchecked where there is cause for doubt.
func (l ledger) unless(doubtful bool, reason string) ledger {
	if doubtful && l.doubt == "" {
		l.doubt = reason
	}
	return l
}

// check sets a figure that the file may hold against ours, which is NaN where the rows give none.
func (l ledger) check(name string, printed *float64, recomputed float64) {
	l.checkWith(name, printed, recomputed, "")
}

// checkWith is check for a figure that has another reading.
func (l ledger) checkWith(name string, printed *float64, recomputed float64, otherReading string) {
	if printed == nil {
		return
	}
	if l.doubt != "" {
		l.unchecked(name, printed, l.doubt)
		return
	}
	claim := l.claim(name, *printed)
	if agree(*printed, recomputed) {
		claim.Status, claim.Recomputed, claim.Reason = evidence.Matched, show(recomputed, shownDigits), otherReading
	} else {
		digits := shownDigits
		for digits < 17 && show(*printed, digits) == show(recomputed, digits) {
			digits++
		}
		claim.Status, claim.Printed, claim.Recomputed = evidence.Disputed, show(*printed, digits), show(recomputed, digits)
		if otherReading != "" {
			l.note(claim.Name + ". " + otherReading)
		}
	}
	l.result.Claims = append(l.result.Claims, claim)
}

func (l ledger) count(name string, printed *float64, recomputed int) {
	l.check(name, printed, float64(recomputed))
}

func (l ledger) unchecked(name string, printed *float64, reason string) {
	if printed != nil {
		claim := l.claim(name, *printed)
		claim.Status, claim.Reason = evidence.Unchecked, reason
		l.result.Claims = append(l.result.Claims, claim)
	}
}

func (l ledger) claim(name string, printed float64) evidence.Claim {
	return evidence.Claim{Origin: evidence.FromHarness, Name: l.subject + ": " + name, Printed: show(printed, shownDigits)}
}
