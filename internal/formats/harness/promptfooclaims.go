package harness

import (
	"fmt"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
)

// promptfooTotals is what a JSON file holds besides its rows.
type promptfooTotals struct {
	present   bool // JSONL has none of it
	version   *float64
	timestamp any
	config    struct {
		Providers any `json:"providers"`
	}
	columns []struct {
		Metrics promptfooColumnTotals `json:"metrics"`
	}
	stats struct {
		Successes *float64       `json:"successes"`
		Failures  *float64       `json:"failures"`
		Errors    *float64       `json:"errors"`
		Usage     promptfooUsage `json:"tokenUsage"`
	}
}

func (t *promptfooTotals) statesNoResults() bool {
	counts := &t.stats
	return counts.Successes != nil && *counts.Successes+orZero(counts.Failures)+orZero(counts.Errors) == 0
}

type promptfooColumnTotals struct {
	Passes   *float64 `json:"testPassCount"`
	Failures *float64 `json:"testFailCount"`
	Errors   *float64 `json:"testErrorCount"`
	Score    *float64 `json:"score"`
	Cost     *float64 `json:"cost"`
	Latency  *float64 `json:"totalLatencyMs"`
}

func (e *promptfooEval) check() {
	version := orZero(e.totals.version)
	isKnown := version == 2 || version == 3
	claims := e.file.reading.checker(e.file.name).
		uncheckedIf(!isKnown, fmt.Sprintf("The rules of results version %v are not known.", version))

	printed := &e.totals.stats
	checkPromptfooOutcomes(claims, e.results, printed.Successes, printed.Failures, printed.Errors)
	checkPromptfooTokens(claims, e.results, &printed.Usage)

	for i, column := range e.totals.columns {
		own := lists.Where(e.results, func(r *promptfooResult) bool { return r.figures.Column == i })
		entry := fmt.Sprintf("column %d", i+1)
		if len(own) > 0 {
			entry = own[0].row.model + ", " + own[0].row.prompt
		}
		column.Metrics.check(claims.about(entry), own)
	}
}

// checkPromptfooOutcomes checks the three counts. Where a file has no count of errors, they are among its failures.
func checkPromptfooOutcomes(claims checker, results []*promptfooResult, passes, failures, errors *float64) {
	passed := lists.Count(results, func(r *promptfooResult) bool { return *r.figures.Success })
	errored := lists.Count(results, func(r *promptfooResult) bool { return !*r.figures.Success && r.row.errored })

	otherReading := ""
	if errored > 0 {
		with := units.Fraction(float64(passed), float64(len(results)))
		without := units.Fraction(float64(passed), float64(len(results)-errored))
		const remark = "promptfoo counts errors as not passed, which gives %s. Without them it is %s."
		otherReading = fmt.Sprintf(remark, with, without)
	}

	failed := len(results) - passed
	if errors != nil {
		failed -= errored
	}
	claims.checkWithRemark("passes", passes, float64(passed), otherReading)
	claims.checkCount("failures", failures, failed)
	claims.checkCount("errors", errors, errored)
}

func checkPromptfooTokens(claims checker, results []*promptfooResult, printed *promptfooUsage) {
	var prompt, completion, cached, total float64
	for _, result := range results {
		usage := &result.figures.Response.Usage
		prompt += orZero(usage.Prompt)
		completion += orZero(usage.Completion)
		cached += orZero(usage.Cached)
		total += orZero(usage.Total)
	}

	claims.check("prompt tokens", printed.Prompt, prompt)
	claims.check("completion tokens", printed.Completion, completion)
	claims.check("cached tokens", printed.Cached, cached)
	claims.check("total tokens", printed.Total, total)
}

func (t promptfooColumnTotals) check(claims checker, results []*promptfooResult) {
	var score, cost, latency float64
	for _, result := range results {
		score += orZero(result.figures.Score)
		cost += orZero(result.figures.Cost)
		latency += orZero(result.figures.Latency)
	}

	checkPromptfooOutcomes(claims, results, t.Passes, t.Failures, t.Errors)
	claims.check("sum of scores", t.Score, score)
	claims.check("cost", t.Cost, cost)
	claims.check("latency in ms", t.Latency, latency)
}
