package audit

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/units"
)

var duplicateRows = check{
	code:        diag.CodeDuplicateRows,
	title:       "No attempt is counted twice",
	examineRows: unconverted(findDuplicateRows, ""),
}

// findDuplicateRows reports the rows that reading found to be the same as an earlier one.
func findDuplicateRows(a *auditor, data *dataSet) (examined bool) {
	identical := data.set.Identical
	if len(identical) == 0 {
		return true
	}

	attempts := data.set.Attempts
	message := fmt.Sprintf("In %s, an earlier row is repeated exactly by %s of %s.",
		data.def.Name, units.Integer(len(identical)), units.Plural(attempts.Len(), "row"))
	advice := "If they were logged twice, add `dedupe`. " +
		"If they are separate attempts, add a `key` of the fields that tell them apart."
	found := a.reportDataSet(data, message, advice)

	for _, pair := range identical[:min(len(identical), mostDetails)] {
		earlier, later := int32(pair[0]), int32(pair[1])
		found.addRow(attempts, later, "the same as "+rowName(attempts, earlier))
		found.addDetail("%s repeats %s", rowName(attempts, later), rowName(attempts, earlier))
	}
	return true
}
