package measure

import (
	"fmt"
	"math"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
)

// checkRange refuses the rows whose values lie outside the measure's range, since its intervals are cut to that.
func checkRange(e estimator, s sample) *diag.Diagnostic {
	m := e.measure
	if m.Range.IsZero() {
		return nil
	}
	outside := s.rowsWhere(s.values, m.Range.Excludes)
	if len(outside) == 0 {
		return nil
	}

	found := e.frame.Column(m.Field.Text).Value(int(outside[0]))
	message := fmt.Sprintf("%q is %s here, outside the measure's range of %s", m.Field.Text, showValue(found), m.Range)
	hint := "correct the row, or widen or remove `range`; a number that stands for no value must be made nil"
	return e.rowFault(outside, m.Field, diag.CodeOutOfRange, message, hint)
}

// cutToRange keeps a figure's interval to the values that its measure, or a difference of two, can have.
func cutToRange(ci *stats.Interval, figure recipe.Figure) *stats.Interval {
	r := figure.Measure.Range
	if ci == nil || r.IsZero() {
		return ci
	}
	if figure.As != "" {
		r = recipe.Range{r[0] - r[1], r[1] - r[0]}
	}
	return &stats.Interval{max(r[0], ci[0]), min(r[1], ci[1])}
}

// LikelyScale is the narrowest of the usual scales of a score that holds some values: 0 to 1, whole numbers from
// 1 to 5, 0 to 10, 0 to 100, or else 0 and up. It skips NaNs, and gives no range where a value is negative.
func LikelyScale(values []float64) recipe.Range {
	lo, hi := math.Inf(1), 0.0
	areWhole := true
	for _, value := range values {
		if !math.IsNaN(value) {
			lo, hi = min(lo, value), max(hi, value)
			areWhole = areWhole && value == math.Trunc(value)
		}
	}

	switch {
	case lo < 0:
		return recipe.Range{}
	case hi <= 1:
		return recipe.Range{0, 1}
	case areWhole && lo >= 1 && hi <= 5:
		return recipe.Range{1, 5}
	case hi <= 10:
		return recipe.Range{0, 10}
	case hi <= 100:
		return recipe.Range{0, 100}
	}
	return recipe.Range{0, math.Inf(1)}
}
