package audit

import "github.com/recount/recount/internal/diag"

var weighting = check{
	code:        diag.CodeWeighting,
	title:       "Weighting of categories",
	advisory:    true,
	examineRows: func(a *auditor, _ *dataSet) { a.notChecked("This check is not written yet.", "") },
}
