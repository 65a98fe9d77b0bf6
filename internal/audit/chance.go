package audit

import (
	"github.com/recount/recount/internal/audit/byrow"
	"github.com/recount/recount/internal/stats"
)

// beyondChance is the p-value, after correction for all that was compared, under which a check trusts a pattern.
const beyondChance = 0.01

// fisherP is the chance of two shares as far apart as these, if the trait is as common in both.
func fisherP(x, y byrow.Tally) float64 {
	const anyLevel = 0.95 // of an interval that is not used
	return stats.RateDifference(float64(x.Hits), float64(x.Rows), float64(y.Hits), float64(y.Rows), anyLevel).P
}

func pairsOf(count int) int { return count * (count - 1) / 2 }
