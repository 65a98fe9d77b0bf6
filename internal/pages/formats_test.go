package pages_test

import "testing"

func TestFieldsAndStandardErrorsArePrintedInTheirUnits(t *testing.T) {
	built := siteOf(t, map[string]string{
		"studies/s/runs.csv": "model,price,ok\na,2.456,1\na,2.456,0\na,2.456,0\na,2.456,0\nb,15,1\nb,15,0\n",
		"studies/s/study.yaml": `title: Made-up rows
date: 2026-12-01
answer: The standard error is {{all.se}}.
data: {runs: {files: runs.csv}}
stats: [{id: all, label: All, measure: {rate: ok}}]
tables:
  - {id: prices, title: Prices, by: model, columns: [{field: price, unit: usd, decimals: 1}]}
  - {id: listed, title: Listed, where: {model: b}, columns: [{field: price, decimals: 2}]}
  - {id: errors, title: Errors, by: model, columns: [{measure: {rate: ok}, show: se}]}`,
	})

	// sqrt(p(1 - p) / n) is 0.2165 for 1/4, 0.3536 for 1/2 and 0.1925 for 2/6.
	page := built.page(t, "benchmarks/s/index.html")
	wantTexts(t, page, id("table.prices")+" td", "$2.5", "$15.0")
	wantTexts(t, page, id("table.prices")+" .provenance", "Reported, not recomputed")
	wantTexts(t, page, id("table.listed")+" td", "15.00", "15.00")
	wantTexts(t, page, id("table.errors")+" td", "21.7 points", "35.4 points†")
	wantWithin(t, "the page", page.Text(), "The standard error is 19.2 points.")
}
