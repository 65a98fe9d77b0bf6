package measure

import (
	"math"

	"github.com/recount/recount/internal/recipe"
)

// ValuesBy gives the numbers that a valid measure reads from some rows, after its limits and its rule for missing
// values, for each value of a field that has any. With Of, a number is the row's own share.
func (f *Frame) ValuesBy(m recipe.Measure, rows []int32, field string) (byGroup [][]float64) {
	m.Per, m.Weight = recipe.Word{}, recipe.Word{}
	e := f.estimator(m)
	var room sampleRoom
	known := make([]float64, 0, len(rows))
	for _, group := range SplitRows(rows, f.Column(field)) {
		s, _ := e.readInto(&room, group)
		start := len(known)
		for i, value := range s.values {
			if s.weights != nil {
				value /= s.weights[i]
			}
			if !math.IsNaN(value) {
				known = append(known, value)
			}
		}
		if len(known) > start {
			byGroup = append(byGroup, known[start:])
		}
	}
	return byGroup
}
