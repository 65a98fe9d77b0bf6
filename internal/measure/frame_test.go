package measure

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

func TestSelectAndSplitAgreeWithAPlainScan(t *testing.T) {
	fields := []string{"a", "b", "c"}
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.Map(rapid.IntRange(0, rapid.SampledFrom([]int{2, 90}).Draw(t, "values")), func(n int) scalar.Value {
			if n == 0 {
				return scalar.Value{}
			}
			return scalar.OfNumber(float64(n))
		})
		rows := rapid.SliceOfN(rapid.SliceOfN(value, 3, 3), 1, 150).Draw(t, "rows")
		filter := recipe.Filter(rapid.MapOf(rapid.SampledFrom(fields), rapid.SliceOfN(value, 0, 40)).Draw(t, "filter"))
		var want []int32
		wantGroups := map[[2]scalar.Value][]int32{}
		for i, row := range rows {
			if !slices.ContainsFunc(fields, func(field string) bool {
				allowed, named := filter[field]
				return named && !slices.Contains(allowed, row[slices.Index(fields, field)])
			}) {
				want = append(want, int32(i))
				wantGroups[[2]scalar.Value(row[:2])] = append(wantGroups[[2]scalar.Value(row[:2])], int32(i))
			}
		}
		frame := NewFrame("", attempts.NewTable(fields, rows, nil))
		if got := frame.Select(filter); !slices.Equal(got, want) {
			t.Fatalf("selected %v, want %v", got, want)
		}
		groups := frame.Split(want, "a", "b")
		if len(groups) != len(wantGroups) || slices.ContainsFunc(groups, func(g Group) bool { return !slices.Equal(g.Rows, wantGroups[[2]scalar.Value(g.Values)]) }) {
			t.Fatalf("split into %v, want %v", groups, wantGroups)
		}
		var firstRead []scalar.Value
		for _, row := range want {
			if !slices.Contains(firstRead, rows[row][2]) {
				firstRead = append(firstRead, rows[row][2])
			}
		}
		if got := frame.Distinct(want, "c"); !slices.Equal(got, firstRead) {
			t.Fatalf("distinct values %v, want %v", got, firstRead)
		}
	})
}

func TestARecipeThatDoesNotFitIsRefused(t *testing.T) {
	frame := NewFrame("", attempts.NewTable([]string{"x"}, [][]scalar.Value{{scalar.OfNumber(1)}}, nil))
	x := recipe.Word{Text: "x"}
	for _, figure := range []recipe.Figure{
		{Measure: recipe.Measure{Kind: recipe.Mean, Field: recipe.Word{Text: "y"}, Level: 0.95}},
		{Measure: recipe.Measure{Kind: "mode", Field: x, Level: 0.95}},
		{Measure: recipe.Measure{Kind: recipe.Quantile, Field: x, Q: 7, Level: 0.95}},
		{Measure: recipe.Measure{Kind: recipe.PassAt, Field: x, Level: 0.95}},
		{Measure: recipe.Measure{Kind: recipe.Rate, Field: x}},
		{Measure: recipe.Measure{Kind: recipe.Count, Level: 0.95}, Where: recipe.Filter{"y": nil}},
	} {
		if estimate, faults := frame.Evaluate(figure); estimate.Value != nil || !faults.HasErrors() {
			t.Errorf("%+v gave %+v", figure, estimate)
		}
	}
}
