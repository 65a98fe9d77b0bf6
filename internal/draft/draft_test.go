package draft

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/testenv"
)

// All rows in this file are made up.

func check(ctx context.Context, content string) diag.List {
	_, problems := build.Check(ctx, build.Options{Content: content})
	return problems
}

func request(t *testing.T, paths ...string) Request {
	return Request{Content: filepath.Join(t.TempDir(), "content"), Slug: "s", Paths: paths, Date: "2026-12-01", Check: check}
}

// drafted is a draft with all that it said and the report that it builds to.
type drafted struct {
	*report.Report
	t          *testing.T
	content    string
	yaml, said string
}

func mustDraft(t *testing.T, req Request) drafted {
	t.Helper()
	draft, problems := New(t.Context(), req)
	if draft == nil {
		t.Fatalf("no draft: %#v", problems)
	}
	text, err := os.ReadFile(draft.File)
	reports, problems := build.Check(t.Context(), build.Options{Content: req.Content}, req.Slug)
	if err != nil || problems.HasErrors() {
		t.Fatalf("the draft does not build: %v %#v\n%s", err, problems, text)
	}
	return drafted{reports[0], t, req.Content, string(text), strings.Join(slices.Concat(draft.Guesses, draft.Decisions), "\n")}
}

// want checks the headline figures, and that the YAML or the printed account holds each phrase.
func (d drafted) want(displays string, phrases ...string) {
	d.t.Helper()
	var got []string
	for _, stat := range d.Document.Study.Stats {
		got = append(got, stat.Display)
	}
	failed := strings.Join(got, "; ") != displays || strings.Contains(d.said, "fuller draft") != slices.Contains(phrases, "fuller draft")
	for _, phrase := range phrases {
		if !strings.Contains(d.yaml+d.said, phrase) {
			d.t.Errorf("nothing says %q", phrase)
			failed = true
		}
	}
	if failed {
		d.t.Errorf("stats are %q, want %q\n%s\n%s", strings.Join(got, "; "), displays, d.said, d.yaml)
	}
}

// grid writes a row for each of 2 setups, 4 tasks and 2 repeats. Setup 0 passes 2 of 8, and setup 1 passes 6.
func grid(row func(setup, task, repeat int, passed bool) string) string {
	var out strings.Builder
	for i := range 16 {
		setup, task := i%2, i/2%4
		out.WriteString(row(setup, task, i/8, task < 1+2*setup))
	}
	return out.String()
}

const gridStats = "25% (2/8); 75% (6/8); 16; 4"

var gridCSV = "model,task,rep,passed,ts\n" + grid(func(setup, task, repeat int, passed bool) string {
	return fmt.Sprintf("m%d,t%d,%d,%t,2026-01-02 10:00:00\n", setup, task, repeat, passed)
})

// side writes the rows of one setup, joined by sep.
func side(wanted int, sep string, row func(task, repeat int, passed bool) string) string {
	return strings.TrimSuffix(grid(func(setup, task, repeat int, passed bool) string {
		if setup != wanted {
			return ""
		}
		return row(task, repeat, passed) + sep
	}), sep)
}

func attempt(task, repeat int, passed bool) string {
	return fmt.Sprintf(`{"task": "t%d", "trial": %d, "ok": %t}`, task, repeat, passed)
}

func codexLog(thread string) string {
	return `{"type": "thread.started", "thread_id": "` + thread + `"}` + "\n" + `{"type": "turn.completed", "usage": {"input_tokens": 9, "cached_input_tokens": 4, "output_tokens": 1}}` + "\n"
}

func TestDrafts(t *testing.T) {
	type files = map[string]string
	for name, c := range map[string]struct {
		files   files
		stats   string
		phrases []string
	}{
		"csv": {files{"runs.csv": gridCSV, "README.md": "# Runs", ".hidden/x.csv": "a,b\n1,2\n"}, gridStats,
			[]string{"key: [model, task, rep]", "cluster: task", "repeats: 2", "publish: fields", "time: ts", "\ncomparisons:", "passAll"}},
		"a rerun": {files{"runs.csv": gridCSV + "m0,t0,0,false,2026-01-01 09:00:00\n"}, gridStats, []string{"keep: last", "1 row has the same", "the latest by ts"}},
		"no outcome in some": {files{"runs.csv": strings.Replace(gridCSV, "m1,t0,0,true", "m1,t0,0,", 1)}, "25% (2/8); 63% (5/8); 16; 4",
			[]string{"missing: fail", "1 of 16 attempts have no outcome"}},
		"words for outcomes": {files{"r.jsonl": grid(func(setup, task, repeat int, passed bool) string {
			result := map[bool]string{true: "PASS", false: "fail"}[passed]
			if task == 3 && repeat == 1 {
				result = "timeout"
			}
			return fmt.Sprintf(`{"llm": {"model": "m%d"}, "problem": %d, "result": %q, "latencyMs": %d}`+"\n", setup, task, result, 900+repeat)
		})}, gridStats, []string{"missing: fail", "unit: ms", "no repeat number"}},
		"a factor of unknown name": {files{"r.csv": "task;repo;flavour;success\n" + grid(func(setup, task, _ int, passed bool) string {
			return fmt.Sprintf("t%d;r%d;f%d;%s\n", task, task/2, setup, map[bool]string{true: "yes", false: "no"}[passed])
		})}, gridStats, []string{"Compared by: flavour (2 values)\n"}},
		"hostile names": {files{"we{ird} [1]*.jsonl": grid(func(setup, task, repeat int, passed bool) string {
			return fmt.Sprintf(`{"the: 'model'": %q, "task #id": %q, "rep": %d, "a.b": {"\"result\"": %q}, "cost $ {{x}}": 0.5}`+"\n",
				[]string{"no", "{{x}} </script>\n- a: *b"}[setup], []string{"null", "010", "1.10", "=SUM(A1)"}[task], repeat, map[bool]string{true: "pass", false: "fail"}[passed])
		})}, gridStats, []string{"$env["}},
		"a file for each model": {files{"a.jsonl": side(0, "\n", attempt), "b.jsonl": side(1, "\n", attempt)}, gridStats, []string{"raw/{file}.jsonl"}},
		"a folder for each":     {files{"a/r.jsonl": side(0, "\n", attempt), "b/r.jsonl": side(1, "\n", attempt)}, gridStats, []string{"raw/{folder}/r.jsonl"}},
		"rows in an object": {files{"r.json": `{"score": 0.99, "summary": [{"passed": true}], "results": [` + side(0, ",", attempt) + "]}"}, "25% (2/8); 8; 4",
			[]string{"rows: results"}},
		"rows under keys": {files{"r.json": `{"models": {"a": {"runs": [` + side(0, ",", attempt) + `]}, "b": {"runs": [` + side(1, ",", attempt) + "]}}}"}, gridStats,
			[]string{"models.{key}.runs"}},
		"rows in a list of runs": {files{"r.json": `[{"model": "a", "accuracy": 0.9, "cases": [` + side(0, ",", attempt) + `]}, {"model": "b", "accuracy": 0.9, "cases": [` + side(1, ",", attempt) + "]}]"},
			gridStats, []string{"*.cases", "outer.model"}},
		"checks inside attempts": {files{"r.json": `{"runs": [{"task": "a", "ok": true, "checks": [{"ok": true}, {"ok": true}]}, {"task": "b", "ok": false, "checks": [{"ok": true}, {"ok": false}]}]}`},
			"50% (1/2); 2; 2", []string{"rows: runs\n"}},
		"a second campaign":       {files{"a/r.csv": gridCSV, "b/r.csv": "model,task,rep,passed,ts\nm0,t0,0,false,2026-02-02 10:00:00\n"}, "25% (2/8); 75% (6/8); 17; 4", []string{"within: [folder]"}},
		"passes out of a total":   {files{"r.csv": "model,passed,total\na,12,20\nb,3,10\n"}, "60% (12/20); 30% (3/10); 2", []string{"of: total"}},
		"a column for each model": {files{"r.csv": "question,gpt-5,claude\nq1,1,1\nq2,0,1\nq3,0,0\n"}, "67% (2/3); 33% (1/3); 3; 3", []string{"gpt-5"}},
		"grades by the parts of a path": {files{"a/1.jsonl": codexLog("1"), "a/2.jsonl": codexLog("2"), "b/1.jsonl": codexLog("3"), "b/2.jsonl": codexLog("4"),
			"g.csv": "passed,task,model\nyes,1,a\nno,2,a\nyes,1,b\nyes,2,b\n"}, "50% (1/2); 100% (2/2); 4; 2", []string{"Compared by: model (2 values)\n"}},
		"a stray word":     {files{"r.csv": "task,ok,cost\na,1,0.5\nb,0,free\nc,1,0.2\n"}, "67% (2/3); 3; 3", []string{`cost is not measured, because it holds text such as "free" in 1 row`}},
		"a torn last line": {files{"r.jsonl": side(0, "\n", attempt) + "\n" + `{"task": "t`}, "25% (2/8); 8; 4", []string{"cutShort: skip", "cut short"}},
		"scores":           {files{"r.csv": "item,prompt,rating\n1,a,2\n2,a,4\n3,a,3\n1,b,5\n2,b,3\n3,b,4\n"}, "3.000; 4.000; 6; 3", []string{"mean: rating"}},
		"no outcome":       {files{"r.csv": "colour,size\nred,1\nblue,2\n"}, "2", []string{"no pass rate"}},
		"grades beside plain rows": {files{"runs.jsonl": `{"task": "a", "seconds": 3}` + "\n" + `{"task": "b", "seconds": 5}`, "grades.csv": "task,passed\nb,0\na,1\n"}, "50% (1/2); 2; 2",
			[]string{"on: [task]", "median: seconds"}},
		"grades by file name": {files{"x/a.jsonl": codexLog("1"), "x/b.jsonl": codexLog("2"), "x/c.jsonl": codexLog("3"), "g.csv": "log,task,passed\nx/a.jsonl,p,true\nx/b.jsonl,q,false\nx/z.jsonl,r,true\n"},
			"50% (1/2); 3; 2", []string{"missing: skip", "match 2 of 3", "1 row of the grades"}},
		"grades by session": {files{"a.txt": codexLog("s1") + codexLog("s2"), "g.jsonl": `{"thread": "s2", "score": 1}` + "\n" + `{"thread": "s1", "score": 1}`}, "100% (2/2); 2", []string{"on: [session]"}},
		"logs alone":        {files{"a.jsonl": codexLog("1")}, "9; 1", []string{"holds no grade"}},
		"a harness that disagrees with itself": {files{"m.r.json": `{"total_instances": 3, "resolved_instances": 2, "resolved_ids": ["a"], "unresolved_ids": ["b"], "incomplete_ids": ["c"]}`},
			"50% (1/2); 2; 2", []string{"disputed:", "2 printed, 1 recounted", "No prediction was submitted"}},
	} {
		t.Run(name, func(t *testing.T) {
			if name == "hostile names" && filepath.Separator == '\\' {
				t.Skip("Windows has no such file name")
			}
			mustDraft(t, request(t, testenv.Files(t, c.files))).want(c.stats, c.phrases...)
		})
	}
}

func tree(t *testing.T, dir string) (names []string) {
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && (!entry.IsDir() || strings.HasPrefix(entry.Name(), ".draft")) {
			names = append(names, filepath.ToSlash(strings.TrimPrefix(path, dir)))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func TestFallsBackAndSaysSo(t *testing.T) {
	req := request(t, testenv.Files(t, map[string]string{"runs.csv": gridCSV}))
	refusals := 0
	req.Check = func(ctx context.Context, content string) (problems diag.List) {
		if refusals--; refusals >= 0 {
			problems.Error(diag.Pos{}, "x", "refused by the test", "")
			return problems
		}
		return check(ctx, content)
	}
	for count, stats := range map[int]string{1: gridStats, 2: "16"} {
		refusals, req.Slug = count, fmt.Sprint("s", count)
		mustDraft(t, req).want(stats, "fuller draft", "refused by the test")
	}
	before := tree(t, req.Content)
	refusals, req.Slug = 3, "s3"
	if draft, problems := New(t.Context(), req); draft != nil || !problems.HasErrors() || !slices.Equal(tree(t, req.Content), before) {
		t.Errorf("a study that does not build was left: %v", tree(t, req.Content))
	}
}

func TestDoubtsAboutRowsAreShownInFull(t *testing.T) {
	req := request(t, testenv.Files(t, map[string]string{"runs.csv": gridCSV + "M1,,0,true,2026-01-02 10:00:00\n"}))
	draft, problems := New(t.Context(), req)
	if draft == nil || len(problems) != 1 || problems[0].Code != "similar-labels" || !strings.Contains(strings.Join(draft.Decisions, ""), "task looks like the task, but is missing in 1 row") {
		t.Fatalf("%+v %#v", draft, problems)
	}
	if _, err := os.Stat(problems[0].File); err != nil {
		t.Error(err)
	}
}

func TestRefusals(t *testing.T) {
	dir := testenv.Files(t, map[string]string{"good/runs.csv": gridCSV, "bad/a.jsonl": side(0, "\n", attempt), "bad/b.jsonl": "{\"ok\": true}\n{oops}\n{\"ok\": true}\n", "none/notes.md": "Words."})
	for path, want := range map[string]string{"bad": "b.jsonl:2", "none": "none", "absent": "absent"} {
		req := request(t, filepath.Join(dir, path))
		if draft, problems := New(t.Context(), req); draft != nil || len(problems) == 0 || !strings.Contains(problems[0].String(), want) || len(tree(t, req.Content)) > 0 {
			t.Errorf("%s: %v", path, problems)
		}
	}
	req := request(t, filepath.Join(dir, "good"))
	first := mustDraft(t, req)
	if _, problems := New(t.Context(), req); len(problems) != 1 || problems[0].Code != "exists" {
		t.Errorf("a second draft gave %v", problems)
	}
	if again := mustDraft(t, request(t, filepath.Join(dir, "good"))); again.yaml != first.yaml {
		t.Error("the same files gave another draft")
	}
	for _, slug := range []string{"raw", "../x", "A b", "", "a/"} {
		if CheckSlug(slug) == nil {
			t.Errorf("the slug %q passes", slug)
		}
	}
}

// TestRealData drafts each folder of public data and each harness. The counts are from its expected.json.
func TestRealData(t *testing.T) {
	grades := testenv.Files(t, map[string]string{ // made up
		"claude-code": "file,task,passed\nv2.1.178-stream-explore.jsonl,a,true\nv2.1.178-stream-subagent.jsonl,b,true\nv2.1.4-result.json,c,false\n",
		"codex":       "run,task,passed\n2026-02-failed_command,a,1\n2026-02-multi_command,b,1\n2026-10-stderr-mixed,c,0\nv0.163-killed,d,0\n",
	})
	for folder, want := range map[string][]string{
		"datasets/axi":           {"100% (85/85); 82% (70/85); 425; 17", "condition: condition"},
		"datasets/context-files": {"59% (30/51); 53% (27/51); 288; 17", "3 rows have the same", "condition: strategy"},
		"datasets/k8s-ai-bench":  {"95.8% (115/120); 40.8% (49/120); 1,200; 24", "missing: fail"},
		"datasets/tau-bench":     {"42.0% (84/200); 200; 50", "pass^4"},
		"harnesses/inspect":      {"66% (33/50); 60% (30/50); 158", "missing: fail", "never scored"},
		"harnesses/promptfoo":    {"92% (11/12); 58% (7/12); 32; 8", "Second copies"},
		"harnesses/lm-eval":      {"43% (13/30); 67% (8/12); 67", "Rows are missing"},
		"harnesses/harbor":       {"42% (37/89); 91", "a cost of 0"},
		"harnesses/swebench":     {"22% (4/18); 9% (9/100); 4.0% (12/300); 419; 419", "no prediction"},
		"harnesses/claude-code":  {"100% (2/2); 0% (0/1); 3; 3", "disputed:", "join:"},
		"harnesses/codex":        {"50% (2/4); 4; 4", "join:"},
	} {
		t.Run(folder, func(t *testing.T) {
			t.Parallel()
			req := request(t, testenv.Shared(t, folder))
			if file := filepath.Join(grades, filepath.Base(folder)); slices.Contains(want, "join:") {
				req.Paths = append(req.Paths, file)
			}
			got := mustDraft(t, req)
			got.want(want[0], want[1:]...)
			out := filepath.Join(t.TempDir(), "public")
			if summary, problems := build.Write(t.Context(), build.Options{Content: req.Content}, out); summary == nil {
				t.Fatalf("no site: %#v", problems)
			}
			page, err := os.ReadFile(filepath.Join(out, "benchmarks", "s", "index.html"))
			if err != nil || !strings.Contains(string(page), "<svg") || len(got.Document.Study.Tables) == 0 || strings.Count(got.yaml, "\n") > 80 {
				t.Errorf("the page lacks a chart or a table, or the draft is long: %v\n%s", err, got.yaml)
			}
		})
	}
}
