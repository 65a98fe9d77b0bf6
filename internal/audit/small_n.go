package audit

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/units"
)

var smallN = check{
	code:         diag.CodeSmallN,
	title:        "No estimate rests on one or two values",
	examineStudy: unconvertedStudy(findSmallN, "No figure is computed from rows."),
}

// findSmallN has a finding for each stat, chart or table with figures that are marked as directional.
func findSmallN(a *auditor) (examined bool) {
	var directional []*figures.Figure
	for _, f := range a.input.Figures.Figures {
		if f.Recipe == nil {
			continue
		}
		examined = true
		if f.Directional {
			directional = append(directional, f)
		}
	}

	whole := func(f *figures.Figure) evidence.Place { return f.Place.Whole() }
	for _, affected := range groupBy(directional, whole) {
		reportSmallN(a, affected)
	}
	return examined
}

func reportSmallN(a *auditor, affected []*figures.Figure) {
	first := affected[0]
	message := fmt.Sprintf("In %s, one or two values are all that stands behind %s.",
		first.Place.Subject(), units.Plural(len(affected), "figure"))
	if first.Place.Kind == evidence.InStat {
		message = fmt.Sprintf("Stat %s rests on %s.", first.Place.ID, units.Plural(first.Basis, "value"))
	}
	a.report(finding{
		subject: first.Place.ID,
		pos:     first.Pos,
		message: message,
		advice:  "Such a figure is marked as directional. Add attempts, or pool more rows, before you lean on it.",
		figures: affected,
	})
}
