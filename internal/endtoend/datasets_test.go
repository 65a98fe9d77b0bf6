package endtoend

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/testenv"
)

// published is an entry of a data set's expected.json: what its authors printed, and a recount in plain Python.
type published struct {
	Group                     map[string]string
	Metric, Published, Status string
	Recomputed                float64
}

// recipeOf gives the keys of a stat for an entry, or "" where the format cannot express it.
type recipeOf func(entry published) string

// reproduce builds a stat for each entry. Each must equal the recount; each printed figure must hold or fail as the recount found.
func reproduce(t *testing.T, dataset, data string, files []string, recipe recipeOf, inexpressible int) {
	t.Helper()
	var entries []published
	decode(t, slurp(t, testenv.Shared(t, "datasets", dataset, "expected.json")), &entries)
	var raw []string
	for _, name := range files {
		raw = append(raw, name, slurp(t, testenv.Shared(t, "datasets", dataset, name)))
	}
	study := func(disputes bool) (yaml string, mismatches map[int]bool) {
		yaml, mismatches = data+"\nstats:\n", map[int]bool{}
		for i, entry := range entries {
			keys := recipe(entry)
			if keys == "" {
				continue
			}
			if entry.Published != "" {
				keys += fmt.Sprintf(", expect: %q", entry.Published)
			}
			if entry.Status == "mismatch" {
				mismatches[3+strings.Count(yaml, "\n")] = true
				if disputes {
					keys += ", disputed: The rows give another figure."
				}
			}
			yaml += fmt.Sprintf("  - {id: s%d, label: Entry, %s}\n", i, keys)
		}
		return yaml, mismatches
	}

	yaml, mismatches := study(true)
	got := buildStudy(t, yaml, raw...).built()
	for i, entry := range entries {
		if recipe(entry) == "" {
			inexpressible--
			continue
		}
		figure := got.stat(fmt.Sprint("s", i))
		value := *figure.Value
		if strings.HasSuffix(entry.Published, "%") || entry.Published == "" {
			value *= 100
		}
		if math.Abs(value-entry.Recomputed) > 1e-8 || figure.Disputed != (entry.Status == "mismatch") {
			t.Errorf("%+v: got %v, disputed %t", entry, value, figure.Disputed)
		}
	}
	if inexpressible != 0 {
		t.Errorf("the count of entries left out is off by %d", inexpressible)
	}
	if len(mismatches) == 0 {
		return
	}
	yaml, _ = study(false)
	problems := buildStudy(t, yaml, raw...).problems
	for _, problem := range problems {
		if problem.Severity == diag.Error && !mismatches[problem.Line] {
			t.Errorf("an error that is no real mismatch: %#v", problem)
		}
	}
	if problems.Count(diag.Error) != len(mismatches) {
		t.Errorf("%d errors for %d real mismatches", problems.Count(diag.Error), len(mismatches))
	}
}

func TestAxi(t *testing.T) {
	measures := map[string]string{
		"Tasks": "{count: rows}", "Avg Input Tokens": "{mean: U.input_tokens}", "Avg Output Tokens": "{mean: U.output_tokens}", "Cache%": "{mean: cached}",
		"Avg Cost": "{mean: U.total_cost_usd}", "Total Cost": "{sum: U.total_cost_usd}", "Avg Duration": "{mean: U.wall_clock_seconds}", "Avg Turns": "{mean: U.turn_count}",
		"Success%": "{rate: OK}",
	}
	for file, names := range map[string]*strings.Replacer{
		"results.jsonl": strings.NewReplacer("U.", "usage.", "OK", "grade.task_success"),
		"report.csv":    strings.NewReplacer("U.", "", "OK", "success"),
	} {
		t.Run(file, func(t *testing.T) {
			data := names.Replace("data: {runs: {files: raw/*, key: [condition, task, run], fields: {cached: U.input_tokens_cached / U.input_tokens}}}")
			reproduce(t, "axi", data, []string{file}, func(entry published) string {
				return fmt.Sprintf("measure: %s, where: {condition: %s}", names.Replace(measures[entry.Metric]), entry.Group["condition"])
			}, 0)
		})
	}
}

func TestK8sAIBench(t *testing.T) {
	measures := map[string]string{"pass@1": "rate: passed", "pass@5 (at least one of 5)": "passAt: passed, k: 5", "pass^5 (all 5)": "passAll: passed, k: 5"}
	reproduce(t, "k8s-ai-bench", `data: {runs: {files: raw/*, fields: {passed: result == "success"}, design: {task: name}}}`, []string{"results.jsonl"}, func(entry published) string {
		return fmt.Sprintf("measure: {%s}, where: {llmConfig.model: %q}", measures[entry.Metric], entry.Group["model"])
	}, 0)
}

func TestTauBench(t *testing.T) {
	reproduce(t, "tau-bench", `data: {runs: {files: "raw/{model}-airline.json", key: [task_id, trial], design: {task: task_id}}}`, []string{"gpt-4o-airline.json"}, func(entry published) string {
		return fmt.Sprintf("measure: {passAll: reward, k: %c}, where: {model: %s}", entry.Metric[len("pass^")], entry.Group["model"])
	}, 0)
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
	const correlations = 2 // the format has no measure of two fields
	reproduce(t, "context-files", data, []string{"results_summary.csv"}, func(entry published) string {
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
	}, correlations)
}
