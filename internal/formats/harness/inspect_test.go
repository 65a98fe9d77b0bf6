package harness_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formats/harness"
)

var asInspect = settings{format: harness.Inspect}

// inspectHead is a log up to its samples, with no closing brace.
func inspectHead(version int, scores string) string {
	const eval = `"eval": {"run_id": "r", "task": "sums", "model": "m"}`
	return fmt.Sprintf(`{"version": %d, "status": "success", %s, "results": {"scores": [%s]}`, version, eval, scores)
}

// inspectJSON is a log with a sample on each line from the third on.
func inspectJSON(scores string, samples ...string) string {
	return inspectHead(2, scores) + ",\n\"samples\": [\n" + strings.Join(samples, ",\n") + "]}"
}

// graded is a sample with a score from the scorer g.
func graded(id, epoch int, value string) string {
	return fmt.Sprintf(`{"id": %d, "epoch": %d, "scores": {"g": {"value": %s}}}`, id, epoch, value)
}

// metrics is the totals of the scorer g, from names and values in turn.
func metrics(reducer string, namesAndValues ...any) string {
	var parts []string
	for i := 0; i < len(namesAndValues); i += 2 {
		name, value := namesAndValues[i], namesAndValues[i+1]
		parts = append(parts, fmt.Sprintf(`%q: {"name": %q, "value": %v}`, name, name, value))
	}
	const layout = `{"name": "g", "scorer": "g", "reducer": %q, "metrics": {%s}}`
	return fmt.Sprintf(layout, reducer, strings.Join(parts, ","))
}

func TestInspectScoresAndErrors(t *testing.T) {
	log := inspectJSON(metrics("mean", "accuracy", 0.5, "f1", 0.3, "bootstrap_stderr", 0.2),
		graded(1, 1, `"C"`),
		graded(2, 1, `"P"`),
		graded(3, 1, "NaN"),
		graded(4, 1, "null"),
		graded(5, 1, `"excellent"`),
		graded(6, 1, `"no"`),
		`{"id": 7, "epoch": 1, "error": {"message": "boom\ntrace"}}`,
		`{"id": "x", "epoch": 1, "error": "late", "scores": {"g": {"value": true}}}`)

	got := read(t, asInspect, "a.json", log).clean()
	got.wantRows("line task score passed errored error",
		"3 1 1 true false -",
		"4 2 0.5 false false -",
		"5 3 - - false -",
		"6 4 - - false -",
		"7 5 - - false -",
		"8 6 0 false false -",
		"9 7 - - true boom",
		"10 x 1 true true late")
	got.wantClaim("accuracy (g, mean)", evidence.Matched, 2.5/5)
	got.wantReason("accuracy (g, mean)", "3 of 8", "0.3125")
	got.wantUnchecked("f1 (g, mean)", "not one that can be recomputed")
	got.wantUnchecked("bootstrap_stderr (g, mean)", "random")
	got.wantNote("Inspect counts them as 0: 1 attempt.")
}

func TestInspectReducers(t *testing.T) {
	readWith := func(scores string) outcome {
		return read(t, asInspect, "a.json", inspectJSON(scores,
			graded(1, 1, "1"), graded(1, 2, "1"), graded(1, 3, "0"),
			graded(2, 1, "0"), graded(2, 2, "0"), graded(2, 3, "1")))
	}
	accuracies := map[string]float64{
		"mean":       0.5,
		"max":        1,
		"median":     0.5,
		"mode":       0.5,
		"at_least_2": 0.5,
		"at_least_3": 0,
		"pass_at_2":  5.0 / 6,
		"pass_k_2":   1.0 / 6,
	}
	for reducer, want := range accuracies {
		readWith(metrics(reducer, "accuracy", want)).wantClaim(reducer+")", evidence.Matched, want)
	}
	readWith(metrics("mine", "accuracy", 1)).wantUnchecked("mine)", "reducer")

	// The tasks' means are 2/3 and 1/3.
	got := readWith(metrics("mean", "stderr", 0, "std", math.Sqrt(1.0/18)))
	got.wantClaim("std (g, mean)", evidence.Matched, math.Sqrt(1.0/18))
	got.wantClaim("stderr (g, mean)", evidence.Disputed, 1.0/6)
	got.wantPrinted("stderr (g, mean)", "0")
}

func TestInspectScoredErrorsByRelease(t *testing.T) {
	log := inspectJSON(metrics("mean", "accuracy", 1),
		graded(1, 1, "1"),
		`{"id": 2, "error": "late", "scores": {"g": {"value": 0}}}`)
	readAsOf := func(release string) outcome {
		packages := fmt.Sprintf(`"packages": {"inspect_ai": %q}`, release)
		return read(t, asInspect, "a.json", strings.Replace(log, `"run_id"`, packages+`, "run_id"`, 1)).clean()
	}

	older := readAsOf("0.3.247.dev1")
	older.wantClaim("accuracy (g, mean)", evidence.Matched, 1)
	older.wantRows("score", "1", "0")
	readAsOf("0.3.248").wantClaim("accuracy (g, mean)", evidence.Disputed, 0.5)
}

func TestInspectUnknownVersion(t *testing.T) {
	log := inspectHead(3, metrics("mean", "accuracy", 0.9)) + `, "samples": [` + graded(1, 1, "1") + "]}"
	read(t, asInspect, "a.json", log).clean().wantUnchecked("accuracy (g, mean)", "version 3")
}

func TestInspectTokensAreDisjoint(t *testing.T) {
	used := func(usage string) string {
		return `{"id": 1, "model_usage": {"grader": {"input_tokens": 9}, "m": {` + usage + `}}}`
	}
	log := inspectJSON("",
		used(`"input_tokens": 20, "input_tokens_cache_read": 80, "output_tokens": 5, "total_tokens": 105,
			"total_cost": 0`),
		used(`"input_tokens": 100, "input_tokens_cache_read": 80, "output_tokens": 5, "total_tokens": 105`),
		used(`"input_tokens": 20, "output_tokens": 5, "reasoning_tokens": 3, "total_tokens": 25`),
		used(`"input_tokens": 20, "output_tokens": 2, "reasoning_tokens": 3, "total_tokens": 25`),
		used(`"input_tokens": 100, "input_tokens_cache_read": 80, "output_tokens": 5, "total_tokens": 7`))

	got := read(t, asInspect, "a.json", log).clean()
	got.wantRows("inputTokens cacheReadTokens outputTokens costUsd",
		"20 80 5 0",
		"20 80 5 -",
		"20 - 5 -",
		"20 - 5 -",
		"- 80 5 -")
	got.wantNote("such as a grader, were called in 5 attempts")
}

func TestInspectScoreChoice(t *testing.T) {
	log := inspectJSON("",
		`{"id": 1, "scores": {"a": {"value": "C"}, "b": {"value": {"style": 7, "facts": 1}}}}`,
		`{"id": 2, "scores": {"b": {"value": {"style": 1}}}}`)
	readWith := func(score string) outcome {
		return read(t, settings{format: harness.Inspect, score: score}, "a.json", log)
	}

	got := readWith("")
	got.wantProblem("score-choice", 0, `"a", "b.facts" and "b.style"`)
	if got.result.Score != "a" {
		t.Errorf("the suggestion is %q", got.result.Score)
	}
	readWith("c").wantProblem("score-choice", 0, "picks none")
	readWith("c or b.style").clean().wantRows("metric score passed", "b.style 7 -", "b.style 1 -")
}

func TestRealInspect(t *testing.T) {
	tokenClaims := map[string]string{
		"input_tokens":             "input",
		"output_tokens":            "output",
		"total_tokens":             "total",
		"reasoning_tokens":         "reasoning",
		"input_tokens_cache_read":  "cache read",
		"input_tokens_cache_write": "cache write",
	}
	eachReal(t, asInspect, func(_ string, got outcome, want object) {
		got.wantCount(want["rows"])
		got.wantSum(want["errored_rows"], "errored")
		got.wantPair("total samples", want["total_samples"])
		got.wantPair("completed samples", want["completed_samples"])

		first := got.rows[0]
		if first["model"] != want["model"] || first["benchmark"] != want["task"] {
			got.t.Errorf("the first row is %v of %v", first["model"], first["benchmark"])
		}
		if id := dig(first, "raw", "id"); id != first["task"] {
			got.t.Errorf("the task %v has the record of %v", first["task"], id)
		}

		for _, score := range want["scores"].([]any) {
			wantInspectScore(got, score, want["errored_rows"] != 0.0)
		}
		for model, totals := range members(want, "usage") {
			for key, pair := range members(totals) {
				got.wantPair(tokenClaims[key]+" tokens of "+model, pair)
			}
			total := dig(totals, "total_tokens", "reported")
			got.wantSum(total, "inputTokens", "cacheReadTokens", "cacheWriteTokens", "outputTokens")
		}
	})
}

func wantInspectScore(got outcome, score any, hasErrors bool) {
	label := inspectLabel(got, dig(score, "reducer"))
	for key, pair := range members(score, "metrics") {
		got.wantPair(": "+strings.Replace(key, "stderr2", "stderr clustered by family", 1)+label, pair)
	}
	got.wantPair(": scored tasks"+label, dig(score, "scored_samples"))
	got.wantPair(": unscored tasks"+label, dig(score, "unscored_samples"))

	mean, ok := dig(score, "other_readings", "mean_over_all_rows_missing_as_zero").(float64)
	if !ok {
		return
	}
	got.wantSum(mean*float64(len(got.rows)), "score")
	if hasErrors {
		got.wantReason("accuracy"+label, fmt.Sprint(mean))
	}
}

// inspectLabel is how the claims of a score end, as in " (match, mean)". They name the reducer where the log or its
// config does, so the label is taken from the claim of accuracy.
func inspectLabel(got outcome, reducer any) string {
	found := ""
	for _, claim := range got.result.Claims {
		_, label, isAccuracy := strings.Cut(claim.Name, ": accuracy ")
		if isAccuracy && (reducer == nil || strings.HasSuffix(label, fmt.Sprint(reducer, ")"))) {
			found = " " + label
		}
	}
	return found
}
