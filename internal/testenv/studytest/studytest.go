// Package studytest runs small made-up studies through the whole pipeline, for tests.
package studytest

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/testenv"
)

// Head is the first two lines of every definition given to Run.
const Head = "title: Made up\ndate: 2026-01-01\n"

// Run checks a study whose rows are in rows.csv. more is pairs of a file's name and its text.
func Run(t testing.TB, definition, rows string, more ...string) (*report.Report, diag.List) {
	t.Helper()
	files := map[string]string{"s/study.yaml": Head + definition, "s/rows.csv": rows}
	for i := 0; i < len(more); i += 2 {
		files["s/"+more[i]] = more[i+1]
	}
	return report.Run(t.Context(), filepath.Join(testenv.Files(t, files), "s"), report.Options{Downloads: true})
}

// Must is Run for a study that has to build.
func Must(t testing.TB, definition, rows string, more ...string) *report.Report {
	t.Helper()
	rep, diags := Run(t, definition, rows, more...)
	if rep == nil {
		t.Fatalf("the study failed:\n%s", Text(diags))
	}
	return rep
}

// Text is diagnostics as the terminal shows them.
func Text(diags diag.List) string {
	var out strings.Builder
	_ = diags.Print(&out, false) // a Builder does not fail
	return filepath.ToSlash(out.String())
}

// Fails checks that diagnostics hold an error, and each of the wanted texts.
func Fails(t testing.TB, diags diag.List, wanted ...string) {
	t.Helper()
	text := Text(diags)
	if !diags.HasErrors() {
		t.Errorf("no error in:\n%s", text)
	}
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

// Figure finds a figure by its id.
func Figure(t testing.TB, rep *report.Report, id string) *evidence.Figure {
	t.Helper()
	for i, f := range rep.Evidence.Figures {
		if f.ID == id {
			return &rep.Evidence.Figures[i]
		}
	}
	t.Fatalf("no figure %s", id)
	return nil
}

// File is one of a report's downloads, by the end of its path; ok is false where there is none.
func File(t testing.TB, rep *report.Report, suffix string) (text string, ok bool) {
	t.Helper()
	for _, file := range rep.Files {
		if strings.HasSuffix(file.Path, suffix) {
			var out strings.Builder
			if err := file.Write(&out); err != nil {
				t.Fatal(err)
			}
			return out.String(), true
		}
	}
	return "", false
}
