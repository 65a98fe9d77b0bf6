package audit

import "github.com/recount/recount/internal/diag"

var ignoredErrors = check{
	code:        diag.CodeIgnoredErrors,
	title:       "Errors counted as results",
	advisory:    true,
	examineRows: func(a *auditor, _ *dataSet) { a.notChecked("This check is not written yet.", "") },
}
