package verify

import (
	"encoding/json"
	"fmt"
	"testing"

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
