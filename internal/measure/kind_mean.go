package measure

import (
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// Mean is the arithmetic mean of a field, with Student's interval.
var Mean = &Kind{
	Name:     "mean",
	Options:  []*Option{Weight, Macro, Cluster, Range},
	Unit:     units.Score,
	Traits:   Traits{Quantity: true, ShareOfShares: true},
	noun:     "mean",
	describe: func(m recipe.Measure) string { return "the mean of " + quoted(m.Field) },
	estimate: fromSample(estimateMean),
	omit:     omitFromQuotient,
	test:     testMeans,
}

func estimateMean(e estimator, s sample) (evidence.Estimate, *diag.Diagnostic) {
	if fault := checkRange(e, s); fault != nil {
		return evidence.Estimate{}, fault
	}
	if !e.measure.Weight.IsZero() {
		return estimateWeighted(e, s)
	}

	result := summary(s.values, stats.Mean)
	if !e.wantsInterval(result) {
		return result, nil
	}

	m := e.measure
	if m.Cluster.IsZero() {
		e.addSpread(&result, evidence.StudentT, stats.MeanInterval(s.values, m.Level))
		return result, nil
	}

	clusters := e.totals(s, m.Cluster.Text)
	spread := stats.ClusteredMeanInterval(clusters.sums, clusters.sizes, m.Level)
	e.addClusteredSpread(&result, evidence.ClusteredT, spread)
	return result, nil
}

func testMeans(e estimator, a, b side) (stats.Test, string) {
	test, _ := stats.Welch(e.valuesOf(a), e.valuesOf(b), e.measure.Level)
	return test, evidence.Welch
}
