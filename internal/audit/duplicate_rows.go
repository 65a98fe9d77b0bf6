package audit

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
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
		a.notChecked("Rows are told apart by fields that the author chose, and were not compared as written.", "")
	case len(data.set.Identical) > 0:
		reportDuplicateRows(a, data)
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

func reportDuplicateRows(a *auditor, data *dataSet) {
	identical := data.set.Identical
	attempts := data.set.Attempts
	message := fmt.Sprintf("Of %s%s, %s an earlier one exactly, so attempts may be counted twice.",
		rowCount(attempts.Len()), data.inSet(), units.PluralAs(len(identical), "repeats", "repeat"))
	advice := "If they were logged twice, add `dedupe`. " +
		"If they are separate attempts, add a `key` of the fields that tell them apart."
	found := a.reportDataSet(data, message, advice)

	for _, pair := range identical[:min(len(identical), mostDetails)] {
		earlier, later := int32(pair[0]), int32(pair[1])
		found.addRow(attempts, later, "the same as "+rowName(attempts, earlier))
		found.addDetail("%s repeats %s", rowName(attempts, later), rowName(attempts, earlier))
	}
}
