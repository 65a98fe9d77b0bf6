package audit

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/figures"
)

// Checks that lack the same thing say so in the same words, since the page and the terminal group them by those.

func (a *auditor) lacksTask() {
	a.notChecked("The study does not say which field is the task.", "add `task` to `design`")
}

func (a *auditor) lacksCondition() {
	a.notChecked("The study does not say which field is the condition.", "add `condition` to `design`")
}

func (a *auditor) lacksSecondCondition() { a.notChecked("There is only one condition.", "") }

// leavesToFinding is for a check that met a fault which another has reported. It does not pass.
func (a *auditor) leavesToFinding() {
	a.coverage.metFault = true
	a.notChecked("The fault in a finding above has to be mended first.", "")
}

// cannotTell is for a check that saw what may be its fault. It does not pass, whatever else it found sound.
func (a *auditor) cannotTell(format string, args ...any) {
	a.coverage.metFault = true
	a.notChecked(fmt.Sprintf(format, args...), "")
}

// findingsIn lists what earlier checks found in a data set under some codes, so that one cause gives one finding.
func (a *auditor) findingsIn(data *dataSet, codes ...string) []*finding {
	var found []*finding
	for _, f := range a.findings {
		if f.data == data && slices.Contains(codes, f.code) {
			found = append(found, f)
		}
	}
	return found
}

// isTakenOver reports whether a newer check has raised a code, and can stand for an older one. In edition 1 it cannot,
// as it fails no strict build there, and the older finding may be acknowledged.
func (a *auditor) isTakenOver(data *dataSet, code string) bool {
	return a.input.Study.Rules.EnforcesAdvisories && len(a.findingsIn(data, code)) > 0
}

// isInFinding reports whether a finding of some code casts doubt on the stat, chart or table that a figure is in.
func (a *auditor) isInFinding(figure *figures.Figure, code string) bool {
	isBeside := func(other *figures.Figure) bool { return other.Place.Whole() == figure.Place.Whole() }
	return slices.ContainsFunc(a.findings, func(f *finding) bool {
		return f.code == code && slices.ContainsFunc(f.figures, isBeside)
	})
}

// hasSeveralConditions reports whether the attempts, before any grouping, have conditions to set side by side, and
// says why not.
func (a *auditor) hasSeveralConditions(data *dataSet) bool {
	condition := data.def.Design.Condition
	attempts := data.set.Attempts
	switch {
	case condition.IsZero():
		a.lacksCondition()
	case !data.hasConditions():
		a.notChecked("The condition is a field of groups, and not of single attempts.", "")
	case len(attempts.Distinct(attempts.All(), condition.Text)) < 2 && data.set.Excluded == nil:
		a.lacksSecondCondition()
	default:
		return true
	}
	return false
}
