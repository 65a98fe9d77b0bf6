package audit_test

import (
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
)

func TestUnevenGroups(t *testing.T) {
	// Model a passes both tasks of law and one of the two of art. Model b passes art.
	const (
		whole    = "model,task,subject,ok\na,1,law,1\na,2,law,1\na,3,art,1\na,4,art,0\nb,3,art,1\nb,4,art,1\n"
		graded   = whole + "b,1,law,0\nb,2,law,0\n"
		ungraded = whole + "b,1,law,\nb,2,law,\n"

		macro      = "{rate: ok, macro: subject, missing: skip}"
		chart      = "charts: [{id: c, title: Score, kind: bar, by: model, measure: " + macro + "}]"
		comparison = "comparisons: [{id: d, title: Gap, where: {model: a}, versus: {model: b}, measure: " + macro + "}]"
		formula    = "measures: {m: " + macro + "}\n" +
			"charts: [{id: c, title: Score, kind: bar, by: model, measure: {formula: 100 * m}}]"
	)
	const lacks = "not over the same values of “subject”: of 2, b lacks “law”."

	checkRunsCases(t, "uneven-tasks", []runsCase{
		{name: "not run", data: unnumberedDesign, figures: chart, rows: whole, status: evidence.Found,
			says: []string{"of 4 tasks, b ran 2", lacks}},
		{name: "not graded", data: unnumberedDesign, figures: chart, rows: ungraded, status: evidence.Found,
			says: []string{"“Score”", lacks, "a has 50% in place of 75%"}},
		{name: "no task", data: "design: {condition: model}", figures: chart, rows: whole, status: evidence.Found,
			says: []string{lacks}},
		{name: "in a formula", data: unnumberedDesign, figures: formula, rows: ungraded, status: evidence.Found},
		{name: "compared", data: unnumberedDesign, figures: comparison, rows: ungraded, status: evidence.Found,
			says: []string{"“Gap”", lacks}},
		{name: "withheld", data: "publish: none, " + unnumberedDesign, figures: chart, status: evidence.Found,
			rows: strings.ReplaceAll(ungraded, "law", "PRIVATE"), says: []string{"lacks 1"}},

		{name: "the same groups", data: unnumberedDesign, figures: chart, rows: graded, status: evidence.Passed,
			says: []string{"over the same groups"}},
		{name: "counted as failures", data: unnumberedDesign, figures: strings.Replace(chart, "skip", "fail", 1),
			rows: ungraded, status: evidence.Passed},
		{name: "split by the groups", data: unnumberedDesign, rows: graded, status: evidence.Passed,
			figures: strings.Replace(chart, "bar, by: model", "grouped-bar, by: subject, series: model", 1)},
	})
}
