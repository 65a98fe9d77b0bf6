package audit

import (
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/units"
)

var typedNumber = check{
	code:         diag.CodeTypedNumber,
	title:        "Numbers typed into the text",
	examineStudy: findTypedNumbers,
}

// findTypedNumbers reports each number in the text, once, that the study does not give. It vouches for none: 30% and
// 60% can both be figures of the study, and be swapped.
func findTypedNumbers(a *auditor) {
	const advice = `Write {{stat-id}}, so that the number follows the rows. If it is not a result, write {{"%s"}}.`
	if len(a.input.Typed) == 0 {
		a.examined("No fraction, percentage, price, ratio or p-value was found typed into the text as a result. " +
			"Labels, whole numbers and statements in words were not checked.")
		return
	}

	equalToFigures := 0
	for _, same := range lists.GroupBy(a.input.Typed, func(typed prose.Typed) string { return typed.Text }) {
		typed := same[0]
		if isResult(typed, a.input) {
			equalToFigures++
			continue
		}
		a.report(finding{
			subject:  typed.Text,
			pos:      typed.Pos,
			message:  fmt.Sprintf("The text says %s, which matches no number that this study computes.", typed.Text),
			advice:   fmt.Sprintf(advice, typed.Text),
			advisory: typed.Form != prose.Marked,
		})
	}
	if equalToFigures > 0 {
		const reason = "%s some number that the study computes, but no check can tell whether it is the one that the " +
			"text means."
		count := units.PluralAs(equalToFigures, "typed number equals", "typed numbers each equal")
		a.notChecked(fmt.Sprintf(reason, count), "write {{stat-id}} in place of each typed number")
	}
}

func isResult(typed prose.Typed, in Input) bool {
	if typed.Form == prose.PValue {
		return isPValue(typed, in.Figures)
	}
	for _, f := range in.Figures.Figures {
		if printsFigure(typed.Printed, &f.Figure) {
			return true
		}
	}
	for _, c := range in.Figures.Comparisons {
		if printsMarginOrTies(typed.Printed, c) {
			return true
		}
	}
	for _, set := range in.Sets {
		for _, step := range set.Steps {
			if printsStep(typed.Printed, step) {
				return true
			}
		}
	}
	return false
}

// isPValue reports whether what is typed holds of any p-value, before or after its correction.
func isPValue(typed prose.Typed, result *figures.Result) bool {
	var all []*float64
	for _, f := range result.Figures {
		all = append(all, f.P)
	}
	for _, c := range result.Comparisons {
		all = append(all, c.AdjustedP, c.StudyP)
	}
	return slices.ContainsFunc(all, func(p *float64) bool {
		switch {
		case p == nil:
			return false
		case typed.Relation == prose.Below:
			return *p <= typed.Value
		case typed.Relation == prose.Above:
			return *p >= typed.Value
		}
		return typed.Holds(*p, units.Score)
	})
}

// printsFigure reports whether a typed number is the figure's value, fraction or bound.
func printsFigure(typed units.Printed, f *evidence.Figure) bool {
	if f.Value == nil {
		return false
	}
	if typed.HasFraction {
		return printsFraction(typed, f)
	}

	if !suitsUnit(typed, f.Unit) {
		return false
	}
	if printsValue(typed, *f.Value, f.Unit) {
		return true
	}
	showsBounds := f.CI != nil && !f.Directional
	return showsBounds && (printsValue(typed, f.CI[0], f.Unit) || printsValue(typed, f.CI[1], f.Unit))
}

// suitsUnit keeps a cost of 0.4 from being "40%", and a ratio of 1.6 from being "$1.60".
func suitsUnit(typed units.Printed, unit string) bool {
	switch typed.Unit {
	case units.Rate:
		return slices.Contains([]string{units.Rate, units.Change, units.Points, units.Score}, unit)
	case units.USD, units.Ratio:
		return typed.Unit == unit
	}
	return typed.Describes(unit)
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

const percent = 100

// printsValue lets a number without a sign stand for a negative one, since prose gives the sign in words:
// "63.8% below".
func printsValue(typed units.Printed, value float64, unit string) bool {
	// "5 points" of a rate is 0.05, but of a score it can be 5.
	if typed.Unit == units.Points && unit == units.Score && printsValue(typed, value/percent, units.Points) {
		return true
	}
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
