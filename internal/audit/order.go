package audit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/measure"
)

const (
	leastBlock = 3
	// A tenth of a condition's attempts may stray, as reruns and parallel workers make them.
	strayShare = 10
)

// span is when the middle four fifths of a condition's attempts ran.
type span struct {
	measure.Group
	start, end float64
}

func (a *auditor) blockedOrder() (ran bool) {
	for _, data := range a.real {
		if !data.hasConditions() {
			continue
		}
		condition := []string{data.Design.Condition.Text}
		message, detail := "By their times, the conditions of %s ran in blocks.", "In %s, %s had all but finished before %s began"
		advice := "Interleave the conditions when you run them, so that a change in the model, the network or the machine falls on all alike."
		if data.Times == nil {
			message, detail = "In the order read, the conditions of %s come in blocks, so they may have run that way.", "In %s, the rows of %s come before those of %s"
			advice += " If the rows are only stored in this order, add `time` to the data set."
		}
		var f *finding
		for _, e := range data.experiments(data.Attempts) {
			if data.Times == nil && data.oneConditionToAFile(e.Rows) {
				continue
			}
			ran = true
			early, late, blocked := data.blocks(e.Rows)
			if !blocked {
				continue
			}
			if f == nil {
				f = a.findIn(data, data.Name, data.Pos, fmt.Sprintf(message, data.Name), advice)
			}
			f.detail(detail, e.name, data.name(condition, early.Values), data.name(condition, late.Values))
		}
	}
	return ran
}

// oneConditionToAFile is true where the order of conditions is only that of their files' names, and says nothing of how they ran.
func (d dataSet) oneConditionToAFile(rows []int32) bool {
	codes, _ := d.Attempts.Column(d.Design.Condition.Text).Levels()
	for i := 1; i < len(rows); i++ {
		if codes[rows[i]] != codes[rows[i-1]] && d.Attempts.Origin(int(rows[i])).File == d.Attempts.Origin(int(rows[i-1])).File {
			return false
		}
	}
	return true
}

// blocks finds a condition that ended before another began, in an order that changes condition half as often as chance would.
func (d dataSet) blocks(rows []int32) (early, late span, blocked bool) {
	when := func(row int32) float64 { return float64(row) }
	if d.Times != nil {
		when = func(row int32) float64 { return d.Times[row] }
		rows = slices.Clone(rows)
		slices.SortFunc(rows, func(x, y int32) int { return cmp.Or(cmp.Compare(when(x), when(y)), cmp.Compare(x, y)) })
	}
	codes, _ := d.Attempts.Column(d.Design.Condition.Text).Levels()
	runs, runsByChance := 1, float64(1+len(rows))
	for i := 1; i < len(rows); i++ {
		if codes[rows[i]] != codes[rows[i-1]] {
			runs++
		}
	}
	var spans []span
	for _, group := range d.Attempts.Split(rows, d.Design.Condition.Text) {
		n := len(group.Rows)
		if runsByChance -= float64(n) * float64(n) / float64(len(rows)); n >= leastBlock {
			spans = append(spans, span{group, when(group.Rows[n/strayShare]), when(group.Rows[n-1-n/strayShare])})
		}
	}
	if len(spans) < 2 || float64(runs) > runsByChance/2 {
		return early, late, false
	}
	early = slices.MinFunc(spans, func(x, y span) int { return cmp.Compare(x.end, y.end) })
	late = slices.MaxFunc(spans, func(x, y span) int { return cmp.Compare(x.start, y.start) })
	return early, late, early.end < late.start
}
