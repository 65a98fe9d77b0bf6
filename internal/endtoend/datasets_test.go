package endtoend

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv"
)

// published is an entry of a data set's expected.json: what its authors printed, and a recount in plain Python.
type published struct {
	Group                     map[string]string
	Metric, Published, Status string
	Recomputed                float64
}

func (p published) isMismatch() bool { return p.Status == "mismatch" }

// reproduction sets the entries of a public data set against a study of one of its files.
type reproduction struct {
	dataset, file string
	data          string // the `data` of study.yaml
	// keys gives the keys of a stat for an entry, or "" where the format cannot express it.
	keys          func(entry published) string
	inexpressible int // entries
}

// run builds a stat for each entry. Each must equal the recount, and each printed figure must hold or fail as the
// recount found.
func (r reproduction) run(t *testing.T) {
	t.Helper()
	var all, entries []published
	decode(t, readFile(t, testenv.Shared(t, "datasets", r.dataset, "expected.json")), &all)
	for _, entry := range all {
		if r.keys(entry) != "" {
			entries = append(entries, entry)
		}
	}
	if leftOut := len(all) - len(entries); leftOut != r.inexpressible {
		t.Errorf("%d entries are left out, want %d", leftOut, r.inexpressible)
	}
	rows := readFile(t, testenv.Shared(t, "datasets", r.dataset, r.file))

	yaml, _ := r.study(entries, ", disputed: The rows give another figure.")
	got := buildStudy(t, yaml, r.file, rows)
	for i, entry := range entries {
		wantRecount(t, got.stat(fmt.Sprint("s", i)), entry)
	}

	yaml, mismatches := r.study(entries, "")
	if len(mismatches) > 0 {
		wantErrorsAt(t, buildStudy(t, yaml, r.file, rows).problems, mismatches)
	}
}

// study has a stat for each entry, with more keys for those that are mismatches, whose lines it returns too.
func (r reproduction) study(entries []published, mismatchKeys string) (yaml string, mismatches map[int]bool) {
	const firstLine = 3 // after the title and the date
	yaml = r.data + "\nstats:\n"
	mismatches = map[int]bool{}
	for i, entry := range entries {
		keys := r.keys(entry)
		if entry.Published != "" {
			keys += fmt.Sprintf(", expect: %q", entry.Published)
		}
		if entry.isMismatch() {
			keys += mismatchKeys
			mismatches[firstLine+strings.Count(yaml, "\n")] = true
		}
		yaml += fmt.Sprintf("  - {id: s%d, label: Entry, %s}\n", i, keys)
	}
	return yaml, mismatches
}

func wantRecount(t *testing.T, figure evidence.Figure, entry published) {
	t.Helper()
	value := *figure.Value
	if strings.HasSuffix(entry.Published, "%") || entry.Published == "" {
		value *= 100
	}
	if math.Abs(value-entry.Recomputed) > 1e-8 || figure.Disputed != entry.isMismatch() {
		t.Errorf("%+v: got %v, disputed %t", entry, value, figure.Disputed)
	}
}

func wantErrorsAt(t *testing.T, problems diag.List, lines map[int]bool) {
	t.Helper()
	for _, problem := range problems {
		if problem.Severity == diag.Error && !lines[problem.Line] {
			t.Errorf("an error that is no real mismatch: %#v", problem)
		}
	}
	if problems.Count(diag.Error) != len(lines) {
		t.Errorf("%d errors for %d real mismatches", problems.Count(diag.Error), len(lines))
	}
}

func TestAxi(t *testing.T) {
	// The two files name their fields differently, so USAGE and PASSED stand for either's.
	const data = `data:
  runs:
    files: raw/*
    key: [condition, task, run]
    fields: {cached: USAGE.input_tokens_cached / USAGE.input_tokens}`
	measures := map[string]string{
		"Tasks":             "{count: rows}",
		"Avg Input Tokens":  "{mean: USAGE.input_tokens}",
		"Avg Output Tokens": "{mean: USAGE.output_tokens}",
		"Cache%":            "{mean: cached}",
		"Avg Cost":          "{mean: USAGE.total_cost_usd}",
		"Total Cost":        "{sum: USAGE.total_cost_usd}",
		"Avg Duration":      "{mean: USAGE.wall_clock_seconds}",
		"Avg Turns":         "{mean: USAGE.turn_count}",
		"Success%":          "{rate: PASSED}",
	}
	fieldNames := map[string]*strings.Replacer{
		"results.jsonl": strings.NewReplacer("USAGE.", "usage.", "PASSED", "grade.task_success"),
		"report.csv":    strings.NewReplacer("USAGE.", "", "PASSED", "success"),
	}
	for file, names := range fieldNames {
		keys := func(entry published) string {
			measure := names.Replace(measures[entry.Metric])
			return fmt.Sprintf("measure: %s, where: {condition: %s}", measure, entry.Group["condition"])
		}
		t.Run(file, reproduction{dataset: "axi", file: file, data: names.Replace(data), keys: keys}.run)
	}
}

func TestK8sAIBench(t *testing.T) {
	measures := map[string]string{
		"pass@1":                     "{rate: passed}",
		"pass@5 (at least one of 5)": "{passAt: passed, k: 5}",
		"pass^5 (all 5)":             "{passAll: passed, k: 5}",
	}
	reproduction{
		dataset: "k8s-ai-bench",
		file:    "results.jsonl",
		data:    `data: {runs: {files: raw/*, fields: {passed: result == "success"}, design: {task: name}}}`,
		keys: func(entry published) string {
			model := entry.Group["model"]
			return fmt.Sprintf("measure: %s, where: {llmConfig.model: %q}", measures[entry.Metric], model)
		},
	}.run(t)
}

func TestTauBench(t *testing.T) {
	reproduction{
		dataset: "tau-bench",
		file:    "gpt-4o-airline.json",
		data:    `data: {runs: {files: "raw/{model}-airline.json", key: [task_id, trial], design: {task: task_id}}}`,
		keys: func(entry published) string {
			k := entry.Metric[len("pass^")]
			return fmt.Sprintf("measure: {passAll: reward, k: %c}, where: {model: %s}", k, entry.Group["model"])
		},
	}.run(t)
}

func TestContextFiles(t *testing.T) {
	const data = `data:
  latest:
    files: raw/*
    fields: &fields
      task: last(split(task_id, "__"))
      borderline: task in ["598", "906", "926", "932"]
    time: created_at
    dedupe: {by: [agent, strategy, task_id, repeat_index], keep: last}
  all: {files: raw/*, fields: *fields}`
	recipes := map[string]string{
		"rows":                      "data: all, measure: {count: rows}",
		"rows after de-duplication": "measure: {count: rows}",
		"pass rate, all rows (the README's own reproduce recipe)": "data: all, measure: {rate: task_passed}",
		"pass rate, de-duplicated":                                "measure: {rate: task_passed}",
		"pass rate on 4 borderline tasks":                         "measure: {rate: task_passed}",
		"passes, de-duplicated":                                   "measure: {count: task_passed}",
		"passes of 3":                                             "measure: {count: task_passed}",
		"n, de-duplicated":                                        "measure: {count: rows}",
		"mean duration, all rows INCLUDING duplicates":            "data: all, measure: {mean: total_duration_s}",
		"mean duration, de-duplicated (latest kept)":              "measure: {mean: total_duration_s}",
		"mean tool calls":                                         "measure: {mean: total_tool_calls}",
	}
	keys := func(entry published) string {
		var where []string
		for field, value := range entry.Group {
			where = append(where, fmt.Sprintf("%s: %q", field, value))
		}
		if strings.Contains(entry.Metric, "borderline") {
			where = append(where, "borderline: true")
		}
		if recipes[entry.Metric] == "" || len(where) == 0 {
			return recipes[entry.Metric]
		}
		return recipes[entry.Metric] + ", where: {" + strings.Join(where, ", ") + "}"
	}
	reproduction{
		dataset:       "context-files",
		file:          "results_summary.csv",
		data:          data,
		keys:          keys,
		inexpressible: 2, // correlations, since the format has no measure of two fields
	}.run(t)
}
