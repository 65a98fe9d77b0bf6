package schema

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/recount/recount/internal/units"
)

func TestEveryDisplayThatWePrintPasses(t *testing.T) {
	doc := parseClean(t, sample(t))
	rapid.Check(t, func(t *rapid.T) {
		format := units.Format{Unit: rapid.SampledFrom(units.Numeric).Draw(t, "unit"), Decimals: rapid.Ptr(rapid.IntRange(0, 8), true).Draw(t, "decimals")}
		scale := rapid.SampledFrom([]float64{1, 1, 7, 997}).Draw(t, "scale") // sums need not be whole
		trials := rapid.IntRange(1, 1e7).Draw(t, "n")
		k, n := float64(rapid.IntRange(0, trials).Draw(t, "k"))/scale, float64(trials)/scale
		exact, fraction := k/n, " ("+units.Fraction(k, n)+")"
		if format.N = n; format.Unit != units.Rate {
			exact, fraction = (exact-0.3)*math.Pow10(rapid.IntRange(-6, 9).Draw(t, "size")), ""
		}
		doc.Study.Stats[1] = Stat{ID: "x", Unit: format.Unit, Value: new(format.Stored(exact)), N: &n, Display: format.Show(exact) + fraction}
		if found := Validate("f", doc, Options{HasEvidence: true}); len(found) > 0 {
			t.Fatal(found[0].Message)
		}
		// `site validate` has no evidence, and must pass our documents all the same.
		if found := Validate("f", doc, Options{}); found.HasErrors() && (format.Decimals == nil || *format.Decimals >= 2) {
			t.Fatal(found[0].Message)
		}
	})
}
