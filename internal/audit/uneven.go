package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/stats"
)

// ErrorFields are where rows commonly mark an attempt that ended in an error. The first that they have counts.
var ErrorFields = []string{"errored", "error"}

// isError takes a flag or a message.
func isError(v scalar.Value) bool {
	if truth, ok := v.AsTruth(); ok {
		return truth
	}
	return v.Kind == scalar.Text && !slices.Contains([]string{"", "none", "null"}, strings.ToLower(strings.TrimSpace(v.Text)))
}

// Losses are uneven when the gap is wide enough to matter in a small study, or narrower but beyond chance in a large one.
const (
	wideGap        = 0.10
	leastExtraRows = 2
	narrowGap      = 0.01
	beyondChance   = 0.01
)

// loss counts the rows of one condition in one experiment that one cause took away.
type loss struct {
	values     []scalar.Value // of the within fields, then the condition
	lost, rows int
}

func (l loss) share() float64 { return float64(l.lost) / float64(l.rows) }

func (a *auditor) unevenExclusions() (ran bool) {
	for _, data := range a.real {
		if !data.hasConditions() {
			continue
		}
		ran = true
		fields := append(recipe.Texts(data.Design.Within), data.Design.Condition.Text)
		a.unevenSteps(data, fields)
		var counted []string // causes that hit the same rows are one cause
		check := func(frame *measure.Frame, field, what string, isLost func(scalar.Value) bool) {
			column := frame.Column(field)
			losses := countLosses(frame, fields, func(row int32) bool { return isLost(column.Value(int(row))) })
			if signature := fmt.Sprint(losses); !slices.Contains(counted, signature) {
				counted = append(counted, signature)
				a.reportUneven(data, fields, what, losses)
			}
		}
		if at := slices.IndexFunc(ErrorFields, func(field string) bool { return data.Attempts.Column(field) != nil }); at >= 0 {
			check(data.Attempts, ErrorFields[at], "Errors", isError)
		}
		for _, field := range data.fieldsWithMissingValues() {
			check(data.Frame, field, fmt.Sprintf("Missing values of %q", field), func(v scalar.Value) bool { return v.Kind == scalar.Missing })
		}
	}
	return ran
}

// unevenSteps looks at each exclusion, and if none is uneven alone, at all of them together.
func (a *auditor) unevenSteps(data dataSet, fields []string) {
	if data.Excluded == nil {
		return
	}
	excluded, before := measure.NewFrame("", data.Excluded), len(a.findings)
	kept := countLosses(data.Attempts, fields, func(int32) bool { return false })
	report := func(what string, counts func(step int) bool) {
		a.reportUneven(data, fields, what, mergeLosses(kept, countLosses(excluded, fields, func(row int32) bool { return counts(data.ExcludedBy[row]) })))
	}
	for i, exclusion := range data.Exclude {
		report(fmt.Sprintf("Exclusions (%s)", exclusion.Reason), func(step int) bool { return step == i })
	}
	if len(a.findings) == before && len(data.Exclude) > 1 {
		report("Exclusions", func(int) bool { return true })
	}
}

func (d dataSet) fieldsWithMissingValues() (fields []string) {
	for _, f := range d.figures {
		m := f.Recipe.Measure
		for _, field := range recipe.Texts(recipe.Given(m.Field, m.Of, m.Per)) {
			if f.Missing > 0 && !slices.Contains(fields, field) {
				fields = append(fields, field)
			}
		}
	}
	return fields
}

func countLosses(frame *measure.Frame, fields []string, isLost func(row int32) bool) []loss {
	var losses []loss
	for _, group := range frame.Split(frame.All(), fields...) {
		l := loss{values: group.Values, rows: len(group.Rows)}
		for _, row := range group.Rows {
			if isLost(row) {
				l.lost++
			}
		}
		losses = append(losses, l)
	}
	return losses
}

func keyOf(values []scalar.Value) string {
	var key strings.Builder
	for _, value := range values {
		key.WriteString(value.String() + "\x00")
	}
	return key.String()
}

func mergeLosses(lists ...[]loss) []loss {
	var merged []loss
	places := map[string]int{}
	for _, l := range slices.Concat(lists...) {
		key := keyOf(l.values)
		if at, seen := places[key]; seen {
			merged[at].lost, merged[at].rows = merged[at].lost+l.lost, merged[at].rows+l.rows
		} else {
			places[key], merged = len(merged), append(merged, l)
		}
	}
	return merged
}

func (a *auditor) reportUneven(data dataSet, fields []string, what string, losses []loss) {
	var order []string
	experiments := map[string][]loss{}
	for _, l := range losses {
		key := keyOf(l.values[:len(fields)-1])
		if experiments[key] == nil {
			order = append(order, key)
		}
		experiments[key] = append(experiments[key], l)
	}
	var f *finding
	for _, key := range order {
		conditions := experiments[key]
		byShare := func(x, y loss) int { return cmp.Compare(x.share(), y.share()) }
		worst, best := slices.MaxFunc(conditions, byShare), slices.MinFunc(conditions, byShare)
		if !isUneven(worst, best, len(conditions)) {
			continue
		}
		if f == nil {
			f = a.findIn(data, data.Name, data.Pos,
				fmt.Sprintf("%s fall unevenly: %s of %s rows for %s, against %s of %s for %s.", what,
					count(worst.lost), count(worst.rows), data.name(fields, worst.values), count(best.lost), count(best.rows), data.name(fields, best.values)),
				"The rows that remain may be the easier ones. Run the lost attempts again, or show the figure with them counted as failures too.")
		}
		for _, l := range conditions {
			f.detail("%s: %s of %s", data.name(fields, l.values), count(l.lost), count(l.rows))
		}
	}
}

func isUneven(worst, best loss, conditions int) bool {
	gap := stats.Difference(worst.share(), best.share())
	if gap >= wideGap && stats.Difference(gap*float64(worst.rows), leastExtraRows) >= 0 {
		return true
	}
	pairs := float64(conditions * (conditions - 1) / 2)
	return gap >= narrowGap && stats.RateDifference(float64(worst.lost), float64(worst.rows), float64(best.lost), float64(best.rows), 0.95).P*pairs < beyondChance
}
