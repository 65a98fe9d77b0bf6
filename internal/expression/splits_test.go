package expression

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestSplitsGiveTheSameChildrenWhetherKeptOrNot(t *testing.T) {
	var objects []string
	for i := range 2 * mostSplits {
		padding := strings.Repeat(" ", i*longestSplit/mostSplits)
		objects = append(objects, fmt.Sprintf(`{"a": [%d],%s"b\"": null}`, i, padding))
	}
	for _, areWanted := range []bool{true, false} {
		var s splits
		s.reset(areWanted)
		for range 2 {
			for i, object := range objects {
				var got []jsonChild
				for child := s.cursor(object); child.next(); {
					got = append(got, child.jsonChild)
				}
				if want := []jsonChild{{"a", fmt.Sprintf("[%d]", i)}, {`b"`, "null"}}; !slices.Equal(got, want) {
					t.Fatalf("got %q, want %q", got, want)
				}
			}
		}
	}
}

func TestAKeyThatComesTwiceIsSettledOnlyByOneValue(t *testing.T) {
	const object = `{"same": 1, "differs": 1, "same": 1, "differs": 2, "differs": 2}`
	for _, areWanted := range []bool{true, false} {
		var s splits
		s.reset(areWanted)
		for key, want := range map[string]string{"same": "1", "absent": ""} {
			if value, isSettled := s.member(object, key); value != want || !isSettled {
				t.Errorf("%s is %q, settled %t", key, value, isSettled)
			}
		}
		if _, isSettled := s.member(object, "differs"); isSettled {
			t.Error("a key with two values is settled")
		}
	}
}
