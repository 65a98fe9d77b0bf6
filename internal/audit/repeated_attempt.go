package audit

import "github.com/recount/recount/internal/diag"

var repeatedAttempt = check{
	code:        diag.CodeRepeatedAttempt,
	title:       "Repeated attempts",
	advisory:    true,
	examineRows: func(a *auditor, _ *dataSet) { a.notChecked("This check is not written yet.", "") },
}
