package audit_test

import (
	"fmt"
	"strings"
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
	const (
		unnumbered = "model,task,ok,tokens"
		guessed    = "dedupe: {by: [model, task, rep], keep: last, guessed: true}, " + numberedDesign
	)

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
		{name: "after a draft's dedupe", data: guessed, rows: runsCSV(runColumns, runs, again), status: evidence.Found,
			says: []string{"1 row has the same condition, task and repeat", "the first give 60% (24/40)"}},
		{name: "a draft's dedupe that drops nothing", data: guessed, rows: runsCSV(runColumns, runs),
			status: evidence.Passed},
		{name: "one trial written twice", data: unnumberedDesign, status: evidence.Found, says: []string{"20 of 40"},
			rows: runsCSV("model,task,rep,ok,tokens", madeRuns("a b", 10, 1), madeRuns("a b", 10, 1))},
		{name: "numbered by an index", data: unnumberedDesign, status: evidence.Passed, says: []string{"“index”"},
			rows: strings.Replace(runsCSV("model,task,rep,ok", runs), "rep", "index", 1)},
		{name: "the trials of one task", data: unnumberedDesign, status: evidence.Passed, says: []string{"“rep”"},
			rows: runsCSV("model,task,rep,ok", madeRuns("a", 1, 10))},
		{name: "a repeat outside the design", data: unnumberedDesign, rows: runsCSV(runColumns, runs, again),
			status: evidence.Found, says: []string{"task, condition and “rep”"}},
		{name: "a model outside the design", data: "design: {task: task, repeat: rep}",
			rows: runsCSV(runColumns, runs), status: evidence.Passed},

		{name: "an id twice", rows: runsCSV(runColumns, runs, sameID), status: evidence.Found,
			says: []string{"the same “run_id”"}},
		{name: "an id twice with no design", data: "publish: fields", rows: runsCSV(runColumns, runs, sameID),
			status: evidence.Found},
		{name: "many ids twice with no task", data: "design: {condition: model}", status: evidence.Found,
			rows: runsCSV("model,ok,run_id", runs, runs[:20]), says: []string{"20 of 60 rows"}},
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
		{name: "one model stopped early", data: unnumberedDesign, status: evidence.NotChecked,
			rows: runsCSV(unnumbered, runs, madeRuns("c", 10, 1), madeRuns("c", 3, 1))},
		{name: "one cell short", data: unnumberedDesign, rows: runsCSV(unnumbered, runs[1:]),
			status: evidence.NotChecked},
		{name: "nothing numbers them", data: unnumberedDesign, rows: runsCSV(unnumbered, runs),
			status: evidence.NotChecked},
		{name: "no design", data: "publish: fields", rows: runsCSV(unnumbered, runs), status: evidence.NotChecked},
	})
}

func TestARerunAmongRepeatsLeavesRetriesUnchecked(t *testing.T) {
	runs := passingBelow(madeRuns("a b", 10, 3), map[string]int{"a": 10, "b": 10})
	failed := runs[0]
	failed.ok = false
	checkRunsCases(t, "selective-retry", []runsCase{{
		name: "an id twice", data: unnumberedDesign, status: evidence.NotChecked, says: []string{"a finding above"},
		rows: runsCSV("model,task,ok,run_id", []madeRun{failed}, runs),
	}})
}
