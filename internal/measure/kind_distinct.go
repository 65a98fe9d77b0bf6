package measure

import (
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// Distinct is the number of different values that a field has.
var Distinct = &Kind{
	Name:      "distinct",
	Unit:      units.Count,
	Traits:    Traits{Tally: true, NeedsSeveralRows: true},
	describe:  func(m recipe.Measure) string { return "the number of different values of " + quoted(m.Field) },
	estimate:  estimateDistinct,
	counted:   func(_ estimator, rows []int32) []int32 { return rows },
	readsText: true,
}

// estimateDistinct takes no sample, since its field may hold text.
func estimateDistinct(e estimator, rows []int32) (evidence.Estimate, *diag.Diagnostic) {
	result := evidence.Estimate{N: new(float64(len(rows))), Rows: len(rows), Basis: len(rows)}
	distinct := 0.0
	for _, group := range e.frame.Split(rows, e.measure.Field.Text) {
		if group.Values[0].Kind == scalar.Missing {
			result.Missing = len(group.Rows)
		} else {
			distinct++
		}
	}
	result.Value = &distinct
	return result, nil
}
