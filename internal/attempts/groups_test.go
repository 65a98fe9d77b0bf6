package attempts

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// The columns have from one value to more than there are rows, so that each way of numbering them is taken.
func TestGroupsAreNumberedAsFirstRead(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		const tableRows = 2000
		var columns []*Column
		for range random.IntN(5) {
			distinct := 1 << random.IntN(13)
			column := &Column{numeric: true}
			for range tableRows {
				column.numbers = append(column.numbers, float64(random.IntN(distinct))/2)
			}
			columns = append(columns, column.coded())
		}

		var rows, want []int32
		numbers := map[string]int32{}
		for _, row := range random.Perm(tableRows)[:1+random.IntN(tableRows)] {
			key := ""
			for _, column := range columns {
				key += fmt.Sprint(column.Value(row), " ")
			}
			if _, isKnown := numbers[key]; !isKnown {
				numbers[key] = int32(len(numbers))
			}
			rows, want = append(rows, int32(row)), append(want, numbers[key])
		}

		ids, count := NumberGroups(rows, columns...)
		counted := CountGroups(rows, columns...)
		if !slices.Equal(ids, want) || count != len(numbers) || counted != count {
			t.Fatalf("%d columns: %d and %d groups, want %d", len(columns), count, counted, len(numbers))
		}
	}
}
