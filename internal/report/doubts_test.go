package report_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/internal/testenv/studytest"
)

// messageOf is what the page says of the first finding with a code, or "".
func messageOf(rep *report.Report, code string) string {
	for _, finding := range rep.Evidence.Findings {
		if finding.Code == code {
			return finding.Message
		}
	}
	return ""
}

func TestARepeatedKeyMattersOnlyInAFieldThatTheStudyUses(t *testing.T) {
	const definition = "data: {runs: {files: rows.jsonl}}\nstats: [{id: a, label: A, measure: {rate: ok}}]"
	for row, warns := range map[string]bool{
		`{"ok": true, "usage": {"input_tokens": 1, "input_tokens": 2}}`:            false,
		`{"ok": true, "usage": {"input_tokens": 1}, "usage": {"input_tokens": 2}}`: false,
		`{"ok": true, "ok": false, "cost": 1, "cost": 2}`:                          true,
	} {
		rep := studytest.Must(t, definition, "", "rows.jsonl", row)
		if got := messageOf(rep, diag.CodeRepeatedJSONKey); (got != "") != warns {
			t.Errorf("%s: the finding is %q", row, got)
		}
	}
}

func TestADoubtNamesItsChartThoughAStatHasTheSameID(t *testing.T) {
	rep := studytest.Must(t, `data: {runs: {files: rows.csv}}
stats: [{id: a, label: The stat, measure: {mean: x}}]
charts:
  - id: a
    title: The chart
    kind: bar
    measure: {mean: x}
    points: [{label: Full, where: {model: m}}, {label: Empty, where: {model: n}}]`, "model,x\nm,1\nn,\n")

	if got := messageOf(rep, diag.CodeNoValue); !strings.HasPrefix(got, "In “The chart”, ") {
		t.Errorf("got %q", got)
	}
}

func TestADocumentsDoubtNamesItsStatThoughAChartHasTheSameID(t *testing.T) {
	const chart = `{"id": "mean", "title": "The chart", "kind": "bar", "unit": "score",
		"series": [{"name": "S", "points": [{"label": "A", "value": 1}]}]}`
	edits := strings.NewReplacer(`"charts": []`, `"charts": [`+chart+`]`, `"display": "2"`, `"display": "two"`)
	dir := testenv.Files(t, map[string]string{"s/study.json": edits.Replace(releaseOfTwo())})
	rep, diags := report.Run(t.Context(), filepath.Join(dir, "s"), report.Options{})
	if rep == nil {
		t.Fatal(studytest.Text(diags))
	}

	if got := messageOf(rep, diag.CodeDisplayUnchecked); !strings.HasPrefix(got, "In “Mean”, ") {
		t.Errorf("got %q", got)
	}
}
