package figures_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv/studytest"
)

func statOf(measure string) string {
	return dataWithoutDesign + "stats: [{id: a, label: A, measure: " + measure + "}]\n"
}

func TestWeightsAtTheEdges(t *testing.T) {
	cases := []struct{ measure, rows, display, note string }{
		{"{rate: x, weight: w}", "t,1,2\nt,0,1\nt,1,1\n", "75%", ""},
		{"{rate: x, weight: w}", "t,1,2\nt,0,0\n", "100%", "One row has all the weight"},
		{"{rate: x, weight: w, cluster: task}", "t,1,2\nt,0,2\nu,0,0\n", "50%", "One task has all the weight"},
		{"{rate: x, weight: w, cluster: task}", "t,1,3\nt,0,1\n", "75%", "All rows have the same task"},
		{"{rate: x, weight: w, missing: fail}", "t,1,1\nt,,3\n", "25%", "Left out, the rate would be 100%."},
		{"{rate: x, weight: w, missing: skip}", "t,1,1\nt,0,1\nt,0,\n", "50%", "no weight in 1 of 3 rows"},
		{"{mean: x, weight: w}", "t,1,0\nt,0,0\n", "no value", ""},
		{"{mean: x, weight: w}", "t,0.1,0.7\nt,0.1,3\nt,0.1,1e12\n", "0.100", "The values do not vary"},
	}
	for _, c := range cases {
		f := studytest.Must(t, statOf(c.measure), "task,x,w\n"+c.rows).Evidence.Figures[0]
		notes := strings.Join(f.Notes, " ")
		if f.Display != c.display || !strings.Contains(notes, c.note) {
			t.Errorf("%s of %q: %s. %s", c.measure, c.rows, f.Display, notes)
		}
	}
}

func TestFaultyWeights(t *testing.T) {
	cases := []struct{ measure, rows, want string }{
		{"{rate: x, weight: w}", "1,1\n0,-1\n", "rows.csv:3"},
		{"{mean: x, weight: w}", "1,1\n0,heavy\n", "needs a number"},
		{"{rate: x, weight: w}", "1,1\n0,\n", "the row has no weight"},
		{"{rate: x, weight: w, missing: fail}", "1,1\n0,\n", "the row has no weight"},
		{"{rate: x, weight: w, of: w}", "1,1\n", "does not go with `of`"},
		{"{rate: x, weight: w, interval: clopper-pearson}", "1,1\n", "without `cluster` or `weight`"},
		{"{median: x, weight: w}", "1,1\n", "`weight` is for rate and mean"},
	}
	for _, c := range cases {
		_, diags := studytest.Run(t, statOf(c.measure), "x,w\n"+c.rows)
		studytest.Fails(t, diags, c.want)
	}
}

func TestWeightedSidesThatDifferAlikeOnEveryTask(t *testing.T) {
	var rows strings.Builder
	for task := range 6 {
		fmt.Fprintf(&rows, "a,%[1]d,1,0.%[1]d1\nb,%[1]d,0,0.%[1]d1\n", task)
	}
	definition := "data: {runs: {files: rows.csv, design: {task: task}}}\n" +
		oneComparison("measure: {rate: ok, weight: w}, where: {side: a}, versus: {side: b}")
	c := studytest.Must(t, definition, "side,task,ok,w\n"+rows.String()).Evidence.Comparisons[0]
	// 2^(1-6) is 0.03125.
	const want = "a is higher than b, by 100 points over 6 tasks (p = 0.031 by a leave-one-out test)."
	if c.Verdict != want {
		t.Error(c.Verdict)
	}
}

func TestOfMustCountTrialsWhereAnIntervalRestsOnIt(t *testing.T) {
	rowsOf := func(pass, fail string) string {
		var rows strings.Builder
		for task := range 10 {
			fmt.Fprintf(&rows, "a,%[1]d,%[2]s\nb,%[1]d,%[2]s\n", task, []string{pass, fail}[task%2])
		}
		return "side,task,x,w\n" + rows.String()
	}
	light, heavy := rowsOf("0.01,0.01", "0,0.01"), rowsOf("2.5,2.5", "0,2.5")
	const sides = "measure: {rate: x, of: w}, where: {side: a}, versus: {side: b}"
	const byTask = "data: {runs: {files: rows.csv, design: {task: task}}}\n"

	for _, refused := range []struct{ definition, rows string }{
		{statOf("{rate: x, of: w}"), light},
		{statOf("{rate: x, of: w}"), heavy},
		{statOf("{rate: x, of: w, interval: clopper-pearson}"), heavy},
		{statOf("{rate: x, of: w, cluster: task}"), light},
		{dataWithoutDesign + oneComparison(sides), heavy},
	} {
		_, diags := studytest.Run(t, refused.definition, refused.rows)
		studytest.Fails(t, diags, `"w" is not a whole number`, "weight: w")
	}

	studytest.Must(t, statOf("{rate: x, of: w, interval: none}"), light)
	studytest.Must(t, statOf("{rate: x, of: w, cluster: task}"), heavy)
	studytest.Must(t, byTask+oneComparison(sides), light)
	studytest.Must(t, statOf("{rate: x, of: w}"), rowsOf("3.0000000000000004,3.0000000000000004", "0,3"))

	rep, diags := studytest.Run(t, statOf("{rate: x, of: w}"), rowsOf("2.5,3", "0,3"))
	if rep == nil || !strings.Contains(studytest.Text(diags), "for part marks") {
		t.Errorf("part marks gave:\n%s", studytest.Text(diags))
	}
}

func TestTheOtherReadingOfPassAtNamesTheTasksThatItLacks(t *testing.T) {
	// t has two outcomes, u has two attempts and no outcome, and v has one attempt.
	const rows = "task,ok\nt,1\nt,0\nu,\nu,\nv,1\n"
	const definition = "data: {runs: {files: rows.csv, design: {task: task}}}\n" +
		"stats: [{id: a, label: A, measure: {passAt: ok, k: 2, missing: skip}}]\n"
	f := studytest.Must(t, definition, rows).Evidence.Figures[0]
	wantPhrases(t, strings.Join(f.Notes, " "),
		"Left out: 2 tasks with fewer than 2 attempts.",
		"Counted as failures, the rate would be 50%, without 1 task with fewer than 2 attempts.")
}
