//go:build slow && (linux || darwin)

// These tests compile and install a release, which takes minutes: go test -tags slow ./tools/dist

package main

import (
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// startsASite uses a binary as a newcomer would, far from the checkout.
func startsASite(t *testing.T, binary, version string) {
	t.Chdir(t.TempDir())
	if got := run(t, nil, binary, "--version"); !strings.Contains(got, version) {
		t.Errorf("--version says %q, not %s", got, version)
	}
	run(t, nil, binary, "init", "mine")
	t.Chdir("mine")
	run(t, nil, binary, "build")
	run(t, nil, binary, "verify", "public")
	_, err := os.Stat("public/index.html")
	must(t, err)
}

func TestReleaseWorksOutsideTheCheckout(t *testing.T) {
	const version = "v0.0.0-test"
	const target = runtime.GOOS + "/" + runtime.GOARCH
	const folder = "recount_" + version + "_" + runtime.GOOS + "_" + runtime.GOARCH
	t.Chdir(testenv.Root(t))
	out := t.TempDir()
	must(t, release(version, out, []string{target}, io.Discard))

	name, again, err := build(version, target)
	must(t, err)
	sums, err := os.ReadFile(filepath.Join(out, "SHA256SUMS"))
	must(t, err)
	if string(sums) != fmt.Sprintf("%x  %s\n", sha256.Sum256(again), name) {
		t.Errorf("a second build does not match %s", sums)
	}

	run(t, nil, "tar", "-xzf", filepath.Join(out, name), "-C", out)
	startsASite(t, filepath.Join(out, folder, "site"), version)
}

// The last commit is installed by its module path, which git is told to find in this checkout.
// Other modules come from the module cache, so nothing is fetched.
func TestGoInstallFromAGitURL(t *testing.T) {
	t.Chdir(testenv.Root(t))
	module := run(t, nil, "go", "list", "-m")
	commit := run(t, nil, "git", "rev-parse", "HEAD")
	scratch := t.TempDir()
	env := []string{
		"GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://" + run(t, nil, "git", "rev-parse", "--show-toplevel") + ".insteadOf",
		"GIT_CONFIG_VALUE_0=https://" + module,
		"GIT_ALLOW_PROTOCOL=file",
		"GOPRIVATE=" + module,
		"GOPROXY=file://" + run(t, nil, "go", "env", "GOMODCACHE") + "/cache/download",
		"GOSUMDB=off",
		"GOMODCACHE=" + filepath.Join(scratch, "modules"),
		"GOBIN=" + scratch,
		"CGO_ENABLED=0",
	}

	t.Chdir(scratch)
	run(t, env, "go", "install", "-trimpath", "-modcacherw", module+"/cmd/site@"+commit)
	binary := filepath.Join(scratch, "site")
	info, err := buildinfo.ReadFile(binary)
	must(t, err)
	startsASite(t, binary, info.Main.Version)
}
