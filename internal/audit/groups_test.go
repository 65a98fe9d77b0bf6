package audit

import (
	"reflect"
	"testing"
)

func TestGroupsKeepTheOrderOfTheirFirstItems(t *testing.T) {
	initial := func(word string) byte { return word[0] }
	got := groupBy([]string{"pear", "apple", "plum", "fig", "apricot"}, initial)
	want := [][]string{{"pear", "plum"}, {"apple", "apricot"}, {"fig"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
