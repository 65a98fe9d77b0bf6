package audit

import "github.com/recount/recount/internal/diag"

var unevenTasks = check{
	code:        diag.CodeUnevenTasks,
	title:       "Tasks behind figures shown together",
	advisory:    true,
	examineRows: func(a *auditor, _ *dataSet) { a.notChecked("This check is not written yet.", "") },
}
