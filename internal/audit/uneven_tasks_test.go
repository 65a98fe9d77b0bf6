package audit_test

import (
	"testing"

	"github.com/recount/recount/internal/evidence"
)

func TestUnevenTasks(t *testing.T) {
	runs := changed(passingBelow(madeRuns("a b", 20, 1), map[string]int{"a": 15, "b": 7}), func(r *madeRun) bool {
		r.subject = pick(r.task < 5, "law", "art")
		r.fault = pick(r.model == "b" && r.task == 19, "crash", "none")
		return true
	})
	keeping := func(keep func(*madeRun) bool) string { return runsCSV(runColumns, changed(runs, keep)) }
	whole := runsCSV(runColumns, runs)
	partial := keeping(func(r *madeRun) bool { return r.model == "a" || r.task < 8 })
	const stats = "stats: [{id: a, label: A, measure: {rate: ok}, where: {model: a}}, " +
		"{id: b, label: B, measure: {rate: ok}, where: {model: b}}]"

	checkRunsCases(t, "uneven-tasks", []runsCase{
		{name: "a chart", rows: partial, status: evidence.Found,
			says: []string{"“Passes”", "of 20 tasks, b ran 8", "a has 100% (8/8) in place of 75% (15/20)"}},
		{name: "stats", figures: stats, rows: partial, status: evidence.Found, says: []string{"“A” and “B”"}},
		{name: "columns", rows: partial, status: evidence.Found,
			figures: "tables: [{id: t, title: T, by: subject, columns: [{across: model, measure: {mean: tokens}}]}]"},
		{name: "as many, but others", status: evidence.Found, says: []string{"On the 10 tasks that all ran"},
			rows: keeping(func(r *madeRun) bool { return pick(r.model == "a", r.task < 15, r.task >= 5) })},
		{name: "none in common", status: evidence.Found, says: []string{"No task was run by all"},
			rows: keeping(func(r *madeRun) bool { return (r.model == "a") == (r.task < 10) })},
		{name: "models as experiments", data: "design: {task: task, within: [model]}", rows: partial,
			status: evidence.Found},
		{name: "by a label", data: "fields: {name: upper(model)}, " + numberedDesign, rows: partial,
			figures: "charts: [{id: c, title: C, kind: bar, measure: {rate: ok}, by: name}]", status: evidence.Found},

		{name: "the same tasks", rows: whole, status: evidence.Passed},
		{name: "kept to the shared tasks", rows: partial, status: evidence.Passed,
			figures: "charts: [{id: c, title: C, kind: bar, measure: {rate: ok}, by: model, where: {subject: law}}]"},
		{name: "by a category", rows: whole, status: evidence.Passed,
			figures: "charts: [{id: c, title: C, kind: dot-range, measure: {rate: ok}, by: subject, series: model}]"},
		{name: "a category as the condition", data: "design: {task: task, condition: subject}", rows: whole,
			figures: "charts: [{id: c, title: C, kind: bar, measure: {rate: ok}, by: subject}]",
			status:  evidence.NotChecked},
		{name: "an excluded attempt", data: "exclude: [{when: error == 'crash', reason: R}], " + numberedDesign,
			rows: whole, status: evidence.Passed, says: []string{"counting excluded attempts"}},
		{name: "counts of rows", rows: partial, status: evidence.NotChecked,
			figures: "charts: [{id: c, title: C, kind: bar, measure: {count: rows}, by: model}]"},
	})
}
