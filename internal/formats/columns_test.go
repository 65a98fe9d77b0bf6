package formats

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
)

// emit passes one row through Columns, and returns what the sink got.
func emit(job *Job, names []string, values ...expression.Value) (row Row, faults diag.List) {
	sink := &Visitor{Visit: func(got *Row) { row = *got }}
	NewColumns(job, names).Emit(sink, &File{Locate: filepath.FromSlash}, 1, values)
	return row, sink.Faults
}

func TestColumnsFindPaths(t *testing.T) {
	job := &Job{Paths: []Path{{Name: "raw.a.1"}, {Name: "u.in"}, {Name: "none"}, {Name: "raw.p", Verbatim: true}}}
	row, _ := emit(job, []string{"u.in", "raw"}, expression.OfNumber(3), expression.OfJSON(`{"a":[5,6],"p":0.50}`))

	want := []expression.Value{expression.OfNumber(6), expression.OfNumber(3), {}, expression.OfText("0.50")}
	if !slices.Equal(row.Values, want) {
		t.Errorf("got %v, want %v", row.Values, want)
	}
}

func TestColumnsGiveNumbersAsJSONWould(t *testing.T) {
	for _, c := range []struct {
		number   float64
		verbatim bool
		want     expression.Value
	}{
		{0.25, false, expression.OfNumber(0.25)},
		{0.25, true, expression.OfText("0.25")},
		{1e-7, true, expression.OfText("1e-7")},
		{math.Copysign(0, -1), true, expression.OfText("-0")},
		{1 << 53, false, expression.OfText("9007199254740992")},
		{1e21, false, expression.OfNumber(1e21)},
	} {
		job := &Job{Paths: []Path{{Name: "n", Verbatim: c.verbatim}}}
		row, _ := emit(job, []string{"n"}, expression.Value{Kind: expression.Number, Num: c.number})
		if row.Values[0] != c.want {
			t.Errorf("%g (verbatim: %t) is %v, want %v", c.number, c.verbatim, row.Values[0], c.want)
		}
	}
}

func TestColumnsGiveWholeRows(t *testing.T) {
	names := []string{"a", "absent", "list"}
	row, _ := emit(&Job{WholeRows: true}, names, expression.OfText("x"), expression.Value{}, expression.OfJSON("[1]"))
	if got := fmt.Sprint(row.Whole); got != "map[a:x list:[1]]" {
		t.Errorf("got %s", got)
	}
}

func TestColumnsCountTheRowInTheDepth(t *testing.T) {
	job := &Job{Paths: []Path{{Name: "raw"}}}
	for depth, wantFaults := range map[int]int{511: 0, 512: 1} {
		nested := expression.OfJSON(strings.Repeat("[", depth) + strings.Repeat("]", depth))
		if _, faults := emit(job, []string{"raw"}, nested); len(faults) != wantFaults {
			t.Errorf("%d deep: %v", depth, faults)
		}
	}
}
