package expression

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestSplitsGiveTheSameChildrenWhetherKeptOrNot(t *testing.T) {
	for _, areWanted := range []bool{true, false} {
		var s splits
		s.reset(areWanted)
		for range 2 {
			for i := range 2 * mostSplits {
				padding := strings.Repeat(" ", i*longestSplit/mostSplits)
				var got []jsonChild
				for child := s.cursor(fmt.Sprintf(`{"a": [%d],%s"b\"": null}`, i, padding)); child.next(); {
					got = append(got, child.jsonChild)
				}
				if want := []jsonChild{{"a", fmt.Sprintf("[%d]", i)}, {`b"`, "null"}}; !slices.Equal(got, want) {
					t.Fatalf("got %q, want %q", got, want)
				}
			}
		}
	}
}
