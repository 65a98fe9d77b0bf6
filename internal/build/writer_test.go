package build_test

import (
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
