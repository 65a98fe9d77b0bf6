package harness_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
)

// The rewards and their mean are those of the example in Harbor's manual, under "Error classification".
func TestHarborInvalidRewards(t *testing.T) {
	filesWith := func(mean float64) []string {
		const job = `{"stats": {"n_errored_trials": 1, "evals": {"a": {"n_trials": 2, "metrics": [{"mean": %v}]}}}}`
		const rewarded = `"verifier_result": {"rewards": {"reward": %d}}, "reward_valid": %v`
		const inStep = `, "step_results": [{}, {"exception_info": {"exception_type": "ApiRateLimitError"}}]`
		return []string{
			"job/result.json", fmt.Sprintf(job, mean),
			"job/x/result.json", harborTrial("x", fmt.Sprintf(rewarded, 0, true)),
			"job/y/result.json", harborTrial("y", fmt.Sprintf(rewarded, 1, true)),
			"job/z/result.json", harborTrial("z", fmt.Sprintf(rewarded, 1, false)+inStep),
		}
	}

	got := read(t, asHarbor.settled(), filesWith(0.5)...).clean()
	got.wantRows("score status error", "0 completed -", "1 completed -", "- invalid ApiRateLimitError")
	got.wantClaim("mean", evidence.Matched, 0.5)
	got.wantReason("mean", "1 of 3", "0.666667")
	got.wantClaim("rewarded trials", evidence.Matched, 2)
	got.wantClaim("errored trials", evidence.Matched, 1)
	read(t, asHarbor.settled(), filesWith(0.9)...).wantClaim("mean", evidence.Disputed, 0.5)

	got = read(t, asHarbor, filesWith(0.5)...)
	got.wantRows("score errored", "0 false", "1 false", "1 false")
	got.wantProblem(diag.CodeInvalidated, 1, "1 of 3")
}

func TestHarborUntrackedCost(t *testing.T) {
	costs := func(pairs ...float64) outcome {
		var files []string
		for pair := range slices.Chunk(pairs, 2) {
			usage := fmt.Sprintf(`"agent_result": {"n_input_tokens": %v, "cost_usd": %v}`, pair[0], pair[1])
			files = append(files, fmt.Sprintf("job/%d/result.json", len(files)), harborTrial("x", usage))
		}
		return read(t, asHarbor.settled(), files...).clean()
	}
	costs(100, 0, 0, 0).wantRows("costUsd", "-", "-")
	costs(100, 0, 0, 0, 100, 2).wantRows("costUsd", "-", "0", "2")
}

func TestAnIDThatNamesTwoTasks(t *testing.T) {
	harborPair := func(checksum string) outcome {
		return read(t, asHarbor,
			"a/x/result.json", harborTrial("x", `"task_checksum": "1"`),
			"b/x/result.json", harborTrial("x", `"task_checksum": "`+checksum+`"`))
	}
	harborPair("2").wantProblem(diag.CodeChangedTask, 1, "1 of 1 task")
	harborPair("1").clean()
	harborPair("").clean()

	inspectPair := func(input, args string) outcome {
		second := inspectTry("u", "success", 2, `{"id": 1, "input": "`+input+`"}`)
		return read(t, asInspect,
			"a.json", inspectTry("t", "success", 1, `{"id": 1, "input": "café"}`),
			"b.json", strings.Replace(second, `"model"`, `"task_args": {`+args+`}, "model"`, 1))
	}
	inspectPair("tea", `"shuffle": true`).wantProblem(diag.CodeChangedTask, 2, "same id")
	inspectPair(`caf\u00e9`, "").clean()
	inspectPair("Think first: café", `"cot": true`).clean()
}

func TestContinuousScores(t *testing.T) {
	for score, want := range map[float64]bool{0: false, 0.5: false, 0.31: true, 31: true} {
		got := read(t, asLMEval, lmRun(1, "m", `"config": {}`, 1, score)...).clean()
		if got.result.Continuous != want {
			t.Errorf("with a score of %v, Continuous is %v", score, got.result.Continuous)
		}
	}
}

func TestInspectMetricsOfTheTasksOwn(t *testing.T) {
	readWith := func(release, declared string, accuracy float64) outcome {
		log := inspectJSON(metrics("mean", "accuracy", accuracy), graded(1, 1, "1"), graded(2, 1, "0"))
		const layout = `"packages": {"inspect_ai": %q}, "scorers": [{"name": "g", "metrics": [{"name": %q}]}], "run_id"`
		return read(t, asInspect, "a.json", strings.Replace(log, `"run_id"`, fmt.Sprintf(layout, release, declared), 1))
	}
	const name = "accuracy (g, mean)"
	readWith("0.3.200", "accuracy", 0.7).wantUnchecked(name, "own metric")
	readWith("0.3.200", "inspect_evals/accuracy", 0.7).wantUnchecked(name, "The rows give 0.5.")
	readWith("0.3.200", "accuracy", 0.5).wantClaim(name, evidence.Matched, 0.5)
	readWith("0.3.200", "inspect_ai/accuracy", 0.7).wantClaim(name, evidence.Disputed, 0.5)
	readWith("0.3.260.dev0", "accuracy", 0.7).wantClaim(name, evidence.Disputed, 0.5)
}

func TestInspectThresholdMattersOnlyToPartialScores(t *testing.T) {
	readWith := func(score string) outcome {
		return read(t, asInspect, "a.json", inspectJSON(metrics("at_least_1", "accuracy", 1), graded(1, 1, score)))
	}
	readWith("0.6").wantUnchecked("at_least_1)", "takes for a pass")
	readWith("0").wantClaim("at_least_1)", evidence.Disputed, 0)
}

func TestInspectMetricOverEveryEpoch(t *testing.T) {
	// The scores 1, 0, 1, 0 have a standard error of sqrt(1/12); the means of their two tasks have none.
	const scores = `{"name": "g", "scored_samples": 4, "metrics": {"stderr": {"value": 0.28867513459481287}}}`
	log := inspectJSON(scores, graded(1, 1, "1"), graded(1, 2, "0"), graded(2, 1, "1"), graded(2, 2, "0"))
	read(t, asInspect, "a.json", log).wantClaim("stderr (g)", evidence.Matched, 0.288675)
}
