package measure

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// Share is the part of a field's sum that falls on the few groups with the largest sums.
var Share = &Kind{
	Name:     "share",
	Options:  []*Option{By, Top},
	Unit:     units.Rate,
	Traits:   Traits{Share: true, NeedsSeveralRows: true},
	describe: describeShare,
	estimate: fromSample(estimateShare),
}

func describeShare(m recipe.Measure) string {
	const format = "the part of the sum of %s that falls on the %d values of %s with the largest sums"
	return fmt.Sprintf(format, quoted(m.Field), m.Top, quoted(m.By))
}

func estimateShare(e estimator, s sample) (evidence.Estimate, *diag.Diagnostic) {
	if fault := checkNotNegative(e, s); fault != nil {
		return evidence.Estimate{}, fault
	}

	sums := slices.Sorted(slices.Values(e.totals(s, e.measure.By.Text).sums))
	largest := sums[max(0, len(sums)-e.measure.Top):]
	total := stats.Sum(s.values)
	return quotient(min(stats.Sum(largest), total), total), nil
}

// checkNotNegative refuses parts that would make a share meaningless even where their sum looks sound.
func checkNotNegative(e estimator, s sample) *diag.Diagnostic {
	negative := s.rowsWhere(s.values, isNegative)
	if len(negative) == 0 {
		return nil
	}
	message := fmt.Sprintf("%q is negative here, so it has no share", e.measure.Field.Text)
	return e.rowFault(negative, e.measure.Field, diag.CodeOutOfRange, message, notAShareHint)
}
