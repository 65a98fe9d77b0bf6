package build_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/build"
)

func TestStudiesWaitOnlyForANumberInTheNavigation(t *testing.T) {
	for page, waits := range map[string]bool{"about.md": true, "posts/first.md": false} {
		content := twoStudies(t, files{page: "# Why {{a/all.value}} passed\n"})
		written, _ := build.WriteStudies(t, build.Options{Content: content})
		if slices.Contains(written, "benchmarks/b/index.html") == waits {
			t.Errorf("with a number in the title of %s, these are written at once: %q", page, written)
		}
	}
}

func TestAStudyThatWaitsIsNotChargedForItsWrittenDownloads(t *testing.T) {
	const rowBytes = 1 << 20
	content := twoStudies(t, files{
		"about.md":               "# Why {{a/all.value}} passed\n",
		"studies/a/raw/runs.csv": madeUpRows + strings.Repeat("t1,old,true\n", rowBytes/len("t1,old,true\n")),
	})
	if _, cached := build.WriteStudies(t, build.Options{Content: content}); cached == 0 || cached >= rowBytes {
		t.Errorf("the cache counts %d bytes", cached)
	}
}

func TestNothingIsWrittenOnceAnErrorIsKnown(t *testing.T) {
	build.RunInOrder(t)
	for name, faulty := range map[string]files{
		"of the site":         {"site.yaml": "title: [a, list]\n"},
		"of an earlier study": {"studies/a/study.yaml": "title: ["},
	} {
		if written, _ := build.WriteStudies(t, build.Options{Content: twoStudies(t, faulty)}); len(written) > 0 {
			t.Errorf("after an error %s, these are written: %q", name, written)
		}
	}
}

func TestAFailedBuildSaysTheSameInAnyOrderOfThreads(t *testing.T) {
	build.RunInOrder(t)
	// Only writing shows that the page is large. The study b is written before c fails, but not after a does.
	notes := "[gone](/gone/)\n\n```\n" + strings.Repeat(`""""""""""`+"\n", 180_000) + "```\n"
	for _, faulty := range []string{"studies/a/study.yaml", "studies/c/study.yaml"} {
		content := twoStudies(t, files{
			"studies/b/notes.md":     notes,
			"studies/c/study.yaml":   madeUpStudy,
			"studies/c/raw/runs.csv": madeUpRows,
			faulty:                   madeUpStudy + "nonsense: 1\n",
		})
		opts := build.Options{Content: content, Strict: true}
		_, built := build.Write(t.Context(), opts, filepath.Join(t.TempDir(), "public"))
		_, checked := build.Check(t.Context(), opts)

		want := []string{faulty + ":9 error unknown-key", "studies/b/notes.md:1 error broken-link"}
		slices.Sort(want)
		for _, got := range [][]string{summarise(content, built), summarise(content, checked)} {
			if !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}
