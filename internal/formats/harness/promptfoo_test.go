package harness_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formats/harness"
)

var asPromptfoo = settings{format: harness.Promptfoo}

func promptfooLine(test, column int, vars, rest string) string {
	const setup = `"latencyMs": 500, "provider": {"id": "p", "label": ""}, ` +
		`"prompt": {"raw": "Say 1", "label": "Say {{n}}"}`
	const line = `{"promptIdx": %d, "testIdx": %d, %s, "testCase": {"vars": %s}, %s}`
	return fmt.Sprintf(line, column, test, setup, vars, rest)
}

// promptfooRows are a failure, its repeat that passed, an error, and a replayed answer from a second provider.
var promptfooRows = []string{
	promptfooLine(1, 0, `{"m": 2, "n": 1}`, `"success": false, "score": 0.5, "failureReason": 1, `+
		`"error": "Expected 2", "cost": 0, "namedScores": {"tone": 1}`),
	promptfooLine(0, 0, `{"n": 1, "m": 2}`, `"success": true, "score": 0.8, "cost": 0, `+
		`"response": {"cost": 0, "tokenUsage": {"prompt": 100, "completionDetails": {"cacheReadInputTokens": 80}}}`),
	promptfooLine(2, 0, `{"n": 2}`, `"success": false, "score": 0, "failureReason": 2, "error": "503", "cost": 0`),
	promptfooLine(0, 1, `{"n": 1, "m": 2}`, `"success": true, "score": 1, `+
		`"response": {"cached": true, "tokenUsage": {"cached": 9}}`),
}

func TestPromptfoo(t *testing.T) {
	got := read(t, asPromptfoo, "a.jsonl", lines(promptfooRows...)).clean()
	got.wantRows("model prompt repeat passed score error costUsd inputTokens seconds",
		"p prompt 1 2 false 0.5 - - - 0.5",
		"p prompt 1 1 true 0.8 - 0 20 0.5",
		"p prompt 1 1 - - 503 - - 0.5",
		"p #2 prompt 1 1 true 1 - - - -")
	if got.rows[0]["task"] != got.rows[1]["task"] || got.rows[0]["task"] == got.rows[2]["task"] {
		t.Errorf("repeats are not matched by their content: %v", got.rows)
	}
	got.wantNote("replayed")

	byTone := settings{format: harness.Promptfoo, score: "tone"}
	read(t, byTone, "a.jsonl", lines(promptfooRows...)).clean().wantRows("passed", "true", "-", "-", "-")
}

func TestPromptfooTotals(t *testing.T) {
	readWith := func(version int, stats string) outcome {
		const layout = `{"results": {"version": %d, "results": [%s], "stats": {%s}}}`
		text := fmt.Sprintf(layout, version, strings.Join(promptfooRows, ","), stats)
		return read(t, asPromptfoo, "a.json", text).clean()
	}

	got := readWith(3, `"successes": 2, "failures": 1, "errors": 0`)
	got.wantClaim("passes", evidence.Matched, 2)
	got.wantReason("passes", "2/4", "2/3")
	got.wantClaim("errors", evidence.Disputed, 1)

	readWith(2, `"failures": 2`).wantClaim("failures", evidence.Matched, 2)
	readWith(4, `"successes": 2`).wantUnchecked("passes", "version 4")
}

func TestRealPromptfoo(t *testing.T) {
	eachReal(t, asPromptfoo, func(name string, got outcome, want object) {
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
		if strings.HasSuffix(name, ".jsonl") { // it has no totals
			return
		}

		got.wantPair(name+": passes", dig(want, "stats", "successes"))
		got.wantPair(name+": failures", dig(want, "stats", "failures"))
		got.wantPair(name+": errors", dig(want, "stats", "errors"))
		for key, pair := range members(want, "tokens") {
			got.wantPair(key+" tokens", pair)
		}
		wantPromptfooColumns(got, want["columns"].([]any))
	})
}

func wantPromptfooColumns(got outcome, columns []any) {
	promptNumbers := map[any]int{}
	for _, column := range columns {
		prompt := dig(column, "prompt")
		if promptNumbers[prompt] == 0 {
			promptNumbers[prompt] = len(promptNumbers) + 1
		}

		subject := fmt.Sprintf("%s, prompt %d", dig(column, "provider"), promptNumbers[prompt])
		got.wantPair(subject+": passes", dig(column, "testPassCount"))
		got.wantPair(subject+": failures", dig(column, "testFailCount"))
		got.wantPair(subject+": errors", dig(column, "testErrorCount"))
		got.wantPair(subject+": sum of scores", dig(column, "score"))
		got.wantPair(subject+": cost", dig(column, "cost"))
		got.wantPair(subject+": latency in ms", dig(column, "totalLatencyMs"))
	}
}
