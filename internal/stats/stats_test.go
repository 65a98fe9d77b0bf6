package stats

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestSumIsExactlyRounded(t *testing.T) {
	awkward := rapid.SampledFrom([]float64{
		1, -1, 0x1p-53, 0x1p-200, -0x1p-200, 0.1, 1e308, -1e308, 5e-324, 0x1p-1022, 0x1p31, -0x1p31, 0x1p31 - 1,
	})
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOf(rapid.OneOf(rapid.Float64(), awkward)).Draw(t, "values")
		exact := new(big.Float).SetPrec(2200)
		for _, v := range values {
			exact.Add(exact, big.NewFloat(v))
		}
		want, _ := exact.Float64()
		if got := exactSum(values); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestWhatCancelsIsZero(t *testing.T) {
	for want, values := range map[float64][]float64{
		0:     {0.1, 0.2, -0.3},
		1:     {1e16, 1, -1e16},
		2e-20: {1e-20, 1e-20},
		1e-12: {1, 1e-12, -1},
	} {
		if got := Sum(values); got != want {
			t.Errorf("the sum of %v is %v", values, got)
		}
	}

	got := PairedT([]float64{Difference(1, 2.0/3), Difference(0, 1.0/3), 0}, level)
	if got.Difference != 0 || got.P != 1 || got.CI[0] != -got.CI[1] {
		t.Errorf("a third up and a third down gave %+v", got)
	}
}

func TestDifferenceDropsBinaryNoise(t *testing.T) {
	for _, c := range []struct{ a, b, want float64 }{
		{0.41, 0.40, 0.01},
		{0.30000000000000004, 0.3, 0},
		{1000, 999.9, 0.1},
		{-0.1, 0.2, -0.3},
		{0, 0.07, -0.07},
		{123456789012345, 123456789012344, 1},
		{3e20, 1e20, 2e20},
		{1.2e-7, 1.1e-7, 1e-8},
	} {
		if got := Difference(c.a, c.b); got != c.want {
			t.Errorf("%v - %v = %v, want %v", c.a, c.b, got, c.want)
		}
	}
}

func TestQuantileAgreesWithSorting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		different := rapid.SampledFrom([]int{1, 2, 10, 1e9}).Draw(t, "different values")
		wholeNumbers := distribution(func(r *rand.Rand) float64 { return float64(r.IntN(different)) })
		values := wholeNumbers.draw(random, 1+random.IntN(3000))
		q := rapid.Float64Range(0, 1).Draw(t, "q")

		before := slices.Clone(values)
		value, ci, hasCI := Quantile(values, q, level)
		if !slices.Equal(values, before) {
			t.Fatal("the caller's slice changed")
		}

		slices.Sort(values)
		low, high, _ := intervalRanks(len(values), q, level)
		if value != sortedQuantile(values, q) || (hasCI && ci != Interval{values[low], values[high]}) {
			t.Fatalf("got %v, %v", value, ci)
		}
	})
}

// The ranks and the p-value are from exact rational arithmetic in Python.
func TestDiscreteTails(t *testing.T) {
	for _, c := range []struct {
		n    int
		q    float64
		want Interval
	}{
		{35, 0.9, Interval{}},
		{36, 0.9, Interval{29, 36}},
		{100, 0.9, Interval{84, 96}},
		{1000, 0.25, Interval{223, 278}},
	} {
		ranks := make([]float64, c.n)
		for i := range ranks {
			ranks[i] = float64(c.n - i)
		}
		if _, ci, _ := Quantile(ranks, c.q, level); ci != c.want {
			t.Errorf("%+v: got %v", c, ci)
		}
	}
	near(t, "Fisher", RateDifference(1500, 3000, 1070, 2000, level).P, 0.01530614921115914)
}

func TestFisherOnMillionsIsNearTheNormalApproximation(t *testing.T) {
	z := 0.001 / math.Sqrt(0.5004*0.4996*(1/3e6+1/2e6))
	want := math.Erfc(z / math.Sqrt2)
	got := RateDifference(15e5, 3e6, 1002e3, 2e6, level).P
	if math.Abs(got-want) > 1e-4 {
		t.Errorf("got %v, want about %v", got, want)
	}
}

// Student's sleep data, for which R's t.test prints p = 0.07939 and -3.3654832 to 0.2054832.
func TestWelch(t *testing.T) {
	first := []float64{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2}
	second := []float64{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4}
	got, ok := Welch(first, second, level)
	if !ok || got.Difference != -1.58 || math.Abs(got.P-0.07939) > 5e-6 {
		t.Errorf("got %+v", got)
	}
	if math.Abs(got.CI[0]+3.3654832) > 5e-8 || math.Abs(got.CI[1]-0.2054832) > 5e-8 {
		t.Errorf("got the interval %v", got.CI)
	}
}

// The p-values are from the finite series for even degrees of freedom, summed to 80 digits in Python.
func TestStudentKeepsItsDigits(t *testing.T) {
	for _, c := range []struct{ t, freedom, p float64 }{
		{1e-8, 4, 0.9999999925},
		{0.00727682, 4, 0.9945424452058769},
		{1.96, 4, 0.12155463985018357},
		{8, 4, 0.0013238969092171679},
		{1e-8, 998, 0.9999999920231528},
		{0.00727682, 998, 0.9941954431909231},
		{1.96, 998, 0.050273741068752084},
		{8, 998, 3.433344710699037e-15},
		{1e-8, 1000, 0.9999999920231488},
		{0.00727682, 1000, 0.9941954402827267},
		{1.96, 1000, 0.050273184955748715},
		{8, 1000, 3.4266614823914745e-15},
		{1e-8, 1000000, 0.9999999920211564},
		{0.00727682, 1000000, 0.9941939903619466},
		{1.96, 1000000, 0.04999606758526979},
		{8, 1000000, 1.245506343320252e-15},
	} {
		if got := studentP(-c.t, c.freedom); math.Abs(got-c.p) > 1e-10*c.p {
			t.Errorf("%+v: got %v", c, got)
		}
		if c.p > 0.001 && c.p < 0.999 {
			near(t, "the critical value", studentCritical(c.freedom, 1-c.p), c.t)
		}
	}
}

func TestTooLittleDataGivesNoInterval(t *testing.T) {
	same := []float64{0.1, 0.1, 0.1}
	for _, values := range [][]float64{nil, {4}, same} {
		if got := MeanInterval(values, level); got.HasCI {
			t.Errorf("the mean of %v has the interval %v", values, got.CI)
		}
		if got, ok := Welch(values, same, level); ok || !math.IsNaN(got.P) {
			t.Errorf("Welch on %v gave %+v", values, got)
		}
	}
	if got := ClusteredMeanInterval([]float64{0.1, 0.2, 0.3}, []float64{1, 2, 3}, level); got.HasCI {
		t.Errorf("clusters with one mean have the interval %v", got.CI)
	}
	if got := ClusteredRateInterval([]float64{3}, []float64{5}, level); got.HasCI {
		t.Errorf("one cluster has the interval %v", got.CI)
	}

	got := BootstrapQuantile([]float64{1, 2, 3, 4}, []float64{5, 6, 7, 8, 9}, 0.5, level)
	if got.Difference != -4.5 || got.HasCI || !math.IsNaN(got.P) {
		t.Errorf("a bootstrap of four values gave %+v", got)
	}
}

func TestPairedTFallsBackOnSigns(t *testing.T) {
	thirds := []float64{
		Difference(1, 2.0/3),
		Difference(1.0/3, 0),
		Difference(2.0/3, 1.0/3),
		Difference(100+1.0/3, 100),
	}
	for p, differences := range map[float64][]float64{0.5: {1, 3}, 0.125: thirds, 1: {0, 0, 0}} {
		if got := PairedT(differences, level); got.HasCI || math.Abs(got.P-p) > 1e-15 {
			t.Errorf("%v gave %+v, want p = %v", differences, got, p)
		}
	}
}

func TestEffectiveN(t *testing.T) {
	fives := []float64{5, 5, 5, 5}
	for name, c := range map[string]struct {
		sums []float64
		k, n float64
	}{
		"no variance: the clusters": {fives, 4, 4},
		"alike by chance: the rows": {[]float64{2, 3, 2, 3}, 10, 20},
		"repeats agree: G - 1":      {[]float64{0, 5, 0, 5}, 1.5, 3},
	} {
		want := Wilson(c.k, c.n, level)
		nearInterval(t, name, ClusteredRateInterval(c.sums, fives, level).CI, want)

		rates := []float64{c.sums[0] / 5, c.sums[1] / 5, c.sums[2] / 5, c.sums[3] / 5}
		nearInterval(t, name+", as pass@1", TaskRateInterval(rates, 20, level).CI, want)
	}
}

func TestBootstrapAgreesWithPlainResampling(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	a, b := normal(0.5, 1).draw(random, 40), normal(0, 1).draw(random, 31)
	resampledMedian := func(values []float64) float64 {
		anyValue := distribution(func(r *rand.Rand) float64 { return values[r.IntN(len(values))] })
		resample := anyValue.draw(random, len(values))
		slices.Sort(resample)
		return sortedQuantile(resample, 0.5)
	}
	plain := make([]float64, 20000)
	for i := range plain {
		plain[i] = resampledMedian(a) - resampledMedian(b)
	}
	slices.Sort(plain)

	got := BootstrapQuantile(a, b, 0.5, level)
	for i, tail := range []float64{0.025, 0.975} {
		if got.CI[i] < sortedQuantile(plain, tail-0.006) || got.CI[i] > sortedQuantile(plain, tail+0.006) {
			t.Errorf("got %v, want about %v", got.CI[i], sortedQuantile(plain, tail))
		}
	}

	slices.Reverse(a)
	if again := BootstrapQuantile(a, b, 0.5, level); again != got {
		t.Errorf("another order gave %+v, not %+v", again, got)
	}
}

func BenchmarkMillionValues(b *testing.B) {
	values := logNormal.draw(rand.New(rand.NewPCG(1, 2)), 1e6)
	for name, run := range map[string]func(){
		"Sum":          func() { Sum(values) },
		"MeanInterval": func() { MeanInterval(values, level) },
		"Quantile":     func() { Quantile(values, 0.5, level) },
		"Fisher":       func() { RateDifference(5e5, 1e6, 501e3, 1e6, level) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run()
			}
		})
	}
}
