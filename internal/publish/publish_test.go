package publish

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/recount/recount/internal/testenv"
)

type site map[string]string

// version is a site that shares some paths with other versions, and no content.
func version(v int) site {
	files := site{"index.html": fmt.Sprint("home ", v), fmt.Sprintf("only/%d.txt", v): "x", fmt.Sprint("top-", v): ""}
	for i := range 12 {
		files[fmt.Sprintf("pages/%d/index.html", i)] = strings.Repeat(fmt.Sprint(v, i), 2000)
	}
	return files
}

func text(path, content string) File {
	return File{Path: path, Write: func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}}
}

func build(ctx context.Context, out string, files site) error {
	staging, err := Begin(ctx, out, filepath.Join(filepath.Dir(out), "content"))
	if err != nil {
		return err
	}
	defer staging.Abort()
	var group errgroup.Group
	for path, content := range files {
		group.Go(func() error { return staging.Add(text(path, content)) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return staging.Commit()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// published is an output that holds version 0, alone in its folder.
func published(t *testing.T) string {
	t.Helper()
	out := filepath.Join(t.TempDir(), "public")
	must(t, build(t.Context(), out, version(0)))
	return out
}

func readSite(t *testing.T, out string) site {
	t.Helper()
	files := testenv.Tree(t, out)
	delete(files, manifestName)
	return files
}

func wantSite(t *testing.T, out string, want site) {
	t.Helper()
	if got := readSite(t, out); !maps.Equal(got, want) {
		t.Errorf("the output holds %v", slices.Sorted(maps.Keys(got)))
	}
	if strays, _ := filepath.Glob(filepath.Join(filepath.Dir(out), ".*")); len(strays) > 0 {
		t.Errorf("left beside the output: %v", strays)
	}
}

func wantRefusal(t *testing.T, err error, code, says string) {
	t.Helper()
	refusal, refused := errors.AsType[*Error](err)
	if !refused || refusal.Code != code || refusal.Hint == "" || !strings.Contains(refusal.Message+refusal.Hint, says) {
		t.Errorf("got %v, want %s about %q", err, code, says)
	}
}

func TestABuildReplacesTheLast(t *testing.T) {
	out := published(t)
	must(t, os.WriteFile(filepath.Join(out, "pages", ".DS_Store"), nil, 0o644))
	must(t, build(t.Context(), out, version(1)))
	wantSite(t, out, version(1))
}

func TestOutputsThatAreFreeToTake(t *testing.T) {
	dir := testenv.Files(t, site{"kept/.nojekyll": ""})
	must(t, os.Mkdir(filepath.Join(dir, "empty"), 0o755))
	for _, name := range []string{"kept", "empty", "new/and/deep"} {
		must(t, build(t.Context(), filepath.Join(dir, name), version(1)))
		wantSite(t, filepath.Join(dir, name), version(1))
	}
}

func TestForeignFilesAreNeverDeleted(t *testing.T) {
	dir := testenv.Files(t, site{"docs/thesis.tex": "years", "file": "x"})
	wantRefusal(t, build(t.Context(), filepath.Join(dir, "docs"), version(1)), "foreign-output", "thesis.tex")
	wantRefusal(t, build(t.Context(), filepath.Join(dir, "file"), version(1)), "foreign-output", "not a folder")
	wantSite(t, filepath.Join(dir, "docs"), site{"thesis.tex": "years"})

	out := published(t)
	staging, err := Begin(t.Context(), out, t.TempDir())
	must(t, err)
	must(t, os.WriteFile(filepath.Join(out, "pages", "CNAME"), []byte("mine"), 0o644))
	wantRefusal(t, staging.Commit(), "foreign-output", "pages/CNAME")
	want := version(0)
	want["pages/CNAME"] = "mine"
	wantSite(t, out, want)
}

func TestOverlapIsRefused(t *testing.T) {
	dir := testenv.Files(t, site{"site/content/site.yaml": "", "here/.nojekyll": ""})
	t.Chdir(filepath.Join(dir, "here"))
	outs := []string{"../site/content", "../site/content/new/public", "../site", "."}
	if os.Symlink("site/content", "../link") == nil && os.Symlink("site/content/absent", "../dangling") == nil {
		outs = append(outs, "../link", "../link/public", "../dangling")
	}
	for _, out := range outs {
		_, err := Begin(t.Context(), out, "../site/content")
		wantRefusal(t, err, "output-overlaps", "")
	}
	wantSite(t, "../site/content", site{"site.yaml": ""})
}

func TestALinkedOutputStaysALink(t *testing.T) {
	out, link := published(t), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(out, link); err != nil {
		t.Skip(err)
	}
	must(t, build(t.Context(), link, version(1)))
	wantSite(t, out, version(1))
}

func TestBadPathsFailTheBuild(t *testing.T) {
	out := published(t)
	for code, paths := range map[string][]string{
		"unsafe-path":    {"", ".", "../x", "/x", "a/../b", "a//b", `a\b`, "a\nb", manifestName, workFolder + "/a"},
		"path-collision": {"a/é.txt", "a/É.txt", "a/e\u0301.txt", "A/other", "a", "a/é.txt/below"},
	} {
		for _, path := range paths {
			staging, err := Begin(t.Context(), out, t.TempDir())
			must(t, err)
			must(t, staging.Add(text("a/é.txt", "")))
			wantRefusal(t, staging.Add(text(path, "")), code, "")
			wantRefusal(t, staging.Commit(), code, "")
		}
	}
	wantSite(t, out, version(0))
}

func TestAFailedOrInterruptedBuildLeavesTheOldSite(t *testing.T) {
	out, broken := published(t), errors.New("broken")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	for _, c := range []struct {
		write func(io.Writer) error
		want  error
	}{
		{func(io.Writer) error { return broken }, broken},
		{func(io.Writer) error { interrupt(); return nil }, context.Canceled},
	} {
		staging, err := Begin(ctx, out, t.TempDir())
		must(t, err)
		_ = staging.Add(File{Path: "a", Write: c.write})
		if err := staging.Commit(); !errors.Is(err, c.want) {
			t.Errorf("got %v, want %v", err, c.want)
		}
		wantSite(t, out, version(0))
	}
}

func TestBuildsAtOnceTakeTurns(t *testing.T) {
	out := published(t)
	var group errgroup.Group
	for v := 1; v <= 8; v++ {
		group.Go(func() error { return build(t.Context(), out, version(v)) })
	}
	must(t, group.Wait())
	wantSite(t, out, version(versionOf(t, out)))
}

func versionOf(t *testing.T, out string) (v int) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Join(out, "only"))
	must(t, err)
	_, err = fmt.Sscanf(entries[0].Name(), "%d.txt", &v)
	must(t, err)
	return v
}

func TestWaitingForTheLockEnds(t *testing.T) {
	out := published(t)
	first, err := Begin(t.Context(), out, t.TempDir())
	must(t, err)
	defer first.Abort()
	ctx, cancel := context.WithTimeout(t.Context(), 3*retryEvery)
	defer cancel()
	wantRefusal(t, build(ctx, out, version(1)), "output-busy", "another build")
}
