package attempts

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

// replacement is a row that `dedupe` dropped, and the later one that it kept.
type replacement struct{ earlier, later uint32 }

// dedupe runs on all the rows read, so a row's index is also its place among those counted.
func (l *loader) dedupe() (ok bool) {
	rule := l.data.Dedupe
	if rule == nil || len(rule.By) == 0 {
		return true
	}
	columns, hasKeys := l.dedupeColumns()
	times, hasTimes := l.dedupeTimes()
	if !hasKeys || !hasTimes {
		return false
	}

	keys, count := identities(columns)
	keep, replacements := chooseRows(rule, l.rowOrder(rule.Order, times), keys, count, times)
	l.replacements = replacements
	l.checkFileOrder(keys, count, times, keep)

	var kept selection
	for row := range keep {
		if keep[row] {
			kept.add(row)
		}
	}
	l.addStep(evidence.StepDedupe, describeDedupe(rule), kept)
	return true
}

// chooseRows says which rows a rule keeps, given them in an order that it may reverse, and the key of each.
func chooseRows(
	rule *recipe.Dedupe, order, keys []uint32, keyCount int, times []float64,
) (keep []bool, replacements []replacement) {
	if rule.Keep == recipe.KeepLast {
		slices.Reverse(order)
	}
	lastKept := slices.Repeat([]int32{-1}, keyCount)
	keep = make([]bool, len(order))
	for _, row := range order {
		last := lastKept[keys[row]]
		if last < 0 || (rule.WithinSeconds > 0 && areApart(times[row], times[last], rule.WithinSeconds)) {
			lastKept[keys[row]] = int32(row)
			keep[row] = true
		} else if rule.Keep == recipe.KeepLast {
			replacements = append(replacements, replacement{earlier: row, later: uint32(last)})
		}
	}
	slices.Reverse(replacements)
	return keep, replacements
}

// listReplaced fills in ReplacedBy, and gives the rows that it is about.
func (l *loader) listReplaced() (replaced selection) {
	for _, r := range l.replacements {
		if place, counts := l.counted.placeOf(int(r.later)); counts {
			replaced.add(int(r.earlier))
			l.set.ReplacedBy = append(l.set.ReplacedBy, place)
		}
	}
	return replaced
}

// areApart compares whole microseconds, because epoch seconds have no more, and 2.1 - 0.1 must not be less than 2.
func areApart(a, b, seconds float64) bool {
	return math.Round(math.Abs(a-b)*1e6) >= math.Round(seconds*1e6)
}

func describeDedupe(rule *recipe.Dedupe) string {
	text := "Duplicates: rows with the same " + diag.Enumerate(recipe.Texts(rule.By), len(rule.By))
	if rule.WithinSeconds > 0 {
		text += fmt.Sprintf(" less than %s s apart", scalar.OfNumber(rule.WithinSeconds))
	}
	return text + ", of which the " + cmp.Or(rule.Keep, recipe.KeepFirst) + " is kept"
}

// dedupeColumns gives the fields that `dedupe` goes by. Each row must have one of them.
func (l *loader) dedupeColumns() (columns []*Column, ok bool) {
	ok = true
	for _, by := range l.data.Dedupe.By {
		output := l.plan.fields[by.Text]
		clean := l.checkTypes(output)
		ok = ok && clean
		cells := &l.read.columns[output]
		columns = append(columns, cells.copyColumn(l.counted, l.typeOf(by.Text)))
	}
	if !ok {
		return nil, false
	}

	describe := func() rowFault {
		return rowFault{
			message: "the row has none of the fields that `dedupe` goes by",
			hint: "all such rows would count as one attempt; fill the field in, " +
				"or give it a value with ?? under `fields`",
		}
	}
	keyless := tally{loader: l, word: l.data.Dedupe.By[0]}
	for row := range l.counted.count {
		hasValue := func(column *Column) bool { return column.Value(row).Kind != scalar.Missing }
		if !slices.ContainsFunc(columns, hasValue) {
			keyless.add(row, diag.CodeMissingValue, describe)
		}
	}
	return columns, keyless.close()
}

// dedupeTimes gives the time of each row, or nil if the data set has no `time` and needs none.
func (l *loader) dedupeTimes() (times []float64, ok bool) {
	rule := l.data.Dedupe
	if l.data.Time.IsZero() {
		if rule.WithinSeconds > 0 {
			message := "`within` needs to know when each row was written"
			l.problems.Error(rule.By[0].Pos, diag.CodeBadDedupe, message, "name that field in the data set's `time`")
		}
		return nil, rule.WithinSeconds == 0
	}
	clean := l.checkTypes(l.plan.time)
	if !clean {
		return nil, false
	}

	describe := func() rowFault {
		return rowFault{
			message: l.data.Time.Text + " is missing, so `dedupe` cannot put the row in order",
			hint:    "give it a time with ?? under `fields`, or remove `time` to go by the order read",
		}
	}
	column := &l.read.columns[l.plan.time]
	untimed := tally{loader: l, word: l.data.Time}
	for row := range l.counted.count {
		if column.value(row).IsMissing() {
			untimed.add(row, diag.CodeMissingValue, describe)
		}
	}
	return column.numbers, untimed.close()
}

// KeepLast gives, of the rows that agree on some columns, the last by compare, or else the last that is listed.
// compare may be nil. The rows that it keeps are in the order in which their keys first come.
func KeepLast(rows []int32, by []*Column, compare func(a, b int32) int) (kept []int32) {
	keys, count := identities(by)
	places := slices.Repeat([]int32{-1}, count) // by key: where in kept its row is
	for _, row := range rows {
		place := &places[keys[row]]
		if *place < 0 {
			*place = int32(len(kept))
			kept = append(kept, row)
		} else if compare == nil || compare(row, kept[*place]) >= 0 {
			kept[*place] = row
		}
	}
	return kept
}

// identities gives each row a number for its combination of values in some columns, and counts the combinations.
func identities(columns []*Column) (ids []uint32, count int) {
	ids, levels := columns[0].Levels()
	count = len(levels)
	for _, column := range columns[1:] {
		codes, _ := column.Levels()
		earlier := ids
		pair := func(row int) uint64 { return uint64(earlier[row])<<32 | uint64(codes[row]) }

		var distinct []uint64
		ids, distinct = encode(len(codes), pair)
		count = len(distinct)
	}
	return ids, count
}
