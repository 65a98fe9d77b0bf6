// Package testenv finds what tests need from outside the repository, and lays out their input files.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Root is the repository's folder.
func Root(t testing.TB) string {
	t.Helper()
	_, here, _, ok := runtime.Caller(0)
	if !ok {
		t.Fatal("cannot find the repository")
	}
	return filepath.Join(filepath.Dir(here), "..", "..")
}

// Absent skips a test for want of something. CI sets RECOUNT_REQUIRE_TOOLS, so that nothing is skipped there unseen.
func Absent(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("RECOUNT_REQUIRE_TOOLS") != "" {
		t.Fatalf("%s is absent, and RECOUNT_REQUIRE_TOOLS is set", what)
	}
	t.Skipf("%s is absent", what)
}

// Shared is a path in the folder of third-party data that may stand beside the repository.
func Shared(t testing.TB, parts ...string) string {
	t.Helper()
	path := filepath.Join(append([]string{Root(t), "..", "shared"}, parts...)...)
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
