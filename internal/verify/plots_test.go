package verify

import (
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// siteWithPlots has a scatter of measures, one of fields, a heat map and a line. Only ash and birch are on a frontier.
func siteWithPlots(t *testing.T) string {
	t.Helper()
	return buildSite(t, testenv.Files(t, map[string]string{
		"studies/s/runs.csv": `model,org,released,params,size,ok,cost
ash,north,2026-03-14,70,5,1,4
ash,north,2026-03-14,70,10,1,4
birch,north,2025-11,7.5,5,1,0
birch,north,2025-11,7.5,10,0,0
cedar,south,2025-12-01T09:00:00Z,400,5,0,3
cedar,south,2025-12-01T09:00:00Z,400,10,1,3
elm,,,,5,0,
`,
		"studies/s/study.yaml": `title: Made-up rows
date: 2026-12-01
data: {runs: {files: runs.csv}}
labels: {size: {10: Ten}, model: {ash: Ash}}
charts:
  - {id: value, kind: scatter, title: Value, by: model, x: {mean: cost, scale: log}, y: {rate: ok}, frontier: true,
     series: org}
  - {id: fields, kind: scatter, title: Fields, by: model, x: {field: released}, y: {field: params}}
  - {id: grid, kind: heatmap, title: Grid, by: model, across: size, measure: {rate: ok}}
  - {id: sizes, kind: line, title: Sizes, by: size, measure: {rate: ok}, scale: log}
  - {id: budget, kind: line, title: Budget, measure: {rate: ok}, upTo: {size: [5, 7.5]}, series: model}`,
	}))
}

func TestPlotsAreHeldToTheirFiguresAndRows(t *testing.T) {
	in := func(path, name, old, replacement, said string) change {
		return change{name: name, edit: textEdit{path, old, replacement}, inGo: []string{said}}
	}
	const unknownRow = "is not among the published rows"
	wantCaught(t, siteWithPlots(t), []change{
		in(documentPath, "the frontier", `"frontier":"no"`, `"frontier":"yes"`, `the frontier cell of "cedar"`),
		in(documentPath, "a date", `"2025-11"`, `"2025-10"`, unknownRow),
		in(documentPath, "a number of a field", `"y":7.5`, `"y":8.5`, unknownRow),
		in(documentPath, "a series", `"series":"south"`, `"series":"north"`, unknownRow),
		in(evidencePath, "a polarity", `"polarity":"lower"`, `"polarity":"higher"`, "the frontier cell of"),
		in(evidencePath, "a place on a line", `"Ten":10`, `"Ten":20`, `the place of "Ten" on its axis is 20`),
		in(evidencePath, "a threshold", `"7.5":7.5`, `"7.5":8`, `the place of "7.5" on its axis is 8`),
		in(evidencePath, "the columns' field", `"across":"size"`, `"across":"org"`, "it has no figure of"),
	})
}
