package audit_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

// pricedRows has six models on ten tasks, once each. The last model costs 100 times what the others do.
func pricedRows(spoil func(model, task int) float64) string {
	rows := "model,task,cost\n"
	for task := range 10 {
		for model := range 6 {
			cost := float64(1+task*7%10) * (1 + 0.02*float64((model+task)%5)) * pick(model == 5, 100.0, 1)
			rows += fmt.Sprintf("m%d,t%d,%g\n", model, task, cost*spoil(model, task))
		}
	}
	return rows
}

const pricedStudy = "data: {runs: {files: rows.csv, design: {task: task, condition: model}}}\n" +
	"charts: [{id: c, title: Cost, kind: bar, by: model, measure: {mean: cost, unit: usd}}]"

func TestADearModelIsNoOutlierButItsOwnSpikeIs(t *testing.T) {
	sound := studytest.Must(t, pricedStudy, pricedRows(func(_, _ int) float64 { return 1 }))
	if found := findingsWithCode(sound.Evidence, "outlier"); len(found) > 0 {
		t.Errorf("%+v", found)
	}

	for _, spiked := range []int{0, 5} {
		rows := pricedRows(func(model, task int) float64 { return pick(model == spiked && task == 3, 30.0, 1) })
		found := findingsWithCode(studytest.Must(t, pricedStudy, rows).Evidence, "outlier")
		if len(found) != 1 || len(found[0].Rows) != 1 || found[0].Rows[0].Line != 2+3*6+spiked {
			t.Errorf("model %d: %+v", spiked, found)
		}
	}
}

func TestALongTailIsNoOutlier(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 1))
		rows := pricedRows(func(_, _ int) float64 { return math.Exp(1.2 * random.NormFloat64()) })
		if found := findingsWithCode(studytest.Must(t, pricedStudy, rows).Evidence, "outlier"); len(found) > 0 {
			t.Errorf("seed %d: %+v", seed, found)
		}
	}
}

func TestOneLateConditionAmongInterleavedOnes(t *testing.T) {
	rows := "side,at\n"
	for i := range 100 {
		rows += fmt.Sprintf("s%d,%d\n", i%5, 1_700_000_000+i+pick(i%5 == 4, 1000, 0))
	}
	rep, diags := studytest.Run(t, "data: {runs: {files: rows.csv, time: at, design: {condition: side}}}", rows)
	found := findingsWithCode(rep.Evidence, "blocked-order")
	if len(found) != 1 || !strings.Contains(found[0].Details[0], "before s4 began") || diags.FailsStrict() {
		t.Errorf("want one advisory finding:\n%s", studytest.Text(diags))
	}
}

func TestOneShortCellFindingCoversAllExperiments(t *testing.T) {
	study := soundTrial()
	study.splitIntoTwoRuns()
	study.drop(func(a attempt) bool { return a.task%3 == 0 && a.side == "a" && a.rep == 3 })
	e, _ := study.run(t)
	if found := findingsWithCode(e, "short-cell"); len(found) != 1 || len(found[0].Details) != 2 {
		t.Errorf("%+v", found)
	}
}

func TestOneExtraAttemptBlamesOnlyItsOwnCell(t *testing.T) {
	study := soundTrial()
	again := study.attempts[0]
	again.rep = 4
	study.attempts = append(study.attempts, again)
	e, _ := study.run(t)
	found := findingsWithCode(e, "short-cell")
	if len(found) != 1 || strings.Join(found[0].Details, ";") != "one: task0, a: 5, where most have 4" {
		t.Errorf("%+v", found)
	}
}

func TestTwoLostRowsAreChanceFromEdition2(t *testing.T) {
	const definition = dataWithSides + "stats: [{id: s, label: S, measure: {mean: x}}]\n"
	rows := "side,x\n" + strings.Repeat("a,1\nb,2\n", 8) + strings.Repeat("a,3\nb,\n", 2)

	check := checkNamed(studytest.Must(t, definition+"edition: 2", rows).Evidence, "uneven-exclusions")
	if !strings.Contains(check.Detail, "between 0 of 10 and 2 of 10 rows") {
		t.Errorf("edition 2: %+v", check)
	}
	check = checkNamed(studytest.Must(t, definition, rows).Evidence, "uneven-exclusions")
	if check.Status != evidence.Found {
		t.Errorf("edition 1: %+v", check)
	}
}

func TestALeanOfOneTaskIsChanceFromEdition2(t *testing.T) {
	const definition = "data: {runs: {files: rows.csv, design: {task: task, condition: side}}}\n" +
		"comparisons: [{id: c, title: C, measure: {rate: ok}, where: {side: a}, versus: {side: b}}]\n"
	rows := "side,task,ok\na,odd,1\nb,odd,0\n"
	for task := range 20 {
		rows += fmt.Sprintf("a,t%d,%d\nb,t%[1]d,%[2]d\n", task, task%2)
	}
	for edition, want := range map[string]string{"": evidence.Found, "edition: 2": evidence.NotChecked} {
		check := checkNamed(studytest.Must(t, definition+edition, rows).Evidence, "single-task")
		if check.Status != want {
			t.Errorf("%q: %+v", edition, check)
		}
	}
}

func TestAnAcknowledgementOfNoiseFailsNoStrictBuildOfEdition1(t *testing.T) {
	const definition = dataWithSides + "acknowledge: [{code: blocked-order, subject: runs, reason: Sorted.}]\n"
	rows := "side,x\na,1\na,2\na,3\na,4\na,5\nb,1\nb,2\nb,3\nb,4\nb,5\n"
	for edition, fails := range map[string]bool{"": false, "edition: 2": true} {
		_, diags := studytest.Run(t, definition+edition, rows)
		if diags.FailsStrict() != fails {
			t.Errorf("%q:\n%s", edition, studytest.Text(diags))
		}
	}
}

func TestUnnumberedRepeatsAreNoDuplicatesButASecondCopyIs(t *testing.T) {
	const (
		definition = "data: {runs: {files: rows.csv, design: {task: task}}}"
		repeats    = "t1,1\nt1,1\nt1,1\nt2,0\nt2,1\nt2,0\nt3,0\nt3,0\nt3,0\n"
	)
	for rows, want := range map[string]string{
		repeats:            evidence.NotChecked,
		repeats + repeats:  evidence.Found,
		repeats + "t3,0\n": evidence.Found,
	} {
		e := studytest.Must(t, definition, "task,ok\n"+rows).Evidence
		if check := checkNamed(e, "duplicate-rows"); check.Status != want {
			t.Errorf("%q: %+v", rows, check)
		}
	}
}

func TestRowsOfOutcomesAloneAreNoDuplicatesButASecondCopyIs(t *testing.T) {
	const outcomes = "a,1\na,1\na,1\na,1\na,0\na,0\na,0\nb,1\nb,1\nb,0\nb,0\nb,0\nb,0\nb,0\n"
	for rows, want := range map[string]string{outcomes: evidence.NotChecked, outcomes + outcomes: evidence.Found} {
		e := studytest.Must(t, "data: {runs: {files: rows.csv}}", "model,ok\n"+rows).Evidence
		if check := checkNamed(e, "duplicate-rows"); check.Status != want {
			t.Errorf("%q: %+v", rows, check)
		}
	}
}

func TestACellThatLostNothingToAnExclusionHasNoExtras(t *testing.T) {
	study := soundTrial()
	study.each(func(a *attempt) { a.err = a.rep == 3 && a.task > 0 })
	e, _ := study.run(t)
	if check := checkNamed(e, "short-cell"); !strings.Contains(check.Detail, "usual 4 attempts, counting excluded") {
		t.Errorf("%+v %+v", check, e.Findings)
	}
}
