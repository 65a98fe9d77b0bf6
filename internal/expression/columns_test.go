package expression

import (
	"math"
	"testing"

	"github.com/recount/recount/internal/recipe"
)

func TestArithmeticOnColumnsGivesWhatItDoesOnRows(t *testing.T) {
	numbers := []float64{0, 1, -1, 0.1, 3, 1e308, -1e308, 5e-324, math.NaN()}
	var a, b []float64
	for _, x := range numbers {
		for _, y := range numbers {
			a, b = append(a, x), append(b, y)
		}
	}

	for _, source := range []string{"a + b", "a - b", "a * b", "a / b", "1 / (a * b)", "a * b + a - (b - (a / 2.5))"} {
		var p Program
		expr := p.Compile(recipe.Word{Text: source})
		env := p.NewEnv()
		got := make([]float64, len(a))
		expr.OnColumns(env, [][]float64{a, b}, got)

		for row := range got {
			env.Inputs = []Value{OfNumber(a[row]), OfNumber(b[row])}
			want := expr.Eval(env)
			isSame := math.Float64bits(got[row]) == math.Float64bits(want.Num)
			if want.IsMissing() {
				isSame = math.IsNaN(got[row])
			}
			if !isSame {
				t.Errorf("%s of %g and %g is %g, want %s", source, a[row], b[row], got[row], want.Describe())
			}
		}
	}
}

func TestOnlyPlainArithmeticIsEvaluatedOnColumns(t *testing.T) {
	for _, source := range []string{`a + "1"`, "a ?? 0", "a > b", "a + nil", "a + 9007199254740993", "abs(a) + 1"} {
		var p Program
		if p.Compile(recipe.Word{Text: source}).OnColumns != nil {
			t.Errorf("%s is evaluated on columns", source)
		}
	}
}
