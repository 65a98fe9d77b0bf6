package units

import (
	"math"
	"math/big"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestRoundIsHalfAwayFromZero(t *testing.T) {
	a, b := 26.8, 26.9
	for _, c := range []struct {
		value    float64
		decimals int
		want     float64
	}{
		{0.146472, 3, 0.146},
		{1.005, 2, 1.01},
		{2.5, 0, 3},
		{-2.5, 0, -3},
		{0.125, 2, 0.13},
		{(a + b) / 2, 1, 26.9},
		{0.12499999, 2, 0.12},
		{1234567890123.4, 0, 1234567890123},
		{1e300, 4, 1e300},
	} {
		if got := Round(c.value, c.decimals); got != c.want {
			t.Errorf("Round(%v, %d) = %v, want %v", c.value, c.decimals, got, c.want)
		}
	}
	if math.Signbit(Round(-0.001, 1)) {
		t.Error("a negative zero")
	}
}

func TestRoundAgreesWithExactFractions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.Int64Range(1, 2_000_000).Draw(t, "n")
		k := rapid.Int64Range(0, n).Draw(t, "k")
		decimals := rapid.IntRange(0, 4).Draw(t, "decimals")
		want, _ := strconv.ParseFloat(big.NewRat(k, n).FloatString(decimals), 64)
		if got := Round(float64(k)/float64(n), decimals); got != want {
			t.Fatalf("%d/%d: got %v, want %v", k, n, got, want)
		}
	})
}

func TestShow(t *testing.T) {
	for _, c := range []struct {
		format Format
		value  float64
		want   string
	}{
		{Format{Unit: Rate, N: 15}, 0.4, "40%"},
		{Format{Unit: Points}, 0.01, "+1 point"},
		{Format{Unit: Points}, -0.01, "-1 point"},
		{Format{Unit: Points}, 0.11, "+11 points"},
		{Format{Unit: Points}, 0.011, "+1.1 points"},
		{Format{Unit: Rate, N: 1454}, 357.0 / 1454, "24.6%"},
		{Format{Unit: Rate, N: 200}, 0.4, "40.0%"},
		{Format{Unit: Rate, N: 200}, 1, "100%"},
		{Format{Unit: Rate, N: 15}, 0, "0%"},
		{Format{Unit: Rate, N: 15}, 1.0 / 15, "6.7%"},
		{Format{Unit: Rate, N: 1e5}, 0.99999, "99.999%"},
		{Format{Unit: Rate, N: 1e5}, 0.00001, "0.0010%"},
		{Format{Unit: Count}, 1396, "1,396"},
		{Format{Unit: Count}, 7.5, "7.5"},
		{Format{Unit: Score}, 0.383, "0.383"},
		{Format{Unit: USD}, 17.4912, "$17.49"},
		{Format{Unit: USD}, 0.1159, "$0.116"},
		{Format{Unit: USD}, 0.00042, "$0.00042"},
		{Format{Unit: USD}, 0, "$0.00"},
		{Format{Unit: USD, Signed: true}, -0.02, "-$0.020"},
		{Format{Unit: USD, Decimals: new(2)}, 0.004, "$0.0040"},
		{Format{Unit: Tokens}, 198864, "198,864"},
		{Format{Unit: Tokens, Signed: true}, 1200, "+1,200"},
		{Format{Unit: Seconds}, 21.94, "21.9 s"},
		{Format{Unit: Ratio}, 1.6019, "1.6×"},
		{Format{Unit: Change}, 0.0261, "+2.6%"},
		{Format{Unit: Change}, 0, "0.0%"},
		{Format{Unit: Points}, 0.4, "+40 points"},
		{Format{Unit: Points}, -0.0222, "-2.2 points"},
		{Format{Unit: Score, Decimals: new(3)}, 0.7, "0.700"},
	} {
		if got := c.format.Show(c.value); got != c.want {
			t.Errorf("%s %v: got %q, want %q", c.format.Unit, c.value, got, c.want)
		}
	}
}

func TestShowAtLeastRoundsUp(t *testing.T) {
	if got := (Format{Unit: Points}).ShowAtLeast(0.0911); got != "9.2 points" {
		t.Errorf("a margin was understated: %q", got)
	}
}

func TestWhatIsShownHoldsForItsValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		format := Format{
			Unit: rapid.SampledFrom(Numeric).Draw(t, "unit"),
			N:    float64(rapid.IntRange(0, 200).Draw(t, "n")),
		}
		digits := rapid.IntRange(-1e9, 1e9).Draw(t, "digits")
		value := float64(digits) / math.Pow10(rapid.IntRange(0, 12).Draw(t, "decimals"))

		printed, err := Parse(format.Show(value))
		if err != nil || !printed.Holds(value, format.Unit) {
			t.Fatalf("%q does not hold for %v (%v)", format.Show(value), value, err)
		}
	})
}

func TestPrintedHolds(t *testing.T) {
	for _, c := range []struct {
		text, unit string
		value      float64
		want       bool
	}{
		{"24.6%", Rate, 0.2455, true},
		{"24.6%", Rate, 0.2465, true},
		{"24.6%", Rate, 0.24651, false},
		{"0.246", Rate, 0.2455, true},
		{"24.6", Rate, 0.246, false},
		{"198,864", Tokens, 198864.5, true},
		{"131k", Tokens, 131499, true},
		{"131k", Tokens, 131501, false},
		{"$0.147", USD, 0.146472, false},
		{"$0.146", USD, 0.146472, true},
		{"$3", Seconds, 3, false},
		{"17.4s", Millis, 17420, true},
		{"1.6×", Ratio, 1.64, true},
		{"−63.8%", Change, -0.638, true},
		{"63.8%", Change, -0.638, false},
		{"+40 points", Points, 0.4, true},
		{"0.700", Score, 0.71, false},
		{"0.7", Score, 0.71, true},
	} {
		printed, err := Parse(c.text)
		if err != nil || printed.Holds(c.value, c.unit) != c.want {
			t.Errorf("%q for %v %s: want %v (%v)", c.text, c.value, c.unit, c.want, err)
		}
	}
}

func TestAFractionHoldsInBothParts(t *testing.T) {
	both, _ := Parse("24.6% (357/1,454)")
	if !both.HoldsFraction(357, 1454) || both.HoldsFraction(714, 2908) {
		t.Error("a fraction must match in both parts")
	}
}

func TestParseRefusesWhatIsNoFigure(t *testing.T) {
	for _, text := range []string{"", "about 3", "1,23", "0,123", "--3", "$3%", "NaN", "3/", "1e999"} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q was read as a figure", text)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"24.6%", "357/1,454", "131k", "-$0.116", "40% (6/15)", "1e-5", "7 of 9"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		printed, err := Parse(text)
		if err != nil || !printed.HasNumber {
			return
		}
		if math.IsInf(printed.Value, 0) || !printed.Holds(printed.Value, printed.Unit) {
			t.Fatalf("%q does not hold for its own value %v", text, printed.Value)
		}
	})
}
