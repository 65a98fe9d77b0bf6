package build_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/internal/testenv/studytest"
)

// tiedStudies has studies that are related forwards, backwards and not at all, and a page with this title.
func tiedStudies(t *testing.T, title string) string {
	all := files{"about.md": "# " + title + "\n\n{{a/all}} [a chart](/benchmarks/b/#chart.sides)\n"}
	for slug, related := range (files{"a": "[e, b]", "b": "[a]", "c": "[]", "d": "[e]", "e": "[c]"}) {
		definition := strings.Replace(madeUpStudy, "Made-up rows", "Made-up study "+slug, 1)
		all["studies/"+slug+"/study.yaml"] = definition + "related: " + related + "\n"
		all["studies/"+slug+"/raw/runs.csv"] = madeUpRows
	}
	return testenv.Files(t, all)
}

func TestASiteIsTheSameHoweverFewReportsAreKept(t *testing.T) {
	for title, shown := range (files{"About": ">About</a>", "Why {{a/all.value}} passed": ">Why 75% passed</a>"}) {
		t.Run(title, func(t *testing.T) {
			opts := build.Options{Content: tiedStudies(t, title)}
			usual := testenv.Tree(t, write(t, opts))
			for _, want := range []string{shown, "Made-up study e", "Made-up study b"} {
				if !strings.Contains(usual["benchmarks/a/index.html"], want) {
					t.Errorf("the first study's page lacks %q", want)
				}
			}

			build.KeepOneReport(t)
			sameTrees(t, usual, testenv.Tree(t, write(t, opts)))

			session := build.NewSession(opts)
			site, diags := session.Update(t.Context(), nil)
			if site == nil {
				t.Fatal(studytest.Text(diags))
			}
			served := map[string]string{}
			for path := range usual {
				if writeFile, found := site.File(path); found {
					var text strings.Builder
					must(t, writeFile(&text))
					served[path] = text.String()
				}
			}
			sameTrees(t, served, withoutHidden(usual))
			if kept := session.ReportsKept(); kept != 1 {
				t.Errorf("%d reports are kept", kept)
			}
		})
	}
}

// withoutHidden leaves out what marks a folder as a build's own, which a preview does not serve.
func withoutHidden(tree map[string]string) map[string]string {
	for path := range tree {
		if strings.HasPrefix(path, ".recount") {
			delete(tree, path)
		}
	}
	return tree
}

// forgottenPage is the page of the study a, in a preview that has let its report go.
func forgottenPage(ctx context.Context, t *testing.T, content string) func(io.Writer) error {
	t.Helper()
	build.KeepOneReport(t)
	site, diags := build.NewSession(build.Options{Content: content}).Update(ctx, nil)
	if site == nil {
		t.Fatal(studytest.Text(diags))
	}
	other, _ := site.File("benchmarks/c/index.html")
	must(t, other(io.Discard))
	page, _ := site.File("benchmarks/a/index.html")
	return page
}

func TestAStudyThatFailsWhenRunAgainSaysWhy(t *testing.T) {
	content := tiedStudies(t, "About")
	page := forgottenPage(t.Context(), t, content)
	edit(t, filepath.Join(content, "studies", "a", "study.yaml"), "raw/*.csv", "gone/*.csv")
	if err := page(io.Discard); err == nil || !strings.Contains(err.Error(), "gone/*.csv") {
		t.Errorf("got %v", err)
	}
}

func TestAStudyIsNotRunAgainAfterAnInterruption(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	page := forgottenPage(ctx, t, tiedStudies(t, "About"))
	interrupt()
	if err := page(io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAStudyThatChangedIsNotShownBesideItsOldNumbers(t *testing.T) {
	content := tiedStudies(t, "About")
	page := forgottenPage(t.Context(), t, content)
	edit(t, filepath.Join(content, "studies", "a", "raw", "runs.csv"), "false", "true")
	if _, isChange := errors.AsType[*report.ChangedError](page(io.Discard)); !isChange {
		t.Error("the page was made from other rows than the site's lists")
	}
}

func TestAPreviewKeepsNoReportFromBeforeAnEdit(t *testing.T) {
	content := twoStudies(t, nil)
	session := build.NewSession(build.Options{Content: content})
	session.Update(t.Context(), nil)
	for range 3 {
		session.Update(t.Context(), []string{filepath.Join(content, "studies", "a", "study.yaml")})
	}
	if kept := session.ReportsKept(); kept != 2 {
		t.Errorf("%d reports are kept for two studies", kept)
	}
}

func TestALinkIntoAStudyThatChangedIsNoFaultOfOurs(t *testing.T) {
	build.KeepOneReport(t)
	build.RunInOrder(t) // so that the report of a is the one let go
	content := twoStudies(t, nil)
	session := build.NewSession(build.Options{Content: content})
	session.Update(t.Context(), nil)

	edit(t, filepath.Join(content, "studies", "a", "raw", "runs.csv"), "false", "true")
	about := filepath.Join(content, "about.md")
	must(t, os.WriteFile(about, []byte("# About\n\n[a chart](/benchmarks/a/#chart.sides)\n"), 0o644))
	_, diags := session.Update(t.Context(), []string{about})
	if got := summarise(content, diags); !slices.Equal(got, []string{"studies/a:1 error file-changed"}) {
		t.Errorf("got %q", got)
	}
}

func TestNotesThatChangedAreNotShownWithTheirLinksUnchecked(t *testing.T) {
	content := tiedStudies(t, "About")
	notes := filepath.Join(content, "studies", "a", "notes.md")
	must(t, os.WriteFile(notes, []byte("Some words.\n"), 0o644))
	page := forgottenPage(t.Context(), t, content)
	edit(t, notes, "words", "[words](/gone/)")
	if _, isChange := errors.AsType[*report.ChangedError](page(io.Discard)); !isChange {
		t.Error("the page was made from other notes than were checked")
	}
}
