package harness

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
)

// All inputs here are made up.

func lines(rows ...string) string { return strings.Join(rows, "\n") + "\n" }

func promptfooLine(test, column int, vars, rest string) string {
	return fmt.Sprintf(`{"promptIdx": %d, "testIdx": %d, "latencyMs": 500, "provider": {"id": "p", "label": ""}, "prompt": {"raw": "Say 1", "label": "Say {{n}}"}, "testCase": {"vars": %s}, %s}`, column, test, vars, rest)
}

func TestPromptfoo(t *testing.T) {
	rows := []string{
		promptfooLine(1, 0, `{"m": 2, "n": 1}`, `"success": false, "score": 0.5, "failureReason": 1, "error": "Expected 2", "cost": 0, "namedScores": {"tone": 1}`),
		promptfooLine(0, 0, `{"n": 1, "m": 2}`, `"success": true, "score": 0.8, "cost": 0, "response": {"cost": 0, "tokenUsage": {"prompt": 100, "completionDetails": {"cacheReadInputTokens": 80}}}`),
		promptfooLine(2, 0, `{"n": 2}`, `"success": false, "score": 0, "failureReason": 2, "error": "503", "cost": 0`),
		promptfooLine(0, 1, `{"n": 1, "m": 2}`, `"success": true, "score": 1, "response": {"cached": true, "tokenUsage": {"cached": 9}}`),
	}
	got := read(t, Options{Format: Promptfoo}, "a.jsonl", lines(rows...)).clean()
	got.wantRows("model prompt repeat passed score error costUsd inputTokens seconds",
		"p prompt 1 2 false 0.5 - - - 0.5|p prompt 1 1 true 0.8 - 0 20 0.5|p prompt 1 1 - - 503 - - 0.5|p #2 prompt 1 1 true 1 - - - -")
	if got.rows[0]["task"] != got.rows[1]["task"] || got.rows[0]["task"] == got.rows[2]["task"] {
		t.Errorf("repeats are not matched by their content: %v", got.rows)
	}
	got.wantNote("replayed")
	read(t, Options{Format: Promptfoo, Score: "tone"}, "a.jsonl", lines(rows...)).clean().wantRows("passed", "true|-|-|-")

	whole := func(version int, stats string) outcome {
		return read(t, Options{Format: Promptfoo}, "a.json", fmt.Sprintf(`{"results": {"version": %d, "results": [%s], "stats": {%s}}}`, version, strings.Join(rows, ","), stats)).clean()
	}
	got = whole(3, `"successes": 2, "failures": 1, "errors": 0`)
	if reason := got.wantClaim("passes", evidence.Matched, 2).Reason; !strings.Contains(reason, "2/4") || !strings.Contains(reason, "2/3") {
		t.Errorf("the other reading is %q", reason)
	}
	got.wantClaim("errors", evidence.Disputed, 1)
	whole(2, `"failures": 2`).wantClaim("failures", evidence.Matched, 2)
	whole(4, `"successes": 2`).wantUnchecked("passes", "version 4")
}

const (
	lmResultsName = "results_2026-01-02T03-04-05.6.json"
	lmSamplesName = "samples_my_task_2026-01-02T03-04-05.6.jsonl"
)

func lmResults(effective int) string {
	return fmt.Sprintf(`{"results": {"my_task": {"alias": "x", "em,strict": 0.5, "em_stderr,strict": 0.5, "em,loose": 1.0, "em_stderr,loose": "N/A", "bleu,strict": 31}},
		"configs": {"my_task": {"filter_list": [{"name": "strict"}, {"name": "loose"}]}}, "n-samples": {"my_task": {"effective": %d}}, "model_name": "m"}`, effective)
}

func TestLMEval(t *testing.T) {
	sample := func(doc int, filter string, score int) string {
		return fmt.Sprintf(`{"doc_id": %d, "doc": "a`+"\u2028\u0085"+`b", "filter": %q, "metrics": ["em", "bleu"], "em": %d, "bleu": ["a", "b"]}`, doc, filter, score)
	}
	named := lines(sample(0, "strict", 1), sample(1, "strict", 0), sample(0, "loose", 1), sample(1, "loose", 1))
	inBlocks := lines(`{"doc_id": 0, "target": 4, "em": 1}`, `{"doc_id": 1, "target": 4, "em": 0}`, `{"doc_id": 0, "target": 4, "em": 1}`, `{"doc_id": 1, "target": 4, "em": true}`)
	for _, samples := range []string{named, inBlocks} {
		read(t, Options{Format: LMEval}, lmResultsName, lmResults(2), lmSamplesName, samples).wantProblem("score-choice", 0, `"em,strict" and "em,loose"`)
		got := read(t, Options{Format: LMEval, Score: "loose", Raw: true}, lmResultsName, lmResults(2), lmSamplesName, samples).clean()
		got.wantRows("line benchmark task model metric passed", "3 my_task 0 m em,loose true|4 my_task 1 m em,loose true")
		got.wantClaim(": em,strict of my_task", evidence.Matched, 0.5)
		got.wantClaim("standard error of em,strict of my_task", evidence.Matched, 0.5)
		got.wantUnchecked("bleu,strict of my_task", "not a mean")
	}
	strict := Options{Format: LMEval, Score: "em,strict"}
	got := read(t, strict, lmResultsName, lmResults(5), lmSamplesName, named).clean()
	got.wantClaim("under strict (rows are missing)", evidence.Disputed, 2)
	got.wantUnchecked(": em,strict of my_task", "Rows are missing")
	got.wantNote("lack 3 of the 5")
	read(t, strict, lmSamplesName, named).wantProblem("no-harness-totals", 1, "results")
	read(t, strict, lmResultsName, lmResults(2)).wantProblem("no-rows", 1, "--log_samples")
}

func TestLMEvalGroups(t *testing.T) {
	scored := func(scores ...int) string {
		var rows []string
		for doc, score := range scores {
			rows = append(rows, fmt.Sprintf(`{"doc_id": %d, "filter": "none", "metrics": ["acc"], "acc": %d}`, doc, score))
		}
		return lines(rows...)
	}
	group := func(value float64) outcome {
		// The squared deviations sum to 0.5 and 0.75, on 4 degrees of freedom.
		return read(t, Options{Format: LMEval}, "results.json", fmt.Sprintf(`{"results": {"g": {"acc,none": %v, "acc_stderr,none": %v}, "a": {"acc,none": 0.5}, "b": {"acc,none": 0.75}},
			"group_subtasks": {"g": ["a", "b"]}}`, value, math.Sqrt(1.25/4/6)), "samples_a.jsonl", scored(1, 0), "samples_b.jsonl", scored(1, 1, 1, 0)).clean()
	}
	group(4.0/6).wantClaim("standard error of acc,none of g", evidence.Matched, math.Sqrt(1.25/4/6))
	group(0.625).wantClaim(": acc,none of g", evidence.Matched, 0.625)
	group(0.7).wantClaim(": acc,none of g", evidence.Disputed, 4.0/6)
}

func TestHarbor(t *testing.T) {
	trial := func(task, rest string) string {
		return fmt.Sprintf(`{"task_name": %q, "agent_info": {"name": "a", "model_info": null}, %s}`, task, rest)
	}
	const step = `{"agent_result": {"n_input_tokens": 50, "n_cache_tokens": 40, "cost_usd": 0}, "agent_execution": {"started_at": "2026-01-01T00:00:00Z", "finished_at": "2026-01-01T00:00:02.5Z"}}`
	files := []string{
		"job/result.json", `{"n_total_trials": 5, "stats": {"n_trials": 4, "n_errors": 2, "n_input_tokens": 100, "evals": {"a__adhoc": {"n_trials": 3, "metrics": [{"mean": 0.5}, {"max": 1}], "pass_at_k": {"2": 1}}}}}`,
		"job/x__1/result.json", trial("x", `"verifier_result": {"rewards": {"reward": 1}}, "exception_info": {"exception_type": "AgentTimeoutError"}`),
		"job/x__2/result.json", trial("x", `"verifier_result": null, "exception_info": {"exception_type": "CancelledError"}`),
		"job/y__1/result.json", trial("y", `"verifier_result": {"rewards": {"reward": 0}}, "step_results": [`+step+","+step+"]"),
		"job/y__2/result.json", trial("y", `"verifier_result": {"rewards": {"reward": 1}}`),
	}
	got := read(t, Options{Format: Harbor}, files...).clean()
	got.wantRows("task repeat run passed error inputTokens cacheReadTokens costUsd seconds",
		"x 1 job true AgentTimeoutError - - - -|x 2 job - CancelledError - - - -|y 1 job false - 20 80 0 5|y 2 job true - - - - -")
	if reason := got.wantClaim("mean", evidence.Matched, 0.5).Reason; !strings.Contains(reason, "0.666667") {
		t.Errorf("the other reading is %q", reason)
	}
	got.wantClaim("pass@2", evidence.Matched, 1)
	got.wantClaim("input tokens", evidence.Matched, 100)
	got.wantUnchecked("max", "not one that can be recomputed")
	got.wantNote("4 of its 5 trials")
	got.wantNote("a cost of 0")
	read(t, Options{Format: Harbor}, files[:8]...).clean().wantClaim("completed trials", evidence.Disputed, 3)
	read(t, Options{Format: Harbor}, files[:2]...).wantProblem("no-rows", 1, "none of its trials")
}

func TestSWEBench(t *testing.T) {
	report := lines(`{"total_instances": 5, "resolved_instances": 2, "resolved_ids": ["a"],`, `"unresolved_ids": ["b"], "empty_patch_ids": ["c"],`,
		`"error_ids": ["d"], "infra_failure_ids": ["d"], "incomplete_ids": ["e"], "schema_version": 2}`)
	opts := Options{Format: SWEBench}
	got := read(t, opts, "org__gpt-4.1.run1.json", report).clean()
	got.wantRows("line task model status passed errored",
		"1 a org/gpt-4.1 resolved true false|2 b org/gpt-4.1 unresolved false false|2 c org/gpt-4.1 empty_patch false false|3 d org/gpt-4.1 error - true|3 e org/gpt-4.1 incomplete - false")
	got.wantClaim("total instances", evidence.Matched, 5)
	got.wantClaim(": resolved instances", evidence.Disputed, 1)
	got.wantNote("1/5 of all instances listed, 1/4 of those with a prediction, and 1/2 of those whose tests ran")
	read(t, opts, "m.r.json", strings.Replace(report, `"schema_version": 2`, `"schema_version": 3`, 1)).wantUnchecked("total instances", "version 3")
	read(t, opts, "m.r.json", strings.Replace(report, `"b"`, `"a"`, 1)).wantProblem("repeated-key", 2, "two outcomes")
}

const claudeInit = `{"type": "system", "subtype": "init", "session_id": "s", "model": "main"}`

func claudeEnd(rest string, tokens int) string {
	return fmt.Sprintf(`{"type": "result", "session_id": "s", "duration_ms": 1500, "usage": {"input_tokens": 1}, %s,
		"modelUsage": {"helper": {"inputTokens": 2, "costUSD": 0.25}, "main": {"inputTokens": %d, "cacheReadInputTokens": 80, "costUSD": 0.5}}}`, rest, tokens)
}

func TestClaudeCode(t *testing.T) {
	const success = `"subtype": "success", "is_error": false, "total_cost_usd": 0.75`
	const assistant = `{"type": "assistant", "session_id": "s", "message": {"usage": {"input_tokens": 999}}}`
	for text, want := range map[string]string{
		lines(claudeInit, assistant, assistant, claudeEnd(success, 18)):                                              "main completed - 20 80 0.75 1.5",
		"[\n  " + claudeInit + "," + claudeEnd(success, 18) + "]":                                                    "main completed - 20 80 0.75 1.5",
		lines("[WARN] it's \"odd", claudeEnd(success, 18)):                                                           "main completed - 20 80 0.75 1.5",
		lines(claudeInit, claudeEnd(success, 8), claudeInit, claudeEnd(success, 18)):                                 "main completed - 20 80 0.75 -",
		claudeEnd(`"subtype": "success", "is_error": true, "api_error_status": 529`, 0):                              "main error API error 529 2 80 - 1.5",
		claudeEnd(`"subtype": "error_max_turns", "is_error": false`, 0):                                              "main error error_max_turns 2 80 - 1.5",
		lines(claudeInit, assistant):                                                                                 "main interrupted the stream ends with no result - - - -",
		`{"type": "result", "subtype": "error_during_execution", "total_cost_usd": 0, "usage": {"input_tokens": 0}}`: "- error error_during_execution - - - -",
	} {
		read(t, Options{Format: ClaudeCode}, "a.jsonl", text).clean().wantRows("model status error inputTokens cacheReadTokens costUsd seconds", want)
	}
	got := read(t, Options{Format: ClaudeCode}, "a.json", claudeEnd(success, 1), "b.json", claudeEnd(`"total_cost_usd": 0.7500001`, 1))
	got.wantClaim("1 session: total cost, against the sum over models", evidence.Matched, 0.75)
	if claim := got.wantClaim("b.json, line 1: total cost, against the sum over its models", evidence.Disputed, 0.75); claim.Printed != "0.7500001" {
		t.Errorf("the values shown do not differ: %+v", claim)
	}
	got.wantProblem("session-twice", 1, "resumed")
}

const codexStart = `{"type": "thread.started", "thread_id": "t"}`

func codexTurn(input, cached int) string {
	return lines(`{"type": "turn.started"}`, `{"type": "error", "message": "Reconnecting"}`, `{"type": "item.completed", "item": {"type": "error"}}`) +
		fmt.Sprintf(`{"type": "turn.completed", "usage": {"input_tokens": %d, "cached_input_tokens": %d, "output_tokens": 0}}`, input, cached)
}

func TestCodex(t *testing.T) {
	for text, want := range map[string]string{
		lines("WARNING: NaN {", codexStart, codexTurn(50, 0), codexStart, codexTurn(100, 80)): "11 completed - 20 80 0",
		lines(codexStart, codexTurn(0, 0)): "5 completed - - - -",
		lines(codexStart, codexTurn(50, 0), `{"type": "turn.failed", "error": {"message": "quota"}}`): "6 error quota - - -",
		lines(codexStart, codexTurn(50, 0), `{"type": "turn.started"}`):                               "5 interrupted the stream ends inside a turn - - -",
	} {
		read(t, Options{Format: Codex}, "a.jsonl", text).clean().wantRows("line status error inputTokens cacheReadTokens outputTokens", want)
	}
}
