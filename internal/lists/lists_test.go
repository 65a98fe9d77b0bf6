package lists_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/recount/recount/internal/lists"
)

func TestGroupsKeepTheOrderOfTheirFirstItems(t *testing.T) {
	initial := func(word string) byte { return word[0] }
	got := lists.GroupBy([]string{"pear", "apple", "plum", "fig", "apricot"}, initial)
	want := [][]string{{"pear", "plum"}, {"apple", "apricot"}, {"fig"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPickingLeavesTheListAsItWas(t *testing.T) {
	numbers := []int{1, 2, 3, 4}
	isEven := func(n int) bool { return n%2 == 0 }
	even, odd := lists.Where(numbers, isEven), lists.Without(numbers, isEven)
	if got := slices.Concat(even, odd, numbers); !slices.Equal(got, []int{2, 4, 1, 3, 1, 2, 3, 4}) {
		t.Errorf("got %v", got)
	}
}

func TestNaNIsFoundAndDeleted(t *testing.T) {
	numbers := []float64{math.NaN(), 1, math.Inf(1), math.NaN(), 0}
	if !lists.HasNaN(numbers) {
		t.Error("no NaN was found")
	}
	kept := lists.DeleteNaN(numbers)
	if want := []float64{1, math.Inf(1), 0}; !slices.Equal(kept, want) || lists.HasNaN(kept) {
		t.Errorf("%v is left, want %v", kept, want)
	}
}
