package harness_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/harness"
)

var asDeepEval = settings{format: harness.DeepEval}

var deepEvalRun = lines(
	`{"testCases": [`,
	`{"name": "a", "input": "1?", "success": true, "tokenCost": 2, "completionTime": 3, "evaluationCost": 0.5,`+
		`"metricsData": [{"name": "R", "success": true, "score": 0.9}, {"name": "F", "success": true, "score": 1}]},`,
	`{"name": "b", "input": "2?", "success": false, "evaluationCost": 0.25,`+
		`"metricsData": [{"name": "R", "success": true, "score": 0.7}, {"name": "F", "success": false, "score": 0}]},`,
	`{"name": "c", "input": "3?", "success": false,`+
		`"metricsData": [{"name": "R", "success": true, "score": 0.8},`+
		`{"name": "F", "success": false, "error": "429"}]},`,
	`{"name": "d", "input": "4?"}],`,
	`"conversationalTestCases": [{"name": "e", "success": true, "turns": [{"role": "user", "content": "5?"}],`+
		`"metricsData": [{"name": "R", "success": true, "score": 0.6, "evaluationModel": "judge"}]}],`,
	`"metricsScores": [{"metric": "R", "scores": [0.9, 0.7, 0.8, 0.6], "passes": 4, "fails": 0, "errors": 0},`,
	`{"metric": "F", "scores": [1, 0], "passes": 1, "fails": 1, "errors": 1}],`,
	`"hyperparameters": {"Model": "m"}, "testPassed": 2, "testFailed": 2, "runDuration": 1.25, "evaluationCost": 0.75}`)

func TestDeepEval(t *testing.T) {
	for _, text := range []string{deepEvalRun, `{"testRunData": ` + deepEvalRun + "}"} {
		wantDetected(t, harness.DeepEval, "20260101_120000", text)
		got := read(t, asDeepEval, "20260101_120000", text).clean()
		got.wantRows("line task model status passed score error costUsd seconds",
			"2 a m completed true - - 2 3",
			"3 b m completed false - - - -",
			"4 c m error - - 429 - -",
			"5 d m skipped - - - - -",
			"6 e m completed true - - - -")
		got.wantClaim("cases passed", evidence.Matched, 2)
		got.wantReason("cases passed", "2/4", "2/3")
		got.wantClaim("cases failed", evidence.Matched, 2)
		got.wantClaim("cost of judging", evidence.Matched, 0.75)
		got.wantClaim("mean of R", evidence.Matched, 0.75)
		got.wantClaim("errors of F", evidence.Matched, 1)
	}
}

func TestDeepEvalTotalsThatDiffer(t *testing.T) {
	edited := strings.NewReplacer(`"testPassed": 2`, `"testPassed": 9`, "[1, 0]", "[1, 1]").Replace(deepEvalRun)
	got := read(t, asDeepEval, "a.json", edited).clean()
	got.wantClaim("cases passed", evidence.Disputed, 2)
	got.wantClaim("mean of F", evidence.Disputed, 0.5)
	if !got.result.RowsMissing {
		t.Error("rows are not said to be missing")
	}
}

func TestDeepEvalScoreChoosesOneMetric(t *testing.T) {
	as := settings{format: harness.DeepEval, score: "R", raw: true}
	read(t, as, "a.json", deepEvalRun).clean().wantRows("metric score passed errored",
		"R 0.9 true false", "R 0.7 true false", "R 0.8 true false", "R - - false", "R 0.6 true false")

	as.score = "X"
	read(t, as, "a.json", deepEvalRun).wantProblem("score-choice", 0, `"R" and "F"`)
}

func TestDeepEvalCountsTheMetricsOfSpans(t *testing.T) {
	const run = `{"testCases": [{"name": "a", "input": "q", "success": false, "metricsData": [], "trace": {"llmSpans": [
		{"metricsData": [{"name": "R", "success": true, "score": 1}]},
		{"metricsData": [{"name": "R", "success": false, "score": 0.5}]}]}}],
		"metricsScores": [{"metric": "R", "scores": [1, 0.5], "passes": 1, "fails": 1}]}`
	got := read(t, asDeepEval, "a.json", run).clean()
	got.wantRows("score passed", "0.75 false")
	got.wantClaim("failures of R", evidence.Matched, 1)
}

// deepEvalCases takes names and inputs in turn.
func deepEvalCases(rest string, namesAndInputs ...string) string {
	var cases []string
	for i := 0; i < len(namesAndInputs); i += 2 {
		cases = append(cases, fmt.Sprintf(`{"name": %q, "input": %q}`, namesAndInputs[i], namesAndInputs[i+1]))
	}
	return `{"testCases": [` + strings.Join(cases, ",") + "]" + rest + "}"
}

func TestDeepEvalTasksPairWithoutTheirText(t *testing.T) {
	for _, names := range [][2]string{
		{"test_case_0", "test_case_1"},
		{"test_rag", "test_rag"},
		{"test_rag[test_case0]", "test_rag[test_case1]"},
		{"test_rag[PRIVATE one]", "test_rag[PRIVATE two]"},
		{"PRIVATE one?", "PRIVATE two?"},
	} {
		got := read(t, asDeepEval,
			"a.json", deepEvalCases("", names[0], "PRIVATE one", names[1], "PRIVATE two"),
			"b.json", deepEvalCases("", names[0], "PRIVATE two")).clean()

		one, two, twoAgain := got.rows[0]["task"], got.rows[1]["task"], got.rows[2]["task"]
		if one == two || two != twoAgain || strings.Contains(fmt.Sprint(got.rows), "PRIVATE") {
			t.Errorf("%q give the tasks %q, %q and %q", names, one, two, twoAgain)
		}
	}
}

func TestDeepEvalConditions(t *testing.T) {
	const hyperparameters = `, "hyperparameters": {"model": "m", "top_k": %q, "temperature": "0"}`
	read(t, asDeepEval,
		"a.json", deepEvalCases(fmt.Sprintf(hyperparameters, "3"), "x", "q"),
		"b.json", deepEvalCases(fmt.Sprintf(hyperparameters, "5"), "x", "q"),
	).clean().wantRows("model settings", "m top_k=3", "m top_k=5")

	read(t, asDeepEval, "a.json", deepEvalCases(`, "identifier": "v2"`, "x", "q")).clean().wantRows("agent", "v2")

	bare := deepEvalCases("", "x", "q")
	read(t, asDeepEval, "a/.deepeval/.latest_test_run.json", bare, "b/20260101_120000", bare, "c.json", bare,
		"test_run_20260101_120000.json", bare).clean().wantRows("agent", "a", "b", "c", "-")
}

func TestDeepEvalRefusals(t *testing.T) {
	read(t, asDeepEval, "a.json", deepEvalRun, "b.json", `{"testRunData": `+deepEvalRun+"}").
		wantProblem("same-run-twice", 1, "count twice")
	read(t, asDeepEval, "a.json", `{"testRunLink": "https://example.com"}`).wantProblem("no-rows", 1, "only a link")
	read(t, asDeepEval, "a.json", `{"results": []}`).wantProblem("wrong-format", 1, "testCases")
}

func TestOtherTestCasesAreNotDeepEvals(t *testing.T) {
	const start = `{"testCases": [{"name": "a", "input": "q", "actualOutput": "`
	wantDetected(t, nil, "a.json", start+`x", "passed": true}]}`)
	wantDetected(t, harness.DeepEval, "a.json", start+strings.Repeat("x", formats.HeadSize))
}
