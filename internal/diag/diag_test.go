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

func TestAFloodOfWarningsHidesNoError(t *testing.T) {
	var list List
	list.Note(Pos{File: "a", Line: 1}, "n", "a remark")
	for line := range 1200 {
		list.Warn(Pos{File: "b", Line: line + 1}, "w", "a doubt", "")
	}
	list.Error(Pos{File: "c", Line: 7}, "e", "the cause", "")

	var out strings.Builder
	if err := list.Print(&out, false); err != nil {
		t.Fatal(err)
	}
	const ending = "b:999: warning: a doubt [w]\nc:7: error: the cause [e]\n" +
		"and 202 more; `site check --json` lists them all\n"
	if got := out.String(); !strings.HasPrefix(got, "b:1: ") || !strings.HasSuffix(got, ending) {
		t.Errorf("it starts %q and ends %q", got[:40], got[len(got)-len(ending):])
	}
}
