package audit

import "github.com/recount/recount/internal/diag"

var copiedRun = check{
	code:        diag.CodeCopiedRun,
	title:       "Copied runs",
	advisory:    true,
	examineRows: func(a *auditor, _ *dataSet) { a.notChecked("This check is not written yet.", "") },
}
