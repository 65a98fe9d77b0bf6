// Package scales tells whether the values of one field are on one scale. It finds scores from 0 to 1 beside scores
// from 0 to 100, seconds beside milliseconds, and numbers such as -1 that stand for no value.
package scales

import (
	"math"
	"slices"

	"github.com/recount/recount/internal/audit/byrow"
)

// Split is the rows in groups that may each have a scale of their own, such as the rows of each file.
type Split = [][]int32

// Gap parts the rows on a small scale from those on a large one.
type Gap struct {
	Small, Large Side
	Split        int  // the place, among those given, of the split whose groups the sides have; or Scattered
	IsUnsure     bool // it looks so, on too little evidence
}

// Scattered is the Split of a gap in which the scale goes with the row, and with no group.
const Scattered = -1

// Side is the rows on one scale.
type Side struct {
	Groups [][]int32
	Rows   []int32
}

// mostStrays is the share of a side's rows that may look like the other's, where the scale goes with the group.
const mostStrays = 0.1

func gapBetween(small, large [][]int32, split int) *Gap {
	return &Gap{
		Small: Side{Groups: small, Rows: slices.Concat(small...)},
		Large: Side{Groups: large, Rows: slices.Concat(large...)},
		Split: split,
	}
}

// gapAt parts the rows that have positive values.
func gapAt(values []float64, edge float64) *Gap {
	return &Gap{
		Small: Side{Rows: byrow.RowsBetween(values, 0, edge)},
		Large: Side{Rows: byrow.RowsBetween(values, edge, math.Inf(1))},
		Split: Scattered,
	}
}

// fewer gives the rows of the side that has fewer.
func (g *Gap) fewer() []int32 {
	if len(g.Large.Rows) < len(g.Small.Rows) {
		return g.Large.Rows
	}
	return g.Small.Rows
}

// ratio is the typical value on the large scale over that on the small one. It is NaN where either has none.
func (g *Gap) ratio(values []float64) float64 {
	return byrow.Typical(values, g.Large.Rows) / byrow.Typical(values, g.Small.Rows)
}

// middle is the geometric mean of the two sides' typical values: 30 for 1 and 900.
func (g *Gap) middle(values []float64) float64 {
	return byrow.Typical(values, g.Small.Rows) * math.Sqrt(g.ratio(values))
}
