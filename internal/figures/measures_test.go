package figures_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

const (
	byTask       = "data: {runs: {files: rows.csv, design: {task: task}}}\n"
	someMeasures = "measures: {passes: {count: ok}, spent: {sum: x}, usual: {median: x}, solved: {rate: ok},\n" +
		"  once: {passAt: ok, k: 1}}\n"

	// Task t has two attempts, and the others one. Domain q has a single task.
	fourTasks = "task,domain,ok,x\nt,p,1,10\nt,p,0,60\nu,p,1,50\nv,p,1,51\nw,q,0,\n"
)

func statA(measure string) string { return "stats: [{id: a, label: A, measure: " + measure + "}]\n" }

func TestValuesAndNotesOfMacroUpToAndFormula(t *testing.T) {
	cases := []struct{ measure, moreRows, display, note string }{
		{"{rate: ok, macro: domain}", "", "38%", "A value of “domain” rests on a single row"},
		{"{rate: ok, macro: domain, missing: skip}", "y,r,,1\n", "38%", "nothing to measure: 1 of the 3 values"},
		{"{rate: ok, macro: domain, missing: fail}", "y,r,,1\n", "25%", "Left out, the rate would be 38%."},
		{"{rate: ok, macro: domain}", "y,,1,1\n", "58%", "No domain in 1 row, counted together as one."},
		{"{mean: x, macro: domain}", "y,q,1,1\n", "21.875", "No value in 1 of 6 rows"},
		{"{passAt: ok, k: 2, macro: domain, missing: skip}", "", "100%", "3 tasks with fewer than 2 attempts"},
		{"{rate: ok, any: task, macro: domain}", "", "50%", "single task"},

		{"{rate: ok, upTo: {x: 50}}", "", "40% (2/5)", ""},
		{"{rate: ok, upTo: {x: 50}, missing: skip}", "y,q,1,\n", "40% (2/5)", "a success with no “x”, in 1 of 6"},
		{"{rate: ok, upTo: {x: 50}, missing: fail}", "y,q,1,\n", "33% (2/6)", "the rate would be 40% (2/5)"},
		{"{rate: ok, upTo: {x: 50}, any: task}", "", "50% (2/4)", ""},

		{"{formula: spent / passes}", "", "57.000", "“spent”: No value in 1 of 5 rows"},
		{"{formula: spent / (passes - 3)}", "", "no value", ""},
		{"{formula: spent / (passes - 2)}", "", "171.000", "Without one row there would be no value"},
		{"{formula: usual * solved}", "", "30.300", "uses “median” has no standard error"},
	}
	for _, c := range cases {
		f := studytest.Must(t, byTask+someMeasures+statA(c.measure), fourTasks+c.moreRows).Evidence.Figures[0]
		notes := strings.Join(f.Notes, " ")
		if f.Display != c.display || !strings.Contains(notes, c.note) {
			t.Errorf("%s with %q: %s. %s", c.measure, c.moreRows, f.Display, notes)
		}
	}
}

func TestEditionsChooseTheInterval(t *testing.T) {
	const grouped = "data: {runs: {files: rows.csv, design: {task: task},\n" +
		"  group: {by: domain, fields: {x: {formula: 2 * once}}}}}\n"
	cases := []struct{ data, measure, first, second string }{
		{byTask, "{rate: ok}", evidence.Wilson, evidence.LeaveOneOutWilson},
		{byTask, "{rate: ok, cluster: task}", evidence.ClusteredWilson, evidence.LeaveOneOutWilson},
		{byTask, "{rate: ok, cluster: none}", evidence.Wilson, evidence.Wilson},
		{byTask, "{rate: ok, any: task}", evidence.Wilson, evidence.Wilson},
		{byTask, "{rate: ok}, where: {task: t}", evidence.Wilson, evidence.Wilson},
		{byTask, "{rate: ok}, where: {task: [u, v, w]}", evidence.Wilson, evidence.Wilson},
		{byTask, "{rate: ok, interval: clopper-pearson}", evidence.ClopperPearson, evidence.ClopperPearson},
		{byTask, "{rate: ok, interval: none}", "", ""},
		{byTask, "{mean: x}", evidence.StudentT, evidence.LeaveOneOutT},
		{byTask, "{mean: x, cluster: task, interval: leave-one-out}", evidence.LeaveOneOutT, evidence.LeaveOneOutT},
		{byTask, "{mean: ok, unit: rate}", evidence.StudentT, evidence.LeaveOneOutWilson},
		{byTask, "{passAt: ok, k: 1}", evidence.ClusteredWilson, evidence.LeaveOneOutWilson},
		{byTask, "{sum: x, per: ok}", "", evidence.LeaveOneOutLog},
		{byTask, "{sum: x, per: ok, cluster: task}", evidence.LeaveOneOutLog, evidence.LeaveOneOutLog},
		{byTask, "{sum: ok, per: x, unit: rate}", "", evidence.LeaveOneOutWilson},
		{byTask, "{sum: x}", "", ""},
		{dataWithoutDesign, "{rate: ok}", evidence.Wilson, evidence.Wilson},
		{grouped, "{mean: x}", evidence.StudentT, evidence.StudentT},
	}
	for _, c := range cases {
		for i, want := range []string{c.first, c.second} {
			definition := fmt.Sprintf("edition: %d\n", i+1) + c.data + someMeasures + statA(c.measure)
			if f := studytest.Must(t, definition, fourTasks).Evidence.Figures[0]; f.Method != want {
				t.Errorf("%s in edition %d has the method %q, want %q", c.measure, i+1, f.Method, want)
			}
		}
	}
}

func TestEditionsChooseTheTest(t *testing.T) {
	const rows = "side,task,ok,x\na,t,1,1\na,t,1,2\na,u,1,4\na,v,1,3\nb,t,1,9\nb,t,0,7\nb,u,1,5\nb,v,1,9\n"
	cases := []struct{ measure, first, second string }{
		{"{mean: x}", evidence.PairedT, evidence.PairedT},
		{"{mean: x}, over: attempts", evidence.Welch, evidence.Welch},
		{"{sum: x, per: ok}", evidence.PairedT, evidence.LeaveOneOut},
		{"{rate: ok, upTo: {x: 5}}", evidence.LeaveOneOut, evidence.LeaveOneOut},
		{"{formula: spent / passes}, over: attempts", evidence.LeaveOneOut, evidence.LeaveOneOut},
	}
	for _, c := range cases {
		for i, want := range []string{c.first, c.second} {
			comparison := oneComparison("where: {side: a}, versus: {side: b}, measure: " + c.measure)
			rep := studytest.Must(t, fmt.Sprintf("edition: %d\n", i+1)+byTask+someMeasures+comparison, rows)
			if f := studytest.Figure(t, rep, rep.Evidence.Comparisons[0].Figure); f.Method != want {
				t.Errorf("%s in edition %d has the test %q, want %q", c.measure, i+1, f.Method, want)
			}
		}
	}
}

func TestAVerdictSaysWhyItsTestHasNoError(t *testing.T) {
	const rows = "side,task,domain,ok,x\na,t,p,1,1\na,u,p,1,4\na,v,q,1,3\nb,t,p,0,7\nb,u,p,1,5\nb,v,q,0,9\n"
	for measure, why := range map[string]string{
		"{formula: usual * solved}": "A formula that uses “median” has no standard error, so there is no interval",
		"{rate: ok, macro: domain}": "A value of “domain” rests on a single task, so there is no interval",
	} {
		comparison := oneComparison("where: {side: a}, versus: {side: b}, measure: " + measure)
		c := studytest.Must(t, byTask+someMeasures+comparison, rows).Evidence.Comparisons[0]
		wantPhrases(t, c.Verdict, "No clear difference", "over 3 tasks (p = 1", why)
	}
}

func TestAFormulaTakesTheClusterOfItsMeasures(t *testing.T) {
	const measures = "measures: {twice: {formula: 2 * solved}, solved: {rate: ok, cluster: task}}\n"
	f := studytest.Must(t, byTask+measures+statA("{formula: twice - 1}"), fourTasks).Evidence.Figures[0]
	wantPhrases(t, strings.Join(f.Notes, " "), "Based on 4 tasks.")
}

func TestFaultsOfMacroUpToAndFormula(t *testing.T) {
	var doubling strings.Builder
	for i := range 40 {
		fmt.Fprintf(&doubling, "f%d: {formula: f%d + g%[2]d}, g%[1]d: {formula: f%[2]d - g%[2]d}, ", i, i+1)
	}

	cases := []struct{ measures, want string }{
		{"a: {formula: solvd / 2}, solved: {rate: ok}", `did you mean "solved"`},
		{"a: {formula: x / 2}", "x: {mean: x}"},
		{"a: {formula: pass-rate * 2}, pass-rate: {rate: ok}", `rename the measure "pass-rate"`},
		{"a: {formula: a + 1}", "a uses a"},
		{"a: {formula: b}, b: {formula: c}, c: {formula: b}", "b uses c uses b"},
		{"a: {formula: b ** 2}, b: {rate: ok}", `has "*"`},
		{"a: {formula: [b]}", "study.yaml:"},
		{"a: {formula: b, missing: skip}, b: {rate: ok}", "the measures that the formula names"},
		{"a: {formula: b, macro: domain}, b: {rate: ok}", "`macro` does not go with `formula`"},
		{"a: {formula: b + c}, b: {rate: ok, cluster: task}, c: {mean: x, cluster: domain}", "a `cluster` of its own"},
		{"a: {formula: b}, b: {mean: y}", `"y"`},
		{"a: {formula: 2 * b, unit: rate}, b: {rate: ok}", "its value is 1.2"},
		{doubling.String() + "a: {formula: f0}, f40: {rate: ok}, g40: {rate: ok}", "more than 100 measures"},

		{"a: {median: x, macro: domain}", "`macro` is for rate, passAt, passAll and mean"},
		{"a: {rate: ok, macro: domain, interval: clopper-pearson}", "is for a fraction"},
		{"a: {mean: x, upTo: {x: 1}}", "`upTo` is for rate"},
		{"a: {rate: ok, upTo: 50}", "upTo: {steps: 50}"},
		{"a: {rate: ok, upTo: {x: [1, 2]}}", "`line` chart"},
		{"a: {rate: ok, upTo: {domain: 1}}", "needs a number"},
		{"a: {rate: x, upTo: {x: 1}, missing: skip}", "needs true or false"},
		{"a: {sum: x, cluster: task}", "has no `per`"},
		{"a: {median: x, interval: leave-one-out}", "no interval for `median`"},
	}
	for _, c := range cases {
		_, diags := studytest.Run(t, byTask+"measures: {"+c.measures+"}\n"+statA("a"), fourTasks)
		studytest.Fails(t, diags, c.want, "hint:")
	}

	_, diags := studytest.Run(t, byTask+statA("{rate: ok, upTo: {x: 50}}"), fourTasks+"y,q,1,\n")
	studytest.Fails(t, diags, "rows.csv:7", `"x" is missing in 1 of the 6 rows`)
}
