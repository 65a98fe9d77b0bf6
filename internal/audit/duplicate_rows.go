package audit

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/units"
)

var duplicateRows = check{
	code:        diag.CodeDuplicateRows,
	title:       "Identical rows",
	examineRows: findDuplicateRows,
}

// findDuplicateRows reports the rows that reading found to be the same as an earlier one.
func findDuplicateRows(a *auditor, data *dataSet) {
	compared := data.set.Compared
	switch {
	case len(data.def.Key) > 0 || data.def.Dedupe != nil:
		a.notChecked("The author named the fields that identify a row, so whole rows were not compared.", "")
	case areUnnumberedRepeats(data):
		reason := "Repeats are not numbered, so rows that are identical may well be separate attempts."
		a.notChecked(reason, "number the repeats in the rows, and add `repeat` to `design`")
	case len(data.set.Identical) > 0:
		reportDuplicateRows(a, data)
	case compared.Rows < data.set.Attempts.Len() && compared.IsPartlyRead:
		reason := "Only the columns in use were read, so whole rows were not compared."
		a.notChecked(reason, "add a `key` of the fields that tell attempts apart")
	case compared.Rows < data.set.Attempts.Len():
		a.notChecked("Rows that are pieced together from a harness’s output cannot be compared as written.", "")
	case compared.Rows < 2:
		a.notChecked("There are no two rows to compare.", "")
	case compared.WithPlaces:
		a.examined("No two of %s are identical as written and filed under the same names.", rowCount(compared.Rows))
	default:
		a.examined("No two of %s are identical as written.", rowCount(compared.Rows))
	}
}

// areUnnumberedRepeats reports whether identical rows are what repeats look like that record little but their outcome.
// Then they are common, and the rows do not all come in twos or threes, as they would if a whole file were read again.
func areUnnumberedRepeats(data *dataSet) bool {
	if !data.def.Design.Repeat.IsZero() || data.def.Group != nil || !areIdenticalRowsUsual(data) {
		return false
	}

	copies := slices.Repeat([]int{1}, data.set.Attempts.Len()) // of each row, counted at the first of them
	for _, pair := range data.set.Identical {
		copies[pair[0]]++
		copies[pair[1]] = 0
	}
	divisor := 0
	for _, count := range copies {
		divisor = greatestCommonDivisor(divisor, count)
	}
	return divisor == 1
}

// areIdenticalRowsUsual asks for cells of one size, or without a task, for more copies than a second run would make.
func areIdenticalRowsUsual(data *dataSet) bool {
	const rowsPerIdentical = 5 // of two coin flips to a task, a quarter of the rows equal an earlier one
	design := data.def.Design
	attempts := data.set.Attempts
	identical := len(data.set.Identical)
	if design.Task.IsZero() {
		return 3*identical > 2*attempts.Len()
	}
	if identical == 0 || rowsPerIdentical*identical < attempts.Len() {
		return false
	}

	fields := cellFields(design)
	cells := attempts.Split(attempts.All(), fields...)
	return !slices.ContainsFunc(cells, func(cell measure.Group) bool { return len(cell.Rows) != len(cells[0].Rows) })
}

func greatestCommonDivisor(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func reportDuplicateRows(a *auditor, data *dataSet) {
	identical := data.set.Identical
	attempts := data.set.Attempts
	message := fmt.Sprintf("Of %s%s, %s an earlier one exactly, so attempts may be counted twice.",
		rowCount(attempts.Len()), data.inSet(), units.PluralAs(len(identical), "repeats", "repeat"))
	advice := "If they were logged twice, add `dedupe`. " +
		"If they are separate attempts, add a `key` of the fields that tell them apart."
	found := a.reportDataSet(data, message, advice)

	for _, pair := range lists.First(identical, mostDetails) {
		earlier, later := int32(pair[0]), int32(pair[1])
		found.addRow(attempts, later, "the same as "+rowName(attempts, earlier))
		found.addDetail("%s repeats %s", rowName(attempts, later), rowName(attempts, earlier))
	}
}
