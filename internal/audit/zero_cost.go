package audit

import "github.com/recount/recount/internal/diag"

var zeroCost = check{
	code:        diag.CodeZeroCost,
	title:       "Costs of 0",
	advisory:    true,
	examineRows: func(a *auditor, _ *dataSet) { a.notChecked("This check is not written yet.", "") },
}
