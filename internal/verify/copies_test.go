package verify

import (
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// siteWithCopies has a grouped table that copies two fields, with a blank key, a missing key and a missing value.
func siteWithCopies(t *testing.T) string {
	t.Helper()
	return buildSite(t, testenv.Files(t, map[string]string{
		"studies/s/runs.jsonl": `{"model":"a","maker":"north","printed":0.95,"ok":true}
{"model":"a","maker":"north","printed":0.95,"ok":false}
{"model":"b","maker":"south","ok":true}
{"model":" ","maker":"south","printed":0.5,"ok":true}
{"maker":"west","printed":0.1,"ok":false}
`,
		"studies/s/study.yaml": `title: Made-up rows
date: 2026-12-01
data: {runs: {files: runs.jsonl}}
labels: {maker: {north: North Labs}}
tables:
  - {id: board, title: Board, by: model, total: true, sort: -ok,
     columns: [{field: maker}, {field: printed}, {key: ok, measure: {rate: ok}}]}
  - {id: makers, title: Makers, by: model, where: {maker: south}, columns: [{key: org, field: maker}]}`,
	}))
}

func TestCopiedColumnsAreHeldToTheRows(t *testing.T) {
	inDocument := func(name, old, replacement, said string) change {
		return change{name: name, edit: textEdit{documentPath, old, replacement}, inGo: []string{said}}
	}
	wantCaught(t, siteWithCopies(t), []change{
		inDocument("a number", `"printed":"0.95"`, `"printed":"0.99"`, "is not among the published rows"),
		inDocument("a missing value", `"printed":null`, `"printed":"0.7"`, "is not among the published rows"),
		inDocument("a table without figures", `"org":"south"`, `"org":"west"`, "makers: row 1 is not among"),
		inDocument("the total", `"maker":null`, `"maker":"all"`, "its total has"),
	})
}
