package audit

import (
	"slices"

	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

var selectiveRetry = check{
	code:          diag.CodeSelectiveRetry,
	title:         "Retries after failures",
	advisory:      true,
	wantsWithTask: mayNumberRepeats,
	examineRows:   findSelectiveRetries,
}

// findSelectiveRetries looks for second chances that only failures got: in the counted rows, in those that `dedupe`
// replaced, and in those that `group` made into one.
func findSelectiveRetries(a *auditor, data *dataSet) {
	if len(data.grades()) == 0 {
		a.notChecked("No figure measures a pass or a score.", "")
		return
	}

	l := data.layoutOf(data.withoutFilled())
	if findFileOfRetries(a, l) {
		return
	}
	switch {
	case l.task == "":
		a.lacksTask()
	case l.cellCount == l.frame.Len():
		a.examined("%s is the only one for its %s.", each(l.frame.Len(), "row"), l.roles(l.cellFields()))
	default:
		examineTries(a, l.triesInCells(), "")
	}

	if data.set.Replaced != nil {
		examineTries(a, triesByDedupe(data), " before duplicates are removed")
	} else if rule := data.def.Dedupe; rule != nil && rule.Keep == recipe.KeepLast {
		a.examined("No counted row replaced an earlier one.")
	}
	if data.def.Group != nil {
		examineGroups(a, data)
	}
}

// findFileOfRetries looks for a file that stands as a setup of its own, as a draft makes it, and has nothing but
// further attempts at the failures of another.
func findFileOfRetries(a *auditor, l *layout) (found bool) {
	if l.task == "" || len(l.data.set.Files) < 2 {
		return false
	}
	for _, field := range l.setup {
		if !guess.IsFile(field) {
			continue
		}
		for _, t := range l.merging(field).triesInCells() {
			t.allCount = false
			setups := t.selective()
			steps := t.countSteps(slices.Concat(setups...))
			if len(setups) > 0 && steps.ChosenMarked == steps.Chosen {
				reportRetries(a, t, setups)
				return true
			}
		}
	}
	return false
}

// merging is the layout without one field of the setup. Its attempts are in no numbered order.
func (l *layout) merging(field string) *layout {
	merged := &layout{data: l.data, frame: l.frame, task: l.task}
	merged.setup = lists.Without(l.setup, func(other string) bool { return other == field })
	merged.cellCount = merged.count(merged.cellFields()...)
	return merged
}

func examineGroups(a *auditor, data *dataSet) {
	inGroups := triesInGroups(data)
	if len(inGroups) == 0 {
		a.notChecked("The rows inside each group are not numbered as attempts, and were not examined.", "")
		return
	}
	examineTries(a, inGroups, " before grouping")
}

// retriesOfFailures lists the setups whose counted rows show selective retries, by the first grade that shows any.
func (l *layout) retriesOfFailures() [][]rowChain {
	for _, t := range l.triesInCells() {
		if setups := t.selective(); len(setups) > 0 {
			return setups
		}
	}
	return nil
}

// examineTries is given the same rows by each grade, and the end of a phrase that says which they are.
func examineTries(a *auditor, byGrade []*tries, when string) {
	if len(byGrade) == 0 {
		a.notChecked("The rows"+when+" have no pass or score.", "")
		return
	}
	for _, t := range byGrade {
		if setups := t.selective(); len(setups) > 0 {
			reportRetries(a, t, setups)
			return
		}
	}

	t := byGrade[0]
	if len(t.setups) == 0 {
		a.notChecked("No row has a pass or a score.", "")
		return
	}
	chains := slices.Concat(t.setups...)
	steps := t.countSteps(chains)
	graded := units.Plural(steps.Items, "graded row") + when
	switch {
	case !t.vary():
		a.examined("Among %s, every %s has %d, whatever the outcome.", graded, t.unit, len(chains[0]))
	case steps.ChosenMarked == steps.Chosen:
		a.notChecked("Only failures were tried again, but too few to rule out chance.", "")
	case a.hasFound(t.layout.data, diag.CodeRepeatedAttempt): // a rerun need not be last among its repeats
		a.leavesToFinding()
	case t.onlyFailuresOverrun():
		a.notChecked("Only tasks with a failure have more attempts than is usual, but that could be chance.", "")
	default:
		a.examined("Among %s, failures were not retried more often than chance would explain.", graded)
	}
}

// countSteps marks the attempts that failed, and chooses those that another followed.
func (t *tries) countSteps(chains []rowChain) (steps stats.Draw) {
	for _, chain := range chains {
		failures := t.countFailures(chain)
		steps.Items += len(chain)
		steps.Marked += failures
		steps.Chosen += len(chain) - 1
		steps.ChosenMarked += failures - t.countFailures(chain[len(chain)-1:])
	}
	return steps
}

// countRetriedErrors counts the attempts that failed with an error, and that another followed.
func (t *tries) countRetriedErrors(chains []rowChain) (count int) {
	for _, chain := range chains {
		count += lists.Count(chain[:len(chain)-1], func(row int32) bool { return t.failed(row) && t.errored(row) })
	}
	return count
}
