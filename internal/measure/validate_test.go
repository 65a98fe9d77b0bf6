package measure

import (
	"cmp"
	"slices"
	"testing"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

// smallFrame has a field of each sort that a measure can meet, and two sides of two tasks each.
func smallFrame() *Frame {
	fields := []string{"side", "task", "ok", "cost", "sparse"}
	text, number := scalar.OfText, scalar.OfNumber
	missing := scalar.Value{}
	rows := [][]scalar.Value{
		{text("a"), text("t1"), number(1), number(2), number(1)},
		{text("a"), text("t1"), number(0), number(0), missing},
		{text("a"), text("t2"), number(1), number(3.5), number(0)},
		{text("a"), text("t2"), number(1), number(1), number(1)},
		{text("b"), text("t1"), number(0), number(4), missing},
		{text("b"), text("t1"), number(1), number(1), missing},
		{text("b"), text("t2"), number(0), number(0), number(0)},
		{text("b"), text("t2"), number(0), number(0), number(1)},
	}
	return NewFrame("", attempts.NewTable(fields, rows, nil))
}

func TestEachFaultNamesItsKey(t *testing.T) {
	x := word("x")
	for _, c := range []struct {
		measure    recipe.Measure
		key        string
		incomplete bool
	}{
		{recipe.Measure{Kind: "mode", Field: x}, "kind", true},
		{recipe.Measure{Kind: "mean"}, "field", true},
		{recipe.Measure{Kind: "mean", Field: x, Level: 1}, "level", true},
		{recipe.Measure{Kind: "mean", Field: x, Interval: "wide"}, "interval", true},
		{recipe.Measure{Kind: "rate", Field: x, Missing: "pass"}, "missing", true},
		{recipe.Measure{Kind: "quantile", Field: x}, "q", true},
		{recipe.Measure{Kind: "quantile", Field: x, Q: 7}, "q", true},
		{recipe.Measure{Kind: "share", Field: x, Top: 1}, "by", true},
		{recipe.Measure{Kind: "share", Field: x, By: x, Top: -1}, "top", true},
		{recipe.Measure{Kind: "passAt", Field: x, K: 1}, "task", true},
		{recipe.Measure{Kind: "passAll", Field: x, Task: x}, "k", true},
		{recipe.Measure{Kind: "median", Field: x, Cluster: x}, "cluster", false},
		{recipe.Measure{Kind: "rate", Field: x, Any: x, Of: x}, "any", false},
		{recipe.Measure{Kind: "rate", Field: x, Cluster: x, Interval: "clopper-pearson"}, "interval", false},
		{recipe.Measure{Kind: "mean", Field: x, Interval: "clopper-pearson"}, "interval", false},
		{recipe.Measure{Kind: "sum", Field: x, Missing: "fail"}, "missing", false},
	} {
		c.measure.Level = cmp.Or(c.measure.Level, 0.95)
		faults := Validate(c.measure)
		if len(faults) != 1 || faults[0].Key != c.key || faults[0].Incomplete != c.incomplete {
			t.Errorf("%+v gave %+v", c, faults)
		}
	}
}

func TestAnOptionThatWasWrittenButNotReadIsStillStray(t *testing.T) {
	faults := Validate(recipe.Measure{Kind: "mean", Field: word("x"), Level: 0.95}, K)
	want := Fault{Key: "k", Message: "`k` does not go with `mean`", Hint: "`k` is for passAt and passAll"}
	if len(faults) != 1 || faults[0] != want {
		t.Errorf("got %+v", faults)
	}
}

// passAtWithPer is no measure that a study can have, but someone else's evidence might.
var passAtWithPer = recipe.Measure{
	Kind:  "passAt",
	Field: word("ok"),
	Per:   word("cost"),
	Task:  word("task"),
	K:     1,
	Level: 0.95,
}

func wantBadRecipe(t *testing.T, faults diag.List, message string) {
	t.Helper()
	if len(faults) != 1 || faults[0].Code != diag.CodeBadRecipe || faults[0].Message != message {
		t.Errorf("got %+v, want a bad recipe: %s", faults, message)
	}
}

func TestARecipeThatDoesNotFitIsRefused(t *testing.T) {
	wantRefused := func(figure recipe.Figure, message string) {
		t.Helper()
		estimate, faults := smallFrame().Evaluate(&figure)
		wantBadRecipe(t, faults, message)
		if estimate.Value != nil {
			t.Errorf("%+v gave %+v", figure, estimate)
		}
	}

	cost := word("cost")
	for _, m := range []recipe.Measure{
		{Kind: "mode", Field: cost, Level: 0.95},
		{Kind: "quantile", Field: cost, Q: 7, Level: 0.95},
		{Kind: "passAt", Field: cost, Level: 0.95},
		{Kind: "rate", Field: cost},
	} {
		wantRefused(recipe.Figure{Measure: m}, `the measure "`+m.Kind+`" is unknown or incomplete`)
	}

	meanOfY := recipe.Measure{Kind: "mean", Field: word("y"), Level: 0.95}
	countRows := recipe.Measure{Kind: "count", Level: 0.95}
	wantRefused(recipe.Figure{Measure: meanOfY}, `the rows have no field "y"`)
	wantRefused(recipe.Figure{Measure: countRows, Where: recipe.Filter{"y": nil}}, `the rows have no field "y"`)
	wantRefused(recipe.Figure{Measure: countRows, As: "product"}, `the way to compare "product" is unknown`)
	wantRefused(recipe.Figure{Measure: passAtWithPer}, "`per` does not go with `passAt`")
}

func TestGroupingValidatesItsMeasures(t *testing.T) {
	set := &Set{Set: &attempts.Set{}, Frame: smallFrame()}
	faults := set.group(&recipe.Group{
		By:     []recipe.Word{word("side")},
		Fields: []recipe.GroupField{{Name: "solved", Measure: passAtWithPer}},
	})
	wantBadRecipe(t, faults, "`per` does not go with `passAt`")
}

// optionSubsets gives a measure with every subset of its kind's options, and each of those with one stray option.
// Those that name a field name this one.
func optionSubsets(m recipe.Measure, field string) []recipe.Measure {
	subsets := []recipe.Measure{m}
	extend := func(bases []recipe.Measure, option *Option) {
		for _, subset := range bases {
			setOption(&subset, option, field)
			subsets = append(subsets, subset)
		}
	}

	taken := KindNamed(m.Kind).Options
	for _, option := range taken {
		extend(subsets, option)
	}
	sound := slices.Clone(subsets)
	for _, option := range lists.Except(Options, taken...) {
		extend(sound, option)
	}
	return subsets
}

// everyUse puts a valid measure on every sort of field, under every rule, into every sort of recipe.
func everyUse(m recipe.Measure) []recipe.Figure {
	only := func(side string) recipe.Filter { return recipe.Filter{"side": {scalar.OfText(side)}} }
	a, b := only("a"), only("b")
	recipes := []recipe.Figure{
		{},
		{Where: only("neither")},
		{Where: a, Baseline: b, As: recipe.AsRatio},
		{Where: a, Baseline: b, As: recipe.AsDifference, Test: &recipe.Test{}},
		{Where: a, Baseline: only("neither"), As: recipe.AsChange, Test: &recipe.Test{}},
		{Where: a, Baseline: b, As: recipe.AsDifference, Test: &recipe.Test{Task: word("task")}},
		{Where: a, Baseline: b, As: recipe.AsLower, PairBy: []string{"task"}},
	}

	var figures []recipe.Figure
	for _, field := range []string{"", "ok", "cost", "sparse", "task"} {
		for _, rule := range []string{"", recipe.MissingFail, recipe.MissingSkip} {
			for _, figure := range recipes {
				figure.Measure = m
				figure.Measure.Field = word(field)
				figure.Measure.Missing = rule
				figures = append(figures, figure)
				figure.Measure.Interval = recipe.LeaveOneOut
				figures = append(figures, figure)
			}
		}
	}
	return figures
}

// formulaOf calls its terms a, b and so on.
func formulaOf(text string, terms ...recipe.Measure) recipe.Measure {
	m := recipe.Measure{Kind: "formula", Formula: word(text), Terms: map[string]recipe.Measure{}, Level: 0.95}
	for i, term := range terms {
		m.Terms[string(rune('a'+i))] = term
	}
	return m
}

func TestNoKindPanicsWithAnyOptions(t *testing.T) {
	frame := smallFrame()
	for _, kind := range Kinds {
		plain := recipe.Measure{Kind: kind.Name, Field: word("ok"), Level: 0.95}
		if kind.Traits.HasTerms {
			plain = formulaOf("1 / a", recipe.Measure{Kind: "mean", Field: word("sparse"), Level: 0.95})
		}
		values := 0
		for _, field := range []string{"task", "cost", "sparse"} {
			for _, m := range optionSubsets(plain, field) {
				values += countValues(t, frame, m)
			}
		}
		if values == 0 {
			t.Errorf("no %s has a value", kind.Name)
		}
	}
}

// countValues evaluates every use of a measure, and counts those that have a value. An invalid measure must be refused.
func countValues(t *testing.T, frame *Frame, m recipe.Measure) int {
	if faults := Validate(m); len(faults) > 0 {
		_, diags := frame.Evaluate(&recipe.Figure{Measure: m})
		wantBadRecipe(t, diags, faults[0].Message)
		return 0
	}

	values := 0
	for _, figure := range everyUse(m) {
		if estimate, _ := frame.Evaluate(&figure); estimate.Value != nil {
			values++
		}
	}
	return values
}
