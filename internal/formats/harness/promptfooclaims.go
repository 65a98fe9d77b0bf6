package harness

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/units"
)

type promptfooResults []promptfooResult

func (results promptfooResults) sum(of func(*promptfooResult) *float64) float64 {
	total := 0.0
	for i := range results {
		total += orZero(of(&results[i]))
	}
	return total
}

// checkOutcomes checks the three counts. Where a file has no count of errors, they are among its failures.
func (results promptfooResults) checkOutcomes(claims ledger, passes, failures, errors *float64) {
	passed := countFunc(results, func(r promptfooResult) bool { return *r.Success })
	errored := countFunc(results, func(r promptfooResult) bool { return !*r.Success && *r.row.Errored })
	otherReading := ""
	if errored > 0 {
		otherReading = fmt.Sprintf("promptfoo counts errors as not passed, which gives %s. Without them it is %s.",
			units.Fraction(float64(passed), float64(len(results))), units.Fraction(float64(passed), float64(len(results)-errored)))
	}
	if errors == nil {
		errored = 0
	}
	claims.checkWith("passes", passes, float64(passed), otherReading)
	claims.count("failures", failures, len(results)-passed-errored)
	claims.count("errors", errors, errored)
}

func (f *file) checkPromptfoo(header *promptfooHeader, results promptfooResults) {
	version := orZero(header.version)
	claims := f.ledger(f.name).unless(version != 2 && version != 3, fmt.Sprintf("The rules of results version %v are not known.", version))
	stats := header.stats
	results.checkOutcomes(claims, stats.Successes, stats.Failures, stats.Errors)
	claims.check("prompt tokens", stats.Usage.Prompt, results.sum(func(r *promptfooResult) *float64 { return r.Response.Usage.Prompt }))
	claims.check("completion tokens", stats.Usage.Completion, results.sum(func(r *promptfooResult) *float64 { return r.Response.Usage.Completion }))
	claims.check("cached tokens", stats.Usage.Cached, results.sum(func(r *promptfooResult) *float64 { return r.Response.Usage.Cached }))
	claims.check("total tokens", stats.Usage.Total, results.sum(func(r *promptfooResult) *float64 { return r.Response.Usage.Total }))

	for i, column := range header.columns {
		own := slices.DeleteFunc(slices.Clone(results), func(r promptfooResult) bool { return r.Column != i })
		claims.subject = fmt.Sprintf("%s, column %d", f.name, i+1)
		if len(own) > 0 {
			claims.subject = fmt.Sprintf("%s, %s, %s", f.name, own[0].row.Model, own[0].row.Prompt)
		}
		metrics := column.Metrics
		own.checkOutcomes(claims, metrics.Passes, metrics.Failures, metrics.Errors)
		claims.check("sum of scores", metrics.Score, own.sum(func(r *promptfooResult) *float64 { return r.Score }))
		claims.check("cost", metrics.Cost, own.sum(func(r *promptfooResult) *float64 { return r.Cost }))
		claims.check("latency in ms", metrics.Latency, own.sum(func(r *promptfooResult) *float64 { return r.Latency }))
	}
}
