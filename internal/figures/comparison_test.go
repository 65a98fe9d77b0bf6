package figures_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

// The first paired sample of the SciPy reference values, and a task that only one side ran.
const pairedRows = `side,task,rep,x
old,1,1,11.75
old,2,1,7.73
old,3,1,11.3
new,1,1,11.28
new,2,1,7.02
new,3,1,9.96
new,4,1,50
`

func paired(moreKeys string) string {
	return "data: {runs: {files: rows.csv, design: {task: task, condition: side, repeat: rep}}}\n" +
		oneComparison("measure: {mean: x, interval: none}, where: {side: new}, versus: {side: old}"+moreKeys)
}

func TestPairedComparison(t *testing.T) {
	rep := studytest.Must(t, paired(""), pairedRows)
	c := rep.Evidence.Comparisons[0]
	f := studytest.Figure(t, rep, c.Figure)
	matchesSciPy := near(*f.Value, -0.84) && near(*f.P, 0.08359395047407457) && near(f.CI[0], -1.9562046499243846)
	if !matchesSciPy || f.Method != evidence.PairedT {
		t.Errorf("%+v", f.Estimate)
	}
	if c.Tasks != 3 || c.Unpaired != 1 || c.Lower != 3 || c.Higher != 0 {
		t.Errorf("%+v", c)
	}

	phrases := []string{
		"No clear difference",
		"cannot rule out any difference from -1.956 to +0.276",
		"margin of 1.598 or more",
		"Left out: 1 task",
		"higher in 0 of 3 pairs",
	}
	for _, want := range phrases {
		if !strings.Contains(c.Verdict, want) {
			t.Errorf("no %q in %q", want, c.Verdict)
		}
	}

	table := rep.Document.Study.Tables[0]
	if len(table.Rows) != 5 || table.Rows[2]["difference"] != -0.47 || len(rep.Differences["c"].Figures) != 4 {
		t.Error(tableText(table))
	}
}

func TestDifferencesThatCancelAreZero(t *testing.T) {
	const cancelling = "side,task,rep,x\nold,1,1,0\nold,2,1,0\nold,3,1,0.3\nnew,1,1,0.1\nnew,2,1,0.2\nnew,3,1,0\n"
	rep := studytest.Must(t, paired(""), cancelling)
	f := studytest.Figure(t, rep, rep.Evidence.Comparisons[0].Figure)
	if *f.Value != 0 || f.Display != "0.000" {
		t.Errorf("got %v, shown as %s", *f.Value, f.Display)
	}
}

func TestRowsWithoutATaskOrARepeatAreNotPaired(t *testing.T) {
	rep := studytest.Must(t, paired(""), pairedRows+"old,1,,1\nnew,1,,2\nold,,1,1\nnew,,1,2\n")
	c := rep.Evidence.Comparisons[0]
	if c.Tasks != 3 || c.Lower+c.Higher+c.Tied != 3 {
		t.Errorf("%d tasks, and the pairs %+v", c.Tasks, *c.Pairs)
	}
}

func TestVerdictsAtTheEdges(t *testing.T) {
	// pairs gives side a one value and side b another, so many times.
	pairs := func(a, b string, times int) string { return strings.Repeat("a,"+a+",5\nb,"+b+",5\n", times) }
	// For 8/10 against 3/10, Fisher's p is 0.070, and Newcombe's interval starts above 0.
	eightAgainstThree := pairs("1", "1", 3) + pairs("1", "0", 5) + pairs("0", "0", 2)

	cases := []struct{ measure, rows, want string }{
		{"{mean: x}", pairs("1", "9", 30), "they vary too little. a minus b is -8.000."},
		{"{median: x}", pairs("1", "9", 3), "cannot be tested"},
		{"{rate: x, of: of}", pairs("5", "1", 3), "They are not, so it may be too narrow"},
		{"{rate: x}", eightAgainstThree, "leaves out zero: take the question as open"},
	}
	for _, c := range cases {
		comparison := oneComparison("measure: " + c.measure + ", where: {side: a}, versus: {side: b}")
		rep := studytest.Must(t, dataWithoutDesign+comparison, "side,x,of\n"+c.rows)
		if verdict := rep.Evidence.Comparisons[0].Verdict; !strings.Contains(verdict, c.want) {
			t.Errorf("%s: %s", c.measure, verdict)
		}
	}
}

func TestClaims(t *testing.T) {
	// The 90% interval is -0.84 ± 2.920 × 0.2594, so it reaches -1.5975.
	studytest.Must(t, paired(", claim: equivalent, margin: 1.6"), pairedRows)
	_, diags := studytest.Run(t, paired(", claim: equivalent, margin: 1.59"), pairedRows)
	studytest.Fails(t, diags, "[unsupported-claim]", "needs a margin of 1.598")

	_, diags = studytest.Run(t, paired(", claim: lower"), pairedRows)
	studytest.Fails(t, diags, "[unsupported-claim]", "p = 0.084")

	const allTheSame = "side,task,rep,x\nold,1,1,1\nold,2,1,1\nnew,1,1,1\nnew,2,1,1\n"
	_, diags = studytest.Run(t, paired(", claim: equivalent, margin: 100"), allTheSame)
	studytest.Fails(t, diags, "too few values")
}

// claiming is a study that makes the same claim under each of some ids.
func claiming(direction string, ids ...string) string {
	const item = "  - {id: %s, title: C, measure: {rate: ok}, where: {side: a}, versus: {side: b}, claim: %s}\n"
	definition := dataWithoutDesign + "comparisons:\n"
	for _, id := range ids {
		definition += fmt.Sprintf(item, id, direction)
	}
	return definition
}

func TestHolmCorrectsOverClaims(t *testing.T) {
	// Fisher's p is 0.01686 for 15/15 against 9/15 (SciPy): it survives two claims, and not three.
	rates := "side,ok\n" + strings.Repeat("a,1\n", 15) + strings.Repeat("b,1\n", 9) + strings.Repeat("b,0\n", 6)

	rep := studytest.Must(t, claiming("higher", "x", "y"), rates)
	c := rep.Evidence.Comparisons[0]
	f := studytest.Figure(t, rep, c.Figure)
	if !near(*c.AdjustedP, 2*0.016858237547892715) || !near(f.CI[0], 0.11316643146878952) {
		t.Errorf("%+v", c)
	}
	if !strings.HasPrefix(c.Verdict, "a is higher than b, by 40 points") {
		t.Error(c.Verdict)
	}

	_, diags := studytest.Run(t, claiming("higher", "x", "y", "z"), rates)
	studytest.Fails(t, diags, "0.051 after Holm's correction over 3 claims")

	_, diags = studytest.Run(t, claiming("lower", "x"), rates)
	studytest.Fails(t, diags, "the difference is +40 points")
}
