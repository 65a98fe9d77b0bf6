package audit

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/measure"
)

const (
	mostDetails        = 40 // in evidence.json
	mostDetailsPrinted = 5  // in the terminal
)

// finding is one fault that a check found.
type finding struct {
	subject         string // as `acknowledge` names it
	pos             diag.Pos
	message, advice string
	figures         []*figures.Figure // those that it casts doubt on
	advisory        bool              // edition 1 did not raise it, so it fails no strict build of that edition

	code     string
	data     *dataSet // that it comes of, if any
	withheld bool     // its rows are withheld, so it may show none of their values
	details  []string
	rows     []evidence.RowRef
	related  []diag.Related // the first of those rows, for the author
	warnings diag.List      // that it was made of, if any; the author is told those in place of its message
}

// report adds a finding. The check may go on to add details and rows to the result.
func (a *auditor) report(f finding) *finding {
	a.findings = append(a.findings, &f)
	return &f
}

// reportIn adds a finding that comes of a data set's rows.
func (a *auditor) reportIn(data *dataSet, f finding) *finding {
	f.data = data
	f.withheld = data.isWithheld()
	return a.report(f)
}

// reportDataSet adds a finding whose subject is a data set as a whole.
func (a *auditor) reportDataSet(data *dataSet, message, advice string) *finding {
	return a.reportIn(data, finding{subject: data.def.Name, pos: data.def.Pos, message: message, advice: advice})
}

func (f *finding) takesDetails() bool {
	return !f.withheld && len(f.details) < mostDetails
}

// addDetail adds a line that may hold values of rows.
func (f *finding) addDetail(format string, args ...any) {
	if f.takesDetails() {
		f.details = append(f.details, fmt.Sprintf(format, args...))
	}
}

// addRow points at one of the rows at fault.
func (f *finding) addRow(frame *measure.Frame, row int32, why string) {
	if len(f.related) < mostDetailsPrinted {
		f.related = append(f.related, diag.Related{Pos: frame.Pos(row), Message: why})
	}
	if origin := frame.Origin(int(row)); len(f.rows) < mostDetails && !origin.IsZero() {
		f.rows = append(f.rows, evidence.RowRef{File: origin.File, Line: origin.Line})
	}
}

// rowName says where a row was read: "runs.csv:12".
func rowName(frame *measure.Frame, row int32) string {
	origin := frame.Origin(int(row))
	if origin.IsZero() {
		return "an absent attempt"
	}
	return fmt.Sprintf("%s:%d", origin.File, origin.Line)
}
