package measure

import (
	"math"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// Sum is the total of a field, or with Per that total divided by another field's.
var Sum = &Kind{
	Name:     "sum",
	Options:  []*Option{Per, Cluster},
	Unit:     units.Score,
	Traits:   Traits{Quantity: true, Tally: true},
	describe: describeSum,
	estimate: fromSample(estimateSum),
	omit:     omitFromSum,
}

func describeSum(m recipe.Measure) string {
	if m.Per.IsZero() {
		return "the sum of " + quoted(m.Field)
	}
	return describeQuotient(m.Field, m.Per)
}

func estimateSum(e estimator, s sample) (evidence.Estimate, *diag.Diagnostic) {
	if e.measure.Per.IsZero() {
		return summary(s.values, stats.Sum), nil
	}
	return quotient(stats.Sum(s.values), stats.Sum(s.weights)), nil
}

func omitFromSum(e estimator, rows []int32, unit string) omissions {
	if !e.measure.Per.IsZero() {
		return omitFromQuotient(e, rows, unit)
	}
	s, _ := e.read(rows)
	parts := e.totals(s, unit)
	o := omissions{Omitted: stats.OmitFromSum(parts.sums), firsts: parts.firsts}
	if len(o.Without) == 1 {
		o.Without[0] = math.NaN() // a sum of no values is none, and not 0
	}
	return o
}
