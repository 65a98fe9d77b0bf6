package harness_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
)

// inspectTry is a log of the task with that id, made at that hour.
func inspectTry(taskID, status string, hour int, samples ...string) string {
	const layout = `{"version": 2, "status": %q, "eval": {"run_id": "r%d", "task_id": %q, "task": "sums", "model": "m",
		"created": "2026-01-01T%02d:00:00+00:00"}, "samples": [%s]}`
	return fmt.Sprintf(layout, status, hour, taskID, hour, strings.Join(samples, ","))
}

const inspectCrash = `{"id": 2, "epoch": 1, "error": "boom"}`

func TestInspectRetryReplacesItsLog(t *testing.T) {
	first := inspectTry("t", "error", 1, graded(1, 1, "0"), inspectCrash)
	retry := inspectTry("t", "success", 2, graded(1, 1, "0"), graded(2, 1, "1"), graded(3, 1, "1"))

	// The names are not in the order of time.
	got := read(t, asInspect.settled(), "a.json", retry, "b.json", first).clean()
	got.wantRows("run task passed", "a 1 false", "a 2 true", "a 3 true")
	got.wantNote("replaces 2 attempts, which the figures leave out. There was no score in 1.")

	got = read(t, asInspect, "a.json", retry, "b.json", first)
	got.wantCount(5.0)
	got.wantProblem(diag.CodeRetriesCounted, 2, "reading: settled")

	another := strings.Replace(retry, `"task_id": "t"`, `"task_id": "u"`, 1)
	read(t, asInspect.settled(), "a.json", another, "b.json", first).clean().wantCount(5.0)
}

func TestInspectRetryThatStopsEarlyLosesNoSample(t *testing.T) {
	got := read(t, asInspect.settled(),
		"1.json", inspectTry("t", "error", 1, graded(1, 1, "0"), graded(3, 1, "1"), inspectCrash),
		"2.json", inspectTry("t", "cancelled", 2, graded(1, 1, "1")),
		"3.json", inspectTry("t", "error", 3)).clean()
	got.wantRows("run task passed", "1 3 true", "1 2 -", "2 1 true")
	got.wantNote("changed the score of 1")
}

func TestInspectUsageOfARetry(t *testing.T) {
	readWith := func(sampleHour int) outcome {
		const layout = `{"id": 1, "started_at": "2026-01-01T%02d:00:00Z", "model_usage": {"m": {"input_tokens": 5}}}`
		log := inspectTry("t", "success", 2, fmt.Sprintf(layout, sampleHour))
		log = strings.Replace(log, `"samples"`, `"stats": {"model_usage": {"m": {"input_tokens": 9}}}, "samples"`, 1)
		return read(t, asInspect, "a.json", log).clean()
	}
	readWith(1).wantUnchecked("input tokens of m", "is a retry")
	readWith(3).wantClaim("input tokens of m", evidence.Disputed, 5)
}

// harborJobs makes a job of each text, an hour apart. In "a=1 b=CancelledError", a has a reward and b an exception.
func harborJobs(jobs ...string) (files []string) {
	for hour, job := range jobs {
		for i, trial := range strings.Fields(job) {
			task, end, _ := strings.Cut(trial, "=")
			result := fmt.Sprintf(`"exception_info": {"exception_type": %q}`, end)
			if !strings.HasSuffix(end, "Error") {
				result = `"verifier_result": {"rewards": {"reward": ` + end + `}}`
			}
			result += fmt.Sprintf(`, "started_at": "2026-01-01T%02d:00:00Z"`, hour)
			files = append(files, fmt.Sprintf("job%d/%d/result.json", hour, i), harborTrial(task, result))
		}
	}
	return files
}

func TestHarborRetries(t *testing.T) {
	cases := map[string]struct {
		jobs []string
		want string // each row's task and repeat, and its score
	}{
		"cancelled":           {[]string{"a=1 b=CancelledError", "b=1"}, "a1=1 b1=1"},
		"sandbox failed":      {[]string{"a=1 b=HealthcheckError", "b=0"}, "a1=1 b1=0"},
		"retried twice":       {[]string{"a=1 b=ApiError", "b=ApiError", "b=1"}, "a1=1 b1=1"},
		"whole job broke":     {[]string{"a=ApiError b=ApiError", "a=1 b=0"}, "a1=1 b1=0"},
		"stopped, restarted":  {[]string{"a=0 b=CancelledError", "a=1 b=1"}, "a1=0 a2=1 b1=1"},
		"one retry for two":   {[]string{"a=1 a=1 b=ApiError b=ApiError", "b=1"}, "a1=1 a2=1 b1=<nil> b2=1"},
		"real failure":        {[]string{"a=1 b=0", "b=1"}, "a1=1 b1=0 b2=1"},
		"agent timed out":     {[]string{"a=1 b=AgentTimeoutError", "b=1"}, "a1=1 b1=<nil> b2=1"},
		"all run twice":       {[]string{"a=1 b=ApiError", "a=0 b=1"}, "a1=1 b1=<nil> a2=0 b2=1"},
		"repeats of one job":  {[]string{"b=CancelledError b=1"}, "b1=<nil> b2=1"},
		"the later one broke": {[]string{"a=1 b=1", "b=ApiError"}, "a1=1 b1=1 b2=<nil>"},
	}
	for name, c := range cases {
		var got []string
		for _, row := range read(t, asHarbor.settled(), harborJobs(c.jobs...)...).clean().rows {
			got = append(got, fmt.Sprintf("%v%v=%v", row["task"], row["repeat"], row["score"]))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", name, got, c.want)
		}
	}
}

func TestHarborRegradeReplacesItsSource(t *testing.T) {
	got := read(t, asHarbor.settled(),
		"a/x/result.json", harborTrial("x", `"id": "1", "task_checksum": "old",
			"verifier_result": {"rewards": {"reward": 1}}`),
		"b/x/result.json", harborTrial("x", `"id": "2", "task_checksum": "new",
			"verifier_result": {"rewards": {"reward": 0}},
			"config": {"source_trial": {"action": "regrade", "trial_id": "1"}}`)).clean()
	got.wantRows("run passed", "b false")
	got.wantNote("changed the score of 1")
}

func TestSWEBenchRetry(t *testing.T) {
	const first = `{"resolved_ids": ["a"], "unresolved_ids": ["b"], "error_ids": ["c", "d"]}`
	readWith := func(second string) outcome {
		return read(t, asSWEBench.settled(), "m.again.json", second, "m.first.json", first).clean()
	}

	got := readWith(`{"resolved_ids": ["c"], "error_ids": ["d"], "incomplete_ids": ["a", "b"]}`)
	got.wantRows("run task status",
		"m.first c resolved", "m.first d error", "m.first a resolved", "m.first b unresolved")
	got.wantNote("replaces 2 attempts")

	// b had failed, so this is a second chance.
	readWith(`{"resolved_ids": ["b", "c"]}`).wantCount(6.0)
}

// promptfooRun is an export made at that hour. In "1:a=pass", 1 is the result's id and a its test.
func promptfooRun(hour int, config, results string) string {
	ends := map[string]string{
		"pass":  `"success": true, "score": 1, "failureReason": 0`,
		"fail":  `"success": false, "score": 0, "failureReason": 1`,
		"error": `"success": false, "score": 0, "failureReason": 2`,
		"outage": `"success": false, "score": 0, "failureReason": 1,
			"gradingResult": {"componentResults": [{}, {"metadata": {"graderError": true}}]}`,
	}
	var rows []string
	for _, result := range strings.Fields(results) {
		id, rest, _ := strings.Cut(result, ":")
		test, end, _ := strings.Cut(rest, "=")
		const layout = `{"id": %q, "provider": {"id": "m"}, "testCase": {"description": %q}, %s}`
		rows = append(rows, fmt.Sprintf(layout, id, test, ends[end]))
	}
	const layout = `{"results": {"version": 3, "timestamp": "2026-01-01T%02d:00:00.000Z", "results": [%s]},
		"config": {"providers": [{"id": "m", "config": %s}]}}`
	return fmt.Sprintf(layout, hour, strings.Join(rows, ","), config)
}

func TestPromptfooRetries(t *testing.T) {
	first := promptfooRun(1, "{}", "1:a=pass 2:b=fail 3:c=error 4:d=outage")
	readWith := func(hour int, results string) outcome {
		return read(t, asPromptfoo.settled(), "x.json", promptfooRun(hour, "{}", results), "y.json", first).clean()
	}

	readWith(2, "5:c=pass 6:d=fail").wantRows("run task passed", "x c true", "x d false", "y a true", "y b false")
	readWith(2, "5:b=pass").wantRows("task graderError", "b -", "a -", "b -", "c -", "d true")
	readWith(2, "5:a=pass 6:b=pass 7:c=pass 8:d=pass").wantCount(8.0)

	inPlace := readWith(1, "1:a=pass 2:b=fail 5:c=pass 4:d=outage")
	inPlace.wantRows("run task passed", "x a true", "x b false", "x c true", "x d false")
}

func TestPromptfooRepeatGroups(t *testing.T) {
	result := func(test int, group string, repeat int, vars string) string {
		const layout = `{"success": true, "testIdx": %d, "repeatGroupId": %q, "repeatIndex": %d, "vars": {%s}}`
		return fmt.Sprintf(layout, test, group, repeat, vars)
	}
	got := read(t, asPromptfoo.settled(), "a.jsonl", lines(
		result(0, "g0", 0, ""), result(1, "g0", 1, ""),
		result(2, "g1", 0, ""), result(4, "g1", 2, ""),
		result(5, "g2", 0, `"nonce": 1`), result(6, "g2", 1, `"nonce": 2`))).clean()

	got.wantRows("repeat", "1", "2", "1", "3", "1", "2")
	for i, row := range got.rows {
		for j, other := range got.rows {
			if (row["task"] == other["task"]) != (i/2 == j/2) {
				t.Errorf("rows %d and %d have the tasks %v and %v", i, j, row["task"], other["task"])
			}
		}
	}
}

// lmRun is the files of a run at that hour, on the first of 3 documents. rest goes into its results.
func lmRun(hour int, model, rest string, scores ...float64) []string {
	stamp := fmt.Sprintf("2026-01-01T%02d-00-00.1", hour)
	var rows []string
	for doc, score := range scores {
		rows = append(rows, fmt.Sprintf(`{"doc_id": %d, "filter": "none", "metrics": ["acc"], "acc": %v}`, doc, score))
	}
	const layout = `{"results": {}, "model_name": %q, "n-samples": {"t": {"original": 3, "effective": %d}}, %s}`
	return []string{
		"results_" + stamp + ".json", fmt.Sprintf(layout, model, len(scores), rest),
		"samples_t_" + stamp + ".jsonl", lines(rows...),
	}
}

func TestLMEvalFullRunReplacesItsTrial(t *testing.T) {
	trial := lmRun(2, "m", `"config": {"limit": 1}`, 0)
	readWith := func(other []string) outcome { return read(t, asLMEval.settled(), append(other, trial...)...).clean() }

	got := readWith(lmRun(3, "m", `"config": {}`, 1, 1, 0))
	got.wantRows("task passed", "0 true", "1 true", "2 false")
	got.wantNote("replaces 1 attempt")

	readWith(lmRun(1, "m", `"config": {}`, 1, 1, 0)).wantCount(4.0)
	readWith(lmRun(3, "other", `"config": {}`, 1, 1, 0)).wantCount(4.0)
	readWith(lmRun(3, "m", `"n-shot": {"t": 5}`, 1, 1, 0)).wantCount(4.0)
	readWith(lmRun(3, "m", `"config": {"limit": 1}`, 1)).wantCount(2.0)
}
