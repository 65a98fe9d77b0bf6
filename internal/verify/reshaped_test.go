package verify

import (
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

func reshapedSite(t *testing.T, publish string) string {
	t.Helper()
	return buildSite(t, testenv.Files(t, map[string]string{
		"studies/s/raw/wide.csv":    "task,old_ok,new_ok,x9_ok\nt1,1,1,1\nt2,0,1,1\nt3,0,0,1\n",
		"studies/s/raw/table.json":  `{"task": ["t1", "t2", "t3", "t4"], "ok": [true, true, true, false]}`,
		"studies/s/raw/values.json": `{"old": {"t1": true, "t2": false}, "new": {"t1": true, "t2": true}}`,
		"studies/s/study.yaml": `title: Made-up rows
date: 2026-12-01
data:
  wide:
    files: raw/wide.csv
    stack: {fields: {old: old_ok, new: new_ok, unreleased-x9: x9_ok}, name: model, value: ok}
    exclude: [{when: model == "unreleased-x9", reason: Not released}]
    design: {task: task, condition: model}
    publish: ` + publish + `
  values: {files: raw/values.json, rows: "{model}.{task}", value: ok, publish: ` + publish + `}
  table: {files: raw/table.json, publish: ` + publish + `}
stats:
  - {id: a, label: Stacked, measure: {rate: ok}, where: {model: new}}
  - {id: b, label: Values, data: values, measure: {rate: ok}, where: {model: old}}
  - {id: c, label: Table, data: table, measure: {rate: ok}}
`,
	}))
}

func TestReshapedRowsVerifyAndRecount(t *testing.T) {
	site := reshapedSite(t, "raw")
	wantAll(t, string(readFile(t, site, pagePath)), "2/3", "1/2", "3/4", "Split into a row for each model")
	wantAll(t, string(readFile(t, site, "benchmarks/s/figures/index.html")), "3 rows read, split into 9, 3 left out")

	studies, problems := verifySite(t, site, ample)
	if problems != "" || len(studies[0].FromRows) > 0 {
		t.Errorf("%+v\n%s", studies, problems)
	}
	if results, status := recountInNode(t, site); status != 0 {
		t.Errorf("%+v", results)
	}
}

func TestTheRecipeDoesNotNameAStackedFieldThatIsExcluded(t *testing.T) {
	evidence := string(readFile(t, reshapedSite(t, "fields"), evidencePath))
	wantAll(t, evidence, "new_ok")
	if strings.Contains(evidence, "x9") {
		t.Error("the evidence names the excluded model")
	}
}
