package harness_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formats/harness"
)

const (
	lmResultsName = "results_2026-01-02T03-04-05.6.json"
	lmSamplesName = "samples_my_task_2026-01-02T03-04-05.6.jsonl"
)

var (
	asLMEval       = settings{format: harness.LMEval}
	asLMEvalStrict = settings{format: harness.LMEval, score: "em,strict"}
)

// lmResults are those of a run of so many documents.
func lmResults(documents int) string {
	return fmt.Sprintf(`{
		"results": {"my_task": {"alias": "x", "em,strict": 0.5, "em_stderr,strict": 0.5,
			"em,loose": 1.0, "em_stderr,loose": "N/A", "bleu,strict": 31}},
		"configs": {"my_task": {"filter_list": [{"name": "strict"}, {"name": "loose"}]}},
		"n-samples": {"my_task": {"effective": %d}},
		"model_name": "m"}`, documents)
}

// lmSample has a document with characters at which Python, but not JSON Lines, ends a line.
func lmSample(doc int, filter string, score int) string {
	const layout = `{"doc_id": %d, "doc": "%s", "filter": %q, "metrics": ["em", "bleu"], "em": %d, "bleu": ["a", "b"]}`
	return fmt.Sprintf(layout, doc, "a\u2028\u0085b", filter, score)
}

var lmSamples = lines(
	lmSample(0, "strict", 1),
	lmSample(1, "strict", 0),
	lmSample(0, "loose", 1),
	lmSample(1, "loose", 1))

func TestLMEval(t *testing.T) {
	inBlocks := lines(
		`{"doc_id": 0, "target": 4, "em": 1}`,
		`{"doc_id": 1, "target": 4, "em": 0}`,
		`{"doc_id": 0, "target": 4, "em": 1}`,
		`{"doc_id": 1, "target": 4, "em": true}`)

	for _, samples := range []string{lmSamples, inBlocks} {
		files := []string{lmResultsName, lmResults(2), lmSamplesName, samples}
		read(t, asLMEval, files...).wantProblem("score-choice", 0, `"em,strict" and "em,loose"`)

		got := read(t, settings{format: harness.LMEval, score: "loose", raw: true}, files...).clean()
		got.wantRows("line benchmark task model metric passed",
			"3 my_task 0 m em,loose true",
			"4 my_task 1 m em,loose true")
		got.wantClaim(": em,strict of my_task", evidence.Matched, 0.5)
		got.wantClaim("standard error of em,strict of my_task", evidence.Matched, 0.5)
		got.wantUnchecked("bleu,strict of my_task", "not a mean")
	}
}

func TestLMEvalMissingRows(t *testing.T) {
	got := read(t, asLMEvalStrict, lmResultsName, lmResults(5), lmSamplesName, lmSamples).clean()
	got.wantClaim("under strict (rows are missing)", evidence.Disputed, 2)
	got.wantUnchecked(": em,strict of my_task", "Rows are missing")
	got.wantNote("lack 3 of the 5")
	if !got.result.RowsMissing {
		t.Error("the result does not say that rows are missing")
	}

	got = read(t, asLMEvalStrict, lmResultsName, lmResults(1), lmSamplesName, lmSamples).clean()
	got.wantClaim("under strict", evidence.Disputed, 2)
	if got.result.RowsMissing {
		t.Error("a row too many passes for a missing one")
	}
}

func TestLMEvalMissingFiles(t *testing.T) {
	read(t, asLMEvalStrict, lmSamplesName, lmSamples).wantProblem("no-harness-totals", 1, "results")
	read(t, asLMEvalStrict, lmResultsName, lmResults(2)).wantProblem("no-rows", 1, "--log_samples")
}

func TestLMEvalGroups(t *testing.T) {
	samples := func(scores ...int) string {
		var rows []string
		for doc, score := range scores {
			const layout = `{"doc_id": %d, "filter": "none", "metrics": ["acc"], "acc": %d}`
			rows = append(rows, fmt.Sprintf(layout, doc, score))
		}
		return lines(rows...)
	}
	// The squared deviations sum to 0.5 and 0.75, on 4 degrees of freedom.
	pooled := math.Sqrt(1.25 / 4 / 6)
	readWith := func(mean float64) outcome {
		results := fmt.Sprintf(`{
			"results": {"g": {"acc,none": %v, "acc_stderr,none": %v}, "a": {"acc,none": 0.5}, "b": {"acc,none": 0.75}},
			"group_subtasks": {"g": ["a", "b"]}}`, mean, pooled)
		return read(t, asLMEval,
			"results.json", results,
			"samples_a.jsonl", samples(1, 0),
			"samples_b.jsonl", samples(1, 1, 1, 0)).clean()
	}

	readWith(4.0/6).wantClaim("standard error of acc,none of g", evidence.Matched, pooled)
	readWith(0.625).wantClaim(": acc,none of g", evidence.Matched, 0.625)
	readWith(0.625).wantUnchecked("standard error of acc,none of g", "0.279508") // sqrt(1/4 + 1/16) / 2
	readWith(0.7).wantClaim(": acc,none of g", evidence.Disputed, 4.0/6)
}

func TestRealLMEval(t *testing.T) {
	as := settings{format: harness.LMEval, score: "acc or whole or exact_match"}
	eachReal(t, as, func(_ string, got outcome, want object) {
		if got.rows[0]["model"] != want["model"] {
			got.t.Errorf("the model is %v", got.rows[0]["model"])
		}
		for task, figures := range members(want, "tasks") {
			for key, metric := range members(figures, "metrics") {
				wantLMEvalMetric(got, task, key, metric)
			}
		}
		for nameAndKey, group := range members(want, "groups") {
			name, key, _ := strings.Cut(nameAndKey, " ")
			got.wantPair(": "+key+" of "+name, dig(group, "mean"))
			errorName := "standard error of " + key + " of " + name
			if dig(group, "weight_by_size") == false {
				got.wantUnchecked(errorName, "It is pooled")
			} else {
				got.wantPair(errorName, dig(group, "pooled_stderr"))
			}
		}
	})
}

func wantLMEvalMetric(got outcome, task, key string, metric any) {
	rows := "rows of " + task
	if _, filter, _ := strings.Cut(key, ","); filter != "none" {
		rows += " under " + filter
	}

	if dig(metric, "n", "match") == false {
		got.wantPair(rows+" (rows are missing)", dig(metric, "n"))
		got.wantUnchecked(": "+key+" of "+task, "Rows are missing")
		got.wantNote("Missing rows")
		return
	}
	got.wantPair(rows, dig(metric, "n"))
	got.wantPair(": "+key+" of "+task, dig(metric, "mean"))
	got.wantPair("standard error of "+key+" of "+task, dig(metric, "stderr"))
}
