package attempts

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/testenv"
)

// loadWanting loads the field ok of raw/*, and the side fields whose paths have "error" in them.
func loadWanting(t *testing.T, files map[string]string) *Table {
	t.Helper()
	speaksOfErrors := func(field Sampled) bool { return strings.Contains(field.Path, "error") }
	sets, problems := Load(t.Context(), Request{
		Dir:   testenv.Files(t, files),
		Data:  []*recipe.Data{{Name: "runs", Files: []recipe.Word{{Text: "raw/*"}}}},
		Needs: map[string][]recipe.Word{"runs": {{Text: "ok"}}},
		Wants: map[string][]func(Sampled) bool{"runs": {speaksOfErrors}},
	})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return sets["runs"].Rows
}

func loadedPaths(rows *Table) (paths []string) {
	for _, field := range rows.Sample() {
		paths = append(paths, field.Path)
	}
	return paths
}

func TestOnlyWantedSideFieldsAreLoaded(t *testing.T) {
	rows := loadWanting(t, map[string]string{"raw/r.jsonl": `{"ok": 1, "prompt": "p", "judge": {"errors": []}}
{"ok": 0, "prompt": "q", "judge": {"errors": ["down"]}}
`})
	if got, want := loadedPaths(rows), []string{"judge.errors", "ok"}; !slices.Equal(got, want) {
		t.Fatalf("loaded %v, want %v", got, want)
	}

	errors := rows.Column("judge.errors")
	if errors.Value(0) != scalar.OfBool(false) || errors.Value(1) != scalar.OfBool(true) {
		t.Errorf("an empty list and a full one are %v and %v", errors.Value(0), errors.Value(1))
	}
}

func TestASideFieldIsFoundWhereverItFirstComes(t *testing.T) {
	const sound = 60_000 // rows, which fill several chunks
	manyFiles := map[string]string{"raw/17.csv": "ok,error\n0,boom\n"}
	for i := range 17 {
		manyFiles[fmt.Sprintf("raw/%02d.csv", i)] = "ok\n1\n"
		manyFiles[fmt.Sprintf("raw/%02d.csv", i+18)] = "ok\n1\n"
	}
	manyFiles["raw/35.csv"] = "ok\n1\n"
	around := func(usual, odd string) map[string]string {
		return map[string]string{"raw/r.jsonl": strings.Repeat(usual+"\n", sound) + odd + "\n" + usual + "\n"}
	}

	for name, test := range map[string]struct {
		files map[string]string
		path  string
		row   int
	}{
		"one more key":   {around(`{"ok": 1, "task": "t"}`, `{"ok": 0, "error": "boom"}`), "error", sound},
		"a null, filled": {around(`{"ok": 1, "by": null}`, `{"ok": 0, "by": {"error": "boom"}}`), "by.error", sound},
		"one file":       {manyFiles, "error", 17},
	} {
		t.Run(name, func(t *testing.T) {
			column := loadWanting(t, test.files).Column(test.path)
			if column == nil || column.Value(test.row) != scalar.OfText("boom") {
				t.Errorf("%s was not read", test.path)
			}
		})
	}
}

func TestASampleCountsValuesByType(t *testing.T) {
	rows := NewTable([]string{"a.b"}, [][]scalar.Value{
		{scalar.OfText("2")}, {scalar.OfNumber(3)}, {{}}, {scalar.OfText("yes")}, {scalar.OfText("other")},
		{scalar.OfText("other")},
	}, nil)
	want := Sampled{Path: "a.b", Numbers: 2, Truths: 1, Texts: 2, Distinct: 4, Longest: 5}
	if got := rows.Sample()[0]; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestALargeDataSetGivesEachCheckOneQuantity(t *testing.T) {
	const rows = "1,7,10,0\n0,8,20,1\n1,9,30,0\n"
	for copies, want := range map[int][]string{
		1:        {"error_a", "error_b", "error_flag", "ok"},
		manyRows: {"error_a", "error_flag", "ok"},
	} {
		text := "ok,error_a,error_b,error_flag\n" + strings.Repeat(rows, copies)
		if got := loadedPaths(loadWanting(t, map[string]string{"raw/r.csv": text})); !slices.Equal(got, want) {
			t.Errorf("%d copies: loaded %v, want %v", copies, got, want)
		}
	}
}
