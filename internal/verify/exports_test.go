package verify

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// awkwardNames are escaped in some download.
var awkwardNames = []string{
	`a | b \| c & d`, `**[x](y)** <i> &amp; $1 #2 50% _ ~ ^ {3}`, `=1+1`, `'quoted' "twice" -- 4`, "two\nlines 5",
	`é ế ą þ í x² ½ − ≥ 6`, `Αα 7`, `模型 8 🚀`, "back\u202ewards", `ends in \`, strings.Repeat("unbroken9", 12),
}

// awkwardSite has a board and a table that take several floats in LaTeX. Its rows are made up.
func awkwardSite(t *testing.T) string {
	t.Helper()
	const models, tasks = 60, 24
	var rows strings.Builder
	for model := range models {
		name := fmt.Sprint("model-", model)
		if model < len(awkwardNames) {
			name = awkwardNames[model]
		}
		for task := range tasks - 4*(model%7/6) {
			row := map[string]any{"model": name, "task": fmt.Sprint("task ", task), "ok": task < model%tasks}
			row["gain"], row["logs"] = float64(model-30)/7, "https://example.org/a_(b)?c=1&d="+fmt.Sprint(model)
			rows.WriteString(toJSON(t, row) + "\n")
		}
	}

	title := toJSON(t, strings.Join(awkwardNames[:8], " "))
	return buildSite(t, testenv.Files(t, map[string]string{
		"studies/s/runs.jsonl": rows.String(),
		"studies/s/study.yaml": `title: ` + title + `
date: 2026-01-01
data: {runs: {files: runs.jsonl, design: {task: task, condition: model}}}
hero: [all]
stats: [{id: all, label: ` + title + `, measure: {rate: ok}}]
leaderboards:
  - id: board
    title: ` + title + `
    by: model
    rank: {rate: ok}
    columns: [{key: gain, label: source, field: gain, unit: score}, {key: logs, label: ` + title + `, link: logs}]
tables:
  - id: grid
    title: By task
    by: model
    total: true
    columns: [{across: task, measure: {mean: gain}}]
`,
	}))
}

func TestRecountHoldsTableDownloadsAndBadges(t *testing.T) {
	site := awkwardSite(t)
	results, status := recountInNode(t, site)
	if status != 0 {
		t.Fatalf("a true site differs: %.3000s", toJSON(t, results))
	}

	changes := map[string][2]string{
		"tables/board.md":  {"| model-23 |", "| model-47 |"},
		"tables/board.tex": {"ensuremath{-}1", "ensuremath{}1"},
		"tables/board.csv": {",0.9583333", ",0.9583433"},
		"tables/grid.md":   {"| Total |", "| model-1 |"},
		"tables/grid.tex":  {"\nmodel-59 &", "\n% model-59 &"},
		"tables/grid.csv":  {"task 23 (shown)", "task 22 (shown)"},
		"badges/all.svg":   {"% (", "1% ("},
	}
	for path, change := range changes {
		edit(t, site, "benchmarks/s/"+path, change[0], change[1])
	}
	results, _ = recountInNode(t, site)
	for path := range changes {
		wantAll(t, toJSON(t, results["s"].Different), path)
	}
}

func TestAWrongNumberOnThePageIsNotCalledTheRecounts(t *testing.T) {
	site := awkwardSite(t)
	edit(t, site, "benchmarks/s/index.html", `data-part="value">96%<`, `data-part="value">59%<`)
	wantExit(t, 1, []string{site}, "59%; the recount gives 95.8", ".md has 96%; the page gives 59%")
}
