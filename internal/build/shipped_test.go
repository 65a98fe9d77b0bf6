package build_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/build"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/testenv"
	"github.com/recount/recount/internal/testenv/studytest"
)

func shipped(t testing.TB) string { return filepath.Join(testenv.Root(t), "content") }

// copyStudy makes a content folder with one shipped study, and gives it and the study's folder.
func copyStudy(t testing.TB, slug string) (content, dir string) {
	content = t.TempDir()
	dir = filepath.Join(content, "studies", slug)
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join(shipped(t), "studies", slug))))
	return content, dir
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

func edit(t testing.TB, path, old, replacement string) {
	t.Helper()
	text := read(t, path)
	if !strings.Contains(text, old) {
		t.Fatalf("%s has no %q", path, old)
	}
	must(t, os.WriteFile(path, []byte(strings.Replace(text, old, replacement, 1)), 0o644))
}

func check(t testing.TB, content, slug string) *report.Report {
	t.Helper()
	reports, diags := build.Check(t.Context(), build.Options{Content: content}, slug)
	if diags.HasErrors() {
		t.Fatal(studytest.Text(diags))
	}
	return reports[0]
}

func sameTrees(t testing.TB, a, b map[string]string) {
	t.Helper()
	for path := range a {
		if a[path] != b[path] {
			t.Errorf("%s differs", path)
		}
	}
	if len(a) != len(b) || len(a) == 0 {
		t.Errorf("%d files against %d", len(a), len(b))
	}
}

func write(t testing.TB, opts build.Options) string {
	t.Helper()
	out := filepath.Join(t.TempDir(), "public")
	if summary, diags := build.Write(t.Context(), opts, out); summary == nil {
		t.Fatal(studytest.Text(diags))
	}
	return out
}

func TestShippedContentBuildsStrictlyAndTheSameTwice(t *testing.T) {
	const baseURL = "https://example.org/results/"
	opts := build.Options{Content: shipped(t), Strict: true, BaseURL: baseURL}
	first := testenv.Tree(t, write(t, opts))
	sameTrees(t, first, testenv.Tree(t, write(t, opts)))

	for path, want := range map[string]string{
		"memory-delivery/index.html":          "3,327",
		"memory-delivery/evidence.json":       "515/2,065",
		"agent-memory/rows/NOTICE.txt":        "made up",
		"raw/agent-memory/NOTICE.txt":         "made up",
		"agent-memory/data.json":              "made up",
		"raw/contexer/NOTICE.txt":             "Copyright (c) 2026 Bhargav Amin",
		"contexer/data.json":                  baseURL + "benchmarks/raw/contexer/campaign4-opus/runs.jsonl",
		"raw/agent-memory/dreams.json":        read(t, shipped(t), "studies/agent-memory/raw/dreams.json"),
		"memory-components/charts/reward.csv": "0.655",
	} {
		if !strings.Contains(first["benchmarks/"+path], want) {
			t.Errorf("%s lacks %.60q", path, want)
		}
	}
}

func TestTheWorkedStudiesBuildAsTheyAre(t *testing.T) {
	content := t.TempDir()
	must(t, os.CopyFS(filepath.Join(content, "studies"), os.DirFS(testenv.Shared(t, "studies"))))
	files := testenv.Tree(t, write(t, build.Options{Content: content}))
	if files["benchmarks/contexer/data.json"] == "" {
		t.Error("contexer is not there")
	}
}

func TestShippedCounts(t *testing.T) {
	for slug, want := range map[string][]int{
		"contexer":        {418, 418},
		"agent-memory":    {200},
		"memory-delivery": {5508, 3327, 1454},
		"context-files":   {291, 288},
	} {
		var got []int
		for _, step := range check(t, shipped(t), slug).Evidence.Data[0].Steps {
			got = append(got, step.Rows)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: %v", slug, got)
		}
	}
	if got := check(t, shipped(t), "agent-memory").Evidence.Checks[0].Detail; got != "680 of 680 numbers matched." {
		t.Error(got)
	}
	for _, f := range check(t, shipped(t), "memory-components").Evidence.Figures {
		if f.CI != nil || f.Provenance != evidence.Reported {
			t.Errorf("%+v", f)
		}
	}
}

func TestOneFlippedOutcomeStopsTheBuild(t *testing.T) {
	content, dir := copyStudy(t, "agent-memory")
	out := write(t, build.Options{Content: content})
	before := testenv.Tree(t, out)

	// Sonnet's first session, with no memory at the refunds task, passed in full.
	edit(t, filepath.Join(dir, "raw", "attempts-sonnet.json"), `"testsPassed": true`, `"testsPassed": false`)
	summary, diags := build.Write(t.Context(), build.Options{Content: content}, out)
	studytest.Fails(t, diags,
		"chart memory-full-pass (Claude Sonnet 5.5, No memory): value 0.5333 by the rows, but 0.6 as published",
		"chart memory-cost-per-full-pass (Claude Sonnet 5.5, No memory)",
		"(No memory, Full pass): fraction 8/15 by the rows, but 9/15",
		"(No memory, Tests): fraction 11/15 by the rows, but 12/15",
		"table memory-by-task (Refunds, No memory): value 2 by the rows, but 3")
	if summary != nil || diags.Count(diag.Error) != 5 {
		t.Errorf("%d errors", diags.Count(diag.Error))
	}
	sameTrees(t, before, testenv.Tree(t, out))
}

// tally adds up the rows of one model and condition of agent-memory, with no help from the code under test.
type tally struct {
	fullPasses, teamPasses, teamChecks, cost float64
	seconds                                  []float64
}

// redraw gives a row random outcomes, time and cost, and counts it.
func (sum *tally) redraw(row map[string]any, random *rand.Rand) {
	fullPass := random.IntN(9) > 0
	millis := float64(random.IntN(90_000))
	cost := random.Float64()
	row["testsPassed"] = fullPass
	row["wallMs"] = millis
	row["costUsd"] = cost

	for _, item := range row["checks"].([]any) {
		rowCheck := item.(map[string]any)
		passed := random.IntN(12) > 0
		rowCheck["passed"] = passed
		fullPass = fullPass && passed
		if rowCheck["class"] != "team" {
			continue
		}
		sum.teamChecks++
		if passed {
			sum.teamPasses++
		}
	}

	if fullPass {
		sum.fullPasses++
	}
	sum.cost += cost
	sum.seconds = append(sum.seconds, millis/1000)
}

// byChart gives the value that each chart should have.
func (sum *tally) byChart() map[string]float64 {
	seconds := slices.Sorted(slices.Values(sum.seconds))
	n := len(seconds)
	return map[string]float64{
		"memory-full-pass":               sum.fullPasses / float64(n),
		"memory-team-knowledge-by-model": sum.teamPasses / sum.teamChecks,
		"memory-cost-per-full-pass":      sum.cost / sum.fullPasses,
		"memory-wall-time":               (seconds[(n-1)/2] + seconds[n/2]) / 2,
	}
}

func TestFiguresFollowChangedRows(t *testing.T) {
	content, dir := copyStudy(t, "agent-memory")
	edit(t, filepath.Join(dir, "study.yaml"), "published: published.json", "")
	random := rand.New(rand.NewPCG(1, 2))
	tallies := map[string]*tally{}
	for _, model := range []string{"sonnet", "haiku"} {
		path := filepath.Join(dir, "raw", "attempts-"+model+".json")
		var file struct {
			Attempts []map[string]any `json:"attempts"`
		}
		must(t, json.Unmarshal([]byte(read(t, path)), &file))
		for _, row := range file.Attempts {
			key := fmt.Sprint(model, row["condition"])
			if tallies[key] == nil {
				tallies[key] = &tally{}
			}
			tallies[key].redraw(row, random)
		}
		data, err := json.Marshal(file)
		must(t, err)
		must(t, os.WriteFile(path, data, 0o644))
	}

	checked := 0
	for _, f := range check(t, content, "agent-memory").Evidence.Figures {
		where := f.Recipe.Where
		if f.Place.Kind != evidence.InChart || where["model"] == nil {
			continue
		}
		sum := tallies[where["model"][0].Text+where["condition"][0].Text]
		want, known := sum.byChart()[f.Place.ID]
		if !known {
			continue
		}
		checked++
		if math.Abs(*f.Value-want) > 1e-9 {
			t.Errorf("%s: got %v, want %v", f.Name, *f.Value, want)
		}
	}
	if checked != 64 {
		t.Errorf("%d figures were checked", checked)
	}
}

func TestContextFilesHasThreeRepeatedAttempts(t *testing.T) {
	const attempt = "[agent, task_id, strategy, repeat_index]"
	const dedupe = "dedupe: {by: &attempt " + attempt + ", keep: last}\n    key: *attempt"
	content, dir := copyStudy(t, "context-files")
	edit(t, filepath.Join(dir, "study.yaml"), dedupe, "key: "+attempt)
	_, diags := build.Check(t.Context(), build.Options{Content: content})
	studytest.Fails(t, diags, "csv:23:", "csv:24:", "csv:43:", "csv:44:", "csv:131:", "csv:132:")
}

func TestTauBench(t *testing.T) {
	rows := read(t, testenv.Shared(t, "datasets", "tau-bench", "gpt-4o-airline.json"))
	definition := "data: {runs: {files: rows.json, design: {task: task_id, repeat: trial}}}\nstats:\n"
	for k := 1; k <= 4; k++ {
		definition += fmt.Sprintf("  - {id: k%d, label: K, measure: {passAll: reward, k: %d, unit: score}}\n", k, k)
	}
	stats := studytest.Must(t, definition, "", "rows.json", rows).Document.Study.Stats
	for i, want := range []string{"0.420", "0.273", "0.220", "0.200"} {
		if stats[i].Display != want || *stats[i].N != 50 {
			t.Errorf("pass^%d is %s", i+1, stats[i].Display)
		}
	}
}

func BenchmarkShippedSite(b *testing.B) {
	out := filepath.Join(b.TempDir(), "public")
	for b.Loop() {
		if summary, diags := build.Write(b.Context(), build.Options{Content: shipped(b)}, out); summary == nil {
			b.Fatal(studytest.Text(diags))
		}
	}
}
