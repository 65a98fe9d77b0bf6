package audit

import "github.com/recount/recount/internal/diag"

var ownTotal = check{
	code:        diag.CodeOwnTotal,
	title:       "The files' own totals",
	advisory:    true,
	examineRows: func(a *auditor, _ *dataSet) { a.notChecked("This check is not written yet.", "") },
}
