package audit

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

func reportRetries(a *auditor, t *tries, setups [][]rowChain) {
	l := t.layout
	chains := slices.Concat(setups...)
	planned := t.lengthWithoutFailure(chains)
	message := fmt.Sprintf("%s: %s %s",
		t.describeSetups(setups), t.describeRetries(chains, planned), t.readings(chains, planned))
	advice := "Give every task the same number of attempts, or count first tries alone, as with `dedupe` and " +
		"`keep: first`. If retries are part of the method, say so beside the figure."
	found := a.reportDataSet(l.data, message, advice)

	for _, own := range setups {
		if len(setups) > 1 && found.takesDetails() {
			found.addDetail("%s: %s", t.setupName(own), t.readings(own, planned))
		}
	}
	for _, chain := range chains {
		if len(chain) > planned && len(found.rows) < mostDetails {
			found.addRow(l.frame, chain[len(chain)-1], "the last of "+units.Plural(len(chain), "attempt"))
		}
	}
}

func (t *tries) setupName(chains []rowChain) string {
	first := chains[0]
	return t.layout.namesAt(first[len(first)-1], t.layout.setup...)
}

// describeSetups starts the message, and names the setups unless they are all that there are.
func (t *tries) describeSetups(setups [][]rowChain) string {
	switch {
	case len(t.layout.setup) == 0 || (len(setups) > 1 && len(setups) == len(t.setups)):
		return "Failures" + t.layout.data.inSet() + " were tried again"
	case len(setups) == 1:
		return "For " + t.setupName(setups[0]) + ", failures were tried again"
	}
	return fmt.Sprintf("For %d of %d conditions, failures were tried again", len(setups), len(t.setups))
}

// describeRetries says who got a further attempt.
func (t *tries) describeRetries(chains []rowChain, planned int) string {
	var retried stats.Draw
	for _, chain := range chains {
		retried.Add(slices.ContainsFunc(lists.First(chain, planned), t.failed), len(chain) > planned)
	}
	text := fmt.Sprintf("%s of %s with %s, against %s of %s without.",
		units.Integer(retried.ChosenMarked), units.Plural(retried.Marked, t.unit), t.failureName(),
		units.Integer(retried.Chosen-retried.ChosenMarked), units.Integer(retried.Items-retried.Marked))

	steps, errors := t.countSteps(chains), t.countRetriedErrors(chains)
	switch errors {
	case 0:
		return text
	case steps.ChosenMarked:
		return text + " Each had ended in an error, which may be no fault of the model."
	}
	return text + fmt.Sprintf(" %s of the failures were errors.", units.Integer(errors))
}

// readings gives the grade at the first try, beside its other readings.
func (t *tries) readings(chains []rowChain, planned int) string {
	var first, last, best, all []float64
	longest := 0
	for _, chain := range chains {
		start := len(all)
		for _, row := range chain {
			all = append(all, t.value(row))
		}
		own := all[start:]
		first = append(first, lists.First(own, planned)...)
		last = append(last, own[len(own)-1])
		best = append(best, t.best(own))
		longest = max(longest, len(chain))
	}

	show := t.grade.showMean
	if planned > 1 {
		return fmt.Sprintf("The result is %s on the first %d attempts at each task, and %s on all of them.",
			show(first), planned, show(all))
	}
	text := fmt.Sprintf("The result is %s at the first try and %s at the last of up to %d",
		show(first), show(last), longest)
	if show(best) != show(last) {
		text += fmt.Sprintf(", or %s at the best", show(best))
	}
	if t.allCount {
		return text + fmt.Sprintf("; %s, over all attempts, is neither.", show(all))
	}
	return text + "."
}
