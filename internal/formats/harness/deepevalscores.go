package harness

import (
	"slices"

	"github.com/recount/recount/internal/lists"
)

func (c *deepEvalCase) hasPassed() bool { return c.success != nil && *c.success }

// judge takes the score from one metric, if any. The verdict is that metric's if the author chose it, and otherwise
// the whole case's.
func (c *deepEvalCase) judge(metric string, isChosen bool) {
	own := lists.Where(c.metrics, func(m deepEvalMetric) bool { return m.name() == metric })
	deciding := lists.Without(c.metrics, func(m deepEvalMetric) bool { return m.Flaky })
	c.row.passed = c.success
	if isChosen {
		deciding = own
		c.row.passed = allSucceed(own)
	}
	c.row.metric = metric
	c.row.score = meanScore(own)

	erring := slices.IndexFunc(deciding, deepEvalMetric.hasError)
	switch {
	case erring >= 0:
		c.row.fail(statusError, deciding[erring].Error)
		if isDecidedByErrors(deciding) && !c.hasPassed() {
			c.row.passed = nil
		}
	case c.row.passed == nil:
		c.row.status = statusSkipped
	default:
		c.row.complete()
	}
}

// isDecidedByErrors reports whether some metric could not be measured, and all the others are met.
func isDecidedByErrors(metrics []deepEvalMetric) bool {
	others := allSucceed(lists.Without(metrics, deepEvalMetric.hasError))
	return slices.ContainsFunc(metrics, deepEvalMetric.hasError) && (others == nil || *others)
}

// allSucceed is nil where no metric has a verdict.
func allSucceed(metrics []deepEvalMetric) (verdict *bool) {
	for _, metric := range metrics {
		if metric.Success != nil && (verdict == nil || *verdict) {
			verdict = metric.Success
		}
	}
	return verdict
}

// meanScore is for the uses of one metric on a case, of which a trace can have one for each span.
func meanScore(metrics []deepEvalMetric) *float64 {
	scored := lists.Where(metrics, func(m deepEvalMetric) bool { return m.Score != nil && !m.hasError() })
	if len(scored) == 0 {
		return nil
	}
	sum := 0.0
	for _, metric := range scored {
		sum += *metric.Score
	}
	return new(sum / float64(len(scored)))
}
