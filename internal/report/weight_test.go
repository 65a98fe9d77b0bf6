package report_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/internal/testenv/studytest"
)

func TestOneLongRowIsNotWeighedForManyByACheck(t *testing.T) {
	const definition = `edition: 2
data: {runs: {files: rows.csv, publish: fields}}
stats: [{id: short, label: Short, measure: {count: rows}, where: {note: a}}]`
	// The long cell is in both files of rows, for 4 MB. The short rows add about 1.2 MB.
	rows := "note\n" + strings.Repeat("x", 2<<20) + "\n" + strings.Repeat("a\n", 20_000)
	site := testenv.Files(t, map[string]string{"s/study.yaml": studytest.Head + definition, "s/rows.csv": rows})
	dir := filepath.Join(site, "s")

	if rep, diags := report.Run(t.Context(), dir, report.Options{VerifyLimit: 6 << 20}); rep == nil {
		t.Errorf("a study within the limit is refused:\n%s", studytest.Text(diags))
	}
	_, diags := report.Run(t.Context(), dir, report.Options{VerifyLimit: 5 << 20})
	studytest.Fails(t, diags, "the study comes to 6 MB")
}
