package audit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/units"
)

var blockedOrder = check{
	code:        diag.CodeBlockedOrder,
	title:       "Order of running",
	examineRows: findBlockedOrder,
}

const (
	// Two conditions with fewer attempts than this come one after the other by chance more than once in 100.
	leastBlock = 5
	// One in ten of a condition's attempts may stray at each end, as reruns and parallel workers make them.
	attemptsPerStray = 10
)

// findBlockedOrder goes by the attempts' times alone. Files are often sorted, so the order of rows says nothing.
func findBlockedOrder(a *auditor, data *dataSet) {
	if !hasTimedConditions(a, data) {
		return
	}

	var found *finding
	attempts := 0
	for _, e := range data.experiments(data.set.Attempts) {
		order := newTimeline(data, e.rows)
		if !order.canShowBlocks(a) {
			continue
		}
		early, late := order.extremes()
		if early.end >= late.start {
			attempts += order.attempts()
			continue
		}
		if !order.areApartBeyondChance(early, late) {
			a.notChecked(tooFewToOrder, "")
			continue
		}

		if found == nil {
			found = reportBlockedOrder(a, data)
		}
		found.advisory = found.advisory && !order.isAllInBlocks()
		condition := data.def.Design.Condition.Text
		found.addDetail("%s%s had nearly finished before %s began", e.prefix(),
			data.name(condition, early.Values[0]), data.name(condition, late.Values[0]))
	}
	if attempts > 0 {
		a.examined("Going by the times of %s, no condition had nearly finished before another began.",
			units.Plural(attempts, "attempt"))
	}
}

const tooFewToOrder = "Some conditions have too few attempts for their order to show anything."

func hasTimedConditions(a *auditor, data *dataSet) bool {
	switch {
	case !a.hasSeveralConditions(data):
		return false
	case data.def.Time.IsZero():
		a.notChecked("The study does not say when each attempt ran.", "add `time` to the data set")
		return false
	case data.set.Times == nil:
		a.notChecked("Some attempts have no time.", "give every row a value for `time`")
		return false
	}
	return true
}

// reportBlockedOrder starts as advisory, since edition 1 overlooked one late condition among interleaved ones.
func reportBlockedOrder(a *auditor, data *dataSet) *finding {
	message := fmt.Sprintf("The conditions%s ran one after another, so a change in the model, "+
		"the network or the machine could pass for a difference between them.", data.inSet())
	found := a.reportDataSet(data, message, "Interleave the conditions when you run them.")
	found.advisory = true
	return found
}

// timeline is the attempts of one experiment in the order that they ran.
type timeline struct {
	data       *dataSet
	rows       []int32
	conditions []measure.Group
	spans      []span // of the conditions that have enough attempts
}

// span is when the middle four fifths of a condition's attempts ran.
type span struct {
	measure.Group
	start, end float64
}

func newTimeline(data *dataSet, rows []int32) timeline {
	times := data.set.Times
	rows = byrow.Sorted(times, rows)

	t := timeline{data: data, rows: rows, conditions: data.set.Attempts.Split(rows, data.def.Design.Condition.Text)}
	for _, group := range t.conditions {
		if len(group.Rows) < leastBlock {
			continue
		}
		strays := len(group.Rows) / attemptsPerStray
		first, last := group.Rows[strays], group.Rows[len(group.Rows)-1-strays]
		t.spans = append(t.spans, span{Group: group, start: times[first], end: times[last]})
	}
	return t
}

// canShowBlocks reports whether the order can show blocks, and says what it leaves out.
func (t timeline) canShowBlocks(a *auditor) bool {
	if len(t.conditions) < 2 {
		a.notChecked("An experiment with one condition has no order to check.", "")
		return false
	}
	if len(t.spans) < len(t.conditions) {
		a.notChecked(tooFewToOrder, "")
	}
	times := t.data.set.Times
	if times[t.rows[0]] == times[t.rows[len(t.rows)-1]] {
		a.notChecked("The attempts all have the same time.", "set `time` to a field with more precise times")
		return false
	}
	return len(t.spans) >= 2
}

func (t timeline) attempts() int {
	count := 0
	for _, s := range t.spans {
		count += len(s.Rows)
	}
	return count
}

// extremes gives the condition that ended first, and the one that began last.
func (t timeline) extremes() (early, late span) {
	early = slices.MinFunc(t.spans, func(x, y span) int { return cmp.Compare(x.end, y.end) })
	late = slices.MaxFunc(t.spans, func(x, y span) int { return cmp.Compare(x.start, y.start) })
	return early, late
}

// areApartBeyondChance compares how much of each condition had run when the early one ended.
func (t timeline) areApartBeyondChance(early, late span) bool {
	done := func(s span) byrow.Tally {
		hasRun := func(time float64) bool { return time <= early.end }
		return byrow.Tally{Hits: byrow.CountWhere(t.data.set.Times, s.Rows, hasRun), Rows: len(s.Rows)}
	}
	return fisherP(done(early), done(late))*float64(pairsOf(len(t.spans))) < beyondChance
}

// isAllInBlocks reports whether the order changes condition at most half as often as chance would.
func (t timeline) isAllInBlocks() bool {
	codes, _ := t.data.set.Attempts.Column(t.data.def.Design.Condition.Text).Levels()
	runs := 1 // a, a, b, a has three
	for i := 1; i < len(t.rows); i++ {
		if codes[t.rows[i]] != codes[t.rows[i-1]] {
			runs++
		}
	}

	rows := float64(len(t.rows))
	runsByChance := 1 + rows
	for _, group := range t.conditions {
		size := float64(len(group.Rows))
		runsByChance -= size * size / rows
	}
	return float64(runs) <= runsByChance/2
}
