// Package testenv finds what tests need from outside the repository, and lays out their input files.
package testenv

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// packageDir is where `go test` starts a test, which may then move elsewhere.
var packageDir, _ = os.Getwd()

// Root is the repository's folder.
func Root(t testing.TB) string {
	t.Helper()
	for dir := packageDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("cannot find the repository")
	return ""
}

// Absent skips a test for want of a tool. CI sets RECOUNT_REQUIRE_TOOLS, so that nothing is skipped there unseen.
func Absent(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("RECOUNT_REQUIRE_TOOLS") != "" {
		t.Fatalf("%s is absent, and RECOUNT_REQUIRE_TOOLS is set", what)
	}
	t.Skipf("%s is absent", what)
}

// Shared is a path in the folder of third-party data that may stand beside the repository.
// Without that folder the test is skipped, in CI too. A folder that lacks the path counts as a missing tool.
func Shared(t testing.TB, parts ...string) string {
	t.Helper()
	folder := filepath.Join(Root(t), "..", "shared")
	if _, err := os.Stat(folder); err != nil {
		t.Skip("../shared is absent")
	}
	path := filepath.Join(folder, filepath.Join(parts...))
	if _, err := os.Stat(path); err != nil {
		Absent(t, "../shared/"+filepath.Join(parts...))
	}
	return path
}

// Tool is the path of the first of names that is on PATH.
func Tool(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Absent(t, names[0])
	return ""
}

// Files writes files, keyed by their paths with slashes, into a new temporary folder.
func Files(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// Tree reads every file under a folder, keyed by its path there with slashes.
func Tree(t testing.TB, dir string) map[string]string {
	t.Helper()
	folder := os.DirFS(dir)
	files := map[string]string{}
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(folder, name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
