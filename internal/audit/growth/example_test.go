package growth_test

import (
	"fmt"

	"github.com/recount/recount/internal/audit/growth"
	"github.com/recount/recount/internal/audit/guess"
)

func ExampleJudge() {
	total := &growth.Series{Amount: &guess.Amount{Values: []float64{5, 11, 15, 20, 26, 30, 35, 40}}}
	sorted := &growth.Series{Amount: &guess.Amount{Values: []float64{90, 91, 95, 96, 99, 104, 105, 109}}}

	judge := growth.Judge{All: []*growth.Series{total, sorted}}
	judge.Examine(growth.Sweep{}, [][]int32{{0, 1, 2, 3, 4, 5, 6, 7}})

	fmt.Println(total.Steps())
	fmt.Println(sorted.Rows, sorted.Doubt == growth.StartsHigh)
	// Output:
	// [5 6 4 5 6 4 5 5] 5
	// 0 true
}
