package audit

import (
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/measure"
)

// Checks that lack the same thing say so in the same words, since the page and the terminal group them by those.

func (a *auditor) lacksTask() {
	a.notChecked("The study does not say which field is the task.", "add `task` to `design`")
}

func (a *auditor) lacksCondition() {
	a.notChecked("The study does not say which field is the condition.", "add `condition` to `design`")
}

func (a *auditor) lacksSecondRow() { a.notChecked("There are no two rows to compare.", "") }

func (a *auditor) lacksValues(m *amount) {
	a.notChecked("There are no two values of "+m.Noun()+" to compare.", "")
}

func (a *auditor) lacksSecondCondition() { a.notChecked("There is only one condition.", "") }

// hasSeveralConditions reports whether the attempts, before any grouping, have conditions to set side by side, and
// says why not.
func (a *auditor) hasSeveralConditions(data *dataSet) bool {
	condition := data.def.Design.Condition
	attempts := data.set.Attempts
	switch {
	case condition.IsZero():
		a.lacksCondition()
	case !data.hasConditions():
		a.notChecked("The condition is known only for groups of attempts, not for each one.", "")
	case len(attempts.Distinct(attempts.All(), condition.Text)) < 2 && data.set.Excluded == nil:
		a.lacksSecondCondition()
	default:
		return true
	}
	return false
}

// isOfWholeFigures reports whether a comparison tests the difference of two figures that are no plain mean of their
// tasks. The first release had none such, so a finding on one is advisory.
func isOfWholeFigures(c *figures.Comparison) bool {
	return measure.TraitsOf(c.Def.Measure).LeavesOneOut
}

// discountsChance reports whether a lean that chance explains is no finding. Most runs that pass a gate have one.
func (a *auditor) discountsChance(c *figures.Comparison) bool {
	return a.input.Study.Rules.DiscountsChance || c.GatesRegressions()
}

// pairedComparisons lists the comparisons that have pairs and a direction to doubt, and says why others are left out.
func (a *auditor) pairedComparisons(data *dataSet) []*figures.Comparison {
	if len(a.input.Figures.Comparisons) == 0 {
		a.notChecked("The study has no comparison.", "")
	}
	var paired []*figures.Comparison
	for _, c := range data.comparisons {
		switch {
		case c.Claim == evidence.Equivalent:
			a.notChecked("A comparison that shows equivalence names no winner, so this does not apply.", "")
		case c.Outcome == evidence.NotWorse && c.Better == "":
			a.notChecked("A comparison that only shows a side to be not worse names no winner, "+
				"so this does not apply.", "")
		case len(c.AttemptPairs) > 0 || c.OverTasks():
			paired = append(paired, c)
		case data.def.Design.Task.IsZero():
			a.lacksTask()
		default:
			a.notChecked("A comparison over all attempts has no pairs.", "")
		}
	}
	return paired
}
