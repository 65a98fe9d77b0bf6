package pages_test

import (
	"strings"
	"testing"
)

// siteWithPlots has made-up rows, in which the cheap model ran only one of the four tasks.
func siteWithPlots(t *testing.T, notes string) site {
	t.Helper()
	return siteOf(t, map[string]string{
		"studies/s/runs.csv": `model,released,task,size,ok,cost
a,2026-01-05,t1,1,1,4
a,2026-01-05,t2,1,1,5
a,2026-01-05,t3,2,1,4
a,2026-01-05,t4,2,0,7
<b>,2025-07,t1,1,1,6
<b>,2025-07,t2,1,0,6
<b>,2025-07,t3,2,0,7
<b>,2025-07,t4,2,0,9
cheap,2026-02-01,t1,1,0,1
`,
		"studies/s/notes.md": notes,
		"studies/s/study.yaml": `title: Made-up rows
date: 2026-12-01
data: {runs: {files: runs.csv, design: {task: task, condition: model}}}
measures: {solved: {rate: ok}, cost: {mean: cost, unit: usd}}
stats: [{id: all, label: All, measure: solved}]
leaderboards: [{id: board, title: Board, by: model, rank: solved}]
charts:
  - {id: value, kind: scatter, title: Value, subtitle: "Of {{all}}", by: model, x: cost, y: solved, frontier: true}
  - {id: sizes, kind: line, title: Sizes, by: size, measure: solved, scale: linear}
  - {id: grid, kind: heatmap, title: Grid, by: model, across: size, measure: solved}
  - {id: time, kind: scatter, title: Time, by: model, x: {field: released}, y: solved}
  - {id: bars, kind: bar, title: Bars, by: model, measure: cost}`,
	})
}

func TestPlotsStandAmongTheChartsAndNotUnderTables(t *testing.T) {
	built := siteWithPlots(t, "Nothing is placed here.")
	page := built.page(t, "benchmarks/s/index.html")

	wantTexts(t, page, ".is-chart h3", "Value", "Sizes", "Grid", "Time", "Bars")
	wantCount(t, page, id("study.tables"), 0)
	wantTexts(t, page, id("chart.value")+" details thead th",
		"Model", "Cost", "95% interval", "n", "Solved", "95% interval", "n", "On the frontier")
	wantTexts(t, page, id("chart.grid")+" details thead th", "Model", "Size", "Solved", "95% interval", "n")
	wantCount(t, page, id("chart.grid")+" details tbody tr", 5)
	wantWithin(t, "the dates", page.Find(id("chart.time")).Text(), "2025-07", "“Released” is copied from the rows")

	for _, chart := range []string{"value", "grid"} {
		wantWithin(t, "the CSV", built.text(t, "benchmarks/s/charts/"+chart+".csv"), "<b>")
		wantWithin(t, "the picture", built.text(t, "benchmarks/s/charts/"+chart+".svg"), "&lt;b&gt;")
		wantWithin(t, "the accounts", built.text(t, "benchmarks/s/figures/index.html"), "index.html#chart."+chart)
	}
	wantWithin(t, "the picture", built.text(t, "benchmarks/s/charts/value.svg"), "Of 44% (4/9)")
}

func TestNotesPlaceAPlot(t *testing.T) {
	page := siteWithPlots(t, "{{chart grid}}").page(t, "benchmarks/s/index.html")
	wantTexts(t, page, ".is-chart h3", "Grid", "Value", "Sizes", "Time", "Bars")
}

func TestAnUnrankedEntrantOnTheFrontierIsDoubted(t *testing.T) {
	const doubt = "it includes cheap, with too few tasks for a rank"
	built := siteWithPlots(t, "Nothing is placed here.")
	page := built.page(t, "benchmarks/s/index.html")

	chart := page.Find(id("chart.value"))
	wantWithin(t, "the chart", chart.Text(), doubt, "Numbers from different tasks")
	wantWithin(t, "the CSV", built.text(t, "benchmarks/s/charts/value.csv"), doubt)
	if text := page.Find(id("chart.time")).Text(); strings.Contains(text, "frontier") {
		t.Errorf("a scatter that draws no frontier speaks of one: %s", text)
	}
}
