package figures_test

import (
	"slices"
	"testing"

	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
)

// comparisonOfRates has no change and no pairs.
func comparisonOfRates(test recipe.Test) *figures.Comparison {
	return &figures.Comparison{
		Def:    &study.Comparison{Test: test},
		Tested: &figures.Figure{},
		Pooled: figures.Contrast{
			Name:       "Pooled",
			Side:       &figures.Figure{},
			Baseline:   &figures.Figure{},
			Difference: &figures.Figure{},
		},
	}
}

func TestBreakdownHasOnlyTheColumnsThatAreFilled(t *testing.T) {
	c := comparisonOfRates(recipe.Test{})
	var keys []string
	var pooled []*figures.Figure
	for _, column := range c.Breakdown().Columns {
		keys = append(keys, column.Key)
		pooled = append(pooled, column.Figure(c.Pooled))
	}

	if !slices.Equal(keys, []string{"side", "baseline", "difference"}) {
		t.Errorf("the columns are %v", keys)
	}
	if !slices.Equal(pooled, []*figures.Figure{c.Pooled.Side, c.Pooled.Baseline, c.Pooled.Difference}) {
		t.Error("a column shows the figure of another")
	}
}

func TestBreakdownLeadsWithTheMeanOverTasks(t *testing.T) {
	overAttempts := comparisonOfRates(recipe.Test{})
	if got := overAttempts.Breakdown().Summary; !slices.Equal(got, []figures.Contrast{overAttempts.Pooled}) {
		t.Errorf("over attempts: %+v", got)
	}

	overTasks := comparisonOfRates(recipe.Test{Task: recipe.Word{Text: "task"}})
	want := []figures.Contrast{{Name: "Mean over tasks", Difference: overTasks.Tested}, overTasks.Pooled}
	if got := overTasks.Breakdown().Summary; !slices.Equal(got, want) {
		t.Errorf("over tasks: %+v", got)
	}
}
