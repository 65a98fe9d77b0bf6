package harness_test

import (
	"fmt"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formats/harness"
)

var asHarbor = settings{format: harness.Harbor}

const (
	harborJob = `{"n_total_trials": 5, "stats": {"n_trials": 4, "n_errors": 2, "n_input_tokens": 100,
		"evals": {"a__adhoc": {"n_trials": 3, "metrics": [{"mean": 0.5}, {"max": 1}], "pass_at_k": {"2": 1}}}}}`
	harborStep = `{"agent_result": {"n_input_tokens": 50, "n_cache_tokens": 40, "cost_usd": 0},
		"agent_execution": {"started_at": "2026-01-01T00:00:00Z", "finished_at": "2026-01-01T00:00:02.5Z"}}`
)

func harborTrial(task, rest string) string {
	return fmt.Sprintf(`{"task_name": %q, "agent_info": {"name": "a", "model_info": null}, %s}`, task, rest)
}

var harborFiles = []string{
	"job/result.json", harborJob,
	"job/x__1/result.json", harborTrial("x", `"verifier_result": {"rewards": {"reward": 1}},
		"exception_info": {"exception_type": "AgentTimeoutError"}`),
	"job/x__2/result.json", harborTrial("x", `"verifier_result": null,
		"exception_info": {"exception_type": "CancelledError"}`),
	"job/y__1/result.json", harborTrial("y", `"verifier_result": {"rewards": {"reward": 0}},
		"step_results": [`+harborStep+","+harborStep+"]"),
	"job/y__2/result.json", harborTrial("y", `"verifier_result": {"rewards": {"reward": 1}}`),
}

func TestHarbor(t *testing.T) {
	got := read(t, asHarbor, harborFiles...).clean()
	got.wantRows("task repeat run passed error inputTokens cacheReadTokens costUsd seconds",
		"x 1 job true AgentTimeoutError - - - -",
		"x 2 job - CancelledError - - - -",
		"y 1 job false - 20 80 0 5",
		"y 2 job true - - - - -")
	got.wantClaim("mean", evidence.Matched, 0.5)
	got.wantReason("mean", "0.666667")
	got.wantClaim("pass@2", evidence.Matched, 1)
	got.wantClaim("input tokens", evidence.Matched, 100)
	got.wantUnchecked("max", "not one that can be recomputed")
	got.wantNote("4 of its 5 trials")
	got.wantNote("a cost of 0")
}

func TestHarborMissingTrials(t *testing.T) {
	withoutLast := harborFiles[:len(harborFiles)-2]
	read(t, asHarbor, withoutLast...).clean().wantClaim("completed trials", evidence.Disputed, 3)
	read(t, asHarbor, "job/result.json", harborJob).wantProblem("no-rows", 1, "none of its trials")
}

func TestRealHarbor(t *testing.T) {
	eachReal(t, asHarbor, func(_ string, got outcome, want object) {
		sums := members(want, "recomputed")
		got.wantCount(sums["n_completed_trials"])
		got.wantSum(sums["n_errored_trials"], "errored")
		got.wantSum(sums["n_input_tokens"], "inputTokens", "cacheReadTokens")
		got.wantSum(sums["n_cache_tokens"], "cacheReadTokens")
		got.wantSum(sums["n_output_tokens"], "outputTokens")
		got.wantSum(sums["cost_usd"], "costUsd")
		got.wantSum(sums["reward_sum"], "score")
		got.wantSum(sums["agent_seconds"], "seconds")

		scored := 0.0
		for _, row := range got.rows {
			if row["score"] != nil {
				scored++
			}
		}
		if scored != sums["trials_with_reward"] {
			got.t.Errorf("%v rows have a score, want %v", scored, sums["trials_with_reward"])
		}

		job := members(want, "job")
		got.wantPair("completed trials", job["n_completed_trials"])
		got.wantPair("errored trials", job["n_errored_trials"])
		got.wantPair("input tokens", job["n_input_tokens"])
		got.wantPair("cache tokens", job["n_cache_tokens"])
		got.wantPair("output tokens", job["n_output_tokens"])
		got.wantPair("cost", job["cost_usd"])
		got.wantPair("mean", job["mean"])
	})
}
