package endtoend

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/testenv"
)

// wantToGrow drafts some files and freezes the study. It then writes the later files over them, and edits study.yaml
// by pairs of old and new text. The site must build with no erratum, name the newcomer, and replay.
func wantToGrow(t *testing.T, first, later map[string]string, newcomer string, edits ...string) site {
	t.Helper()
	content := draftStudy(t, testenv.Files(t, first))
	study := growingStudy{t: t, dir: filepath.Join(content, "studies", "s")}
	study.freeze()

	if err := os.RemoveAll(filepath.Join(study.dir, "raw")); err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(filepath.Join(study.dir, "raw"), os.DirFS(testenv.Files(t, later))); err != nil {
		t.Fatal(err)
	}
	definition := strings.NewReplacer(edits...).Replace(readFile(t, filepath.Join(study.dir, "study.yaml")))
	study.write("study.yaml", definition+"updated: 2026-12-02\n")

	grown := buildContent(t, content).built()
	study.wantJoined("2026-12-02 " + newcomer)
	grown.wantToReplay()
	return grown
}

// madeUpRuns has some attempts at each of 12 tasks for one setup, whose cells start each line.
func madeUpRuns(setup string, passes, repeats int) string {
	var text strings.Builder
	for task := range 12 {
		for trial := range repeats {
			passed := (task+5*trial)%12 < passes
			fmt.Fprintf(&text, "%s,t%d,c%d,%d,%t,0.%d%d\n", setup, task, task/4, trial, passed, passes, task)
		}
	}
	return text.String()
}

func TestDraftsGrow(t *testing.T) {
	const header = "model,task,category,trial,passed,cost_usd\n"
	two := header + madeUpRuns("ash", 3, 3) + madeUpRuns("birch", 6, 3)
	three := two + madeUpRuns("cedar", 8, 3)
	withPrompts := func(model string, passes int) string {
		return madeUpRuns("terse,"+model, passes, 1) + madeUpRuns("long,"+model, passes+1, 1) +
			madeUpRuns("baseline,"+model, passes-1, 1)
	}
	makers := "provider," + header
	for i := range 12 {
		makers += madeUpRuns(fmt.Sprintf("p%d,m%d", i%6, i), 1+i%9, 1)
	}

	for name, c := range map[string]struct{ rows, more, newcomer string }{
		"two models":    {two, madeUpRuns("elm", 9, 3), "elm"},
		"three models":  {three, madeUpRuns("elm", 9, 3), "elm"},
		"fewer repeats": {three, madeUpRuns("elm", 9, 1), "elm"},
		"a baseline":    {two + madeUpRuns("baseline", 2, 3), madeUpRuns("elm", 9, 3), "elm"},
		"a new maker":   {makers, madeUpRuns("p6,elm", 9, 1), "elm"},
		"no maker":      {makers, madeUpRuns(",elm", 9, 1), "elm"},
		"a board for each model": {
			"prompt," + header + withPrompts("ash", 3) + withPrompts("birch", 6), withPrompts("elm", 8), "elm",
		},
	} {
		t.Run(name, func(t *testing.T) {
			wantToGrow(t, map[string]string{"r.csv": c.rows}, map[string]string{"r.csv": c.rows + c.more}, c.newcomer)
		})
	}
}

func TestADraftOfAWideTableGrowsByAColumn(t *testing.T) {
	first := map[string]string{"r.csv": "question,gpt-5,claude,gemini\nq1,1,1,1\nq2,0,1,1\nq3,0,0,1\nq4,0,0,0\n"}
	later := map[string]string{
		"r.csv": "question,gpt-5,claude,gemini,qwen\nq1,1,1,1,1\nq2,0,1,1,1\nq3,0,0,1,1\nq4,0,0,0,1\n",
	}
	wantToGrow(t, first, later, "qwen", "gpt-5]", "gpt-5, qwen]").wantOnPage("qwen has the highest score")
}

func TestDraftsOfPublicBoardsGrow(t *testing.T) {
	for path, newcomer := range map[string]string{
		"nonobench/runs.csv":         "claude-4.5-opus-high",
		"k8s-ai-bench/results.jsonl": "gemini-3-pro-preview",
		"axi/report.csv":             "mcp-with-code-mode",
	} {
		t.Run(path, func(t *testing.T) {
			all := readFile(t, testenv.Shared(t, "datasets", filepath.FromSlash(path)))
			isNew := func(line string) bool { return strings.Contains(line, newcomer) }
			old := strings.Join(lists.Without(slices.Collect(strings.Lines(all)), isNew), "")
			name := filepath.Base(path)
			wantToGrow(t, map[string]string{name: old}, map[string]string{name: all}, newcomer)
		})
	}
}

// relabelledRuns copies a harness's output to a folder for each model. Each of the texts, which are its model and the
// ids of its run, gets that model's name in front.
func relabelledRuns(t *testing.T, path string, texts []string, models ...string) map[string]string {
	runs := map[string]string{}
	root := testenv.Shared(t, "harnesses", filepath.FromSlash(path))
	err := filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		for _, model := range models {
			name, text := strings.TrimPrefix(file, filepath.Dir(root)), readFile(t, file)
			for _, own := range texts {
				name, text = strings.ReplaceAll(name, own, model+own), strings.ReplaceAll(text, own, model+own)
			}
			runs[model+filepath.ToSlash(name)] = text
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return runs
}

func TestDraftsOfHarnessesRankAndGrow(t *testing.T) {
	for _, c := range []struct {
		path     string
		texts    []string
		newcomer string
		score    float64
	}{
		{
			"inspect/generated-v0.3.260-mixed.json",
			[]string{"mockllm/model", "eTDkD6QsLjsXDptfpfez8F", "2ZgapUEz57XrnvSYgxivMY"}, "d-mockllm/model", 7. / 24,
		},
		{"lm-eval/generated-v0.4.13dev", []string{"6v8uqx97"}, "d-6v8uqx97", (13./30 + 8./12 + 6./12) / 3},
		{"swebench/baseline.eval.json", []string{"baseline"}, "d-baseline", 9. / 100},
	} {
		t.Run(c.path, func(t *testing.T) {
			first := relabelledRuns(t, c.path, c.texts, "a-", "b-", "c-")
			later := relabelledRuns(t, c.path, c.texts, "a-", "b-", "c-", "d-")
			grown := draftedSite{site: wantToGrow(t, first, later, c.newcomer)}
			grown.wantOnPage("share the highest score, and any of them could be the best")
			grown.wantFigures(lists.Map([]string{"a", "b", "c", "d"}, func(model string) rightFigure {
				return rightFigure{labels: []string{model}, mean: c.score}
			}))
		})
	}
}
