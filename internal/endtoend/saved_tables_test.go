package endtoend

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/recount/recount/internal/diag"
)

const alphaAndBeta = `edition: %d
data: {runs: {files: raw/*, publish: raw, %s}}
stats:
  - {id: a, label: Alpha, measure: {rate: passed, missing: fail}, where: {model: alpha}}
  - {id: b, label: Beta, measure: {rate: passed, missing: fail}, where: {model: beta}}`

func savedTable(name string) string { return filepath.Join("testdata", filepath.FromSlash(name)) }

func buildSavedTable(t *testing.T, name string, edition int, keys string) site {
	t.Helper()
	return buildStudy(t, fmt.Sprintf(alphaAndBeta, edition, keys), "runs", readFile(t, savedTable(name)))
}

func TestOneTableAsRAndSpreadsheetsSaveIt(t *testing.T) {
	const withoutTotal = `exclude: [{when: model == "Total", reason: A total}]`
	for name, keys := range map[string]string{
		"cases/files/R-NAoutcome.csv":         "",
		"cases/files/R-table.tsv":             "",
		"cases/files/out-TF.csv":              "",
		"cases/files/out-WAHR.csv":            "",
		"cases/files/runs.xlsx":               "",
		"workbooks/pandas-index.xlsx":         "time: date",
		"workbooks/pandas-merged.xlsx":        "key: [model, task, trial]",
		"workbooks/by-model.xlsx":             `rows: "{model}"`,
		"workbooks/with-extract.xlsx":         "rows: All v1.2",
		"workbooks/report.xlsx":               withoutTotal,
		"workbooks/report-libreoffice.xlsx":   withoutTotal,
		"workbooks/formulas-libreoffice.xlsx": "",
	} {
		t.Run(name, func(t *testing.T) {
			draftAndBuild(t, savedTable(name)).wantFigures([]rightFigure{passes(7, 12, "alpha"), passes(3, 12, "beta")})
			buildSavedTable(t, name, 2, keys).wantStats("58% (7/12)", "25% (3/12)")
			buildSavedTable(t, name, 1, keys).wantStats("58% (7/12)", "25% (3/12)").wantToReplay()
		})
	}
}

func TestAFormulaWithNoResultIsNeverZero(t *testing.T) {
	for _, name := range []string{"workbooks/formulas-openpyxl.xlsx", "workbooks/formulas-xlsxwriter.xlsx"} {
		phrases := []string{"cell E2 of sheet", "is a formula with no saved result"}
		buildSavedTable(t, name, 2, "").wantFailure(phrases...)
		_, printed := tryDraft(t, savedTable(name))
		wantPhrases(t, printed, phrases...)
	}
}

func TestATotalInAWorkbookIsAFinding(t *testing.T) {
	s := buildSavedTable(t, "workbooks/report.xlsx", 2, "").wantFinding(diag.CodeNotAnAttempt)
	s.wantOnPage("has hidden rows, which were counted")
}

func TestAHeaderOfSeveralRows(t *testing.T) {
	const yaml = "data: {runs: {files: raw/*, key: [task]}}\n" +
		"stats: [{id: a, label: A, measure: {rate: alpha.passed}}, {id: b, label: B, measure: {rate: beta.passed}}]"
	s := buildStudy(t, yaml, "runs.xlsx", readFile(t, savedTable("workbooks/two-headers.xlsx")))
	s.wantStats("67% (4/6)", "17% (1/6)").wantNoFinding(diag.CodeNotAnAttempt)
}

func TestNAStaysTextWhereAStudyOfEdition1SaysSo(t *testing.T) {
	const yaml = "data: {runs: {files: raw/*}}\nstats:\n" +
		"  - {id: a, label: A, measure: {mean: score}, where: {score: [1, 3]}, decimals: 0}\n" +
		"  - {id: b, label: B, measure: {count: rows}, where: {score: NA}}"
	buildStudy(t, yaml, "runs.csv", "task,score\na,1\nb,NA\nc,3\n").wantStats("2", "1").wantToReplay()
}
