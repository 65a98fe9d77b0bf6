package measure

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

// randomFrame has a few made-up rows with gaps. Its tasks, bugs and domains cut across one another.
func randomFrame(r *rand.Rand) *Frame {
	upTo := func(most int) scalar.Value {
		if r.IntN(10) == 0 {
			return scalar.Value{}
		}
		return scalar.OfNumber(float64(r.IntN(most + 1)))
	}
	rows := make([][]scalar.Value, 1+r.IntN(30))
	for i := range rows {
		cost, trials := scalar.OfNumber(r.Float64()), scalar.OfNumber(float64(1+r.IntN(3)))
		rows[i] = []scalar.Value{upTo(4), upTo(5), upTo(1), upTo(1), upTo(3), upTo(2), cost, trials}
	}
	fields := []string{"task", "bug", "domain", "ok", "steps", "w", "cost", "trials"}
	return NewFrame("", attempts.NewTable(fields, rows, nil))
}

func measuresWithSums() []recipe.Measure {
	ok, cost, w, task := word("ok"), word("cost"), word("w"), word("task")
	early := recipe.Limits{{Field: word("steps"), Most: 2}}
	averaged := []recipe.Measure{
		{Kind: "rate", Field: ok},
		{Kind: "rate", Field: ok, Weight: w},
		{Kind: "rate", Field: ok, UpTo: early},
		{Kind: "rate", Field: ok, UpTo: early, Of: word("trials")},
		{Kind: "rate", Field: ok, UpTo: early, Any: word("bug")},
		{Kind: "mean", Field: cost, Weight: w},
		{Kind: "passAt", Field: ok, K: 2, Task: task},
		{Kind: "passAll", Field: ok, K: 3, Task: task},
	}
	all := []recipe.Measure{{Kind: "sum", Field: cost, Per: ok}}
	for _, m := range averaged {
		m.Missing = recipe.MissingSkip
		all = append(all, m)
		m.Macro = word("domain")
		all = append(all, m)
	}

	passes, steps := recipe.Measure{Kind: "count", Field: ok}, recipe.Measure{Kind: "sum", Field: word("steps")}
	for _, m := range all {
		all = append(all, formulaOf("a / (b - 1) + c", passes, m, steps))
	}
	failing := recipe.Measure{Kind: "rate", Field: ok, UpTo: early, Missing: recipe.MissingFail}
	return append(all, failing, formulaOf("a * b", formulaOf("1 / a", failing), recipe.Measure{Kind: "count"}))
}

// byBruteForce takes a measure again on the rows that are left.
func byBruteForce(f *Frame, m recipe.Measure, counted, left []int32) float64 {
	for _, leaf := range m.Leaves() {
		if !leaf.Macro.IsZero() && len(f.MacroGroups(leaf, left)) < len(f.MacroGroups(leaf, counted)) {
			return math.NaN()
		}
	}
	if result, ok := f.ValueOn(m, left); ok {
		return *result.Value
	}
	return math.NaN()
}

func TestRunningSumsAgreeWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	compared := 0
	for range 60 {
		f := randomFrame(r)
		for _, m := range measuresWithSums() {
			if _, hasValue := f.ValueOn(m, f.All()); !hasValue {
				continue
			}
			for _, unit := range []string{"", "task", "bug"} {
				compared += compareWithBruteForce(t, f, m, unit)
			}
		}
	}
	if compared < 10_000 {
		t.Errorf("only %d figures were compared", compared)
	}
}

func compareWithBruteForce(t *testing.T, f *Frame, m recipe.Measure, unit string) (compared int) {
	counted := f.estimator(m).counted(f.All())
	o := f.estimator(m).omit(counted, unit)
	units := len(counted)
	if unit != "" {
		units = len(f.Distinct(counted, unit))
	}
	if len(o.firsts) != units {
		t.Fatalf("%s has %d units of %q, want %d", Describe(m), len(o.firsts), unit, units)
	}

	for g, first := range o.firsts {
		left := lists.Except(counted, first)
		if unit != "" {
			value := f.Column(unit).Value
			left = slices.DeleteFunc(left, func(row int32) bool { return value(int(row)) == value(int(first)) })
		}
		got, want := o.Without[g], byBruteForce(f, m, counted, left)
		if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 1e-9*max(1, math.Abs(want)) {
			t.Fatalf("%s without the %q of row %d is %v, want %v", Describe(m), unit, first, got, want)
		}
	}
	return units
}

func TestOnlyAMeasureWithAnIntervalAndRunningSumsIsTestable(t *testing.T) {
	x := word("x")
	count, median := recipe.Measure{Kind: "count"}, recipe.Measure{Kind: "median", Field: x}
	for _, c := range []struct {
		measure recipe.Measure
		want    bool
	}{
		{recipe.Measure{Kind: "rate", Field: x, Any: x}, true},
		{recipe.Measure{Kind: "passAll", Field: x}, true},
		{recipe.Measure{Kind: "sum", Field: x, Per: x, Interval: recipe.LeaveOneOut}, true},
		{formulaOf("a", count), true},
		{recipe.Measure{Kind: "sum", Field: x, Per: x}, false},
		{recipe.Measure{Kind: "mean", Field: x, Interval: recipe.NoInterval}, false},
		{count, false},
		{median, false},
		{formulaOf("a / b", count, median), false},
	} {
		if got := TraitsOf(c.measure).Testable; got != c.want {
			t.Errorf("%s: %v", Describe(c.measure), got)
		}
	}
}
