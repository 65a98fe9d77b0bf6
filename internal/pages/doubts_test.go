package pages_test

import (
	"testing"

	"github.com/recount/recount/internal/testenv/studytest"
)

func TestDoubtsTravelWithEachFile(t *testing.T) {
	s := siteOf(t, map[string]string{
		"site.yaml":          "license: CC-BY-NC-4.0",
		"studies/s/rows.csv": "m,x\na,1\nb,2\n",
		"studies/s/study.yaml": studytest.Head + `sources:
  - {id: run, title: Made up}
  - {id: cited, title: Cited, kind: citation, license: CC0-1.0}
data: {runs: {files: rows.csv}}
charts: [{id: c, title: C, kind: bar, by: m, measure: {mean: x}, expect: {a: 7}, disputed: Theirs is older.}]
tables: [{id: t, title: T, by: m, columns: [{measure: {mean: x}, show: ci}]}]`,
		"studies/j/study.json": `{
"schema": "agent-public-bench@1", "generatedAt": "2026-01-01T00:00:00Z", "url": "https://example.org/", "sources": [],
"study": {"slug": "j", "title": "Made up", "date": "2026-01-01", "sourceIds": [], "charts": [], "tables": [],
"stats": [{"id": "s", "label": "S", "unit": "rate", "display": "6/15", "value": 0.4, "n": 15, "ci": [0.39, 0.41]}]}}`,
	})

	for path, wanted := range map[string][]string{
		"s/charts/c.svg": {"Disputed", "Directional"},
		"s/charts/c.csv": {"Disputed", "Directional"},
		"s/data.json":    {"was printed as 7. Theirs is older."},
		"s/index.html":   {"no interval", `CC-BY-NC-4.0"`},
		"j/index.html":   {"not-wilson"},
	} {
		wantWithin(t, path, s.text(t, "benchmarks/"+path), wanted...)
	}
}

// Two tasks make the comparison directional.
func TestListsFlagEveryKindOfNumber(t *testing.T) {
	for _, key := range []string{"description", "question"} {
		s := siteOf(t, map[string]string{
			"studies/s/rows.csv": "task,side,x\nt1,p,1\nt1,q,4\nt2,p,2\nt2,q,6\n",
			"studies/s/study.yaml": studytest.Head + key + `: "The gap is {{gap}}."
data: {runs: {files: rows.csv, design: {task: task, condition: side}}}
comparisons: [{id: gap, title: G, measure: {mean: x}, where: {side: q}, versus: {side: p}}]`,
		})
		for _, path := range []string{"index.html", "benchmarks/index.html", "benchmarks/s/index.html"} {
			wantWithin(t, "the "+key+" in "+path, s.page(t, path).Find("main").Text(), "The gap is +3.500†.")
		}
	}
}
