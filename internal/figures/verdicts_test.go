package figures_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

func wantPhrases(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, want := range phrases {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in %q", want, text)
		}
	}
}

// Fisher's p is 0.01686 for 15/15 against 9/15 (SciPy). It survives two comparisons, and not three.
var allAgainstNine = "side,ok\n" + strings.Repeat("a,1\n", 15) + strings.Repeat("b,1\n", 9) + strings.Repeat("b,0\n", 6)

// aAgainstB is a study with a comparison for each string of further keys.
func aAgainstB(moreKeys ...string) string {
	const item = "  - {id: c%d, title: C, measure: {rate: ok}, where: {side: a}, versus: {side: b}%s}\n"
	definition := dataWithoutDesign + "comparisons:\n"
	for i, keys := range moreKeys {
		definition += fmt.Sprintf(item, i, keys)
	}
	return definition
}

func TestUnclaimedComparisonsAreCorrectedToo(t *testing.T) {
	c := studytest.Must(t, aAgainstB("", ""), allAgainstNine).Evidence.Comparisons[0]
	if c.Outcome != evidence.Higher || c.AdjustedP != nil || !near(*c.StudyP, 2*0.016858237547892715) {
		t.Errorf("of two: %+v", c)
	}
	wantPhrases(t, c.Verdict, "a is higher than b", "0.034 after Holm's correction for the study's 2 comparisons")

	c = studytest.Must(t, aAgainstB(", polarity: higher", "", ""), allAgainstNine).Evidence.Comparisons[0]
	if c.Outcome != evidence.Unclear || c.Better != "" || strings.Contains(c.Verdict, "better") {
		t.Errorf("of three: %+v", c)
	}
	wantPhrases(t, c.Verdict, "No clear difference between a and b.", "0.051 after Holm's correction",
		"Taken alone, this would count as a difference (95% interval +11.3 points to", "by chance")
}

func TestAClaimThatFailsOnlyTheWiderCorrection(t *testing.T) {
	definition := aAgainstB(", claim: higher", "", "")
	const why = "0.051 after Holm's correction over the study's 3 comparisons"

	rep, diags := studytest.Run(t, definition, allAgainstNine)
	at := slices.IndexFunc(diags, func(d diag.Diagnostic) bool { return d.Code == diag.CodeUnsupportedClaim })
	if rep == nil || at < 0 || !diags[at].Advisory {
		t.Fatalf("edition 1 gave:\n%s", studytest.Text(diags))
	}
	wantPhrases(t, diags[at].Message, why)
	c := rep.Evidence.Comparisons[0]
	if c.Outcome != evidence.Unclear || !near(*c.AdjustedP, 0.016858237547892715) {
		t.Errorf("%+v", c)
	}
	wantPhrases(t, c.Verdict, "No clear difference", "does not bear that out")

	_, diags = studytest.Run(t, "edition: 2\n"+definition, allAgainstNine)
	studytest.Fails(t, diags, why)
}

func TestPolaritySaysWhichSideIsBetter(t *testing.T) {
	const swapped = "where: {side: b}, versus: {side: a}"
	cases := []struct{ keys, better, sentence string }{
		{"where: {side: a}, versus: {side: b}, polarity: higher", "side", "Higher is better here, so a does better."},
		{"where: {side: a}, versus: {side: b}, polarity: lower", "baseline", "Lower is better here, so b does better."},
		{swapped + ", polarity: higher", "baseline", "Higher is better here, so a does better."},
		{swapped + ", polarity: lower", "side", "Lower is better here, so b does better."},
		{swapped, "", "by Fisher's exact test)."},
	}
	for _, want := range cases {
		definition := dataWithoutDesign + oneComparison("measure: {rate: ok}, "+want.keys)
		c := studytest.Must(t, definition, allAgainstNine).Evidence.Comparisons[0]
		if c.Better != want.better || !strings.HasSuffix(c.Verdict, want.sentence) {
			t.Errorf("%s: the better is %q: %s", want.keys, c.Better, c.Verdict)
		}
	}
}

func TestTheIntervalHasTheSignOfTheSentence(t *testing.T) {
	definition := dataWithoutDesign + oneComparison("measure: {rate: ok}, where: {side: b}, versus: {side: a}")
	c := studytest.Must(t, definition, allAgainstNine).Evidence.Comparisons[0]
	wantPhrases(t, c.Verdict, "b is lower than a, by 40 points (95% interval 11.3 points to 64.3 points; p = 0.017")
}

// coinFlips is made-up rows in which every model passes every task by the toss of a coin.
func coinFlips(seed uint64, models, tasks int) string {
	coin := rand.New(rand.NewPCG(seed, 0))
	var rows strings.Builder
	rows.WriteString("model,task,ok\n")
	for model := range models {
		for task := range tasks {
			fmt.Fprintf(&rows, "m%d,t%d,%d\n", model, task, coin.IntN(2))
		}
	}
	return rows.String()
}

func TestIdenticalModelsSeldomGetADirection(t *testing.T) {
	const (
		models, tasks, seeds = 12, 40, 60
		mostWithDirection    = 8 // at a true rate of 5%, more has a chance of 0.003
	)
	const item = "  - {id: c%[1]d-%[2]d, title: C, measure: {rate: ok}, where: {model: m%[1]d}, " +
		"versus: {model: m%[2]d}}\n"
	definition := "data: {runs: {files: rows.csv, publish: none, design: {task: task}}}\ncomparisons:\n"
	for a := range models {
		for b := range a {
			definition += fmt.Sprintf(item, a, b)
		}
	}

	hasDirection := func(c evidence.Comparison) bool { return !strings.HasPrefix(c.Verdict, "No clear difference") }
	passesAlone := func(c evidence.Comparison) bool { return strings.Contains(c.Verdict, "Taken alone") }
	withDirection, uncorrected := 0, 0
	for seed := range uint64(seeds) {
		comparisons := studytest.Must(t, definition, coinFlips(seed, models, tasks)).Evidence.Comparisons
		if slices.ContainsFunc(comparisons, hasDirection) {
			withDirection++
		}
		if slices.ContainsFunc(comparisons, passesAlone) {
			uncorrected++
		}
	}
	t.Logf("of %d studies, %d state a direction, and %d would if uncorrected", seeds, withDirection, uncorrected)
	if withDirection > mostWithDirection || uncorrected < seeds/2 {
		t.Fail()
	}
}

func TestAVerdictSaysWhyItHasNoInterval(t *testing.T) {
	const twoTasks = "side,task,rep,x\nold,1,1,1\nnew,1,1,1\nold,2,1,2\nnew,2,1,2\n"
	for rows, why := range map[string]string{
		twoTasks:                            "There are too few tasks",
		twoTasks + "old,3,1,5\nnew,3,1,5\n": "Every task gives the same difference",
	} {
		verdict := studytest.Must(t, paired(""), rows).Evidence.Comparisons[0].Verdict
		wantPhrases(t, verdict, why+", so there is no interval to say how large", "the two tie in every pair")
	}
}
