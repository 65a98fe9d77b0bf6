package diag

import (
	"strings"
	"testing"
)

func TestPrintSortsDropsRepeatsAndKeepsTextOnItsLine(t *testing.T) {
	var list List
	list.Warn(Pos{File: "a", Line: 9}, "w", "later\nerror: \x1b[2Jforged", "")
	list.Error(Pos{File: "a", Line: 2, Col: 3}, "e", "first", "mend it", Related{Pos{File: "b", Line: 1}, "see"})
	list = append(list, list[1])

	var out strings.Builder
	if err := list.Print(&out, false); err != nil {
		t.Fatal(err)
	}
	want := "a:2:3: error: first [e]\n  b:1: see\n  hint: mend it\na:9: warning: later error:  [2Jforged [w]\n"
	if out.String() != want {
		t.Errorf("got %q", out.String())
	}
}

func TestSuggest(t *testing.T) {
	known := []string{"passed", "model", "by"}
	for word, want := range map[string]string{
		"passd": `did you mean "passed"?`,
		"MODEL": `did you mean "model"?`,
		"x":     "choose from passed, model and by",
	} {
		if got := Suggest(word, known); got != want {
			t.Errorf("%s: got %q", word, got)
		}
	}
}
