package harness_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formats/harness"
)

var asEveryEval = settings{format: harness.EveryEval}

// evalSample is correct if its score is 1. Its input is the same wherever its id is, unless rest gives one.
func evalSample(name, id string, score float64, rest string) string {
	return fmt.Sprintf(`{"evaluation_id": "e", "model_id": "m", "evaluation_name": %q, "sample_id": %q, `+
		`"evaluation": {"score": %v, "is_correct": %v}%s}`, name, id, score, score == 1, rest)
}

func evalResult(name string, score float64, rest string) string {
	return fmt.Sprintf(`{"evaluation_name": %q, "score_details": {"score": %v}%s}`, name, score, rest)
}

func evalAggregate(link string, results ...string) string {
	const layout = `{"evaluation_id": "e", "evaluation_results": [%s], "detailed_evaluation_results": {%s}}`
	return fmt.Sprintf(layout, strings.Join(results, ","), link)
}

var twoOfThree = lines(evalSample("b", "1", 1, ""), evalSample("b", "2", 1, ""), evalSample("b", "3", 0, ""))

func TestEveryEval(t *testing.T) {
	samples := twoOfThree + lines(evalSample("c", "1", 0, `, "error": "timeout", "metadata": {"epoch": "2"}`))
	link := fmt.Sprintf(`"file_path": "data/x/rows.jsonl", "total_rows": 4, "checksum": "%x"`,
		sha256.Sum256([]byte(samples)))
	aggregate := evalAggregate(link, evalResult("b", 2.0/3, ""), evalResult("c", 0.5, ""), evalResult("d", 1, ""))
	wantDetected(t, harness.EveryEval, "a.json", aggregate)
	wantDetected(t, harness.EveryEval, "rows.jsonl", samples)

	got := read(t, asEveryEval, "a.json", aggregate, "rows.jsonl", samples).clean()
	got.wantRows("line benchmark task model repeat score passed error",
		"1 b 1 m - 1 true -", "2 b 2 m - 1 true -", "3 b 3 m - 0 false -", "4 c 1 m 2 0 false timeout")
	got.wantClaim("rows of samples", evidence.Matched, 4)
	got.wantClaim("checksum of samples", evidence.Matched, 0)
	got.wantClaim("score of b", evidence.Matched, 2.0/3)
	got.wantClaim("score of c", evidence.Disputed, 0)
	got.wantUnchecked("score of d", "No samples")

	short := read(t, asEveryEval, "a.json", aggregate, "rows.jsonl", twoOfThree).clean()
	short.wantClaim("rows of samples", evidence.Disputed, 3)
	short.wantClaim("checksum of samples", evidence.Disputed, 0)
	short.wantUnchecked("score of b", "Rows are missing")
}

func TestEveryEvalScoresAreReplayedOnlyAsMeans(t *testing.T) {
	for _, c := range []struct {
		score          float64
		metric, status string
	}{
		{0.667, `"metric_id": "accuracy"`, evidence.Matched},
		{66.7, `"metric_unit": "percent"`, evidence.Matched},
		{0.7, `"metric_id": "accuracy"`, evidence.Disputed},
		{0.668, `"metric_id": "accuracy"`, evidence.Disputed},
		{0.5, `"metric_id": "bleu"`, evidence.Unchecked},
		{2.0 / 3, `"metric_id": "f1_macro"`, evidence.Unchecked},
		{0.9, `"metric_name": "pass@5", "metric_kind": "pass_rate"`, evidence.Unchecked},
	} {
		aggregate := evalAggregate("", evalResult("b", c.score, `, "metric_config": {`+c.metric+"}"))
		got := read(t, asEveryEval, "a.json", aggregate, "a_samples.jsonl", twoOfThree).clean()
		if claim := got.claim(" of b"); claim.Status != c.status {
			t.Errorf("%v by %s is %s, want %s", c.score, c.metric, claim.Status, c.status)
		}
	}
}

func TestEveryEvalResultsThatShareTheirSamples(t *testing.T) {
	aggregate := evalAggregate("",
		evalResult("accuracy on b for scorer x", 0.1, ""), evalResult("accuracy on b for scorer y", 2.0/3, ""))
	got := read(t, asEveryEval, "a.json", aggregate, "a_samples.jsonl", twoOfThree).clean()
	got.wantUnchecked("scorer x", "of which metric")
	got.wantClaim("scorer y", evidence.Matched, 2.0/3)
}

func TestEveryEvalCountsAnAnswerOnce(t *testing.T) {
	byResult := lines(
		evalSample("b", "1", 1, `, "evaluation_result_id": "em"`),
		evalSample("b", "1", 0.5, `, "evaluation_result_id": "f1"`))
	read(t, asEveryEval, "s.jsonl", byResult).wantProblem("score-choice", 0, `"em" and "f1"`)
	read(t, settings{format: harness.EveryEval, score: "f1", raw: true}, "s.jsonl", byResult).clean().
		wantRows("line metric score passed", "2 f1 0.5 -")

	byFilter := lines(evalSample("b/strict", "1", 0, ""), evalSample("b/loose", "1", 1, ""))
	read(t, asEveryEval, "s.jsonl", byFilter).wantProblem("score-choice", 0, `"b/strict" and "b/loose"`)

	bySubject := lines(
		evalSample("b/law", "1", 0, `, "input": {"raw": "x"}`), evalSample("b/art", "1", 1, `, "input": {"raw": "y"}`))
	read(t, asEveryEval, "s.jsonl", bySubject).clean().wantRows("benchmark", "b/law", "b/art")
}

func TestEveryEvalVerdictsOfGradedSamples(t *testing.T) {
	partial := lines(evalSample("b", "1", 0.25, ""), evalSample("b", "2", 1, ""))
	read(t, asEveryEval, "s.jsonl", partial).clean().wantRows("passed", "false", "true")

	anyCredit := strings.ReplaceAll(partial, "false", "true")
	read(t, asEveryEval, "s.jsonl", anyCredit).clean().wantRows("score passed", "0.25 -", "1 -")
}

func TestEveryEvalTokensAreDisjoint(t *testing.T) {
	usage := func(total int) string {
		return evalSample("b", fmt.Sprint(total), 1, fmt.Sprintf(`, "token_usage": {"input_tokens": 100, `+
			`"input_tokens_cache_read": 30, "output_tokens": 10, "reasoning_tokens": 4, "total_tokens": %d}`, total))
	}
	read(t, asEveryEval, "s.jsonl", lines(usage(110), usage(140), usage(114))).clean().
		wantRows("inputTokens cacheReadTokens outputTokens", "70 30 10", "100 30 10", "70 30 14")
}

func TestEveryEvalEarlySamples(t *testing.T) {
	const early = `[{"evaluation_id": "e", "evaluation_name": "b", "sample_id": 7, "interaction_type": "single_turn",
		"evaluation": {"score": true, "is_correct": true}, "metadata": null, "performance": {"latency_ms": 500}}]`
	wantDetected(t, harness.EveryEval, "s.json", early)
	got := read(t, asEveryEval, "s.json", early).clean()
	got.wantRows("task score seconds", "7 1 0.5")
	got.wantNote("without their aggregate")
}

func TestEveryEvalRunsOfOneModelThatDiffer(t *testing.T) {
	at := func(temperature string) string {
		config := `, "generation_config": {"generation_args": {"temperature": ` + temperature + "}}"
		return evalAggregate("", evalResult("b", 1, config))
	}
	read(t, asEveryEval,
		"a.json", at("0"), "a_samples.jsonl", evalSample("b", "1", 1, ""),
		"b.json", at("1"), "b_samples.jsonl", evalSample("b", "1", 0, ""),
	).clean().wantRows("settings", "temperature=0", "temperature=1")
}

func TestAnAggregateWithoutSamplesGivesNoRows(t *testing.T) {
	aggregate := evalAggregate("", evalResult("b", 2.0/3, ""))
	read(t, asEveryEval, "a.json", aggregate).wantProblem("no-rows", 1, "Every Eval Ever")

	other := strings.Replace(aggregate, `"e"`, `"other"`, 1)
	got := read(t, asEveryEval, "a.json", aggregate, "a_samples.jsonl", twoOfThree, "z.json", other).clean()
	got.wantCount(3.0)
	got.wantUnchecked("z.json: score of b", "No samples file")
	got.wantNote("z.json has no samples")
}
