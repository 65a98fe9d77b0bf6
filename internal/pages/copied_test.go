package pages_test

import "testing"

func TestCopiedColumnsAreNotCalledRecomputed(t *testing.T) {
	built := siteOf(t, map[string]string{
		"studies/s/runs.csv": "model,printed,ok\na,0.95,1\na,0.95,0\na,0.95,0\nb,0.5,1\nb,0.5,1\nb,0.5,0\n",
		"studies/s/study.yaml": `title: Made-up rows
date: 2026-12-01
data: {runs: {files: runs.csv}}
tables:
  - {id: mixed, title: Mixed, by: model, columns: [{field: printed}, {measure: {rate: ok}}]}
  - {id: measured, title: Measured, by: model, columns: [{measure: {rate: ok}}]}
  - {id: listed, title: Listed, columns: [model, printed]}`,
	})
	const recomputed, reported = "Recomputed from published rows", "Reported, not recomputed"

	page := built.page(t, "benchmarks/s/index.html")
	wantTexts(t, page, id("table.mixed")+" .provenance", recomputed, reported)
	wantTexts(t, page, id("table.measured")+" .provenance", recomputed)
	wantTexts(t, page, id("table.listed")+" .provenance", reported)
	wantTexts(t, page, "th[data-copied]", "Printed")
	wantWithin(t, "the remarks", page.Find(id("table.mixed")).Text(), "not recomputed: “Printed”.")
	wantWithin(t, "the standing", page.Find(".standing").Text(), "All 4 numbers", "2 tables have values")
	wantTexts(t, built.page(t, "benchmarks/index.html"), ".teaser .provenance", "Recomputed", "Reported")
}
