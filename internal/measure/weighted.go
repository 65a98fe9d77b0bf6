package measure

import (
	"fmt"
	"math"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/stats"
)

// estimateWeighted is a rate or mean with Weight. Its n is the rows, so it is no fraction and has no k.
func estimateWeighted(e estimator, s sample) (evidence.Estimate, *diag.Diagnostic) {
	if fault := checkWeights(e, s); fault != nil {
		return evidence.Estimate{}, fault
	}

	result := evidence.Estimate{N: new(float64(len(s.values)))}
	total := stats.Sum(s.weights)
	if math.IsInf(total, 0) {
		return evidence.Estimate{}, e.tooLarge(e.measure.Weight, s.rows[0])
	}
	if total == 0 {
		return result, nil
	}

	result.Value = new(stats.Sum(s.weighted()) / total)
	result.Basis = lists.Count(s.weights, func(weight float64) bool { return weight > 0 })
	return result, nil
}

func checkWeights(e estimator, s sample) *diag.Diagnostic {
	negative := s.rowsWhere(s.weights, isNegative)
	if len(negative) == 0 {
		return nil
	}
	message := fmt.Sprintf("%q is negative here, so it cannot be a weight", e.measure.Weight.Text)
	hint := "correct the row; a weight of 0 makes it count for nothing"
	return e.rowFault(negative, e.measure.Weight, diag.CodeOutOfRange, message, hint)
}

// weighted gives each value times its weight.
func (s sample) weighted() []float64 {
	products := make([]float64, len(s.values))
	for i, value := range s.values {
		products[i] = value * s.weights[i]
	}
	return products
}
