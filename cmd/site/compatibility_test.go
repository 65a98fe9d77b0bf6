package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/schema"
)

func TestWhatEarlierReleasesStoredStillWorks(t *testing.T) {
	releases, err := filepath.Glob(filepath.Join("testdata", "compatibility", "v*"))
	if err != nil || len(releases) == 0 {
		t.Fatal("no fixture", err)
	}
	for _, release := range releases {
		published := filepath.Join(release, "site")
		rebuilt := filepath.Join(t.TempDir(), "site")
		mustRun(t, "verify", published)
		mustRun(t, "build", "--content", filepath.Join(release, "content"), "--out", rebuilt)
		mustRun(t, "verify", rebuilt)

		for name := range testenv.Tree(t, published) {
			// Assets have their hashes in their names, and only pages refer to them.
			if !strings.HasPrefix(name, "assets/") || name == "assets/recount.mjs" {
				keepsItsPromises(t, filepath.Join(published, name), filepath.Join(rebuilt, name))
			}
		}
	}
}

func mustRun(t *testing.T, args ...string) {
	t.Helper()
	if status := run(t.Context(), args, t.Output(), t.Output()); status != 0 {
		t.Fatalf("site %v: exit %d", args, status)
	}
}

// keepsItsPromises checks that a path is still there, with its JSON keys and its figures.
func keepsItsPromises(t *testing.T, oldPath, newPath string) {
	if _, err := os.Stat(newPath); err != nil {
		t.Errorf("%s is no longer written", oldPath)
		return
	}
	if filepath.Ext(oldPath) != ".json" || filepath.Base(filepath.Dir(oldPath)) == "schema" {
		return
	}
	now := jsonKeys(t, newPath)
	for key := range jsonKeys(t, oldPath) {
		if !now[key] {
			t.Errorf("%s has lost the key %s", oldPath, key)
		}
	}
	if filepath.Base(oldPath) != "data.json" {
		return
	}
	old, oldFaults := readDocument(oldPath)
	rebuilt, newFaults := readDocument(newPath)
	if oldFaults.HasErrors() || newFaults.HasErrors() {
		t.Fatalf("%s: %#v %#v", oldPath, oldFaults, newFaults)
	}
	for _, difference := range schema.Compare(old, rebuilt) {
		if difference.Kind != schema.Added {
			t.Errorf("%s: %s %s", oldPath, difference.Name, difference.Kind)
		}
	}
}

func jsonKeys(t *testing.T, path string) map[string]bool {
	var root any
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &root)
	}
	if err != nil {
		t.Fatal(err)
	}
	keys := map[string]bool{}
	var walk func(string, any)
	walk = func(at string, value any) {
		keys[at] = true
		switch value := value.(type) {
		case map[string]any:
			for key, inner := range value {
				walk(at+"."+key, inner)
			}
		case []any:
			for _, inner := range value {
				walk(at+"[]", inner)
			}
		}
	}
	walk("", root)
	return keys
}
