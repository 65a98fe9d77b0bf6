package figures_test

import (
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

// The first paired sample of the SciPy reference values, and a task that only one side ran.
const pairedRows = "side,task,rep,x\nold,1,1,11.75\nold,2,1,7.73\nold,3,1,11.3\nnew,1,1,11.28\nnew,2,1,7.02\nnew,3,1,9.96\nnew,4,1,50\n"

func paired(keys string) string {
	return "data: {runs: {files: rows.csv, design: {task: task, condition: side, repeat: rep}}}\n" +
		"comparisons: [{id: c, title: C, measure: {mean: x, interval: none}, where: {side: new}, versus: {side: old}" + keys + "}]"
}

func TestPairedComparison(t *testing.T) {
	rep := studytest.Must(t, paired(""), pairedRows)
	c := rep.Evidence.Comparisons[0]
	f := studytest.Figure(t, rep, c.Figure)
	if !near(*f.Value, -0.84) || !near(*f.P, 0.08359395047407457) || !near(f.CI[0], -1.9562046499243846) || f.Method != evidence.PairedT {
		t.Errorf("%+v", f.Estimate)
	}
	if c.Tasks != 3 || c.Unpaired != 1 || c.Lower != 3 || c.Higher != 0 {
		t.Errorf("%+v", c)
	}
	for _, want := range []string{"No clear difference", "cannot rule out any difference from -1.956 to +0.276", "margin of 1.598 or more", "Left out: 1 task", "higher in 0 of 3 pairs"} {
		if !strings.Contains(c.Verdict, want) {
			t.Errorf("no %q in %q", want, c.Verdict)
		}
	}
	if table := rep.Document.Study.Tables[0]; len(table.Rows) != 5 || table.Rows[2]["difference"] != -0.47 || len(rep.Differences["c"].Figures) != 4 {
		t.Errorf("%s", listed(table))
	}
}

func TestDifferencesThatCancelAreZero(t *testing.T) {
	rep := studytest.Must(t, paired(""), "side,task,rep,x\nold,1,1,0\nold,2,1,0\nold,3,1,0.3\nnew,1,1,0.1\nnew,2,1,0.2\nnew,3,1,0\n")
	if f := studytest.Figure(t, rep, rep.Evidence.Comparisons[0].Figure); *f.Value != 0 || f.Display != "0.000" {
		t.Errorf("got %v, shown as %s", *f.Value, f.Display)
	}
}

func TestClaims(t *testing.T) {
	// The 90% interval is -0.84 ± 2.920 × 0.2594, so it reaches -1.5975.
	studytest.Must(t, paired(", claim: equivalent, margin: 1.6"), pairedRows)
	for keys, want := range map[string]string{", claim: equivalent, margin: 1.59": "needs a margin of 1.598", ", claim: lower": "p = 0.084"} {
		_, diags := studytest.Run(t, paired(keys), pairedRows)
		studytest.Fails(t, diags, "[unsupported-claim]", want)
	}
	_, diags := studytest.Run(t, paired(", claim: equivalent, margin: 100"), "side,task,rep,x\nold,1,1,1\nold,2,1,1\nnew,1,1,1\nnew,2,1,1\n")
	studytest.Fails(t, diags, "too few values")
}

func TestHolmCorrectsOverClaims(t *testing.T) {
	// Fisher's p is 0.01686 for 15/15 against 9/15 (SciPy): it survives two claims, and not three.
	rates := "side,ok\n" + strings.Repeat("a,1\n", 15) + strings.Repeat("b,1\n", 9) + strings.Repeat("b,0\n", 6)
	claims := func(direction string, ids ...string) string {
		text := "data: {runs: {files: rows.csv}}\ncomparisons:\n"
		for _, id := range ids {
			text += "  - {id: " + id + ", title: C, measure: {rate: ok}, where: {side: a}, versus: {side: b}, claim: " + direction + "}\n"
		}
		return text
	}
	rep := studytest.Must(t, claims("higher", "x", "y"), rates)
	c := rep.Evidence.Comparisons[0]
	if f := studytest.Figure(t, rep, c.Figure); !near(*c.AdjustedP, 2*0.016858237547892715) || !near(f.CI[0], 0.11316643146878952) || !strings.HasPrefix(c.Verdict, "a is higher than b, by 40 points") {
		t.Errorf("%+v", c)
	}
	_, diags := studytest.Run(t, claims("higher", "x", "y", "z"), rates)
	studytest.Fails(t, diags, "0.051 after Holm's correction over 3 claims")
	_, diags = studytest.Run(t, claims("lower", "x"), rates)
	studytest.Fails(t, diags, "the difference is +40 points")
}
