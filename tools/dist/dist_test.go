package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

var full = flag.Bool("full", false, "also compile and install a release, which takes minutes")

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func run(t *testing.T, env []string, program string, args ...string) string {
	t.Helper()
	return strings.TrimSpace(must(output(env, program, args...))(t))
}

func TestArchivesUnpack(t *testing.T) {
	members := []member{{"site", 0o755, []byte("program")}, {"docs/a.md", 0o644, []byte("text")}}
	zipped := must(packZip("top", members))(t)
	t.Chdir(testenv.Files(t, map[string]string{"a.tar.gz": string(must(packTar("top", members))(t))}))
	run(t, nil, testenv.Tool(t, "tar"), "-xzf", "a.tar.gz")
	for _, unpacked := range []fs.FS{os.DirFS("."), must(zip.NewReader(bytes.NewReader(zipped), int64(len(zipped))))(t)} {
		for _, m := range members {
			data, info := must(fs.ReadFile(unpacked, "top/"+m.name))(t), must(fs.Stat(unpacked, "top/"+m.name))(t)
			if !bytes.Equal(data, m.data) || !info.ModTime().Equal(memberDate) || (runtime.GOOS != "windows" && info.Mode()&0o700 != m.mode&0o700) {
				t.Errorf("%s came out as %q, %v", m.name, data, fs.FormatFileInfo(info))
			}
		}
	}
}

func TestLicenceFiles(t *testing.T) {
	dir := testenv.Files(t, map[string]string{"LICENSE": "", "license.go": "", "a/NOTICE.txt": "", "a/b/x.go": "", "other/LICENSE": ""})
	if got := licenceFiles(dir, filepath.Join(dir, "a", "b")); !slices.Equal(got, []string{"a/NOTICE.txt", "LICENSE"}) {
		t.Errorf("got %v", got)
	}
}

func TestEverythingInTheBinaryHasALicence(t *testing.T) {
	t.Chdir(testenv.Root(t))
	text := string(must(licences(nil))(t))
	for _, want := range []string{"The Go Authors", "The Gonum Authors", "Apache ECharts", "Bigelow", "github.com/a-h/templ: LICENSE"} {
		if !strings.Contains(text, want) {
			t.Errorf("no word of %s", want)
		}
	}
}

func needFull(t *testing.T) {
	if !*full || runtime.GOOS == "windows" {
		t.Skip("slow; run with -full, on Linux or macOS")
	}
}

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
	must(os.Stat("public/index.html"))(t)
}

func TestReleaseWorksOutsideTheCheckout(t *testing.T) {
	needFull(t)
	t.Chdir(testenv.Root(t))
	const version = "v0.0.0-test"
	out, folder := t.TempDir(), "recount_"+version+"_"+runtime.GOOS+"_"+runtime.GOARCH
	target := runtime.GOOS + "/" + runtime.GOARCH
	if err := release(version, out, []string{target}, io.Discard); err != nil {
		t.Fatal(err)
	}
	name, again, err := build(version, target)
	if sums := must(os.ReadFile(filepath.Join(out, "SHA256SUMS")))(t); string(sums) != fmt.Sprintf("%x  %s\n", sha256.Sum256(again), name) {
		t.Errorf("a second build does not match %s (%v)", sums, err)
	}
	run(t, nil, "tar", "-xzf", filepath.Join(out, name), "-C", out)
	startsASite(t, filepath.Join(out, folder, "site"), version)
}

// The last commit is installed by its module path, which git is told to find in this checkout.
// Other modules come from the module cache, so nothing is fetched.
func TestGoInstallFromAGitURL(t *testing.T) {
	needFull(t)
	t.Chdir(testenv.Root(t))
	module, commit, scratch := run(t, nil, "go", "list", "-m"), run(t, nil, "git", "rev-parse", "HEAD"), t.TempDir()
	env := []string{
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_VALUE_0=https://" + module, "GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_KEY_0=url.file://" + run(t, nil, "git", "rev-parse", "--show-toplevel") + ".insteadOf",
		"GOPRIVATE=" + module, "GOPROXY=file://" + run(t, nil, "go", "env", "GOMODCACHE") + "/cache/download", "GOSUMDB=off",
		"GOMODCACHE=" + filepath.Join(scratch, "modules"), "GOBIN=" + scratch, "CGO_ENABLED=0",
	}
	t.Chdir(scratch)
	run(t, env, "go", "install", "-trimpath", "-modcacherw", module+"/cmd/site@"+commit)
	binary := filepath.Join(scratch, "site")
	startsASite(t, binary, must(buildinfo.ReadFile(binary))(t).Main.Version)
}
