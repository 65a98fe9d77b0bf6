package report_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/testenv/studytest"
	"github.com/recount/recount/schema"
)

// author keeps a study's folder through its corrections.
type author struct {
	t   *testing.T
	dir string

	report *report.Report
	diags  diag.List
}

const passRate = "data: {runs: {files: rows.csv}}\nstats: [{id: ok, label: Passed, measure: {rate: ok}}]\n"

// passes is the rows of k passes in n attempts.
func passes(k, n int) string {
	return "m,ok\n" + strings.Repeat("a,1\n", k) + strings.Repeat("a,0\n", n-k)
}

// publish starts a study and freezes it.
func publish(t *testing.T, definition, rows string) *author {
	t.Helper()
	a := &author{t: t, dir: t.TempDir()}
	a.edit(definition, rows).freeze()
	return a
}

func (a *author) edit(definition, rows string) *author {
	a.t.Helper()
	a.write("study.yaml", studytest.Head+definition)
	a.write("rows.csv", rows)
	return a.build()
}

func (a *author) write(name, text string) {
	a.t.Helper()
	if err := os.WriteFile(filepath.Join(a.dir, name), []byte(text), 0o644); err != nil {
		a.t.Fatal(err)
	}
}

func (a *author) build() *author {
	a.t.Helper()
	a.report, a.diags = report.Run(a.t.Context(), a.dir, report.Options{})
	if a.report == nil {
		a.t.Fatal(studytest.Text(a.diags))
	}
	return a
}

// freeze gives the name of the new release.
func (a *author) freeze() string {
	a.t.Helper()
	path, wrote, diags := report.Freeze(a.dir, a.report)
	if !wrote {
		a.t.Fatalf("nothing was frozen:\n%s", studytest.Text(diags))
	}
	a.build()
	return filepath.Base(path)
}

func (a *author) errata() []evidence.Erratum { return a.report.Evidence.Corrections.Errata }

// wantNotes checks the errata's notes in the evidence, and that the document has each as a caveat.
func (a *author) wantNotes(notes ...string) {
	a.t.Helper()
	var got []string
	for _, e := range a.errata() {
		got = append(got, e.Note)
		if caveats := a.report.Document.Study.Caveats; !slices.Contains(caveats, "Correction, "+e.Date+": "+e.Note) {
			a.t.Errorf("%q is not among the caveats %q", e.Note, caveats)
		}
	}
	if !slices.Equal(got, notes) {
		a.t.Errorf("notes:\n got %q\nwant %q", got, notes)
	}
}

func (a *author) wantAdvice(code string) {
	a.t.Helper()
	if !slices.ContainsFunc(a.diags, func(d diag.Diagnostic) bool { return d.Code == code && d.Advisory }) {
		a.t.Errorf("there is no advisory %s:\n%s", code, studytest.Text(a.diags))
	}
}

func wantChanges(t *testing.T, changes []evidence.Change, want ...string) {
	t.Helper()
	var got []string
	for _, change := range changes {
		got = append(got, change.Name+": "+change.Was.Shown+" > "+change.Became.Shown)
	}
	for _, line := range want {
		if !slices.Contains(got, line) {
			t.Errorf("%q is not among the changes:\n%s", line, strings.Join(got, "\n"))
		}
	}
}

// errata is a study's date of update and its errata, from pairs of a day in January and a note.
func errata(daysAndNotes ...string) string {
	var list, updated string
	for pair := range slices.Chunk(daysAndNotes, 2) {
		date := "2026-01-" + pair[0]
		list += fmt.Sprintf("  - {date: %s, note: %q}\n", date, pair[1])
		updated = max(updated, date)
	}
	return "updated: " + updated + "\nerrata:\n" + list
}

// Wilson's intervals, from statsmodels: 0.4365 to 0.9699 for 5 of 6, and 0.3755 to 0.9638 for 4 of 5.
func TestEachErratumKeepsTheNumbersOfItsOwnRelease(t *testing.T) {
	const first, second = "It is {{ok}}, {{ok.ci}}.", "Then {{ok.value}} of {{ok.n}}."
	a := publish(t, passRate, passes(5, 6))
	a.edit(passRate+errata("05", first), passes(4, 5)).freeze()
	a.edit(passRate+errata("05", first, "09", second), passes(3, 5)).freeze()
	a.edit(passRate+errata("05", first, "09", second, "12", "Last, {{ok}}."), passes(1, 4))

	a.wantNotes("It is 80% (4/5), 38% to 96%.", "Then 60% of 5.", "Last, 25% (1/4).")
	wantChanges(t, a.errata()[0].Changes,
		"Passed: 83% (5/6) > 80% (4/5)",
		"Passed: lower bound: 44% > 38%",
		"Passed: upper bound: 97% > 96%",
		"Passed: n: 6 > 5")
	wantChanges(t, a.errata()[1].Changes, "Passed: 80% (4/5) > 60% (3/5)")
	wantChanges(t, a.errata()[2].Changes, "Passed: 60% (3/5) > 25% (1/4)")

	const reworded = "Reworded: {{ok.value}}, {{ok.fraction}}, {{ok.ci}}."
	renamed := strings.Replace(passRate, "id: ok", "id: other", 1)
	a.edit(renamed+errata("05", reworded, "09", second, "12", "The stat went."), passes(1, 4))
	a.wantNotes("Reworded: 80%, 4/5, 38% to 96%.", "Then 60% of 5.", "The stat went.")
}

func TestAComparisonInAnErratumKeepsItsValue(t *testing.T) {
	const gap = "data: {runs: {files: rows.csv}}\n" +
		"comparisons: [{id: gap, title: Gap, measure: {rate: ok}, where: {m: a}, versus: {m: b}}]\n"
	const baseline = "b,1\nb,0\nb,0\nb,0\n"
	a := publish(t, gap, passes(4, 4)+baseline)
	a.edit(gap+errata("05", "It is {{gap}}."), passes(3, 4)+baseline).freeze()
	a.edit(gap+errata("05", "The gap is {{gap}}."), passes(3, 4)+baseline).wantNotes("The gap is +50 points.")

	a.edit(gap+errata("05", "It is {{gap}}.", "09", "Again."), passes(2, 4)+baseline)
	a.wantNotes("It is +50 points.", "Again.")

	a.edit(gap+errata("05", "The gap is {{gap}}.", "09", "Again."), passes(2, 4)+baseline)
	a.wantNotes("It is +50 points.", "Again.")
	a.wantAdvice(diag.CodeRewordedErratum)
}

func TestErrataWithNoReleaseBetweenThemShareTheirChanges(t *testing.T) {
	a := publish(t, passRate, passes(5, 6))
	a.edit(passRate+errata("05", "It is {{ok}}.", "09", "Again."), passes(3, 5))
	a.wantAdvice(diag.CodeUnfrozenErratum)

	wantShared := func() {
		t.Helper()
		shared := a.report.Evidence.Corrections.Shared
		if len(shared) != 1 || !slices.Equal(shared[0].Errata, []int{0, 1}) || !shared[0].LiveNotes {
			t.Fatalf("%+v", shared)
		}
		wantChanges(t, shared[0].Changes, "Passed: 83% (5/6) > 60% (3/5)")
		if a.errata()[0].Changes != nil || a.errata()[1].Changes != nil {
			t.Errorf("an erratum took the changes: %+v", a.errata())
		}
	}
	wantShared()
	a.freeze()
	wantShared()
}

func TestCorrectionsAreFrozenInOrderOnTheDayOfTheRelease(t *testing.T) {
	const attempts = 12
	a := publish(t, passRate, passes(0, attempts))

	// Each is listed above the last, and the tenth release must come after the second.
	var newestFirst []string
	for k := 1; k < attempts; k++ {
		newestFirst = append([]string{"01", fmt.Sprintf("Slip %d, so {{ok.fraction}}.", k)}, newestFirst...)
		name := a.edit(passRate+errata(newestFirst...), passes(k, attempts)).freeze()
		if want := fmt.Sprintf("2026-01-01_%d.json", k+1); name != want {
			t.Errorf("frozen as %s, want %s", name, want)
		}
	}

	for i, e := range a.errata() {
		k := i + 1
		change := e.Changes[0]
		isInOrder := e.Note == fmt.Sprintf("Slip %d, so %[1]d/12.", k) &&
			strings.HasSuffix(change.Was.Shown, fmt.Sprintf("(%d/12)", k-1)) &&
			strings.HasSuffix(change.Became.Shown, fmt.Sprintf("(%d/12)", k))
		if !isInOrder {
			t.Errorf("erratum %d is %q, with %+v", k, e.Note, change)
		}
	}
	if _, wrote, diags := report.Freeze(a.dir, a.report); wrote || diags.HasErrors() {
		t.Errorf("freezing again wrote %t:\n%s", wrote, studytest.Text(diags))
	}
}

func TestALaterCorrectionIsNotFrozenUnderAnEarlierDay(t *testing.T) {
	a := publish(t, passRate, passes(5, 6))
	a.edit(passRate+"errata: [{date: 2026-01-05, note: Wrong.}]", passes(4, 5))
	_, _, diags := report.Freeze(a.dir, a.report)
	studytest.Fails(t, diags, "[release-exists]", "set `updated` to 2026-01-05")
}

func TestAChangeThatRoundingHidesIsStillSeen(t *testing.T) {
	a := publish(t, passRate, passes(5, 10))
	a.edit(passRate+errata("05", "Two more."), passes(6, 12))
	wantChanges(t, a.errata()[0].Changes, "Passed: 50% (5/10) > 50% (6/12)", "Passed: n: 10 > 12")

	const cell = "data: {runs: {files: rows.csv}}\n" +
		"tables: [{id: t, title: T, by: m, columns: [{measure: {rate: ok}}]}]\n"
	a = publish(t, cell, passes(5, 6))
	a.edit(cell+errata("05", "More."), passes(19, 23))
	wantChanges(t, a.errata()[0].Changes, "T, a, Rate ok: 83.33% > 82.61%")
}

const cellsAndPoints = `data: {runs: {files: rows.csv}}
charts: [{id: c, title: C, kind: bar, by: m, measure: {rate: ok}}]
tables:
  - id: t
    title: T
    by: m
    columns:
      - {label: Rate, measure: {rate: ok}}
      - {key: tokens, measure: {mean: tokens, unit: tokens}}
`

// sameTokens gives each of some rows a number of tokens.
func sameTokens(rows, tokens string) string {
	return strings.Replace(strings.ReplaceAll(rows, "\n", ","+tokens+"\n"), tokens, "tokens", 1)
}

func TestCellsAndPointsShowAsTheyWereSeen(t *testing.T) {
	a := publish(t, cellsAndPoints, sameTokens(passes(100, 120), "1234.46"))
	a.edit(cellsAndPoints+errata("05", "Wrong."), sameTokens(passes(1, 8), "99.54")).freeze()
	a.edit(cellsAndPoints+errata("05", "Wrong.", "09", "Again."), sameTokens(passes(50, 200), "7"))

	wantChanges(t, a.errata()[0].Changes, "C, a: 83.3% > 13%", "T, a, Rate: 83.3% > 13%", "T, a, Tokens: 1,234 > 100")
	wantChanges(t, a.errata()[1].Changes, "C, a: 13% > 25.0%", "T, a, Rate: 13% > 25.0%", "T, a, Tokens: 100 > 7")
}

func TestAnOldCellKeepsItsDigitsWhenItsRowsGrow(t *testing.T) {
	a := publish(t, cellsAndPoints, sameTokens(passes(5, 6), "7"))
	a.edit(cellsAndPoints+errata("05", "Rows were missing."), sameTokens(passes(50, 200), "7"))
	wantChanges(t, a.errata()[0].Changes, "T, a, Rate: 83% > 25.0%")
}

func TestAReleaseThatRecordsNoPrintingIsNotRoundedTwice(t *testing.T) {
	a := publish(t, cellsAndPoints, sameTokens(passes(100, 120), "1234.46"))
	documentAlone, err := schema.Marshal(a.report.Document)
	if err != nil {
		t.Fatal(err)
	}
	a.write(firstRelease, string(documentAlone))

	a.edit(cellsAndPoints+errata("05", "Wrong."), sameTokens(passes(99, 120), "7"))
	wantChanges(t, a.errata()[0].Changes, "T, a, Rate: 83.3% > 82.5%", "T, a, Tokens: 1,234.5 > 7")
}
