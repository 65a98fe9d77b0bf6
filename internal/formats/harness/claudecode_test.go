package harness_test

import (
	"fmt"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formats/harness"
)

var asClaudeCode = settings{format: harness.ClaudeCode}

const (
	claudeInit    = `{"type": "system", "subtype": "init", "session_id": "s", "model": "main"}`
	claudeMessage = `{"type": "assistant", "session_id": "s", "message": {"usage": {"input_tokens": 999}}}`
	claudeSuccess = `"subtype": "success", "is_error": false, "total_cost_usd": 0.75`
)

// claudeEnd is a result in which the main model took so many input tokens, and a helper 2.
func claudeEnd(rest string, tokens int) string {
	return fmt.Sprintf(`{"type": "result", "session_id": "s", "duration_ms": 1500, "usage": {"input_tokens": 1}, %s,
		"modelUsage": {"helper": {"inputTokens": 2, "costUSD": 0.25},
			"main": {"inputTokens": %d, "cacheReadInputTokens": 80, "costUSD": 0.5}}}`, rest, tokens)
}

func TestClaudeCode(t *testing.T) {
	end := claudeEnd(claudeSuccess, 18)
	cases := map[string]struct{ text, want string }{
		"a stream": {
			lines(claudeInit, claudeMessage, claudeMessage, end),
			"main completed - 20 80 0.75 1.5",
		},
		"a list": {
			"[\n  " + claudeInit + "," + end + "]",
			"main completed - 20 80 0.75 1.5",
		},
		"a line of stderr": {
			lines(`[WARN] it's "odd`, end),
			"main completed - 20 80 0.75 1.5",
		},
		"two results": {
			lines(claudeInit, claudeEnd(claudeSuccess, 8), claudeInit, end),
			"main completed - 20 80 0.75 -",
		},
		"an error of the API": {
			claudeEnd(`"subtype": "success", "is_error": true, "api_error_status": 529`, 0),
			"main error API error 529 2 80 - 1.5",
		},
		"too many turns": {
			claudeEnd(`"subtype": "error_max_turns", "is_error": false`, 0),
			"main error error_max_turns 2 80 - 1.5",
		},
		"no result": {
			lines(claudeInit, claudeMessage),
			"main interrupted the stream ends with no result - - - -",
		},
		"a crash": {
			`{"type": "result", "subtype": "error_during_execution", "total_cost_usd": 0,
				"usage": {"input_tokens": 0}}`,
			"- error error_during_execution - - - -",
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			got := read(t, asClaudeCode, "a.jsonl", c.text).clean()
			got.wantRows("model status error inputTokens cacheReadTokens costUsd seconds", c.want)
		})
	}
}

func TestClaudeCodeCosts(t *testing.T) {
	got := read(t, asClaudeCode,
		"a.json", claudeEnd(claudeSuccess, 1),
		"b.json", claudeEnd(`"total_cost_usd": 0.7500001`, 1))
	got.wantClaim("1 session: total cost, against the sum over models", evidence.Matched, 0.75)

	const differing = "b.json, line 1: total cost, against the sum over its models"
	got.wantClaim(differing, evidence.Disputed, 0.75)
	got.wantPrinted(differing, "0.7500001")
	got.wantProblem("session-twice", 1, "resumed")
}

func TestRealClaudeCode(t *testing.T) {
	eachReal(t, asClaudeCode, func(_ string, got outcome, want object) {
		got.wantCount(1.0)
		got.wantSum(want["duration_ms"].(float64)/1000, "seconds")

		usage := members(want, "modelUsage_sum")
		got.wantSum(usage["input_tokens"], "inputTokens")
		got.wantSum(usage["output_tokens"], "outputTokens")
		got.wantSum(usage["cache_read_input_tokens"], "cacheReadTokens")
		got.wantSum(usage["cache_creation_input_tokens"], "cacheWriteTokens")

		cost := want["total_cost_usd_vs_modelUsage"]
		got.wantSum(dig(cost, "reported"), "costUsd")
		got.wantPair("models", cost)

		models := want["models"].([]any)
		got.wantRows("model errored", fmt.Sprint(models[len(models)-1], " ", want["is_error"]))
	})
}
