package audit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/scalar"
)

var blockedOrder = check{
	code:        diag.CodeBlockedOrder,
	title:       "Conditions were interleaved",
	examineRows: unconverted(findBlockedOrder, "No data set has a design with a condition, and either times or conditions that share a file."),
}

const (
	leastBlock = 3 // attempts
	// One in ten of a condition's attempts may stray at each end, as reruns and parallel workers make them.
	attemptsPerStray = 10
)

// findBlockedOrder goes by the attempts' times, or without times by the order of their rows.
func findBlockedOrder(a *auditor, data *dataSet) (examined bool) {
	if !data.hasConditions() {
		return false
	}
	condition := data.def.Design.Condition.Text
	timed := data.set.Times != nil

	var found *finding
	for _, e := range data.experiments(data.set.Attempts) {
		if !timed && hasOneConditionToAFile(data, e.rows) {
			continue
		}
		examined = true
		early, late, blocked := findBlocks(data, e.rows)
		if !blocked {
			continue
		}

		if found == nil {
			found = reportBlockedOrder(a, data)
		}
		first, second := data.name(condition, early.condition), data.name(condition, late.condition)
		if timed {
			found.addDetail("In %s, %s had all but finished before %s began", e.name, first, second)
		} else {
			found.addDetail("In %s, the rows of %s come before those of %s", e.name, first, second)
		}
	}
	return examined
}

func reportBlockedOrder(a *auditor, data *dataSet) *finding {
	message := "By their times, the conditions of %s ran in blocks."
	advice := "Interleave the conditions when you run them, " +
		"so that a change in the model, the network or the machine falls on all alike."
	if data.set.Times == nil {
		message = "In the order read, the conditions of %s come in blocks, so they may have run that way."
		advice += " If the rows are only stored in this order, add `time` to the data set."
	}
	return a.reportDataSet(data, fmt.Sprintf(message, data.def.Name), advice)
}

// hasOneConditionToAFile is true where the order of conditions is only that of their files' names, and says nothing
// of how they ran.
func hasOneConditionToAFile(data *dataSet, rows []int32) bool {
	attempts := data.set.Attempts
	conditions, _ := attempts.Column(data.def.Design.Condition.Text).Levels()
	for i := 1; i < len(rows); i++ {
		previous, row := int(rows[i-1]), int(rows[i])
		if conditions[row] != conditions[previous] && attempts.Origin(row).File == attempts.Origin(previous).File {
			return false
		}
	}
	return true
}

// span is when the middle four fifths of a condition's attempts ran.
type span struct {
	condition  scalar.Value
	start, end float64
}

// findBlocks finds a condition that ended before another began, in an order that changes condition half as often
// as chance would.
func findBlocks(data *dataSet, rows []int32) (early, late span, blocked bool) {
	when := func(row int32) float64 { return float64(row) }
	if times := data.set.Times; times != nil {
		when = func(row int32) float64 { return times[row] }
		rows = slices.Clone(rows)
		slices.SortFunc(rows, func(x, y int32) int { return cmp.Or(cmp.Compare(when(x), when(y)), cmp.Compare(x, y)) })
	}

	conditions := data.set.Attempts.Split(rows, data.def.Design.Condition.Text)
	var spans []span
	for _, group := range conditions {
		if len(group.Rows) < leastBlock {
			continue
		}
		strays := len(group.Rows) / attemptsPerStray
		first, last := group.Rows[strays], group.Rows[len(group.Rows)-1-strays]
		spans = append(spans, span{condition: group.Values[0], start: when(first), end: when(last)})
	}
	if len(spans) < 2 || float64(countRuns(data, rows)) > runsByChance(conditions, len(rows))/2 {
		return span{}, span{}, false
	}

	early = slices.MinFunc(spans, func(x, y span) int { return cmp.Compare(x.end, y.end) })
	late = slices.MaxFunc(spans, func(x, y span) int { return cmp.Compare(x.start, y.start) })
	return early, late, early.end < late.start
}

// countRuns counts the unbroken stretches of one condition: a, a, b, a has three.
func countRuns(data *dataSet, rows []int32) int {
	conditions, _ := data.set.Attempts.Column(data.def.Design.Condition.Text).Levels()
	runs := 1
	for i := 1; i < len(rows); i++ {
		if conditions[rows[i]] != conditions[rows[i-1]] {
			runs++
		}
	}
	return runs
}

// runsByChance is the number of runs to expect if the same rows came in random order.
func runsByChance(conditions []measure.Group, rows int) float64 {
	runs := float64(1 + rows)
	for _, group := range conditions {
		size := float64(len(group.Rows))
		runs -= size * size / float64(rows)
	}
	return runs
}
