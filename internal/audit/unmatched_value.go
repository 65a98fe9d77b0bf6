package audit

import "github.com/recount/recount/internal/diag"

var unmatchedValue = check{
	code:        diag.CodeUnmatchedValue,
	title:       "Values that match no row",
	advisory:    true,
	examineRows: func(a *auditor, _ *dataSet) { a.notChecked("This check is not written yet.", "") },
}
