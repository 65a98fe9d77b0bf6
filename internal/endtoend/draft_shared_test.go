package endtoend

import (
	"maps"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

// draftShared drafts third-party files, which are all clear enough to need no mark.
func draftShared(t *testing.T, folder, path string) draftedSite {
	t.Helper()
	drafted := draftAndBuild(t, testenv.Shared(t, folder, filepath.FromSlash(path)))
	if drafted.unconfirmed != nil {
		t.Errorf("unconfirmed: %s", asJSON(drafted.unconfirmed))
	}
	return drafted
}

// publishedRates reads one metric from a data set's expected.json, where each setup has n attempts.
func publishedRates(t *testing.T, dataset, metric, field string, n int) []rightFigure {
	t.Helper()
	var entries []published
	decode(t, readFile(t, testenv.Shared(t, "datasets", dataset, "expected.json")), &entries)
	bySetup := map[string]rightFigure{} // a figure can be printed in two places
	for _, entry := range entries {
		if entry.Metric == metric {
			k := int(math.Round(entry.Recomputed / 100 * float64(n)))
			bySetup[entry.Group[field]] = passes(k, n, entry.Group[field])
		}
	}
	return slices.Collect(maps.Values(bySetup))
}

func TestDraftsOfAxi(t *testing.T) {
	rates := publishedRates(t, "axi", "Success%", "condition", 85)
	draftShared(t, "datasets", "axi/report.csv").wantFigures(rates)
	draftShared(t, "datasets", "axi/results.jsonl").wantFigures(rates)
}

func TestDraftOfK8sAIBench(t *testing.T) {
	rates := publishedRates(t, "k8s-ai-bench", "pass@1", "model", 120)
	draftShared(t, "datasets", "k8s-ai-bench/results.jsonl").wantFigures(rates)
}

func TestDraftOfTauBench(t *testing.T) {
	draftShared(t, "datasets", "tau-bench/gpt-4o-airline.json").wantFigures([]rightFigure{passes(84, 200)})
}

func TestDraftOfNonobench(t *testing.T) {
	var expected struct {
		Published map[string]struct{ Correct, Total int }
	}
	decode(t, readFile(t, testenv.Shared(t, "datasets", "nonobench", "expected.json")), &expected)
	var rates []rightFigure
	for model, result := range expected.Published {
		rates = append(rates, passes(result.Correct, result.Total, model))
	}
	draftShared(t, "datasets", "nonobench/runs.csv").wantFigures(rates)
}

// The published rates count the later of each attempt that is there twice. Each agent has one model, so either can
// head its rows.
func TestDraftOfContextFiles(t *testing.T) {
	under := func(claude, codex string) []rightFigure {
		return []rightFigure{
			passes(24, 45, claude, "none"), passes(25, 45, claude, "always_on"), passes(25, 45, claude, "selective"),
			passes(30, 51, codex, "none"), passes(29, 51, codex, "always_on"), passes(27, 51, codex, "selective"),
		}
	}
	draftShared(t, "datasets", "context-files/results_summary.csv").
		wantFigures(under("claude_code", "codex"), under("claude-sonnet-4-6", "gpt-5.5"))
}

func TestDraftsOfGradedHarnessLogs(t *testing.T) {
	steadyAndFlaky := []rightFigure{passes(11, 12, "steady"), passes(7, 12, "flaky")}
	for path, figures := range map[string][]rightFigure{
		"harbor/2026-04-tb2-89-trials": {passes(37, 89)},
		"harbor/v0.24.0-job":           {passes(1, 1)},

		"inspect/generated-v0.3.260-mixed.eval":                    {passes(7, 24)},
		"inspect/generated-v0.3.260-mixed.json":                    {passes(7, 24)},
		"inspect/v0.3.128-popularity-epochs5-claude-sonnet-4.eval": {passes(33, 50)},
		"inspect/v0.3.128-popularity-epochs5-gpt-5.eval":           {passes(30, 50)},
		"inspect/v0.3.138-arc-qwen.json":                           {passes(1, 3)},
		"inspect/v0.3.42-epochs2.eval":                             {passes(3, 4)},
		"inspect/v0.3.95-cancelled.json":                           {passes(2, 3)},

		"lm-eval/generated-v0.4.13dev": {
			passes(13, 30, "toy_add"), passes(8, 12, "toy_even"), passes(6, 12, "toy_gen"),
		},
		"lm-eval/v0.4.8-gsm8k-truncated":  {passes(0, 3)},
		"lm-eval/v0.4.9.2-math-truncated": {passes(0, 10)},

		"promptfoo/2024-10-v3-cached.json":            {passes(4, 4, "prompt 1"), passes(4, 4, "prompt 2")},
		"promptfoo/generated-v0.121.20-repeat3.json":  steadyAndFlaky,
		"promptfoo/generated-v0.121.20-repeat3.jsonl": steadyAndFlaky,

		"swebench/agentless.lite_eval_20_with_test_patch.json": {passes(4, 18)},
		"swebench/baseline.eval.json":                          {passes(9, 100)},
		"swebench/gold.jest-gold.json":                         {passes(12, 300)},
		"swebench/gold.validate-gold.json":                     {passes(1, 1)},
	} {
		t.Run(path, func(t *testing.T) { draftShared(t, "harnesses", path).wantFigures(figures) })
	}
}

func TestDraftsOfUngradedHarnessLogs(t *testing.T) {
	for path, attempts := range map[string]int{
		"claude-code/v2.1.178-stream-explore.jsonl":  1,
		"claude-code/v2.1.178-stream-subagent.jsonl": 1,
		"claude-code/v2.1.4-result.json":             1,
		"codex/2026-02-failed_command.jsonl":         1,
		"codex/2026-02-multi_command.jsonl":          1,
		"codex/2026-10-stderr-mixed.txt":             1,
		"codex/v0.163-killed.txt":                    1,
		"harbor/v0.24.0-cancelled":                   1,
		"inspect/v0.3.208-zstd-retried.eval":         1,
		"inspect/v0.3.58-unscored.eval":              10,
	} {
		t.Run(path, func(t *testing.T) {
			drafted := draftShared(t, "harnesses", path)
			drafted.wantNoRate()
			if count := drafted.evidence.Data[0].Count; count != attempts {
				t.Errorf("%d attempts, want %d", count, attempts)
			}
		})
	}
}
