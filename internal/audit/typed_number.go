package audit

import (
	"fmt"
	"math"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/units"
)

var typedNumber = check{
	code:         diag.CodeTypedNumber,
	title:        "Numbers typed into the text are figures of the study",
	examineStudy: unconvertedStudy(findTypedNumbers, ""),
}

// findTypedNumbers reports each number in the text, once, that the study does not give.
func findTypedNumbers(a *auditor) (examined bool) {
	const advice = `Write {{stat-id}}, so that the number follows the rows. If it is not a result, write {{"%s"}}.`
	seen := map[string]bool{}
	for _, typed := range a.input.Typed {
		if seen[typed.Text] {
			continue
		}
		seen[typed.Text] = true
		if isResult(typed.Printed, a.input) {
			continue
		}
		a.report(finding{
			subject: typed.Text,
			pos:     typed.Pos,
			message: fmt.Sprintf("The text says %s, which is no figure of this study.", typed.Text),
			advice:  fmt.Sprintf(advice, typed.Text),
		})
	}
	return true
}

func isResult(typed units.Printed, in Input) bool {
	for _, f := range in.Figures.Figures {
		if printsFigure(typed, &f.Figure) {
			return true
		}
	}
	for _, c := range in.Figures.Comparisons {
		if printsMarginOrTies(typed, c) {
			return true
		}
	}
	for _, set := range in.Sets {
		for _, step := range set.Steps {
			if printsStep(typed, step) {
				return true
			}
		}
	}
	return false
}

// printsFigure reports whether a typed number is the figure's value, fraction or bound.
func printsFigure(typed units.Printed, f *evidence.Figure) bool {
	if f.Value == nil {
		return false
	}
	if typed.HasFraction {
		return printsFraction(typed, f)
	}

	// A cost of 0.4 is not "40%", nor a ratio of 1.6 "$1.60".
	takesPercent := f.Unit == units.Change || f.Unit == units.Points || f.Unit == units.Score
	unitFits := typed.Unit == f.Unit || (typed.Unit == units.Rate && takesPercent)
	if !unitFits {
		return false
	}
	if printsValue(typed, *f.Value, f.Unit) {
		return true
	}
	showsBounds := f.CI != nil && !f.Directional
	return showsBounds && (printsValue(typed, f.CI[0], f.Unit) || printsValue(typed, f.CI[1], f.Unit))
}

// printsFraction also takes a count over its n.
func printsFraction(typed units.Printed, f *evidence.Figure) bool {
	switch {
	case f.N == nil:
		return false
	case f.K != nil:
		return typed.HoldsFraction(*f.K, *f.N)
	}
	return f.Unit == units.Count && typed.HoldsFraction(*f.Value, *f.N)
}

// printsValue lets a number without a sign stand for a negative one, since prose gives the sign in words:
// "63.8% below".
func printsValue(typed units.Printed, value float64, unit string) bool {
	unsigned := typed.Value >= 0 && typed.Text[0] != '+'
	return typed.Holds(value, unit) || (unsigned && typed.Holds(math.Abs(value), unit))
}

// printsMarginOrTies covers the two numbers of a comparison that are no figures.
func printsMarginOrTies(typed units.Printed, c *figures.Comparison) bool {
	if c.Margin != nil && typed.Holds(*c.Margin, c.Tested.Unit) {
		return true
	}
	return c.Pairs != nil && typed.HoldsFraction(float64(c.Tied), float64(len(c.AttemptPairs)))
}

// printsStep reports whether a typed fraction is the rows that a step removed, or kept, of those that it was given.
func printsStep(typed units.Printed, step evidence.Step) bool {
	given := float64(step.Rows + step.Removed)
	return typed.HoldsFraction(float64(step.Removed), given) || typed.HoldsFraction(float64(step.Rows), given)
}
