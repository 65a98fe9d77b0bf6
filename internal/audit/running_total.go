package audit

import "github.com/recount/recount/internal/diag"

var runningTotal = check{
	code:        diag.CodeRunningTotal,
	title:       "Running totals",
	advisory:    true,
	examineRows: func(a *auditor, _ *dataSet) { a.notChecked("This check is not written yet.", "") },
}
