package audit_test

import (
	"slices"
	"testing"

	"github.com/recount/recount/internal/evidence"
)

// retriesOf runs again those of model a's runs that chosen accepts. The even tasks then pass.
func retriesOf(runs []madeRun, rep int, chosen func(madeRun) bool) []madeRun {
	return changed(runs, func(r *madeRun) bool {
		isChosen := r.model == "a" && chosen(*r)
		*r = madeRun{model: r.model, task: r.task, rep: rep, ok: r.task%2 == 0, id: r.id + "-again"}
		return isChosen
	})
}

func hasFailed(r madeRun) bool { return !r.ok }

func TestRetriesInCountedRows(t *testing.T) {
	runs := passingBelow(madeRuns("a b", 20, 1), map[string]int{"a": 10, "b": 12})
	hopeless := passingBelow(runs, map[string]int{"b": 12})
	thrice := passingBelow(madeRuns("a b", 20, 3), map[string]int{"a": 10, "b": 12})
	failedAtFirst := slices.Clone(thrice)
	failedAtFirst[0].ok = false
	retries := retriesOf(runs, 2, hasFailed)
	const readings = "50% (10/20) at the first try and 75% (15/20) at the last"

	checkRunsCases(t, "selective-retry", []runsCase{
		{name: "every failure", rows: runsCSV(runColumns, runs, retries), status: evidence.Found,
			says: []string{"For a,", "10 of 10 tasks with a failure, against 0 of 10", readings, "50% (15/30)"}},
		{name: "listed before the first try", rows: runsCSV(runColumns, retries, runs), status: evidence.Found,
			says: []string{readings}},
		{name: "unnumbered", data: unnumberedDesign, rows: runsCSV("model,task,ok", runs, retries),
			status: evidence.Found, says: []string{readings}},
		{name: "in a file that is read first", data: unnumberedDesign, rows: runsCSV("model,task,ok", retries),
			second: runsCSV("model,task,ok", runs), status: evidence.Found, says: []string{readings}},
		{name: "in a file that is kept apart", rows: runsCSV("model,task,ok,rep", runs),
			data:   "fields: {batch: rep}, design: {task: task, condition: model, within: [batch]}",
			second: runsCSV("model,task,ok,rep", retries), status: evidence.Found, says: []string{readings}},
		{name: "a few failures", rows: runsCSV(runColumns, runs, retries[:3]), status: evidence.Found},
		{name: "a model that failed everything", status: evidence.Found, says: []string{"0% (0/20) at the first try"},
			rows: runsCSV(runColumns, hopeless, retriesOf(hopeless, 2, hasFailed))},
		{name: "after planned repeats", rows: runsCSV(runColumns, thrice, retriesOf(runs, 4, hasFailed)),
			status: evidence.Found, says: []string{"50% (30/60) on the first 3 attempts", "50% (35/70)"}},
		{name: "a rate of failures", data: "fields: {wrong: '!ok'}, " + numberedDesign,
			figures: "stats: [{id: s, label: S, measure: {rate: wrong, polarity: lower}, where: {model: a}}]",
			rows:    runsCSV(runColumns, runs, retries), status: evidence.Found,
			says: []string{"25% (5/20) at the last"}},
		{name: "a score", data: "fields: {score: '(ok ? 0.75 : 0.25) + tokens / 1e9'}, " + numberedDesign,
			figures: "stats: [{id: s, label: S, measure: {mean: score}, where: {model: a}}]",
			rows:    runsCSV(runColumns, runs, retries), status: evidence.Found,
			says: []string{"0.500 at the first try"}},
		{name: "grouped", data: "group: {by: [model, task], fields: {ok: {max: ok}}}, " + unnumberedDesign,
			rows: runsCSV(runColumns, runs, retries), status: evidence.Found, says: []string{readings}},

		{name: "planned repeats", rows: runsCSV(runColumns, thrice), status: evidence.Passed},
		{name: "more repeats for one model", rows: runsCSV(runColumns, thrice[:80]), status: evidence.Passed},
		{name: "whatever the outcome", status: evidence.Passed,
			rows: runsCSV(runColumns, runs, retriesOf(runs, 2, func(r madeRun) bool { return r.task%3 == 0 }))},
		{name: "one failure", rows: runsCSV(runColumns, runs, retries[:1]), status: evidence.NotChecked},
		{name: "one failure among planned repeats", status: evidence.NotChecked,
			rows: runsCSV(runColumns, failedAtFirst, retriesOf(runs[:1], 4, func(madeRun) bool { return true }))},
	})
}

func TestRetriesThatDedupeHides(t *testing.T) {
	runs := passingBelow(madeRuns("a b", 20, 1), map[string]int{"a": 10, "b": 12})
	crashed := changed(runs, func(r *madeRun) bool {
		r.fault = pick(r.ok, "", "PRIVATE crash")
		return true
	})
	retries := retriesOf(runs, 1, hasFailed)
	const keepLast = "dedupe: {by: [model, task], keep: last}, "

	checkRunsCases(t, "selective-retry", []runsCase{
		{name: "every failure", data: keepLast + numberedDesign, rows: runsCSV(runColumns, runs, retries),
			status: evidence.Found,
			says:   []string{"50% (10/20) at the first try and 75% (15/20) at the last of up to 2."}},
		{name: "with no design", data: keepLast + "publish: fields", rows: runsCSV(runColumns, runs, retries),
			status: evidence.Found},
		{name: "one failure", data: keepLast + numberedDesign, rows: runsCSV(runColumns, runs, retries[:1]),
			status: evidence.Found, says: []string{"55% (11/20)"}},
		{name: "errors", data: keepLast + numberedDesign, rows: runsCSV(runColumns, crashed, retries),
			status: evidence.Found, says: []string{"ended in an error"}},
		{name: "beside exclusions", data: keepLast + "exclude: [{when: task == 't0', reason: R}], " + numberedDesign,
			rows: runsCSV(runColumns, runs, retries), status: evidence.Found,
			says: []string{"47% (9/19)", "74% (14/19)"}},

		{name: "the first is kept", data: "dedupe: {by: [model, task]}, " + numberedDesign,
			rows: runsCSV(runColumns, runs, retries), status: evidence.Passed},
		{name: "rows logged twice", data: keepLast + numberedDesign, rows: runsCSV(runColumns, runs, runs[5:15]),
			status: evidence.Passed},
	})
}

// Half of the tasks get two attempts from every model. Of those 6 in 10 are hard, against 4 in 10 of the others, which
// is no lean at all (Fisher's p = 0.33), however many models show it.
func TestAttemptsThatGoByTaskAreNoRetries(t *testing.T) {
	runs := changed(madeRuns("a b c d e f g h i j k l", 20, 2), func(r *madeRun) bool {
		r.ok = r.task >= 6 && r.task < 16
		return r.rep == 1 || r.task < 10
	})
	checkRunsCases(t, "selective-retry", []runsCase{
		{name: "the same for all models", rows: runsCSV(runColumns, runs), status: evidence.Passed},
	})
}
