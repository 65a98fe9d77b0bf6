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
	dir := testenv.Files(t, map[string]string{"Makefile": "mine", "runs.csv": gridCSV})
	kept, err := Init(dir)
	if text, _ := os.ReadFile(filepath.Join(dir, "Makefile")); err != nil || string(text) != "mine" || len(kept) != 1 {
		t.Fatalf("the Makefile is %q, and Init kept %v: %v", text, kept, err)
	}
	for _, name := range []string{".gitignore", "netlify.toml", ".github/workflows/pages.yml", SchemaFile} {
		if !slices.Contains(tree(t, dir), "/"+name) {
			t.Errorf("there is no %s", name)
		}
	}
	content := filepath.Join(dir, "content")
	reports, problems := build.Check(t.Context(), build.Options{Content: content})
	if (build.Options{Strict: true}).Fails(problems) || len(reports) != 1 || reports[0].Evidence.Notice == "" {
		t.Errorf("the sample does not pass a strict check, labelled as made up: %#v", problems)
	}
	if _, err := Init(dir); err == nil {
		t.Error("a second site was started over the first")
	}

	req := request(t, filepath.Join(dir, "runs.csv"))
	req.Content = content
	line, _, _ := strings.Cut(mustDraft(t, req).yaml, "\n")
	if _, err := os.Stat(filepath.Join(content, "studies", req.Slug, strings.TrimPrefix(line, "# yaml-language-server: $schema="))); err != nil {
		t.Errorf("the draft does not point at the schema: %v", err)
	}
}

func TestStarterWorkflow(t *testing.T) {
	if out, err := exec.Command(testenv.Tool(t, "actionlint"), "starter/.github/workflows/pages.yml").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
