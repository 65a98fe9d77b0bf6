package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

func run(t *testing.T, env []string, program string, args ...string) string {
	t.Helper()
	printed, err := output(env, program, args...)
	must(t, err)
	return strings.TrimSpace(printed)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var sampleMembers = []member{{"site", 0o755, []byte("program")}, {"docs/a.md", 0o644, []byte("text")}}

func wantSampleMembers(t *testing.T, unpacked fs.FS) {
	for _, m := range sampleMembers {
		data, err := fs.ReadFile(unpacked, "top/"+m.name)
		must(t, err)
		info, err := fs.Stat(unpacked, "top/"+m.name)
		must(t, err)
		sameMode := runtime.GOOS == "windows" || info.Mode()&0o700 == m.mode&0o700
		if !bytes.Equal(data, m.data) || !info.ModTime().Equal(memberDate) || !sameMode {
			t.Errorf("%s came out as %q, %v", m.name, data, fs.FormatFileInfo(info))
		}
	}
}

func TestTarArchivesUnpack(t *testing.T) {
	packed, err := packTar("top", sampleMembers)
	must(t, err)
	t.Chdir(testenv.Files(t, map[string]string{"a.tar.gz": string(packed)}))
	run(t, nil, testenv.Tool(t, "tar"), "-xzf", "a.tar.gz")
	wantSampleMembers(t, os.DirFS("."))
}

func TestZipArchivesUnpack(t *testing.T) {
	packed, err := packZip("top", sampleMembers)
	must(t, err)
	unpacked, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	must(t, err)
	wantSampleMembers(t, unpacked)
}

func TestLicenceFiles(t *testing.T) {
	dir := testenv.Files(t, map[string]string{
		"LICENSE": "", "license.go": "", "a/NOTICE.txt": "", "a/b/x.go": "", "other/LICENSE": "",
	})
	got := licenceFiles(dir, filepath.Join(dir, "a", "b"))
	if !slices.Equal(got, []string{"a/NOTICE.txt", "LICENSE"}) {
		t.Errorf("got %v", got)
	}
}

func TestEverythingInTheBinaryHasALicence(t *testing.T) {
	t.Chdir(testenv.Root(t))
	text, err := licences(nil)
	must(t, err)
	for _, want := range []string{
		"The Go Authors", "The Gonum Authors", "Apache ECharts", "Bigelow", "github.com/a-h/templ: LICENSE",
	} {
		if !strings.Contains(string(text), want) {
			t.Errorf("no word of %s", want)
		}
	}
}
