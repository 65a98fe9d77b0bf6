package bulk

import (
	"slices"
	"testing"
)

func TestMakeIsLikeTheBuiltin(t *testing.T) {
	for _, length := range []int{0, 10, hugePage} {
		items := Make[int64](length, 2*length)
		if cap(items) != 2*length || !slices.Equal(items, make([]int64, length)) {
			t.Errorf("for %d items it has %d and room for %d, or some are not zero", length, len(items), cap(items))
		}
	}
}
