package verify

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/testenv"
)

// A median cannot be left out of by running sums, so its formula has no se, however far apart the sides are.
func TestAFormulaWithAMedianHasAPOfOne(t *testing.T) {
	rows := "model,task,x\n"
	for task := range 12 {
		rows += fmt.Sprintf("a,t%d,%d\nb,t%[1]d,%[1]d\n", task, 1000+3*task)
	}
	site := buildSite(t, testenv.Files(t, map[string]string{
		"studies/s/runs.csv": rows,
		"studies/s/study.yaml": `edition: 2
title: Made-up rows
date: 2026-12-01
data: {runs: {files: runs.csv, design: {task: task, condition: model}}}
measures: {middle: {median: x}, doubled: {formula: 2 * middle}}
comparisons:
  - {id: tasks, title: Over tasks, measure: doubled, where: {model: a}, versus: {model: b}}
  - {id: attempts, title: Over attempts, measure: doubled, where: {model: a}, versus: {model: b}, over: attempts}`,
	}))
	wantWholeSiteHolds(t, site, 1)

	var published drawnStudy
	must(t, json.Unmarshal(readFile(t, site, evidencePath), &published))
	tested := 0
	for _, figure := range published.Figures {
		if figure.Method != "leave-one-out" {
			continue
		}
		tested++
		if figure.P != 1 || figure.CI != nil {
			t.Errorf("p is %v and the interval %v, want 1 and none", figure.P, figure.CI)
		}
	}
	if tested < 2 {
		t.Errorf("%d figures were tested, want one for each comparison", tested)
	}

	edit(t, site, evidencePath, `"p":1`, `"p":0.01`)
	wantExit(t, 1, []string{site}, "p has 0.01; the recount gives 1")
}

// siteWithWideInterval has a sum with `per` at a level where, on a few rows, exp(t * se / v) is vast.
func siteWithWideInterval(t *testing.T, rows string) string {
	t.Helper()
	return buildSite(t, testenv.Files(t, map[string]string{
		"studies/s/runs.csv": "tokens,checks\n" + rows,
		"studies/s/study.yaml": `edition: 2
title: Made-up rows
date: 2026-12-01
data: {runs: {files: runs.csv}}
stats: [{id: each, label: Each, measure: {sum: tokens, per: checks, level: 0.999}}]`,
	}))
}

// The upper bound is near 8e15, where every number is whole and the two differ in their last digits.
func TestALargeBoundNeedNotAgreeToTheUnit(t *testing.T) {
	wantWholeSiteHolds(t, siteWithWideInterval(t, "3,0\n5,1\n2,4\n2,0\n"), 1)
}

func TestABoundThatOverflowsGivesNoInterval(t *testing.T) {
	site := siteWithWideInterval(t, "7,2\n1,5\n")
	wantWholeSiteHolds(t, site, 1)

	var published drawnStudy
	must(t, json.Unmarshal(readFile(t, site, evidencePath), &published))
	if figure := published.Figures[0]; figure.CI != nil || figure.SE == 0 {
		t.Errorf("got the interval %v and the se %v, want an se alone", figure.CI, figure.SE)
	}
	if !bytes.Contains(readFile(t, site, evidencePath), []byte("The values vary too much")) {
		t.Error("no note says why there is no interval")
	}
}

// Without the last row the mean is that of 0.1, 0.2 and -0.3, which is 0, and so the formula has no value.
func TestRecountJSDoesNotDivideByWhatRoundingLeaves(t *testing.T) {
	rows := lists.Map([]float64{0.1, 0.2, -0.3, 0.0001}, func(cost float64) object {
		return object{"model": "ash", "ok": 1, "cost": cost}
	})
	inverse := object{
		"kind": "formula", "formula": "1 / spent", "level": usualLevel,
		"terms": object{"spent": object{"kind": "mean", "field": "cost"}},
	}
	got := askNode(t, rows, []object{{"measure": inverse}}, []object{}, "ok").Figures[0]
	wantClose(t, "the value", []float64{got.Value}, []float64{40000})
	if got.SE != 0 || got.CI != [2]float64{} {
		t.Errorf("got the se %v and the interval %v, want neither", got.SE, got.CI)
	}
}
