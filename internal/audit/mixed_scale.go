package audit

import "github.com/recount/recount/internal/diag"

var mixedScale = check{
	code:        diag.CodeMixedScale,
	title:       "Scales and units",
	advisory:    true,
	examineRows: func(a *auditor, _ *dataSet) { a.notChecked("This check is not written yet.", "") },
}
