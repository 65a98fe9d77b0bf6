package harness_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/testenv"
)

// eachReal reads every real file or folder of a harness, and gives check what plain Python made of it.
func eachReal(t *testing.T, as settings, check func(name string, got outcome, want object)) {
	dir := testenv.Shared(t, "harnesses", as.format.Name)
	var expected map[string]object
	if err := json.Unmarshal(readFile(t, dir, "expected.json"), &expected); err != nil {
		t.Fatal(err)
	}

	as.raw = true
	for name, want := range expected {
		t.Run(name, func(t *testing.T) {
			var namesAndTexts []string
			for _, path := range filesUnder(t, dir, name) {
				text := string(readFile(t, dir, path))
				wantDetected(t, as.format, path, text[:min(len(text), formats.HeadSize)])
				namesAndTexts = append(namesAndTexts, path, text)
			}
			check(name, read(t, as, namesAndTexts...).clean(), want)
		})
	}
}

// filesUnder lists a file of dir, or the files in a folder of it.
func filesUnder(t *testing.T, dir, name string) []string {
	var paths []string
	root := filepath.ToSlash(filepath.Clean(name))
	err := fs.WalkDir(os.DirFS(dir), root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func readFile(t *testing.T, dir, name string) []byte {
	content, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// wantPair checks a claim against a {reported, recomputed, match} of expected.json, where there is one.
func (o outcome) wantPair(name string, pair any) {
	o.t.Helper()
	if pair == nil {
		return
	}
	status := evidence.Matched
	if dig(pair, "match") == false {
		status = evidence.Disputed
	}
	o.wantClaim(name, status, dig(pair, "recomputed").(float64))
}
