package audit

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
)

var smallN = check{
	code:         diag.CodeSmallN,
	title:        "Sample sizes",
	examineStudy: findSmallN,
}

// findSmallN has a finding for each stat, chart or table with figures that are marked as directional.
func findSmallN(a *auditor) {
	var estimates, directional []*figures.Figure
	reported := 0
	for _, f := range a.input.Figures.Figures {
		switch {
		case f.Recipe == nil:
			reported++
		case f.Directional:
			directional = append(directional, f)
		case f.Value != nil && !f.Supporting && !figures.IsTally(f.Recipe):
			estimates = append(estimates, f)
		}
	}

	whole := func(f *figures.Figure) evidence.Place { return f.Place.Whole() }
	for _, affected := range lists.GroupBy(directional, whole) {
		reportSmallN(a, affected)
	}

	if len(estimates) > 0 {
		fewest := estimates[0].Basis
		for _, f := range estimates {
			fewest = min(fewest, f.Basis)
		}
		a.examined("%s rests on at least %s values or tasks.", each(len(estimates), "estimate"), units.Integer(fewest))
	} else if len(directional) == 0 {
		a.notChecked("No estimate is computed from rows.", "")
	}
	if reported > 0 && len(estimates) > 0 {
		a.notChecked("There are no rows behind "+units.Plural(reported, "reported number")+".", "")
	}
}

func reportSmallN(a *auditor, affected []*figures.Figure) {
	first := affected[0]
	message := fmt.Sprintf("In %s, there are only one or two values behind %s.",
		a.titleOf(first), units.Plural(len(affected), "number"))
	if first.Place.Kind == evidence.InStat {
		message = fmt.Sprintf("%s rests on %s.", a.titleOf(first), units.Plural(first.Basis, "value"))
	}
	a.report(finding{
		subject: first.Place.ID,
		pos:     first.Pos,
		message: message,
		advice:  "Such a number is marked as directional. Add attempts, or pool more rows, before you rely on it.",
		figures: affected,
	})
}
