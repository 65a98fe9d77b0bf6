package audit

import (
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// beyondChance is the p-value, after correction for all that was compared, under which a check trusts a pattern.
const beyondChance = 0.01

// tally is how many of some rows have a trait.
type tally struct {
	hits, rows int
}

func (t tally) share() float64 { return float64(t.hits) / float64(t.rows) }

func (t tally) String() string { return units.Integer(t.hits) + " of " + units.Integer(t.rows) }

// fisherP is the chance of two shares as far apart as these, if the trait is as common in both.
func fisherP(x, y tally) float64 {
	const anyLevel = 0.95 // of an interval that is not used
	return stats.RateDifference(float64(x.hits), float64(x.rows), float64(y.hits), float64(y.rows), anyLevel).P
}

func pairsOf(count int) int { return count * (count - 1) / 2 }
