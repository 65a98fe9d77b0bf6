package byrow

import "github.com/recount/recount/internal/units"

// Tally is how many of some rows have a trait.
type Tally struct {
	Hits, Rows int
}

// Share is NaN for no rows.
func (t Tally) Share() float64 { return float64(t.Hits) / float64(t.Rows) }

// String is "3 of 40".
func (t Tally) String() string { return units.Integer(t.Hits) + " of " + units.Integer(t.Rows) }
