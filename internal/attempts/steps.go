package attempts

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

// checkTypes reports the counted rows in which an output has a Fault.
func (l *loader) checkTypes(output int) (clean bool) {
	if l.unsound[output] {
		return false
	}
	column := &l.read.columns[output]
	if !column.mayHaveFaults() {
		return true
	}

	faulty := tally{loader: l, word: l.plan.outputs[output].word}
	for i := range l.counted.count {
		row := l.counted.at(i)
		if value := column.value(row); value.Kind == expression.Fault {
			faulty.add(row, faultCode(value), func() rowFault { return l.describeFault(faulty.word.Text, value) })
		}
	}
	return faulty.close()
}

func faultCode(value expression.Value) string {
	if value.Cause() == expression.AmbiguousNumber {
		return diag.CodeAmbiguousNumber
	}
	return diag.CodeWrongType
}

func (l *loader) describeFault(name string, value expression.Value) rowFault {
	fault := rowFault{message: name + ": " + value.Text}
	switch value.Cause() {
	case expression.AmbiguousNumber:
		fault.hint = "write `decimal: point` (1,234.5) or `decimal: comma` (1.234,5) in the data set"
	case expression.NotSingle:
		fault.hint = "name a value inside it with a dot, or compute one under `fields`, as with len() or all()"
		if l.read.len() == len(l.files) {
			fault.hint += "; if it is a column of a table, write `format: json-columns`"
		}
	case expression.NotComputed:
		fault.hint = formats.NotComputedHint
	default:
		fault.hint = "mend the row, leave it out with `exclude`, or say under `fields` what the value means"
	}
	return fault
}

// exclude returns the dropped rows, in order. It fails if some rule cannot be judged on any row.
func (l *loader) exclude() (dropped selection, ok bool) {
	var reasons []int32 // by row: one more than the index of the rule that dropped it
	for rule, output := range l.plan.excludes {
		if l.unsound[output] {
			return dropped, false
		}
		l.applyExclusion(l.data.Exclude[rule], output, func(row int) {
			reasons = lists.Pad(reasons, row+1, 0)
			reasons[row] = int32(rule + 1)
		})
	}

	for row, reason := range reasons {
		if reason > 0 {
			dropped.add(row)
			l.set.ExcludedBy = append(l.set.ExcludedBy, int(reason-1))
		}
	}
	return dropped, true
}

// applyExclusion keeps the rows for which a rule is false, and calls drop with those for which it is true. A row that
// cannot be judged is neither, so that it causes no further errors.
func (l *loader) applyExclusion(rule recipe.Exclusion, output int, drop func(row int)) {
	l.checkTypes(output)
	describeMissing := func() rowFault {
		return rowFault{
			message: fmt.Sprintf("cannot tell whether to exclude this row: `%s` is missing", rule.When.Text),
			hint:    fmt.Sprintf("say what missing means: `(%s) ?? false` keeps such rows", rule.When.Text),
		}
	}

	column := &l.read.columns[output]
	missing := tally{loader: l, word: rule.When}
	kept := selection{rows: make([]uint32, 0, l.counted.count)}
	for i := range l.counted.count {
		row := l.counted.at(i)
		switch column.code(row) {
		case codeFalse:
			kept.add(row)
		case codeTrue:
			drop(row)
		case codePlain:
			missing.add(row, diag.CodeMissingValue, describeMissing)
		}
	}
	missing.close()
	l.addStep(evidence.StepExclude, cmp.Or(rule.Reason, rule.When.Text), kept)
}

func (l *loader) require() {
	for _, output := range l.plan.requirements {
		if !l.unsound[output] {
			l.checkRequirement(output)
		}
	}
}

func (l *loader) checkRequirement(output int) {
	l.checkTypes(output)
	rule := l.plan.outputs[output].word
	describeFalse := func() rowFault {
		return rowFault{
			message: fmt.Sprintf("the row does not satisfy `%s`", rule.Text),
			hint:    "mend the row, or leave it out with `exclude` and a reason",
		}
	}
	describeMissing := func() rowFault {
		return rowFault{
			message: fmt.Sprintf("the row does not satisfy `%s`, which is missing for it", rule.Text),
			hint:    fmt.Sprintf("`(%s) ?? true` lets such rows through", rule.Text),
		}
	}

	column := &l.read.columns[output]
	failing := tally{loader: l, word: rule}
	for i := range l.counted.count {
		row := l.counted.at(i)
		switch column.code(row) {
		case codeFalse:
			failing.add(row, diag.CodeRequire, describeFalse)
		case codePlain:
			failing.add(row, diag.CodeRequire, describeMissing)
		}
	}
	failing.close()
}

// checkKey reports each row of the table, which has the counted rows, whose key an earlier one has.
func (l *loader) checkKey(table *Table) {
	if len(l.data.Key) == 0 || table.CountKeys(recipe.Texts(l.data.Key)...) == table.Len() {
		return
	}
	var columns []*Column
	for _, field := range l.data.Key {
		columns = append(columns, table.Column(field.Text))
	}
	keys, count := identities(columns)

	repeats := tally{loader: l, word: l.data.Key[0]}
	firsts := make([]uint32, 0, count) // by key
	for i, key := range keys {
		if int(key) == len(firsts) { // keys are numbered in the order in which they come
			firsts = append(firsts, uint32(i))
			continue
		}
		describe := func() rowFault { return l.describeRepeatedKey(table, int(firsts[key]), i) }
		repeats.add(l.counted.at(i), diag.CodeDuplicateKey, describe)
	}
	repeats.close()
}

// describeRepeatedKey is given two rows of the table.
func (l *loader) describeRepeatedKey(table *Table, earlier, later int) rowFault {
	fields := recipe.Texts(l.data.Key)
	values := make([]string, len(fields))
	for i, field := range fields {
		values[i] = fmt.Sprintf("%s %.60s", field, table.Column(field).Value(later))
	}
	rows := l.nameRows(l.counted.at(earlier), l.counted.at(later))
	message := fmt.Sprintf("%s have the same key (%s)", rows, strings.Join(values, ", "))
	listOfFields := "`key`"
	if l.data.KeyIsImplied {
		message += ", which a `design` with a `repeat` implies"
		listOfFields = "`within` in `design`, or write a `key` of your own (`key: []` for none)"
	}
	hint := fmt.Sprintf("if the attempt was run again, say which counts: `dedupe: {by: [%s], keep: last}`; "+
		"if these are two attempts, add the field that tells them apart to %s",
		strings.Join(fields, ", "), listOfFields)
	if field, isLacked := lackedKeyField(table, fields, later); isLacked {
		message += fmt.Sprintf("; neither has a value of %q", field)
		hint = fmt.Sprintf("if their file has another name for it, define a field such as `%s: %[1]s ?? other_name`; "+
			"if they are meant to have none, then %s", field, hint)
	}
	return rowFault{
		message: message,
		hint:    hint,
		related: []diag.Related{{Pos: l.rowPos(l.counted.at(earlier)), Message: "the earlier row"}},
	}
}

// lackedKeyField finds a field of the key that a row lacks. Rows that differ only in it seem to be one attempt, and
// `dedupe` would drop real ones.
func lackedKeyField(table *Table, key []string, row int) (field string, isLacked bool) {
	for _, field := range key {
		if table.Column(field).Value(row).Kind == scalar.Missing {
			return field, true
		}
	}
	return "", false
}

func (l *loader) nameRows(earlier, later int) string {
	first := l.read.origins.at(earlier)
	second := l.read.origins.at(later)
	switch {
	case first.File != second.File:
		return fmt.Sprintf("%s:%d and this row", first.File, first.Line)
	case first.Line != second.Line:
		return fmt.Sprintf("lines %d and %d", first.Line, second.Line)
	}
	return fmt.Sprintf("rows %d and %d of the data set", earlier+1, later+1)
}
