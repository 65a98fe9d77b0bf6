package harness

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv"
)

// eachReal runs check on every real file or folder of a harness, with what plain Python made of it.
func eachReal(t *testing.T, format string, check func(name string, want object, read func(score string) outcome)) {
	dir := testenv.Shared(t, "harnesses", format)
	var expected map[string]object
	if err := json.Unmarshal([]byte(slurp(t, filepath.Join(dir, "expected.json"))), &expected); err != nil {
		t.Fatal(err)
	}
	for name, want := range expected {
		t.Run(name, func(t *testing.T) {
			var files []string
			err := filepath.WalkDir(filepath.Join(dir, name), func(path string, entry fs.DirEntry, err error) error {
				if err != nil || entry.IsDir() {
					return err
				}
				text := slurp(t, path)
				if got := Detect(path, []byte(text[:min(len(text), 64<<10)])); got != format {
					t.Errorf("%s is taken for %q", path, got)
				}
				files = append(files, filepath.ToSlash(strings.TrimPrefix(path, dir+string(filepath.Separator))), text)
				return nil
			})
			if err != nil {
				t.Fatal(err)
			}
			check(name, want, func(score string) outcome {
				return read(t, Options{Format: format, Score: score, Raw: true}, files...).clean()
			})
		})
	}
}

func slurp(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func dig(value any, keys ...string) any {
	for _, key := range keys {
		parent, _ := value.(object)
		value = parent[key]
	}
	return value
}

func members(value any, keys ...string) object {
	found, _ := dig(value, keys...).(object)
	return found
}

// wantPair checks a claim against a {reported, recomputed, match} of expected.json, where there is one.
func (o outcome) wantPair(name string, pair any) {
	o.t.Helper()
	if pair == nil {
		return
	}
	status := evidence.Matched
	if dig(pair, "match") == false {
		status = evidence.Disputed
	}
	o.wantClaim(name, status, dig(pair, "recomputed").(float64))
}

func TestRealInspect(t *testing.T) {
	usage := map[string]string{"input_tokens": "input", "output_tokens": "output", "total_tokens": "total", "reasoning_tokens": "reasoning",
		"input_tokens_cache_read": "cache read", "input_tokens_cache_write": "cache write"}
	eachReal(t, Inspect, func(_ string, want object, read func(string) outcome) {
		got := read("")
		got.wantCount(want["rows"])
		got.wantSum(want["errored_rows"], "errored")
		got.wantPair("total samples", want["total_samples"])
		got.wantPair("completed samples", want["completed_samples"])
		if row := got.rows[0]; row["model"] != want["model"] || row["benchmark"] != want["task"] || dig(row, "raw", "id") != row["task"] {
			got.t.Errorf("the first row is %v of %v", row["model"], row["benchmark"])
		}
		for _, score := range want["scores"].([]any) {
			suffix := ""
			for _, claim := range got.Claims { // the reducer is named where the log or its config names it
				if _, label, ok := strings.Cut(claim.Name, ": accuracy "); ok && (dig(score, "reducer") == nil || strings.HasSuffix(label, fmt.Sprint(dig(score, "reducer"), ")"))) {
					suffix = " " + label
				}
			}
			for key, pair := range members(score, "metrics") {
				got.wantPair(": "+strings.Replace(key, "stderr2", "stderr clustered by family", 1)+suffix, pair)
			}
			got.wantPair(": scored tasks"+suffix, dig(score, "scored_samples"))
			got.wantPair(": unscored tasks"+suffix, dig(score, "unscored_samples"))
			if other, ok := dig(score, "other_readings", "mean_over_all_rows_missing_as_zero").(float64); ok {
				got.wantSum(other*float64(len(got.rows)), "score")
				if reason := got.claim("accuracy" + suffix).Reason; want["errored_rows"] != 0.0 && !strings.Contains(reason, fmt.Sprint(other)) {
					got.t.Errorf("the other reading, %v, is not in %q", other, reason)
				}
			}
		}
		for model, totals := range members(want, "usage") {
			for key, pair := range members(totals) {
				got.wantPair(usage[key]+" tokens of "+model, pair)
			}
			got.wantSum(dig(totals, "total_tokens", "reported"), "inputTokens", "cacheReadTokens", "cacheWriteTokens", "outputTokens")
		}
	})
}

func TestRealPromptfoo(t *testing.T) {
	eachReal(t, Promptfoo, func(name string, want object, read func(string) outcome) {
		got := read("")
		got.wantCount(want["rows"])
		got.wantSum(dig(want, "stats", "successes", "reported"), "passed")
		got.wantSum(dig(want, "stats", "errors", "reported"), "errored")
		got.wantSum(dig(want, "tokens", "prompt", "reported"), "inputTokens")
		got.wantSum(dig(want, "tokens", "completion", "reported"), "outputTokens")
		tasks := map[any]bool{}
		for _, row := range got.rows {
			tasks[row["task"]] = true
		}
		if float64(len(tasks)) != want["distinct_tests"] {
			got.t.Errorf("%d tasks, want %v", len(tasks), want["distinct_tests"])
		}
		if strings.HasSuffix(name, ".jsonl") {
			return
		}
		for key, claim := range map[string]string{"successes": "passes", "failures": "failures", "errors": "errors"} {
			got.wantPair(name+": "+claim, dig(want, "stats", key))
		}
		for key, pair := range members(want, "tokens") {
			got.wantPair(key+" tokens", pair)
		}
		prompts := map[any]int{}
		for _, column := range want["columns"].([]any) {
			if prompt := dig(column, "prompt"); prompts[prompt] == 0 {
				prompts[prompt] = len(prompts) + 1
			}
			for key, claim := range map[string]string{"testPassCount": "passes", "testFailCount": "failures", "testErrorCount": "errors", "score": "sum of scores", "cost": "cost", "totalLatencyMs": "latency in ms"} {
				got.wantPair(fmt.Sprintf("%s, prompt %d: %s", dig(column, "provider"), prompts[dig(column, "prompt")], claim), dig(column, key))
			}
		}
	})
}

func TestRealLMEval(t *testing.T) {
	eachReal(t, LMEval, func(_ string, want object, read func(string) outcome) {
		got := read("acc or whole or exact_match")
		if got.rows[0]["model"] != want["model"] {
			got.t.Errorf("the model is %v", got.rows[0]["model"])
		}
		for task, figures := range members(want, "tasks") {
			for key, metric := range members(figures, "metrics") {
				rows := "rows of " + task
				if _, filter, _ := strings.Cut(key, ","); filter != "none" {
					rows += " under " + filter
				}
				if dig(metric, "n", "match") == false {
					got.wantPair(rows+" (rows are missing)", dig(metric, "n"))
					got.wantUnchecked(": "+key+" of "+task, "Rows are missing")
					got.wantNote("Missing rows")
					continue
				}
				got.wantPair(rows, dig(metric, "n"))
				got.wantPair(": "+key+" of "+task, dig(metric, "mean"))
				got.wantPair("standard error of "+key+" of "+task, dig(metric, "stderr"))
			}
		}
		for name, group := range members(want, "groups") {
			name, key, _ := strings.Cut(name, " ")
			got.wantPair(": "+key+" of "+name, dig(group, "mean"))
			got.wantPair("standard error of "+key+" of "+name, dig(group, "pooled_stderr"))
		}
	})
}

func TestRealHarbor(t *testing.T) {
	eachReal(t, Harbor, func(_ string, want object, read func(string) outcome) {
		got, sums := read(""), members(want, "recomputed")
		got.wantCount(sums["n_completed_trials"])
		for key, field := range map[string]string{"n_errored_trials": "errored", "n_cache_tokens": "cacheReadTokens", "n_output_tokens": "outputTokens",
			"cost_usd": "costUsd", "reward_sum": "score", "agent_seconds": "seconds"} {
			got.wantSum(sums[key], field)
		}
		got.wantSum(sums["n_input_tokens"], "inputTokens", "cacheReadTokens")
		if scored := countFunc(got.rows, func(row object) bool { return row["score"] != nil }); float64(scored) != sums["trials_with_reward"] {
			got.t.Errorf("%d rows have a score, want %v", scored, sums["trials_with_reward"])
		}
		for key, claim := range map[string]string{"n_completed_trials": "completed trials", "n_errored_trials": "errored trials", "n_input_tokens": "input tokens",
			"n_cache_tokens": "cache tokens", "n_output_tokens": "output tokens", "cost_usd": "cost", "mean": "mean"} {
			got.wantPair(claim, dig(want, "job", key))
		}
	})
}

func TestRealSWEBench(t *testing.T) {
	eachReal(t, SWEBench, func(_ string, want object, read func(string) outcome) {
		got := read("")
		for _, kind := range []string{"total", "submitted", "completed", "resolved", "unresolved", "empty_patch", "error"} {
			got.wantPair(": "+strings.ReplaceAll(kind, "_", " ")+" instances", want[kind])
		}
		got.wantCount(dig(want, "total", "reported"))
		got.wantSum(dig(want, "resolved_over", "total").(float64)*float64(len(got.rows)), "passed")
		got.wantNote(fmt.Sprintf("%v/%v of those whose tests ran", dig(want, "resolved", "reported"), dig(want, "completed", "reported")))
	})
}

func TestRealClaudeCode(t *testing.T) {
	eachReal(t, ClaudeCode, func(_ string, want object, read func(string) outcome) {
		got := read("")
		got.wantCount(1.0)
		for key, field := range map[string]string{"input_tokens": "inputTokens", "output_tokens": "outputTokens",
			"cache_read_input_tokens": "cacheReadTokens", "cache_creation_input_tokens": "cacheWriteTokens"} {
			got.wantSum(dig(want, "modelUsage_sum", key), field)
		}
		got.wantSum(want["duration_ms"].(float64)/1000, "seconds")
		got.wantSum(dig(want, "total_cost_usd_vs_modelUsage", "reported"), "costUsd")
		got.wantPair("models", want["total_cost_usd_vs_modelUsage"])
		models := want["models"].([]any)
		got.wantRows("model errored", fmt.Sprint(models[len(models)-1], " ", want["is_error"]))
	})
}

func TestRealCodex(t *testing.T) {
	eachReal(t, Codex, func(_ string, want object, read func(string) outcome) {
		got := read("")
		if want["terminal"] == nil {
			got.wantRows("status errored inputTokens outputTokens", "interrupted true - -")
			return
		}
		got.wantRows("status inputTokens cacheReadTokens outputTokens",
			fmt.Sprint("completed ", want["uncached_input"], dig(want, "usage", "cached_input_tokens"), dig(want, "usage", "output_tokens")))
	})
}
