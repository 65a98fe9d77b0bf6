package measure

import (
	"math"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// Count is the number of rows in which a field is true, or without a field the number of rows.
var Count = &Kind{
	Name:     "count",
	Unit:     units.Count,
	Traits:   Traits{CountsRows: true, Tally: true},
	describe: describeCount,
	estimate: estimateCount,
	counted:  countedInN,
	omit:     omitFromCount,
}

func describeCount(m recipe.Measure) string {
	if m.Field.IsZero() {
		return "the number of rows"
	}
	return "the number of rows in which " + quoted(m.Field) + " is true"
}

func estimateCount(e estimator, rows []int32) (evidence.Estimate, *diag.Diagnostic) {
	if !e.measure.Field.IsZero() {
		return e.reduceSample(rows, countTrue)
	}
	n := float64(len(rows))
	return evidence.Estimate{Value: &n, N: &n, Rows: len(rows), Basis: len(rows)}, nil
}

// countTrue counts a row with no value in n, unless the measure skips such rows.
func countTrue(e estimator, s sample) (evidence.Estimate, *diag.Diagnostic) {
	n := len(s.selected)
	if e.measure.Missing == recipe.MissingSkip {
		n -= s.missing
	}
	k := stats.Sum(s.values)
	return evidence.Estimate{Value: &k, K: &k, N: new(float64(n))}, nil
}

func countedInN(e estimator, rows []int32) []int32 {
	if e.measure.Field.IsZero() || e.measure.Missing != recipe.MissingSkip {
		return rows
	}
	return e.withValues(rows)
}

func omitFromCount(e estimator, rows []int32, unit string) omissions {
	s := sample{rows: rows, values: slices.Repeat([]float64{1}, len(rows))}
	if field := e.measure.Field; !field.IsZero() {
		s.values = e.gather(s.values, field, rows)
	}
	for i, value := range s.values {
		if math.IsNaN(value) {
			s.values[i] = 0
		}
	}
	parts := e.totals(s, unit)
	return omissions{Omitted: stats.OmitFromSum(parts.sums), firsts: parts.firsts}
}
