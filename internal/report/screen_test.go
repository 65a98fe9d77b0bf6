package report_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv/studytest"
)

func TestRulesKeepTheirShapeAndLoseTheirLiterals(t *testing.T) {
	rep := studytest.Must(t, `data:
  runs:
    files: rows.csv
    fields:
      slow: $env["wall time"] > 600
      won: status == "pass" && model != "b"
    exclude: [{when: 'slow || model in ["b", "c"] || status == ""', reason: R}]
    require: won != nil
stats: [{id: a, label: A, measure: {rate: won}}]`, "model,status,wall time\na,pass,1\nb,pass,1\n")

	got := rep.Evidence.Data[0].Recipe
	want := []string{
		`$env["wall time"] > "(withheld)"`,
		`status == "pass" && model != "(withheld)"`,
		`slow || model in ["(withheld)", "(withheld)"] || status == ""`,
	}
	shown := []string{got.Fields[0].Expr.Text, got.Fields[1].Expr.Text, got.Exclude[0].When.Text}
	if !slices.Equal(shown, want) {
		t.Errorf("got %q", shown)
	}
	if account := rep.Evidence.Figures[0].Account; !strings.Contains(account, want[1]) {
		t.Errorf("got %s", account)
	}
}

func TestOnlyTheFilesOfExcludedRowsLoseTheirNames(t *testing.T) {
	const definition = `data:
  runs: {files: "*.csv", exclude: {when: 'model in ["m-5", "error"]', reason: R}}`
	rows := func(models ...string) string { return "x,model\n1," + strings.Join(models, "\n1,") + "\n" }
	rep := studytest.Must(t, definition+byModel, rows("a", "m-5"),
		"a-vs-m-5.csv", rows("a"), "error.csv", rows("a"), "m-5-mini.csv", rows("m-5-mini"), "other.csv", rows("m-5"))

	var paths []string
	for _, file := range rep.Evidence.Data[0].Files {
		paths = append(paths, file.Path)
	}
	want := []string{"withheld-file-1", "error.csv", "m-5-mini.csv", "withheld-file-2", "rows.csv"}
	if !slices.Equal(paths, want) {
		t.Errorf("got %q", paths)
	}
	if lines, _ := studytest.File(t, rep, "rows/runs.jsonl"); !strings.HasPrefix(lines, `{"_file":"withheld-file-1"`) {
		t.Errorf("got %s", lines)
	}
}
