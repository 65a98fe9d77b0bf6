package verify

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// siteWithRanks has Ash at rank 1, Fir as reported, Birch at rank 2 and Elm unranked.
func siteWithRanks(t *testing.T, publish string) string {
	t.Helper()
	rows := "model,task,ok\nelm,t0,1\n"
	for task := range 10 {
		rows += fmt.Sprintf("ash,t%d,%t\nbirch,t%[1]d,%[3]t\n", task, task > 0, task == 9)
	}
	return buildSite(t, testenv.Files(t, map[string]string{
		"studies/s/runs.csv":    rows,
		"studies/s/entries.csv": "model,org,size,printed\nash,North,7,90\nfir,South,70,45.5\n",
		"studies/s/study.yaml": `edition: 2
title: Made-up rows
date: 2026-12-01
data:
  runs: {files: runs.csv, design: {task: task, condition: model}, publish: ` + publish + `}
  entries: {files: entries.csv}
leaderboards:
  - {id: board, title: Board, by: model, rank: {rate: ok}, filters: [org],
     columns: [{field: org}, {field: size, unit: count}], reported: {data: entries, value: printed, scale: 100}}`,
	}))
}

func TestALeaderboardIsRankedAgain(t *testing.T) {
	in := func(path, name, old, replacement, said string) change {
		return change{name: name, edit: textEdit{path, old, replacement}, inGo: []string{"leaderboard board: ", said}}
	}
	wantCaught(t, siteWithRanks(t, "fields"), []change{
		in(documentPath, "a rank", `"rank":2`, `"rank":1`, "in row 3, rank is 1, and should be 2"),
		in(documentPath, "a range", `"rank-worst":1`, `"rank-worst":2`, "rank-worst is 2"),
		in(documentPath, "a rank for the unranked", `"model":"elm","rank":null`, `"model":"elm","rank":3`, "row 4"),
		in(documentPath, "a copied number", `"size":70`, `"size":71`, "for fir, the column size is 71"),
		in(evidencePath, "a filter", `"filters":{"org":"South"}`, `"filters":{"org":"North"}`, "the filter org"),
		in(evidencePath, "the count of tasks", `"unranked","tasks":1`, `"unranked","tasks":2`,
			"the number of tasks is 2"),
		in(evidencePath, "the coverage", `"coverage":0.95`, `"coverage":0.05`, "for ash, rank is 1, and should be 2"),
		in(evidencePath, "the polarity", `"polarity":"higher"`, `"polarity":"lower"`, "ash is listed above fir"),
		in(evidencePath, "a phrase", `"leaders":"ash"`, `"leaders":"birch"`, "the phrase leaders"),
		in(evidencePath, "the scale", `"scale":100`, `"scale":50`, "the score of fir is not the one reported"),
	})
}

func TestARankThatBothFilesAgreeOnMustFollowFromTheRows(t *testing.T) {
	site := siteWithRanks(t, "fields")
	edit(t, site, documentPath, `"rank-worst":1`, `"rank-worst":2`)
	edit(t, site, evidencePath, `"rankWorst":1`, `"rankWorst":2`)
	_, problems := verifySite(t, site, ample)
	wantAll(t, problems, "for ash, rank-worst is 2, and should be 1")
}

func TestRanksFromWithheldRowsAreListedAsNotChecked(t *testing.T) {
	studies, problems := verifySite(t, siteWithRanks(t, "none"), ample)
	if problems != "" {
		t.Fatal(problems)
	}
	wantAll(t, strings.Join(studies[0].NotChecked, "\n"), "the ranks of leaderboard board (no rows)")
}
