package audit_test

import (
	"fmt"
	"testing"

	"github.com/recount/recount/internal/evidence"
)

func TestRepeatedAttempts(t *testing.T) {
	runs := passingBelow(madeRuns("a b", 10, 2), map[string]int{"a": 5, "b": 7})
	again := []madeRun{{model: "a", task: 0, rep: 1, id: "PRIVATE-new", tokens: 7}}
	sameID := []madeRun{{model: "a", task: 0, rep: 3, id: runs[0].id}}
	withID := func(id func(madeRun) string) []madeRun {
		return changed(runs, func(r *madeRun) bool {
			r.id = id(*r)
			return true
		})
	}
	const unnumbered = "model,task,ok,tokens"

	checkRunsCases(t, "repeated-attempt", []runsCase{
		{name: "sound", rows: runsCSV(runColumns, runs), status: evidence.Passed,
			says: []string{"No two of 40 rows share task, condition and repeat.", "share “run_id”"}},
		{name: "all else differs", rows: runsCSV(runColumns, runs, again), status: evidence.Found,
			says: []string{"1 of 41 rows has", "is 48% (10/21)",
				"50% (10/20) by the first rows and 45% (9/20) by the last"}},
		{name: "under a key of ids", data: "key: [run_id], " + numberedDesign, rows: runsCSV(runColumns, runs, again),
			status: evidence.Found},
		{name: "after dedupe", data: "dedupe: {by: [model, task, rep]}, " + numberedDesign,
			rows: runsCSV(runColumns, runs, again), status: evidence.Passed, says: []string{"removal of 1 duplicate"}},
		{name: "after dedupe chose", data: "dedupe: {by: [model, task, rep], keep: last}, " + numberedDesign,
			rows: runsCSV(runColumns, runs, again), status: evidence.Passed,
			says: []string{"the first give 60% (24/40) and the last 58% (23/40)"}},
		{name: "a repeat outside the design", data: unnumberedDesign, rows: runsCSV(runColumns, runs, again),
			status: evidence.Found, says: []string{"task, condition and “rep”"}},
		{name: "a model outside the design", data: "design: {task: task, repeat: rep}",
			rows: runsCSV(runColumns, runs), status: evidence.Passed},

		{name: "an id twice", rows: runsCSV(runColumns, runs, sameID), status: evidence.Found,
			says: []string{"the same “run_id”"}},
		{name: "an id twice with no design", data: "publish: fields", rows: runsCSV(runColumns, runs, sameID),
			status: evidence.Found},
		{name: "every id twice", data: unnumberedDesign, rows: runsCSV("model,task,ok,run_id", runs, runs),
			status: evidence.Found, says: []string{"40 of 80 rows"}},
		{name: "the id of a whole run", status: evidence.Passed,
			rows: runsCSV(runColumns, withID(func(r madeRun) string { return fmt.Sprint(r.model, r.rep) }))},
		{name: "the id of a cell", status: evidence.Passed,
			rows: runsCSV(runColumns, withID(func(r madeRun) string { return fmt.Sprint(r.model, r.task) }))},

		{name: "one cell too full", data: unnumberedDesign, rows: runsCSV(unnumbered, runs, again),
			status: evidence.Found, says: []string{"t0, a"}},
		{name: "most of one model's rows", data: unnumberedDesign, status: evidence.Found,
			says: []string{"7 of 37 rows"},
			rows: runsCSV(unnumbered, madeRuns("a b c", 10, 1), madeRuns("c", 7, 1))},
		{name: "one cell short", data: unnumberedDesign, rows: runsCSV(unnumbered, runs[1:]),
			status: evidence.NotChecked},
		{name: "nothing numbers them", data: unnumberedDesign, rows: runsCSV(unnumbered, runs),
			status: evidence.NotChecked},
		{name: "no design", data: "publish: fields", rows: runsCSV(unnumbered, runs), status: evidence.NotChecked},
	})
}
