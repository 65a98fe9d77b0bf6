package starter

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/testenv"
)

func TestInit(t *testing.T) {
	dir := testenv.Files(t, map[string]string{"Makefile": "mine"})
	kept, err := Init(dir)
	makefile, _ := os.ReadFile(filepath.Join(dir, "Makefile"))
	if err != nil || string(makefile) != "mine" || len(kept) != 1 {
		t.Fatalf("the Makefile is %q, and Init kept %v: %v", makefile, kept, err)
	}
	for _, name := range []string{".gitignore", "netlify.toml", ".github/workflows/pages.yml", SchemaFile} {
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
			t.Error(err)
		}
	}

	content := filepath.Join(dir, "content")
	reports, problems := build.Check(t.Context(), build.Options{Content: content})
	strict := build.Options{Strict: true}
	if strict.Fails(problems) || len(reports) != 1 || reports[0].Evidence.Notice == "" {
		t.Errorf("the sample does not pass a strict check, labelled as made up: %#v", problems)
	}
	if _, err := Init(dir); err == nil {
		t.Error("a second site was started over the first")
	}
}

func TestStarterWorkflows(t *testing.T) {
	workflows := []string{"site/.github/workflows/pages.yml", "site/.github/workflows/check.yml"}
	lint := exec.Command(testenv.Tool(t, "actionlint"), workflows...)
	if out, err := lint.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

// upload-pages-artifact drops .well-known unless it is told not to.
func TestPagesWorkflowsUploadHiddenFiles(t *testing.T) {
	for _, root := range []string{"site", testenv.Root(t)} {
		workflow := testenv.Tree(t, filepath.Join(root, ".github", "workflows"))["pages.yml"]
		if !strings.Contains(workflow, "include-hidden-files: true") {
			t.Errorf("the workflow in %s drops hidden files", root)
		}
	}
}
