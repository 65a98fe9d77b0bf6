package attempts

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// tally reports the first few rows that have one fault, and then how many more there are.
type tally struct {
	set   *loading
	word  recipe.Word
	code  string
	count int
}

// add counts a row, and reports whether it is among those to show.
func (t *tally) add() bool {
	t.count++
	return t.count <= mostShown
}

func (t *tally) report(row int, message, hint string, related ...diag.Related) {
	related = append(related, diag.Related{Pos: t.word.Pos, Message: "asked for here"})
	t.set.problems.Error(t.set.rowPos(row), t.code, message, hint, related...)
}

func (t *tally) close() (clean bool) {
	if more := t.count - mostShown; more > 0 {
		t.set.problems.Error(t.word.Pos, t.code, fmt.Sprintf("%s: the same fault is in %s", t.word.Text, units.Plural(more, "more row")), "mend them as the first few, which are listed")
	}
	return t.count == 0
}

// checkTypes reports the counted rows in which an output has a Fault.
func (l *loading) checkTypes(output int) (clean bool) {
	if l.unsound[output] {
		return false
	}
	column, word := &l.columns[output], l.outputs[output].word
	t := tally{set: l, word: word}
	for i := 0; i < l.rows.n && len(column.others) > 0; i++ {
		row := l.rows.at(i)
		if v := column.value(row); v.Kind == expression.Fault && t.add() {
			t.code = diag.CodeWrongType
			hint := "mend the row, leave it out with `exclude`, or say under `fields` what the value means"
			if strings.HasPrefix(v.Text, ambiguousNumber) {
				t.code, hint = diag.CodeAmbiguousNumber, "write `decimal: point` (1,234.5) or `decimal: comma` (1.234,5) in the data set"
			} else if strings.HasSuffix(v.Text, "a single value is needed") {
				hint = "name a value inside it with a dot, or compute one under `fields`, as with len() or all()"
			}
			t.report(row, word.Text+": "+v.Text, hint)
		}
	}
	return t.close()
}

func (l *loading) addStep(kind, reason string, kept selection) {
	l.result.Steps = append(l.result.Steps, evidence.Step{Kind: kind, Reason: reason, Removed: l.rows.n - kept.n, Rows: kept.n})
	if kept.n < l.rows.n {
		l.rows = kept
	}
}

// identities numbers the different combinations of columns.
func identities(columns []*Column) (ids []uint32, count int) {
	ids, levels := columns[0].Levels()
	count = len(levels)
	for _, column := range columns[1:] {
		codes, _ := column.Levels()
		earlier := ids
		var distinct []uint64
		ids, distinct = encode(len(codes), func(row int) uint64 { return uint64(earlier[row])<<32 | uint64(codes[row]) })
		count = len(distinct)
	}
	return ids, count
}

// dedupe runs on all the rows read, so a row's index is also its place in l.rows.
func (l *loading) dedupe() (ok bool) {
	rule := l.data.Dedupe
	if rule == nil || len(rule.By) == 0 {
		return true
	}
	columns, ok := l.dedupeColumns()
	times, timed := l.dedupeTimes()
	if !ok || !timed {
		return false
	}
	order := make([]uint32, l.rows.n)
	for row := range order {
		order[row] = uint32(row)
	}
	if times != nil && !slices.IsSorted(times) {
		slices.SortFunc(order, func(a, b uint32) int { return cmp.Or(cmp.Compare(times[a], times[b]), cmp.Compare(a, b)) })
	}
	if rule.Keep == "last" {
		slices.Reverse(order)
	}
	ids, count := identities(columns)
	lastKept, keep := slices.Repeat([]int32{-1}, count), make([]bool, l.rows.n)
	for _, row := range order {
		// Whole microseconds, because epoch seconds have no more, and 2.1 - 0.1 must not be less than 2.
		if last := lastKept[ids[row]]; last < 0 || (rule.WithinSeconds > 0 && math.Round(math.Abs(times[row]-times[last])*1e6) >= math.Round(rule.WithinSeconds*1e6)) {
			lastKept[ids[row]], keep[row] = int32(row), true
		}
	}
	var kept selection
	for row := range keep {
		if keep[row] {
			kept.add(row)
		}
	}
	l.addStep(evidence.StepDedupe, describeDedupe(rule), kept)
	return true
}

func describeDedupe(rule *recipe.Dedupe) string {
	text := "Duplicates: rows with the same " + diag.Enumerate(recipe.Texts(rule.By), len(rule.By))
	if rule.WithinSeconds > 0 {
		text += fmt.Sprintf(" less than %s s apart", scalar.OfNumber(rule.WithinSeconds))
	}
	return text + ", of which the " + cmp.Or(rule.Keep, "first") + " is kept"
}

func (l *loading) dedupeColumns() (columns []*Column, ok bool) {
	ok = true
	for _, by := range l.data.Dedupe.By {
		cells := &l.columns[l.fields[by.Text]]
		ok = l.checkTypes(l.fields[by.Text]) && ok
		columns = append(columns, cells.column(l.rows, cells.form(l.rows)))
	}
	t := tally{set: l, word: l.data.Dedupe.By[0], code: diag.CodeMissingValue}
	for row := 0; row < l.rows.n && ok; row++ {
		if !slices.ContainsFunc(columns, func(c *Column) bool { return c.Value(row).Kind != scalar.Missing }) && t.add() {
			t.report(row, "the row has none of the fields that `dedupe` goes by", "all such rows would pass for one; fill the field in, or give it a value with ?? under `fields`")
		}
	}
	return columns, t.close() && ok
}

func (l *loading) dedupeTimes() (times []float64, ok bool) {
	if l.time < 0 {
		if l.data.Dedupe.WithinSeconds > 0 {
			l.problems.Error(l.data.Dedupe.By[0].Pos, diag.CodeBadDedupe, "`within` needs to know when each row was written", "name that field in the data set's `time`")
		}
		return nil, l.data.Dedupe.WithinSeconds == 0
	}
	if !l.checkTypes(l.time) {
		return nil, false
	}
	t := tally{set: l, word: l.data.Time, code: diag.CodeMissingValue}
	for row := range l.rows.n {
		if l.columns[l.time].value(row).IsMissing() && t.add() {
			t.report(row, l.data.Time.Text+" is missing, so `dedupe` cannot put the row in order", "give it a time with ?? under `fields`, or remove `time` to go by the order read")
		}
	}
	return l.columns[l.time].numbers, t.close()
}

// exclude returns the dropped rows, in order.
func (l *loading) exclude() (dropped selection, ok bool) {
	var reasons []int32 // by row; one more than the index of the exclusion
	for i, output := range l.excludes {
		if l.unsound[output] {
			return dropped, false
		}
		l.checkTypes(output) // a row that cannot be judged is dropped, so that it causes no further errors
		rule := l.data.Exclude[i]
		t := tally{set: l, word: rule.When, code: diag.CodeMissingValue}
		kept := selection{rows: make([]uint32, 0, l.rows.n)}
		for n := range l.rows.n {
			row := l.rows.at(n)
			switch l.columns[output].code(row) {
			case codeFalse:
				kept.add(row)
			case codeTrue:
				reasons = pad(reasons, row+1, 0)
				reasons[row] = int32(i + 1)
			case codePlain:
				if t.add() {
					t.report(row, fmt.Sprintf("cannot tell whether to exclude this row: `%s` is missing", rule.When.Text),
						fmt.Sprintf("say what missing means: `(%s) ?? false` keeps such rows", rule.When.Text))
				}
			}
		}
		t.close()
		l.addStep(evidence.StepExclude, cmp.Or(rule.Reason, rule.When.Text), kept)
	}
	for row, reason := range reasons {
		if reason > 0 {
			dropped.add(row)
			l.result.ExcludedBy = append(l.result.ExcludedBy, int(reason-1))
		}
	}
	return dropped, true
}

func (l *loading) require() {
	for _, output := range l.demands {
		if l.checkTypes(output); l.unsound[output] {
			continue
		}
		t := tally{set: l, word: l.outputs[output].word, code: diag.CodeRequire}
		for i := range l.rows.n {
			row := l.rows.at(i)
			if code := l.columns[output].code(row); code == codeFalse && t.add() {
				t.report(row, fmt.Sprintf("the row does not satisfy `%s`", t.word.Text), "mend the row, or leave it out with `exclude` and a reason")
			} else if code == codePlain && t.add() {
				t.report(row, fmt.Sprintf("the row does not satisfy `%s`, which is missing for it", t.word.Text), fmt.Sprintf("`(%s) ?? true` lets such rows through", t.word.Text))
			}
		}
		t.close()
	}
}

func (l *loading) checkKey(table *Table) {
	if len(l.data.Key) == 0 {
		return
	}
	var columns []*Column
	for _, field := range l.data.Key {
		columns = append(columns, table.Column(field.Text))
	}
	ids, count := identities(columns)
	t, first := tally{set: l, word: l.data.Key[0], code: diag.CodeDuplicateKey}, make([]uint32, 0, count)
	for i, id := range ids {
		if int(id) == len(first) { // ids are given out in order
			first = append(first, uint32(i))
		} else if t.add() {
			parts := make([]string, len(columns))
			for k, column := range columns {
				parts[k] = fmt.Sprintf("%s %.60s", l.data.Key[k].Text, column.Value(i))
			}
			row, earlier := l.rows.at(i), l.rows.at(int(first[id]))
			t.report(row, fmt.Sprintf("%s have the same key (%s)", l.nameRows(earlier, row), strings.Join(parts, ", ")),
				fmt.Sprintf("if the attempt was run again, say which counts: `dedupe: {by: [%s], keep: last}`; if these are two attempts, add the field that tells them apart to `key`", strings.Join(recipe.Texts(l.data.Key), ", ")),
				diag.Related{Pos: l.rowPos(earlier), Message: "the earlier row"})
		}
	}
	t.close()
}

func (l *loading) nameRows(earlier, later int) string {
	switch a, b := l.Origin(earlier), l.Origin(later); {
	case a.File != b.File:
		return fmt.Sprintf("%s:%d and this row", a.File, a.Line)
	case a.Line != b.Line:
		return fmt.Sprintf("lines %d and %d", a.Line, b.Line)
	}
	return fmt.Sprintf("rows %d and %d of the data set", earlier+1, later+1)
}
