package draft

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/starter"
	"github.com/recount/recount/internal/testenv"
)

func TestHostileNames(t *testing.T) {
	if filepath.Separator == '\\' {
		t.Skip("Windows has no such file name")
	}
	const row = `{"the: 'model'": %q, "task #id": %q, "rep": %d, "a.b": {"\"result\"": %q}, "cost $ {{x}}": 0.5}`
	models := []string{"no", "{{x}} </script>\n- a: *b"}
	tasks := []string{"null", "010", "1.10", "=SUM(A1)"}
	rows := gridLines(func(a attempt) string {
		return fmt.Sprintf(row, models[a.setup], tasks[a.task], a.repeat, a.outcome("pass", "fail"))
	})
	mustDraft(t, request(t, testenv.Files(t, files{"we{ird} [1]*.jsonl": rows}))).want(gridStats, "$env[")
}

// refusing is a check that fails so many times, and after that checks in earnest.
func refusing(times int) func(context.Context, string) diag.List {
	return func(ctx context.Context, content string) diag.List {
		if times == 0 {
			return check(ctx, content)
		}
		times--
		return failure("", "x", "refused by the test", "")
	}
}

func TestFallsBackAndSaysSo(t *testing.T) {
	req := request(t, testenv.Files(t, files{"runs.csv": gridCSV}))
	for refusals, stats := range map[int]string{1: gridStats, 2: "16"} {
		req.Slug = fmt.Sprint("s", refusals)
		req.Check = refusing(refusals)
		got := mustDraft(t, req)
		got.want(stats, fellBack, "refused by the test")
		if refusals == 1 && !strings.Contains(got.yaml, "cluster: task") {
			t.Errorf("with no design, nothing clusters the repeats:\n%s", got.yaml)
		}
	}

	before := filesUnder(t, req.Content)
	req.Slug = "s3"
	req.Check = refusing(3)
	draft, problems := New(t.Context(), req)
	after := filesUnder(t, req.Content)
	if draft != nil || !problems.HasErrors() || !slices.Equal(after, before) {
		t.Errorf("a study that does not build was left: %v", after)
	}
}

func TestDoubtsAboutRowsAreShownInFull(t *testing.T) {
	req := request(t, testenv.Files(t, files{"runs.csv": gridCSV + "M1,,0,true,2026-01-02 10:00:00\n"}))
	draft, problems := New(t.Context(), req)
	if draft == nil || len(problems) != 1 || problems[0].Code != "similar-labels" {
		t.Fatalf("%+v %#v", draft, problems)
	}
	if !strings.Contains(strings.Join(draft.Decisions, ""), "task looks like the task, but is missing in 1 row") {
		t.Errorf("the decisions are %q", draft.Decisions)
	}
	if _, err := os.Stat(problems[0].File); err != nil {
		t.Error(err)
	}
}

func TestRefusesWhatItCannotRead(t *testing.T) {
	dir := testenv.Files(t, files{
		"bad/a.jsonl":   setupJSON(0, "\n"),
		"bad/b.jsonl":   "{\"ok\": true}\n{oops}\n{\"ok\": true}\n",
		"none/notes.md": "Words.",
	})
	for path, want := range map[string]string{"bad": "b.jsonl:2", "none": "none", "absent": "absent"} {
		req := request(t, filepath.Join(dir, path))
		draft, problems := New(t.Context(), req)
		if draft != nil || len(problems) == 0 || !strings.Contains(problems[0].String(), want) {
			t.Errorf("%s: %v", path, problems)
		}
		if left := filesUnder(t, req.Content); len(left) > 0 {
			t.Errorf("%s: %v was left", path, left)
		}
	}
}

func TestDraftingTwice(t *testing.T) {
	dir := testenv.Files(t, files{"runs.csv": gridCSV})
	req := request(t, dir)
	original := mustDraft(t, req)
	if _, problems := New(t.Context(), req); len(problems) != 1 || problems[0].Code != "exists" {
		t.Errorf("a second draft gave %v", problems)
	}
	if again := mustDraft(t, request(t, dir)); again.yaml != original.yaml {
		t.Error("the same files gave another draft")
	}
}

func TestDraftPointsAtTheSchemaOfItsSite(t *testing.T) {
	dir := testenv.Files(t, files{"runs.csv": gridCSV})
	if _, err := starter.Init(dir); err != nil {
		t.Fatal(err)
	}
	req := request(t, filepath.Join(dir, "runs.csv"))
	req.Content = filepath.Join(dir, "content")
	line, _, _ := strings.Cut(mustDraft(t, req).yaml, "\n")
	schema := strings.TrimPrefix(line, "# yaml-language-server: $schema=")
	if _, err := os.Stat(filepath.Join(req.Content, "studies", req.Slug, schema)); err != nil {
		t.Errorf("the draft does not point at the schema: %v", err)
	}
}

func TestBadSlugs(t *testing.T) {
	for _, slug := range []string{"raw", "../x", "A b", "", "a/"} {
		if CheckNewSlug(slug) == nil {
			t.Errorf("the slug %q passes", slug)
		}
	}
}

// realData is what drafted.want expects of each folder of public data. The counts are from its expected.json.
var realData = []struct {
	folder  string
	grades  string // made up, for a harness that gives none
	stats   string
	phrases []string
}{
	{
		folder:  "datasets/axi",
		stats:   "100% (85/85); 87% (74/85); 86% (73/85); 425; 17",
		phrases: []string{"condition: condition"},
	},
	{
		folder:  "datasets/context-files",
		stats:   "56% (25/45); 56% (25/45); 53% (24/45); 59% (30/51); 57% (29/51); 53% (27/51); 288; 17",
		phrases: []string{"3 rows have the same", "condition: strategy"},
	},
	{
		folder:  "datasets/k8s-ai-bench",
		stats:   "95.8% (115/120); 95.0% (114/120); 91.7% (110/120); 1,200; 24",
		phrases: []string{"missing: fail"},
	},
	{
		folder:  "datasets/nonobench",
		stats:   "57% (17/30); 53% (16/30); 53% (16/30); 1,140; 30",
		phrases: []string{"breakdown: [size]", "scale: log", "frontier: true", "!filters:"},
	},
	{folder: "datasets/tau-bench", stats: "42.0% (84/200); 200; 50", phrases: []string{"pass^4"}},
	{
		folder:  "harnesses/inspect",
		stats:   "29% (14/48); 66% (33/50); 60% (30/50); 158",
		phrases: []string{"missing: fail", "never scored"},
	},
	{
		folder:  "harnesses/promptfoo",
		stats:   "100% (4/4); 92% (11/12); 58% (7/12); 32; 8",
		phrases: []string{"Second copies"},
	},
	{
		folder:  "harnesses/lm-eval",
		stats:   "43% (13/30); 67% (8/12); 50% (6/12); 67",
		phrases: []string{"Rows are missing"},
	},
	{folder: "harnesses/harbor", stats: "42% (37/89); 91", phrases: []string{"do not report costUsd"}},
	{
		folder:  "harnesses/swebench",
		stats:   "22% (4/18); 9% (9/100); 4.0% (12/300); 419; 419",
		phrases: []string{"No prediction was submitted"},
	},
	{
		folder: "harnesses/claude-code",
		grades: "file,task,passed\n" +
			"v2.1.178-stream-explore.jsonl,a,true\nv2.1.178-stream-subagent.jsonl,b,true\nv2.1.4-result.json,c,false\n",
		stats:   "100% (2/2); 0% (0/1); 3; 3",
		phrases: []string{"disputed:", "join:"},
	},
	{
		folder: "harnesses/codex",
		grades: "run,task,passed\n" +
			"2026-02-failed_command,a,1\n2026-02-multi_command,b,1\n2026-10-stderr-mixed,c,0\nv0.163-killed,d,0\n",
		stats:   "50% (2/4); 4; 4",
		phrases: []string{"join:"},
	},
}

func TestRealData(t *testing.T) {
	const mostLines = 80
	for _, c := range realData {
		t.Run(c.folder, func(t *testing.T) {
			t.Parallel()
			req := request(t, testenv.Shared(t, c.folder))
			if c.grades != "" {
				req.Paths = append(req.Paths, filepath.Join(testenv.Files(t, files{"grades": c.grades}), "grades"))
			}
			got := mustDraft(t, req)
			got.want(c.stats, c.phrases...)
			if strings.Count(got.yaml, "\n") > mostLines {
				t.Errorf("the draft is long:\n%s", got.yaml)
			}

			out := filepath.Join(t.TempDir(), "public")
			if summary, problems := build.Write(t.Context(), build.Options{Content: req.Content}, out); summary == nil {
				t.Fatalf("no site: %#v", problems)
			}
			page, err := os.ReadFile(filepath.Join(out, "benchmarks", "s", "index.html"))
			if err != nil || !strings.Contains(string(page), "<svg") || len(got.report.Document.Study.Tables) == 0 {
				t.Errorf("the page lacks a chart or a table: %v\n%s", err, got.yaml)
			}
		})
	}
}
