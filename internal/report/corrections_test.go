package report_test

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/internal/testenv/studytest"
)

const meanOfX = "data: {runs: {files: rows.csv}}\nstats: [{id: mean, label: Mean, measure: {mean: x}, decimals: 0}]\n"

// releaseOfTwo is meanOfX as it was frozen when the mean was 2, with some caveats.
func releaseOfTwo(caveats ...string) string {
	listed, _ := json.Marshal(append([]string{"Small."}, caveats...))
	return `{"schema": "agent-public-bench@1", "generatedAt": "2026-01-01T00:00:00.000Z", "url": "/benchmarks/s/",
		"study": {"slug": "s", "title": "Made up", "date": "2026-01-01", "sourceIds": [], "charts": [], "tables": [],
			"stats": [{"id": "mean", "label": "Mean", "value": 2, "unit": "score", "display": "2", "n": 1}],
			"caveats": ` + string(listed) + `},
		"sources": []}`
}

var fromTwoToThree = []evidence.Change{{Name: "Mean", Old: "2", New: "3"}}

func wantErrata(t *testing.T, rep *report.Report, want ...evidence.Erratum) {
	t.Helper()
	if got := rep.Evidence.Corrections.Errata; !reflect.DeepEqual(got, want) {
		t.Errorf("errata:\n got %+v\nwant %+v", got, want)
	}
}

func TestTheDocumentCarriesAsCaveatsWhatItHasNoKeyFor(t *testing.T) {
	rep := studytest.Must(t, `sources: [{id: made, title: Made, kind: reconstruction}]
data: {runs: {files: rows.csv}}
stats: [{id: rows, label: Rows, measure: {sum: x}, unit: count, expect: 7, disputed: Theirs is older.}]
caveats: [Small.]
errata: [{date: 2026-03-01, note: Later.}, {date: 2026-02-01, note: Earlier.}]`, "x\n2\n")

	want := []string{
		"Small.",
		evidence.ReconstructionNotice,
		"Correction, 2026-03-01: Later.",
		"Correction, 2026-02-01: Earlier.",
		"Disputed: Rows is 2 by the rows, and was printed as 7. Theirs is older.",
	}
	if got := rep.Document.Study.Caveats; !slices.Equal(got, want) {
		t.Errorf("caveats:\n got %q\nwant %q", got, want)
	}
	if got := rep.Prose.Caveats; len(got) != 1 {
		t.Errorf("the page has caveats besides the author's: %v", got)
	}
	wantErrata(t, rep,
		evidence.Erratum{Date: "2026-02-01", Note: "Earlier."},
		evidence.Erratum{Date: "2026-03-01", Note: "Later."},
	)
}

func TestAChangeIsListedUnderTheErratumThatFollowedItsRelease(t *testing.T) {
	const errata = "errata: [{date: 2026-01-01, note: Old.}, {date: 2026-02-01, note: New.}]"
	frozen := releaseOfTwo("Correction, 2026-01-01: Worded otherwise.")
	rep := studytest.Must(t, meanOfX+errata, "x\n3\n", "releases/2026-01-01.json", frozen)
	wantErrata(t, rep,
		evidence.Erratum{Date: "2026-01-01", Note: "Old."},
		evidence.Erratum{Date: "2026-02-01", Note: "New.", Changes: fromTwoToThree},
	)
}

// A release cannot tell such a caveat from an erratum, so neither may the study that it was frozen from.
func TestACaveatWordedAsAnErratumCountsAsOne(t *testing.T) {
	const caveat = "Correction, 2026-02-01: A row was wrong."
	const definition = meanOfX + `caveats: ["` + caveat + `"]`

	rep := studytest.Must(t, definition, "x\n2\n", "releases/2026-02-01.json", releaseOfTwo(caveat))
	wantErrata(t, rep, evidence.Erratum{Date: "2026-02-01", Note: "A row was wrong."})

	rep = studytest.Must(t, definition, "x\n3\n", "releases/2026-01-01.json", releaseOfTwo())
	wantErrata(t, rep, evidence.Erratum{Date: "2026-02-01", Note: "A row was wrong.", Changes: fromTwoToThree})

	_, diags := studytest.Run(t, meanOfX, "x\n2\n", "releases/2026-02-01.json", releaseOfTwo(caveat))
	studytest.Fails(t, diags, "[erratum-removed]")
}

func TestAFinishedDocumentStatesItsErrataAsCaveats(t *testing.T) {
	document := releaseOfTwo("Correction, 2026-02-01: A row was wrong.", evidence.ReconstructionNotice)
	dir := testenv.Files(t, map[string]string{"s/study.json": document})
	rep, diags := report.Run(t.Context(), filepath.Join(dir, "s"), report.Options{})
	if rep == nil {
		t.Fatal(studytest.Text(diags))
	}

	wantErrata(t, rep, evidence.Erratum{Date: "2026-02-01", Note: "A row was wrong."})
	if got := rep.Prose.Caveats; len(got) != 1 || got[0].String() != "Small." {
		t.Errorf("the page's caveats are %v", got)
	}
}
