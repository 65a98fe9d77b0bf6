package audit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

const (
	twinRows  = "model,x\nPlum,1\nPlum,2\nPlum,3\nplum,4\n"
	twinStats = "stats: [{id: s, label: S, measure: {mean: x}, where: {model: Plum}}]\n"
)

func countWithCode(diags diag.List, code string, severity diag.Severity) int {
	count := 0
	for _, d := range diags {
		if d.Code == code && d.Severity == severity {
			count++
		}
	}
	return count
}

func TestAWarningIsAFindingAndIsPrintedOnce(t *testing.T) {
	rep, diags := studytest.Run(t, "data: {runs: {files: rows.csv}}\n"+twinStats, twinRows)

	found := findingsWithCode(rep.Evidence, "similar-labels")
	if len(found) != 1 || found[0].Subject != "runs" || !slices.Equal(found[0].Details, []string{"“Plum” and “plum”"}) {
		t.Fatalf("%+v", found)
	}
	if want := (evidence.RowRef{File: "rows.csv", Line: 5}); !slices.Contains(found[0].Rows, want) {
		t.Errorf("rows: %+v", found[0].Rows)
	}
	if countWithCode(diags, "similar-labels", diag.Warning) != 1 || !diags.FailsStrict() {
		t.Error(studytest.Text(diags))
	}
}

func TestAWarningCanBeAcknowledged(t *testing.T) {
	const answer = "acknowledge: [{code: similar-labels, subject: runs, reason: Two models.}]"
	rep, diags := studytest.Run(t, "data: {runs: {files: rows.csv}}\n"+twinStats+answer, twinRows)

	found := findingsWithCode(rep.Evidence, "similar-labels")
	if len(found) != 1 || found[0].Acknowledged != "Two models." || diags.Count(diag.Warning) > 0 {
		t.Errorf("%+v\n%s", found, studytest.Text(diags))
	}
}

func TestAWarningShowsNoValueThatIsNotPublished(t *testing.T) {
	const stats = "stats: [{id: s, label: S, measure: {mean: x}}]"
	for _, keys := range []string{"publish: none, key: [model, x]", "dedupe: {by: [model, x]}"} {
		rep := studytest.Must(t, "data: {runs: {files: rows.csv, "+keys+"}}\n"+stats, twinRows)
		if text := fmt.Sprint(rep.Evidence.Findings); strings.Contains(strings.ToLower(text), "plum") {
			t.Errorf("%s: %s", keys, text)
		}
	}
}

func TestWarningsOfReadingAndComputingReachThePage(t *testing.T) {
	const jsonData = "data: {runs: {files: 'raw/{model}.jsonl'}}\n"
	cases := []struct{ code, stat, rows, says string }{
		{"repeated-json-key", "measure: {mean: x}", `{"x": 1, "x": 2}`, "A row gives one key twice."},
		{"capture-conflict", "measure: {mean: x}, where: {model: a}", `{"x": 1, "model": "b"}`, "“model”"},
		{"missing-group", "measure: {mean: x, cluster: t}", `{"x": 1, "t": "a"}` + "\n" + `{"x": 2}`, "no “t”"},
		{
			"no-value", "measure: {mean: x}, where: {t: b}", `{"x": 1, "t": "a"}` + "\n" + `{"t": "b"}`,
			"In “Size”, there is nothing to measure",
		},
	}
	for _, c := range cases {
		rep := studytest.Must(t, jsonData+"stats: [{id: s, label: Size, "+c.stat+"}]", "", "raw/a.jsonl", c.rows+"\n")
		found := findingsWithCode(rep.Evidence, c.code)
		if len(found) != 1 || found[0].Subject == "" || !strings.Contains(found[0].Message, c.says) {
			t.Errorf("%s: %+v", c.code, rep.Evidence.Findings)
		}
	}
}
