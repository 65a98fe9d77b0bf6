package schema

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/recount/recount/internal/units"
)

// drawStat makes a stat at random, stored and printed as a build does it.
func drawStat(t *rapid.T) (Stat, units.Format) {
	scale := rapid.SampledFrom([]float64{1, 1, 7, 997}).Draw(t, "scale") // sums need not be whole
	trials := rapid.IntRange(1, 1e7).Draw(t, "n")
	k := float64(rapid.IntRange(0, trials).Draw(t, "k")) / scale
	n := float64(trials) / scale
	format := units.Format{
		Unit:     rapid.SampledFrom(units.Numeric).Draw(t, "unit"),
		Decimals: rapid.Ptr(rapid.IntRange(0, 8), true).Draw(t, "decimals"),
		N:        n,
	}

	exact := k / n
	fraction := " (" + units.Fraction(k, n) + ")"
	if format.Unit != units.Rate {
		exact = (exact - 0.3) * math.Pow10(rapid.IntRange(-6, 9).Draw(t, "size"))
		fraction = ""
	}
	display := format.Show(exact) + fraction
	return Stat{ID: "x", Unit: format.Unit, Value: new(format.Stored(exact)), N: &n, Display: display}, format
}

func TestEveryDisplayThatWePrintPasses(t *testing.T) {
	doc := parseClean(t, sample(t))
	rapid.Check(t, func(t *rapid.T) {
		stat, format := drawStat(t)
		doc.Study.Stats[1] = stat
		if found := Validate("f", doc, Options{HasEvidence: true}); len(found) > 0 {
			t.Fatal(found[0].Message)
		}

		// `site validate` has no evidence, and must pass our documents all the same.
		hasFewDecimals := format.Decimals != nil && *format.Decimals < 2
		found := Validate("f", doc, Options{})
		if found.HasErrors() && !hasFewDecimals {
			t.Fatal(found[0].Message)
		}
	})
}
