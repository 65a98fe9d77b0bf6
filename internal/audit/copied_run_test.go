package audit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
)

// copyOfA is model a's runs of the first tasks under the name z, with ids of their own.
func copyOfA(runs []madeRun, tasks int) []madeRun {
	return changed(runs, func(r *madeRun) bool {
		isCopied := r.model == "a" && r.task < tasks
		r.model = "z"
		r.id += "-copy"
		return isCopied
	})
}

func TestCopiedConditions(t *testing.T) {
	runs := madeRuns("a b c", 40, 1)
	ownHalf := changed(madeRuns("y x w z", 40, 1), func(r *madeRun) bool { return r.model == "z" && r.task >= 20 })
	easy := passingBelow(madeRuns("a b", 8, 1), map[string]int{"a": 8, "b": 8})
	nested := passingBelow(madeRuns("a b c", 40, 1), map[string]int{"a": 20, "b": 20, "c": 30})
	timedOut := changed(runs, func(r *madeRun) bool {
		if r.task < 15 {
			*r = madeRun{model: r.model, task: r.task, rep: 1, id: r.id, tokens: 4096, seconds: 600}
		}
		return true
	})
	var names strings.Builder
	for i := range 100 {
		fmt.Fprint(&names, " m", i)
	}
	many := madeRuns("a"+names.String(), 10, 1)

	checkRunsCases(t, "copied-run", []runsCase{
		{name: "sound", rows: runsCSV(runColumns, runs), status: evidence.Passed, says: []string{"Among 3 runs"}},
		{name: "whole", rows: runsCSV(runColumns, runs, copyOfA(runs, 40)), status: evidence.Found,
			says: []string{"a and z agree on every value of all 40 tasks", "“seconds”"}},
		{name: "by outcomes alone", rows: runsCSV(outcomeColumns, runs, copyOfA(runs, 40)), status: evidence.Found},
		{name: "cut short", rows: runsCSV(runColumns, runs, copyOfA(runs, 6)), status: evidence.Found},
		{name: "in part", rows: runsCSV(runColumns, runs, copyOfA(runs, 20), ownHalf), status: evidence.Found,
			says: []string{"20 of the 40"}},
		{name: "among many", rows: runsCSV(runColumns, many, copyOfA(many, 10)), status: evidence.Found},
		{name: "with no task", data: "design: {condition: model}", status: evidence.Found,
			rows: runsCSV("model,ok,tokens,seconds", runs, copyOfA(runs, 40))},

		{name: "both pass everything", rows: runsCSV(outcomeColumns, easy), status: evidence.NotChecked,
			says: []string{"does not show that one is a copy"}},
		{name: "both pass everything at their own pace", rows: runsCSV(runColumns, easy), status: evidence.Passed},
		{name: "skill decides every task", rows: runsCSV(outcomeColumns, nested), status: evidence.NotChecked},
		{name: "the same time-outs", rows: runsCSV(runColumns, timedOut), status: evidence.Passed},
	})
}

func TestCopiedRepeatsAndFiles(t *testing.T) {
	runs := passingBelow(madeRuns("a", 500, 1), map[string]int{"a": 372})
	asRepeat := func(rep int, slower float64) []madeRun {
		return changed(runs, func(r *madeRun) bool {
			r.rep = rep
			r.id += fmt.Sprint(rep)
			r.seconds += slower
			return true
		})
	}
	const halved = "is 74.4% (744/1,000), and would be 74.4% (372/500)"

	checkRunsCases(t, "copied-run", []runsCase{
		{name: "a repeat", rows: runsCSV(runColumns, runs, asRepeat(2, 0)), status: evidence.Found,
			says: []string{"repeat 1 and repeat 2", halved}},
		{name: "a file", data: unnumberedDesign, rows: runsCSV(outcomeColumns, runs),
			second: runsCSV(outcomeColumns, runs), status: evidence.Found,
			says: []string{"rows.csv and second.csv", halved}},
		{name: "a file with no design", data: "publish: fields", rows: runsCSV(runColumns, runs),
			second: runsCSV(runColumns, asRepeat(1, 0)), status: evidence.Found, says: []string{halved}},
		{name: "a second listing", data: unnumberedDesign, rows: runsCSV("model,task,ok", runs, runs),
			status: evidence.Found, says: []string{"listed more than once", halved}},
		{name: "a file that is then grouped", rows: runsCSV(runColumns, runs), second: runsCSV(runColumns, runs),
			data: "group: {by: [model, task], fields: {ok: {max: ok}}}, " + unnumberedDesign, status: evidence.Found},

		{name: "deterministic, with times", rows: runsCSV(runColumns, runs, asRepeat(2, 0.5)), status: evidence.Passed},
		{name: "deterministic, with outcomes alone", status: evidence.NotChecked,
			rows: runsCSV(outcomeColumns, runs, asRepeat(2, 0), asRepeat(3, 0))},
		{name: "a few rows that another check has", rows: runsCSV(runColumns, runs, runs[:9]),
			status: evidence.NotChecked},
		{name: "one run", rows: runsCSV(runColumns, runs), status: evidence.NotChecked},
	})
}

func TestCopiedScores(t *testing.T) {
	const figures = "charts: [{id: c, title: Scores, kind: bar, by: model, measure: {mean: score}}]"
	rows := func(shift int) string {
		text := "model,task,score\n"
		for task := range 8 {
			text += fmt.Sprintf("a,t%d,0.%d\nb,t%[1]d,0.%[3]d\n", task, 31+7*task, 31+7*task+shift)
		}
		return text
	}
	checkRunsCases(t, "copied-run", []runsCase{
		{name: "equal", data: unnumberedDesign, figures: figures, rows: rows(0), status: evidence.Found},
		{name: "near", data: unnumberedDesign, figures: figures, rows: rows(1), status: evidence.Passed},
	})
}
