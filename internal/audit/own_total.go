package audit

import (
	"fmt"
	"strings"

	"github.com/recount/recount/internal/audit/totals"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/units"
)

var ownTotal = check{
	code:        diag.CodeOwnTotal,
	title:       "Totals stated in the files",
	advisory:    true,
	wants:       totals.MayBeTotalled,
	examineRows: findOwnTotals,
}

// MayHoldTotals picks the keys beside a file's rows that may be totals of them, or hold some.
func MayHoldTotals(key string) bool { return totals.MayHoldTotals(key) }

// findOwnTotals holds the totals that JSON files carry against the rows beside them.
func findOwnTotals(a *auditor, data *dataSet) {
	enclosures := data.set.Enclosures
	if enclosures == nil {
		reason := "No stated count, rate or mean was found beside the rows in their files."
		if len(data.set.Claims) > 0 {
			reason = "The harness's stated totals have a check of their own."
		}
		a.notChecked(reason, "")
		return
	}

	result := totals.Check(rowsAsRead(a.input.Study, data))
	if len(result.Disputes) > 0 {
		reportOwnTotals(a, data, result.Disputes)
	} else if result.Agreed > 0 {
		a.examined("The rows agree with %s stated in their files.", units.Plural(result.Agreed, "total"))
	}
	if result.Unclear > 0 {
		a.notChecked("It is not clear what is meant by "+units.Plural(result.Unclear, "number")+" beside the rows.", "")
	}
	if enclosures.Truncated {
		a.notChecked("The files state so many numbers beside their rows that only the first were read.", "")
	}
}

func reportOwnTotals(a *auditor, data *dataSet, disputes []totals.Dispute) {
	frame := frameAsRead(data)
	message := describeDispute(data, frame, disputes[0]) + "."
	if others := len(disputes) - 1; others > 0 {
		message += fmt.Sprintf(" The totals of %s differ from the rows too.",
			units.PluralAs(others, "other file or entry", "other files or entries"))
	}
	advice := "Rows may have been lost, added or graded again since the totals were written. " +
		"Find out which is right. The numbers here come from the rows."
	found := a.reportDataSet(data, message, advice)

	for i, dispute := range lists.First(disputes, mostDetails) {
		if i > 0 {
			found.addDetail("%s", describeDispute(data, frame, dispute))
		}
		row := dispute.Rows[0]
		file := frame.Origin(int(row)).File
		found.rows = append(found.rows, evidence.RowRef{File: file, Line: dispute.Totals[0].Line})
		for _, total := range lists.First(dispute.Totals, mostDetailsPrinted-len(found.related)) {
			pos := diag.Pos{File: frame.Pos(row).File, Line: total.Line}
			found.related = append(found.related, diag.Related{Pos: pos, Message: strings.Join(total.Keys, ".")})
		}
	}
}

// describeDispute is a sentence without its full stop.
func describeDispute(data *dataSet, frame *measure.Frame, dispute totals.Dispute) string {
	opening := "The file "
	if condition := soleCondition(data, frame, dispute.Rows); condition != "" {
		opening = "For " + quoted(condition) + ", the file "
	}
	file := frame.Origin(int(dispute.Rows[0])).File
	text := fmt.Sprintf("%s states %s, but has %s", opening+file, listAll(dispute.Stated), rowCount(len(dispute.Rows)))
	if len(dispute.Counted) > 0 {
		text += ", with " + listAll(dispute.Counted)
	}
	return text
}

// soleCondition names the condition that some rows all have, if the data set has others and it is public.
func soleCondition(data *dataSet, frame *measure.Frame, rows []int32) string {
	fields := byCondition(data).fields
	if len(fields) == 0 {
		return ""
	}
	groups := frame.Split(rows, fields...)
	for i, field := range fields {
		if len(groups) > 1 || !data.canName(field, groups[0].Values[i]) {
			return ""
		}
	}
	return data.names(fields, groups[0].Values)
}
