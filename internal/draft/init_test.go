package draft

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/testenv"
)

func TestInit(t *testing.T) {
	dir := testenv.Files(t, files{"Makefile": "mine", "runs.csv": gridCSV})
	kept, err := Init(dir)
	makefile, _ := os.ReadFile(filepath.Join(dir, "Makefile"))
	if err != nil || string(makefile) != "mine" || len(kept) != 1 {
		t.Fatalf("the Makefile is %q, and Init kept %v: %v", makefile, kept, err)
	}
	for _, name := range []string{".gitignore", "netlify.toml", ".github/workflows/pages.yml", SchemaFile} {
		if !slices.Contains(filesUnder(t, dir), "/"+name) {
			t.Errorf("there is no %s", name)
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

	req := request(t, filepath.Join(dir, "runs.csv"))
	req.Content = content
	line, _, _ := strings.Cut(mustDraft(t, req).yaml, "\n")
	schema := strings.TrimPrefix(line, "# yaml-language-server: $schema=")
	if _, err := os.Stat(filepath.Join(content, "studies", req.Slug, schema)); err != nil {
		t.Errorf("the draft does not point at the schema: %v", err)
	}
}

func TestStarterWorkflow(t *testing.T) {
	lint := exec.Command(testenv.Tool(t, "actionlint"), "starter/.github/workflows/pages.yml")
	if out, err := lint.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
