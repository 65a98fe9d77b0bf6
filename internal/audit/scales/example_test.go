package scales_test

import (
	"fmt"

	"github.com/recount/recount/internal/audit/scales"
)

func ExampleInScores() {
	scores := []float64{48.1, 62.5, 71.3, 55.2, 0.354, 0.612, 0.587, 0.703}
	byFile := scales.Split{{0, 1, 2, 3}, {4, 5, 6, 7}}

	pair, gap := scales.InScores(scores, []scales.Split{byFile})
	fmt.Println("0 to", pair.Large, "in rows", gap.Large.Rows)
	fmt.Println("0 to", pair.Small, "in rows", gap.Small.Rows)
	// Output:
	// 0 to 100 in rows [0 1 2 3]
	// 0 to 1 in rows [4 5 6 7]
}
