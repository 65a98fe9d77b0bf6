package stats

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

var full = flag.Bool("full", false, "also run the slow simulations, of the bootstrap")

const (
	level = 0.95
	alpha = 0.05
	runs  = 4000
)

// A simulation counts how often something happens in studies drawn from a known truth. The share must lie in
// the range that theory gives the method, or that marks a known weakness, and docs/statistics.md must quote it.
type simulation struct {
	method, setting string
	least, most     float64
	happens         func(*rand.Rand) bool
}

func simulate(t *testing.T, runs int, simulations []simulation) {
	docs, err := os.ReadFile("../../docs/statistics.md")
	if err != nil {
		t.Error(err)
	}
	for _, s := range simulations {
		random, count := rand.New(rand.NewPCG(1, 2)), 0
		for range runs {
			if s.happens(random) {
				count++
			}
		}
		share := float64(count) / float64(runs)
		row := fmt.Sprintf("| %s | %s | %.1f%% |", s.method, s.setting, 100*share)
		if share < s.least || share > s.most {
			t.Errorf("outside %v to %v: %s", s.least, s.most, row)
		}
		if !strings.Contains(string(docs), row) {
			t.Errorf("docs/statistics.md lacks: %s", row)
		}
	}
}

type distribution func(*rand.Rand) float64

func normal(mean, sd float64) distribution {
	return func(r *rand.Rand) float64 { return mean + sd*r.NormFloat64() }
}

// logNormal is skewed like token counts. Its median is 1 and its mean e^0.5.
func logNormal(r *rand.Rand) float64 { return math.Exp(r.NormFloat64()) }

func coin(p float64) distribution {
	return func(r *rand.Rand) float64 {
		if r.Float64() < p {
			return 1
		}
		return 0
	}
}

// taskRate draws a task's own pass rate, so that two of its attempts have the given correlation.
func taskRate(mean, correlation float64) distribution {
	return func(r *rand.Rand) float64 {
		if correlation == 0 {
			return mean
		}
		weight := 1/correlation - 1
		return distuv.Beta{Alpha: mean * weight, Beta: (1 - mean) * weight, Src: r}.Rand()
	}
}

func (d distribution) draw(r *rand.Rand, n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = d(r)
	}
	return values
}

// passes draws each task's number of passes in so many repeats.
func passes(r *rand.Rand, rates []float64, repeats int) (sums, sizes []float64) {
	for _, rate := range rates {
		sums = append(sums, Sum(coin(rate).draw(r, repeats)))
	}
	return sums, slices.Repeat([]float64{float64(repeats)}, len(rates))
}

func covers(ci Interval, truth float64) bool { return ci[0] <= truth && truth <= ci[1] }

func TestCoverageOfRates(t *testing.T) {
	plain := func(interval func(k, n, level float64) Interval, n int, p float64) func(*rand.Rand) bool {
		return func(r *rand.Rand) bool { return covers(interval(Sum(coin(p).draw(r, n)), float64(n), level), p) }
	}
	// limit is the most that the effective n may be, as a multiple of the rows; 0 ignores the clusters.
	clustered := func(tasks, repeats int, p, correlation, limit float64) func(*rand.Rand) bool {
		return func(r *rand.Rand) bool {
			sums, sizes := passes(r, taskRate(p, correlation).draw(r, tasks), repeats)
			_, ci, _ := ClusteredRateInterval(sums, sizes, level)
			if limit == 0 {
				ci = Wilson(Sum(sums), Sum(sizes), level)
			} else if limit > 1 {
				_, ci, _ = effectiveWilson(sums, sizes, limit*Sum(sizes), level)
			}
			return covers(ci, p)
		}
	}
	// With uniform task rates, the mean of p^2 is 1/3, and of 1-(1-p)^2 is 2/3.
	repeated := func(estimate func(n, passed, k int) float64, truth float64) func(*rand.Rand) bool {
		return func(r *rand.Rand) bool {
			rates, sizes := passes(r, distribution((*rand.Rand).Float64).draw(r, 30), 4)
			for i, passed := range rates {
				rates[i] = estimate(4, int(passed), 2)
			}
			_, ci, _ := TaskRateInterval(rates, Sum(sizes), level)
			return covers(ci, truth)
		}
	}
	simulate(t, runs, []simulation{
		{"Wilson", "n = 15, rate 0.4", 0.93, 0.97, plain(Wilson, 15, 0.4)},
		{"Wilson", "n = 100, rate 0.9", 0.92, 0.97, plain(Wilson, 100, 0.9)},
		{"Wilson", "n = 15, rate 0.99", 0.84, 0.89, plain(Wilson, 15, 0.99)},
		{"Clopper-Pearson", "n = 15, rate 0.4", 0.95, 1, plain(ClopperPearson, 15, 0.4)},
		{"Clopper-Pearson", "n = 15, rate 0.99", 0.95, 1, plain(ClopperPearson, 15, 0.99)},
		{"Wilson, ignoring clusters", "30 tasks × 5, rate 0.5, correlation 0.5", 0.70, 0.80, clustered(30, 5, 0.5, 0.5, 0)},
		{"Clustered Wilson", "30 tasks × 5, rate 0.5, correlation 0.5", 0.93, 0.97, clustered(30, 5, 0.5, 0.5, 1)},
		{"Clustered Wilson", "30 tasks × 5, rate 0.9, correlation 0.5", 0.91, 0.97, clustered(30, 5, 0.9, 0.5, 1)},
		{"Clustered Wilson", "5 tasks × 8, rate 0.5, correlation 0.5", 0.88, 0.97, clustered(5, 8, 0.5, 0.5, 1)},
		{"Clustered Wilson", "5 tasks × 8, rate 0.5, correlation 0", 0.94, 0.99, clustered(5, 8, 0.5, 0, 1)},
		{"The same with no cap on the effective n", "5 tasks × 8, rate 0.5, correlation 0", 0.85, 0.92, clustered(5, 8, 0.5, 0, math.Inf(1))},
		{"pass@2", "30 tasks × 4, uniform task rates", 0.93, 0.97, repeated(PassAtK, 2.0/3)},
		{"pass^2", "30 tasks × 4, uniform task rates", 0.93, 0.97, repeated(PassAllK, 1.0/3)},
		{"Newcombe", "15 against 15, rates 0.7 and 0.4", 0.93, 0.97, func(r *rand.Rand) bool {
			return covers(RateDifference(Sum(coin(0.7).draw(r, 15)), 15, Sum(coin(0.4).draw(r, 15)), 15, level).CI, 0.3)
		}},
	})
}

func TestCoverageOfMeansAndQuantiles(t *testing.T) {
	mean := func(d distribution, n int, truth float64) func(*rand.Rand) bool {
		return func(r *rand.Rand) bool {
			_, ci, _ := MeanInterval(d.draw(r, n), level)
			return covers(ci, truth)
		}
	}
	quantile := func(n int, q float64) func(*rand.Rand) bool {
		return func(r *rand.Rand) bool {
			_, ci, _ := Quantile(distribution(logNormal).draw(r, n), q, level)
			return covers(ci, math.Exp(distuv.UnitNormal.Quantile(q)))
		}
	}
	clustered := func(sizes ...float64) func(*rand.Rand) bool {
		return func(r *rand.Rand) bool {
			var sums []float64
			for _, size := range sizes {
				sums = append(sums, Sum(normal(r.NormFloat64(), 1).draw(r, int(size))))
			}
			_, ci, _ := ClusteredMeanInterval(sums, sizes, level)
			return covers(ci, 0)
		}
	}
	simulate(t, runs, []simulation{
		{"Student's t", "n = 5, normal", 0.94, 0.96, mean(normal(3, 1), 5, 3)},
		{"Student's t", "n = 10, log-normal", 0.81, 0.87, mean(logNormal, 10, math.Sqrt(math.E))},
		{"Student's t", "n = 100, log-normal", 0.90, 0.94, mean(logNormal, 100, math.Sqrt(math.E))},
		{"Clustered t", "6 tasks × 5, normal, correlation 0.5", 0.94, 0.96, clustered(5, 5, 5, 5, 5, 5)},
		{"Clustered t", "5 tasks × 2 and one × 20, normal, correlation 0.5", 0.60, 0.85, clustered(2, 2, 2, 2, 2, 20)},
		{"Order statistics", "median, n = 15, log-normal", 0.95, 0.99, quantile(15, 0.5)},
		{"Order statistics", "q = 0.9, n = 100, log-normal", 0.945, 0.99, quantile(100, 0.9)},
		{"Paired t", "5 tasks, normal", 0.94, 0.96, func(r *rand.Rand) bool { return covers(PairedT(normal(1, 1).draw(r, 5), level).CI, 1) }},
		{"Welch", "5 against 20, normal, spreads 3 and 1", 0.93, 0.96, func(r *rand.Rand) bool {
			test, _ := Welch(normal(1, 3).draw(r, 5), normal(0, 1).draw(r, 20), level)
			return covers(test.CI, 1)
		}},
	})
}

// A false claim here is a significant difference in either direction, as if the author chose it from the data.
func TestFalseClaims(t *testing.T) {
	pairedRates := func(r *rand.Rand, tasks, repeats int) float64 {
		rates := taskRate(0.5, 0.5).draw(r, tasks)
		a, _ := passes(r, rates, repeats)
		b, _ := passes(r, rates, repeats)
		for i := range a {
			a[i] = Difference(a[i]/float64(repeats), b[i]/float64(repeats))
		}
		return PairedT(a, level).P
	}
	fisher := func(tasks, repeats int, correlation float64) func(*rand.Rand) bool {
		return func(r *rand.Rand) bool {
			a, sizes := passes(r, taskRate(0.5, correlation).draw(r, tasks), repeats)
			b, _ := passes(r, taskRate(0.5, correlation).draw(r, tasks), repeats)
			return RateDifference(Sum(a), Sum(sizes), Sum(b), Sum(sizes), level).P < alpha
		}
	}
	fiveClaims := func(adjust func([]float64) []float64) func(*rand.Rand) bool {
		p := distribution(func(r *rand.Rand) float64 { return PairedT(normal(0, 1).draw(r, 10), level).P })
		return func(r *rand.Rand) bool { return slices.Min(adjust(p.draw(r, 5))) < alpha }
	}
	inside := func(test Test, margin float64) bool { return test.HasCI && -margin < test.CI[0] && test.CI[1] < margin }
	simulate(t, runs, []simulation{
		{"Paired t", "rates, 5 tasks × 3", 0, 0.06, func(r *rand.Rand) bool { return pairedRates(r, 5, 3) < alpha }},
		{"Paired t", "rates, 30 tasks × 3", 0.04, 0.06, func(r *rand.Rand) bool { return pairedRates(r, 30, 3) < alpha }},
		{"Fisher", "50 against 50, independent", 0.02, 0.05, fisher(50, 1, 0)},
		{"Fisher", "10 tasks × 5 against 10 other tasks, correlation 0.5", 0.15, 0.30, fisher(10, 5, 0.5)},
		{"Welch", "10 against 10, log-normal", 0.01, 0.06, func(r *rand.Rand) bool {
			test, _ := Welch(distribution(logNormal).draw(r, 10), distribution(logNormal).draw(r, 10), level)
			return test.P < alpha
		}},
		{"Any of 5 claims, with Holm", "paired t, 10 tasks, normal", 0.035, 0.06, fiveClaims(Holm)},
		{"Any of 5 claims, without it", "paired t, 10 tasks, normal", 0.20, 0.25, fiveClaims(slices.Clone)},
		{"Equivalence, paired t", "20 tasks, normal, true difference at the margin", 0.04, 0.06, func(r *rand.Rand) bool {
			return inside(PairedT(normal(1, 1).draw(r, 20), 0.9), 1)
		}},
		{"Equivalence, Newcombe", "100 against 100, rates 0.7 and 0.5, margin 0.2", 0.035, 0.065, func(r *rand.Rand) bool {
			return inside(RateDifference(Sum(coin(0.7).draw(r, 100)), 100, Sum(coin(0.5).draw(r, 100)), 100, 0.9), 0.2)
		}},
		{"Equivalence, paired t", "rates, 20 tasks × 1, 10% of tasks fail on one side, margin 0.1", 0, 0.06, func(r *rand.Rand) bool {
			return inside(PairedT(coin(0.1).draw(r, 20), 0.9), 0.1)
		}},
	})
}

func TestBootstrapSimulations(t *testing.T) {
	if !*full {
		t.Skip("slow; run with -full")
	}
	null := func(r *rand.Rand, na, nb int, q float64) Test {
		return BootstrapQuantile(distribution(logNormal).draw(r, na), distribution(logNormal).draw(r, nb), q, level)
	}
	covered := func(na, nb int, q float64) func(*rand.Rand) bool {
		return func(r *rand.Rand) bool { return covers(null(r, na, nb, q).CI, 0) }
	}
	claimed := func(na, nb int) func(*rand.Rand) bool {
		return func(r *rand.Rand) bool { return null(r, na, nb, 0.5).P < alpha }
	}
	simulate(t, 1000, []simulation{
		{"Bootstrap", "medians, 15 against 15, log-normal", 0.94, 0.99, covered(15, 15, 0.5)},
		{"Bootstrap", "medians, 5 against 40, log-normal", 0.92, 0.98, covered(5, 40, 0.5)},
		{"Bootstrap", "q = 0.9, 25 against 25, log-normal", 0.93, 0.99, covered(25, 25, 0.9)},
		{"Bootstrap", "medians, 5 against 5, log-normal", 0, 0.06, claimed(5, 5)},
		{"Bootstrap", "medians, 40 against 40, log-normal", 0.02, 0.06, claimed(40, 40)},
	})
}
