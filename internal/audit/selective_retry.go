package audit

import "github.com/recount/recount/internal/diag"

var selectiveRetry = check{
	code:        diag.CodeSelectiveRetry,
	title:       "Retries after failure",
	advisory:    true,
	examineRows: func(a *auditor, _ *dataSet) { a.notChecked("This check is not written yet.", "") },
}
