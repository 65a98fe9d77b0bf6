package endtoend

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/draft"
	"github.com/recount/recount/internal/evidence"
)

// auditCase drafts a folder of testdata/cases/audit, and builds the draft as it is.
func auditCase(t *testing.T, name string) site {
	t.Helper()
	return buildDraft(t, filepath.Join("testdata", "cases", "audit", name))
}

// studyCase builds a folder of testdata/cases/studies.
func studyCase(t *testing.T, name string) site {
	t.Helper()
	content := t.TempDir()
	folder := os.DirFS(filepath.Join("testdata", "cases", "studies", name))
	if err := os.CopyFS(filepath.Join(content, "studies", "s"), folder); err != nil {
		t.Fatal(err)
	}
	return buildContent(t, content)
}

// buildDraft does what `site new` and `site build` do.
func buildDraft(t *testing.T, paths ...string) site {
	t.Helper()
	return buildContent(t, draftStudy(t, paths...))
}

// draftStudy makes a content folder with a draft of the study "s".
func draftStudy(t *testing.T, paths ...string) (content string) {
	t.Helper()
	content = t.TempDir()
	check := func(ctx context.Context, content string) diag.List {
		_, problems := build.Check(ctx, build.Options{Content: content})
		return problems
	}
	request := draft.Request{Content: content, Slug: "s", Paths: paths, Date: "2026-12-01", Check: check}
	if _, problems := draft.New(t.Context(), request); problems.HasErrors() {
		t.Fatalf("the draft failed:\n%s", site{t: t, problems: problems}.printed())
	}
	return content
}

// findings gives those of one code.
func (s site) findings(code string) []evidence.Finding {
	s.t.Helper()
	var found []evidence.Finding
	for _, finding := range s.built().evidence.Findings {
		if finding.Code == code {
			found = append(found, finding)
		}
	}
	return found
}

// wantFinding looks for phrases in the messages and details of the findings of one code.
func (s site) wantFinding(code string, phrases ...string) site {
	s.t.Helper()
	found := s.findings(code)
	if len(found) == 0 {
		s.t.Fatalf("there is no %s finding:\n%s", code, s.printed())
	}

	var lines []string
	for _, finding := range found {
		lines = slices.Concat(lines, []string{finding.Message}, finding.Details)
	}
	wantPhrases(s.t, strings.Join(lines, "\n"), phrases...)
	return s
}

func (s site) wantNoFinding(code string) site {
	s.t.Helper()
	for _, finding := range s.findings(code) {
		s.t.Errorf("there is a %s finding: %s", code, finding.Message)
	}
	return s
}
