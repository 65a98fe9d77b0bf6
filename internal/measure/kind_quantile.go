package measure

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

const medianQ = 0.5

// Median is the middle value of a field.
var Median = &Kind{
	Name:     "median",
	Unit:     units.Score,
	Traits:   Traits{Quantity: true},
	noun:     "median",
	describe: func(m recipe.Measure) string { return "the median of " + quoted(m.Field) },
	estimate: fromSample(func(e estimator, s sample) (evidence.Estimate, *diag.Diagnostic) {
		return estimateQuantile(e, s, medianQ), nil
	}),
	test: func(e estimator, a, b side) (stats.Test, string) { return testQuantiles(e, a, b, medianQ) },
}

// Quantile is the value of a field below which the part Q of the rows lie.
var Quantile = &Kind{
	Name:     "quantile",
	Options:  []*Option{Q},
	Unit:     units.Score,
	Traits:   Traits{Quantity: true},
	describe: func(m recipe.Measure) string { return fmt.Sprintf("the %g quantile of %s", m.Q, quoted(m.Field)) },
	estimate: fromSample(func(e estimator, s sample) (evidence.Estimate, *diag.Diagnostic) {
		return estimateQuantile(e, s, e.measure.Q), nil
	}),
	test: func(e estimator, a, b side) (stats.Test, string) { return testQuantiles(e, a, b, e.measure.Q) },
}

// estimateQuantile leaves the values out of step with the sample's rows.
func estimateQuantile(e estimator, s sample, q float64) evidence.Estimate {
	result := evidence.Estimate{N: new(float64(len(s.values)))}
	if len(s.values) == 0 {
		return result
	}

	level := 0.0 // which asks for no interval
	if e.detail == withInterval {
		level = e.measure.Level
	}
	value, ci, hasCI := stats.QuantileInPlace(s.values, q, level)
	result.Value = &value
	if hasCI {
		result.Method = evidence.OrderStatistics
		result.CI = new(ci)
	}
	return result
}

func testQuantiles(e estimator, a, b side, q float64) (stats.Test, string) {
	return stats.BootstrapQuantile(e.valuesOf(a), e.valuesOf(b), q, e.measure.Level), evidence.Bootstrap
}
