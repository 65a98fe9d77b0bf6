package attempts

import (
	"context"
	"runtime"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/catalog"
)

// {"task": ["t1", "t2"], "ok": [true, false]} is one row to a study that takes len(ok), and a table of two to one that
// takes the rate of ok. So an object is a row if the data set can be read so, and only failing that a table.

// mostTables spares a second reading of many rows that have an error: each would have had to be a table.
const mostTables = 10_000

// loadWithTables reads again for as long as some data set with errors may hold tables. It gives the request that it
// ended with.
func loadWithTables(ctx context.Context, req Request, limits formats.Limits) (Request, pass) {
	read := loadOnce(ctx, req, limits)
	for len(read.mayHoldTables) > 0 && ctx.Err() == nil {
		next := req.withTables(read.mayHoldTables)
		runtime.GC() // a table is read whole, and two copies of a large one need not be in memory
		again := loadOnce(ctx, next, limits)
		if slices.ContainsFunc(again.faults, showsNoTable) {
			break
		}
		req, read = next, again
	}
	return req, read
}

// mayComeOfTable knows the errors that a table gives when it is read as one row.
func mayComeOfTable(fault diag.Diagnostic) bool {
	switch fault.Code {
	case diag.CodeUnknownField, diag.CodeWrongType, diag.CodeBadRow, diag.CodeNoRows, diag.CodeBadJoin:
		return fault.Severity == diag.Error
	}
	return false
}

// showsNoTable knows the faults that come of seeking a table in vain, and that would hide the true one.
func showsNoTable(fault diag.Diagnostic) bool {
	return fault.Code == diag.CodeNoRows || fault.Code == diag.CodeLimit
}

// withTables copies the recipes that it changes.
func (r Request) withTables(names []string) Request {
	r.Data = slices.Clone(r.Data)
	for i, data := range r.Data {
		if slices.Contains(names, data.Name) {
			changed := *data
			changed.Tables = true
			r.Data[i] = &changed
		}
	}
	return r
}

// suspectTables names the data sets whose being tables would explain a loader's errors: its own, and the one it joins.
func (l *loader) suspectTables() (names []string) {
	if !slices.ContainsFunc(l.problems, mayComeOfTable) {
		return nil
	}
	for _, suspect := range []*loader{l, l.joined} {
		if suspect != nil && suspect.mayHoldTables() {
			names = append(names, suspect.data.Name)
		}
	}
	return names
}

func (l *loader) mayHoldTables() bool {
	isText := l.format == nil || l.format.NewParser != nil
	return isText && !l.data.Tables && l.read != nil && l.read.len() <= max(mostTables, len(l.files))
}

// checkForTable warns where the first file is plainly a table and yet gave one row. No error shows it to a study that
// only counts rows, or asks whether a field is there.
func (l *loader) checkForTable(ctx context.Context) {
	isRowByFile := l.read.len() == len(l.files) && l.data.Rows.IsZero()
	if !isRowByFile || !l.data.Format.IsZero() || !l.mayHoldTables() || l.problems.HasErrors() {
		return
	}

	const several = 2
	rows := &walker{left: several, visit: func(Origin, map[string]any) {}}
	catalog.Read(ctx, l.format, sampleJob(l.folder, *l.data, l.files[:1]), rows)
	if rows.left > 0 || l.read.origins.spans()[0].End > 1 {
		return
	}

	message := "this file looks like a table of several rows, but is counted as one"
	hint := "write `format: json-columns` to read its rows, or `format: json` if it is one attempt"
	l.problems.Advise(l.rowPos(0), diag.CodeNotAnAttempt, message, hint)
	l.tellReader("A file that looks like a table of several rows is counted as one attempt.")
}
