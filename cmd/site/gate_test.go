package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// pairedRuns has 500 made-up tasks, of which the candidate loses some and gains some.
func pairedRuns(lost, gained int) string {
	rows := "run,task,passed,failed,weight\n"
	for task := range 500 {
		main, candidate := min(task%4, 1), min(task%4, 1)
		if task < lost {
			main, candidate = 1, 0
		} else if task < lost+gained {
			main, candidate = 0, 1
		}
		rows += fmt.Sprintf("main,t%d,%d,%d,2\n", task, main, 1-main)
		rows += fmt.Sprintf("candidate,t%d,%d,%d,2\n", task, candidate, 1-candidate)
	}
	return rows
}

func gatedStudy(measure, gate string) string {
	return `edition: 2
title: Made-up runs
date: 2026-12-01
data: {runs: {files: runs.csv, design: {task: task, condition: run}}}
comparisons:
  - {id: c, title: C, measure: ` + measure + `, where: {run: candidate}, versus: {run: main}, ` + gate + "}\n"
}

// checkStudy runs `site check` on one study, called s.
func checkStudy(t *testing.T, study, rows string, flags ...string) (stdout, stderr string, status int) {
	t.Helper()
	content := testenv.Files(t, map[string]string{"studies/s/study.yaml": study, "studies/s/runs.csv": rows})
	var out, errs strings.Builder
	status = run(t.Context(), append([]string{"check", "--content", content}, flags...), &out, &errs)
	return out.String(), errs.String(), status
}

// checkedGate has the keys of a comparison in --json that scripts read.
type checkedGate struct {
	Value float64
	Gates []struct {
		Status       string
		WorstCase, P float64
	}
	Flips struct{ Lower, Higher struct{ Count int } }
}

// checkGate runs a strict check of a study with one gate, and holds its status and `passed` to what is wanted.
func checkGate(t *testing.T, study, rows string, passes bool) checkedGate {
	t.Helper()
	stdout, _, status := checkStudy(t, study, rows, "--json", "--strict")
	var result struct {
		Passed      bool
		Figures     map[string][]any
		Comparisons map[string][]checkedGate
	}
	err := json.Unmarshal([]byte(stdout), &result)
	if err != nil || len(result.Comparisons["s"]) != 1 || len(result.Figures["s"]) == 0 {
		t.Fatalf("%v in:\n%.2000s", err, stdout)
	}

	c := result.Comparisons["s"][0]
	wantStatus, wantGate := 1, "failed"
	if passes {
		wantStatus, wantGate = 0, "passed"
	}
	if status != wantStatus || result.Passed != passes || c.Gates[0].Status != wantGate {
		t.Errorf("exit %d, and the gate %s, for:\n%s\n%.1500s", status, c.Gates[0].Status, study, stdout)
	}
	return c
}

func isNear(got, want float64) bool { return math.Abs(got-want) <= 1e-6*math.Abs(want) }

// The p-values and bounds are those of SciPy's ttest_1samp, and below ten flips of its beta.ppf.
func TestBothGatesOnFiveHundredTasks(t *testing.T) {
	measures := []string{
		"{rate: passed, polarity: higher}",
		"{rate: failed, polarity: lower}",
		"{rate: passed, weight: weight, polarity: higher}",
		"{mean: failed, unit: rate, polarity: lower}",
	}
	for _, c := range []struct {
		name         string
		lost, gained int
		passes       bool
		worstCase, p float64
	}{
		{"6.8 points worse", 34, 0, false, 0.0865714757394524, 1.5613283983013182e-09},
		{"6.8 points worse, both ways", 54, 20, false, 0.09593329917158407, 3.477045130212141e-05},
		{"identical", 0, 0, true, 0.005973551516349557, 0},
		{"the same rate, both ways", 20, 20, true, 0.020865509614388777, 0},
		{"0.2 worse", 1, 0, true, 0.00945228220807518, 0.15889758805593582},
		{"0.2 worse, both ways", 21, 20, true, 0.023124203186872645, 0.4380396585798949},
		{"6.8 better", 0, 34, true, -0.04942852426054761, 0},
		{"6.8 better, both ways", 20, 54, true, -0.040066700828415944, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			rows := pairedRuns(c.lost, c.gained)
			for _, measure := range measures {
				claimed := checkGate(t, gatedStudy(measure, "claim: not-worse, margin: 3 points"), rows, c.passes)
				failIf := checkGate(t, gatedStudy(measure, "failIf: worse"), rows, c.passes)
				gate := failIf.Gates[0]
				hasBounds := isNear(claimed.Gates[0].WorstCase, c.worstCase) && isNear(gate.WorstCase, c.worstCase)
				if !hasBounds || !isNear(gate.P, c.p) {
					t.Errorf("%s: got %+v and %+v", measure, claimed.Gates[0], gate)
				}

				counts := []int{failIf.Flips.Lower.Count, failIf.Flips.Higher.Count}
				if strings.Contains(measure, "failed") {
					slices.Reverse(counts)
				}
				if !slices.Equal(counts, []int{c.lost, c.gained}) {
					t.Errorf("%s: got the flips %v", measure, counts)
				}
			}
		})
	}
}

// The p-values and bounds are those of SciPy's fisher_exact, ttest_ind and ttest_rel.
func TestGatesWithOtherTests(t *testing.T) {
	rates := func(run string, passes, attempts int) string {
		return strings.Repeat(run+",t,1\n", passes) + strings.Repeat(run+",t,0\n", attempts-passes)
	}
	var costs string
	for task, pair := range [][2]int{{12, 10}, {14, 12}, {11, 11}, {15, 9}, {13, 13}, {16, 11}} {
		costs += fmt.Sprintf("candidate,t%d,%d\nmain,t%[1]d,%[3]d\n", task, pair[0], pair[1])
	}
	const (
		unpaired = "over: attempts, "
		passRate = "{rate: x, polarity: higher}"
		failRate = "{rate: x, polarity: lower}"
	)
	for _, c := range []struct {
		measure, over, rows string
		passes              bool
		p, worstCase        float64
	}{
		{passRate, unpaired, rates("candidate", 3, 10) + rates("main", 8, 10), false, 0.0348892593, 0},
		{failRate, unpaired, rates("candidate", 8, 10) + rates("main", 3, 10), false, 0.0348892593, 0},
		// Half of the two-sided p would be 0.036.
		{passRate, unpaired, rates("candidate", 1, 4) + rates("main", 27, 36), true, 0.0728197833, 0},
		{"{mean: x, polarity: lower}", unpaired, costs, false, 0.013737178656013642, 4.248489436676934},
		{"{mean: x, polarity: higher}", unpaired, costs, true, 0, -0.7515105633230654},
		{"{mean: x, polarity: lower}", "", costs, false, 0.029335876401495865, 4.564810147257047},
	} {
		study := gatedStudy(c.measure, c.over+"failIf: worse")
		if c.over == unpaired {
			study = strings.Replace(study, ", design: {task: task, condition: run}", "", 1)
		}
		gate := checkGate(t, study, "run,task,x\n"+c.rows, c.passes).Gates[0]
		if !isNear(gate.P, c.p) || (c.worstCase != 0 && !isNear(gate.WorstCase, c.worstCase)) {
			t.Errorf("%s %s: got %+v", c.measure, c.over, gate)
		}
	}
}

func TestOnlyAGateExcusesACopiedRun(t *testing.T) {
	const passRate = "{rate: passed, polarity: higher}"
	rows := pairedRuns(0, 0)
	_, stderr, status := checkStudy(t, gatedStudy(passRate, "over: tasks"), rows, "--strict")
	if status != 1 || !strings.Contains(stderr, "[copied-run]") {
		t.Errorf("exit %d:\n%s", status, stderr)
	}

	thirdRun := strings.Join(regexp.MustCompile(`(?m)^main,.*\n`).FindAllString(rows, -1), "")
	rows += strings.ReplaceAll(thirdRun, "main,", "other,")
	_, stderr, status = checkStudy(t, gatedStudy(passRate, "failIf: worse"), rows, "--strict")
	if status != 1 || !strings.Contains(stderr, " and other agree") {
		t.Errorf("exit %d:\n%s", status, stderr)
	}
}

func TestAGateOfEditionOnePassesALeanByChance(t *testing.T) {
	study := strings.TrimPrefix(gatedStudy("{rate: passed, polarity: higher}", "failIf: worse"), "edition: 2\n")
	checkGate(t, study, pairedRuns(1, 0), true)
}

func TestAFailedGateIsReportedBesideAMovedRelease(t *testing.T) {
	study := gatedStudy("{rate: passed, polarity: higher}", "failIf: worse")
	files := map[string]string{"studies/s/study.yaml": study, "studies/s/runs.csv": pairedRuns(1, 0)}
	content := testenv.Files(t, files)
	if status := run(t.Context(), []string{"freeze", "--content", content, "s"}, t.Output(), t.Output()); status != 0 {
		t.Fatal("the study was not frozen")
	}
	if err := os.WriteFile(filepath.Join(content, "studies/s/runs.csv"), []byte(pairedRuns(34, 0)), 0o644); err != nil {
		t.Fatal(err)
	}

	var out strings.Builder
	status := run(t.Context(), []string{"check", "--content", content, "--markdown"}, &out, t.Output())
	for _, want := range []string{"released-figure-changed", "**FAILED**", "Worse on 34 of 500 tasks"} {
		if status != 1 || !strings.Contains(out.String(), want) {
			t.Errorf("exit %d, and no %q in:\n%s", status, want, &out)
		}
	}
	site := filepath.Join(t.TempDir(), "public")
	if run(t.Context(), []string{"build", "--content", content, "--out", site}, t.Output(), t.Output()) != 1 {
		t.Error("the site was built")
	}
}

func TestTheExampleOfAGate(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "reference", "gates.md"))
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)```\\w*\n(.*?)```").FindAllStringSubmatch(string(page), 3)
	study, failure, pass := blocks[0][1], blocks[1][1], blocks[2][1]

	_, stderr, status := checkStudy(t, study, pairedRuns(34, 0), "--strict")
	if status != 1 || !strings.Contains(stderr, failure) {
		t.Errorf("exit %d:\n%s", status, stderr)
	}
	stdout, stderr, status := checkStudy(t, study, pairedRuns(1, 0), "--strict")
	if status != 0 || !strings.Contains(stdout, pass) {
		t.Errorf("exit %d:\n%s%s", status, stdout, stderr)
	}
}
