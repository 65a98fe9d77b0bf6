package stats

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

const (
	level = 0.95
	alpha = 0.05
	runs  = 4000
)

// A simulation counts how often something happens in studies drawn from a known truth. The share must lie in
// the range that theory gives the method, or that marks a known weakness, and simulations.md must quote it.
type simulation struct {
	method, setting string
	least, most     float64
	happens         event
}

// An event draws one study, and reports whether something happened in it.
type event func(*rand.Rand) bool

func simulate(t *testing.T, runs int, simulations []simulation) {
	docs, err := os.ReadFile("../../docs/reference/simulations.md")
	if err != nil {
		t.Error(err)
	}

	for _, s := range simulations {
		random := rand.New(rand.NewPCG(1, 2))
		count := 0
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
			t.Errorf("docs/reference/simulations.md lacks: %s", row)
		}
	}
}

func covers(ci Interval, truth float64) bool { return ci[0] <= truth && truth <= ci[1] }

func TestCoverageOfPlainRates(t *testing.T) {
	covered := func(interval func(k, n, level float64) Interval, n int, p float64) event {
		return func(r *rand.Rand) bool { return covers(interval(successes(r, n, p), float64(n), level), p) }
	}
	newcombe := func(r *rand.Rand) bool {
		test := RateDifference(successes(r, 15, 0.7), 15, successes(r, 15, 0.4), 15, level)
		return covers(test.CI, 0.3)
	}

	simulate(t, runs, []simulation{
		{"Wilson", "n = 15, rate 0.4", 0.93, 0.97, covered(Wilson, 15, 0.4)},
		{"Wilson", "n = 100, rate 0.9", 0.92, 0.97, covered(Wilson, 100, 0.9)},
		{"Wilson", "n = 15, rate 0.99", 0.84, 0.89, covered(Wilson, 15, 0.99)},
		{"Clopper-Pearson", "n = 15, rate 0.4", 0.95, 1, covered(ClopperPearson, 15, 0.4)},
		{"Clopper-Pearson", "n = 15, rate 0.99", 0.95, 1, covered(ClopperPearson, 15, 0.99)},
		{"Newcombe", "15 against 15, rates 0.7 and 0.4", 0.93, 0.97, newcombe},
	})
}

func TestCoverageOfClusteredRates(t *testing.T) {
	ignoring := func(sums, sizes []float64) Interval { return Wilson(Sum(sums), Sum(sizes), level) }
	clustered := func(sums, sizes []float64) Interval { return ClusteredRateInterval(sums, sizes, level).CI }
	uncapped := func(sums, sizes []float64) Interval { return effectiveWilson(sums, sizes, math.Inf(1), level).CI }
	covered := func(interval func(sums, sizes []float64) Interval, tasks, repeats int, p, correlation float64) event {
		return func(r *rand.Rand) bool {
			sums, sizes := passes(r, taskRate(p, correlation).draw(r, tasks), repeats)
			return covers(interval(sums, sizes), p)
		}
	}

	const (
		withoutClusters = "Wilson, ignoring clusters"
		withClusters    = "Clustered Wilson"
		withoutCap      = "The same with no cap on the effective n"
	)
	simulate(t, runs, []simulation{
		{withoutClusters, "30 tasks × 5, rate 0.5, correlation 0.5", 0.70, 0.80, covered(ignoring, 30, 5, 0.5, 0.5)},
		{withClusters, "30 tasks × 5, rate 0.5, correlation 0.5", 0.93, 0.97, covered(clustered, 30, 5, 0.5, 0.5)},
		{withClusters, "30 tasks × 5, rate 0.9, correlation 0.5", 0.91, 0.97, covered(clustered, 30, 5, 0.9, 0.5)},
		{withClusters, "5 tasks × 8, rate 0.5, correlation 0.5", 0.88, 0.97, covered(clustered, 5, 8, 0.5, 0.5)},
		{withClusters, "5 tasks × 8, rate 0.5, correlation 0", 0.94, 0.99, covered(clustered, 5, 8, 0.5, 0)},
		{withoutCap, "5 tasks × 8, rate 0.5, correlation 0", 0.85, 0.92, covered(uncapped, 5, 8, 0.5, 0)},
	})
}

func TestCoverageOfPassRates(t *testing.T) {
	const tasks, repeats, k = 30, 4, 2
	covered := func(chance func(n, passed, k int) float64, truth float64) event {
		return func(r *rand.Rand) bool {
			sums, sizes := passes(r, uniform.draw(r, tasks), repeats)
			chances := make([]float64, tasks)
			for i, passed := range sums {
				chances[i] = chance(repeats, int(passed), k)
			}
			return covers(TaskRateInterval(chances, Sum(sizes), level).CI, truth)
		}
	}

	// With uniform task rates, the mean of p^2 is 1/3, and of 1-(1-p)^2 is 2/3.
	simulate(t, runs, []simulation{
		{"pass@2", "30 tasks × 4, uniform task rates", 0.93, 0.97, covered(PassAtK, 2.0/3)},
		{"pass^2", "30 tasks × 4, uniform task rates", 0.93, 0.97, covered(PassAllK, 1.0/3)},
	})
}

func TestCoverageOfMeans(t *testing.T) {
	mean := func(d distribution, n int, truth float64) event {
		return func(r *rand.Rand) bool { return covers(MeanInterval(d.draw(r, n), level).CI, truth) }
	}
	clustered := func(sizes ...float64) event {
		return func(r *rand.Rand) bool {
			var sums []float64
			for _, size := range sizes {
				taskMean := r.NormFloat64()
				sums = append(sums, Sum(normal(taskMean, 1).draw(r, int(size))))
			}
			return covers(ClusteredMeanInterval(sums, sizes, level).CI, 0)
		}
	}
	paired := func(r *rand.Rand) bool { return covers(PairedT(normal(1, 1).draw(r, 5), level).CI, 1) }
	welch := func(r *rand.Rand) bool {
		test, _ := Welch(normal(1, 3).draw(r, 5), normal(0, 1).draw(r, 20), level)
		return covers(test.CI, 1)
	}

	simulate(t, runs, []simulation{
		{"Student's t", "n = 5, normal", 0.94, 0.96, mean(normal(3, 1), 5, 3)},
		{"Student's t", "n = 10, log-normal", 0.81, 0.87, mean(logNormal, 10, math.Sqrt(math.E))},
		{"Student's t", "n = 100, log-normal", 0.90, 0.94, mean(logNormal, 100, math.Sqrt(math.E))},
		{"Clustered t", "6 tasks × 5, normal, correlation 0.5", 0.94, 0.96, clustered(5, 5, 5, 5, 5, 5)},
		{"Clustered t", "5 tasks × 2 and one × 20, normal, correlation 0.5", 0.60, 0.85, clustered(2, 2, 2, 2, 2, 20)},
		{"Paired t", "5 tasks, normal", 0.94, 0.96, paired},
		{"Welch", "5 against 20, normal, spreads 3 and 1", 0.93, 0.96, welch},
	})
}

func TestCoverageOfWeightedRates(t *testing.T) {
	covered := func(n int, p float64) event {
		return func(r *rand.Rand) bool {
			weights := logNormal.draw(r, n)
			products := coin(p).draw(r, n)
			for i, weight := range weights {
				products[i] *= weight
			}
			return covers(LeaveOneOut(OmitFromQuotient(products, weights)).Wilson(float64(n), level).CI, p)
		}
	}

	const method = "Leave-one-out Wilson"
	simulate(t, runs, []simulation{
		{method, "n = 30, rate 0.5, log-normal weights", 0.92, 0.98, covered(30, 0.5)},
		{method, "n = 100, rate 0.9, log-normal weights", 0.88, 0.98, covered(100, 0.9)},
	})
}

func TestCoverageOfQuantiles(t *testing.T) {
	covered := func(n int, q float64) event {
		truth := math.Exp(distuv.UnitNormal.Quantile(q))
		return func(r *rand.Rand) bool {
			_, ci, _ := Quantile(logNormal.draw(r, n), q, level)
			return covers(ci, truth)
		}
	}

	simulate(t, runs, []simulation{
		{"Order statistics", "median, n = 15, log-normal", 0.95, 0.99, covered(15, 0.5)},
		{"Order statistics", "q = 0.9, n = 100, log-normal", 0.945, 0.99, covered(100, 0.9)},
	})
}

// A false claim here is a significant difference in either direction, as if the author chose it from the data.
func TestFalseClaimsOfADifference(t *testing.T) {
	pairedRates := func(tasks, repeats int) event {
		return func(r *rand.Rand) bool {
			rates := taskRate(0.5, 0.5).draw(r, tasks)
			a, _ := passes(r, rates, repeats)
			b, _ := passes(r, rates, repeats)
			differences := make([]float64, tasks)
			for i := range differences {
				differences[i] = Difference(a[i]/float64(repeats), b[i]/float64(repeats))
			}
			return PairedT(differences, level).P < alpha
		}
	}
	fisher := func(tasks, repeats int, correlation float64) event {
		return func(r *rand.Rand) bool {
			a, sizes := passes(r, taskRate(0.5, correlation).draw(r, tasks), repeats)
			b, _ := passes(r, taskRate(0.5, correlation).draw(r, tasks), repeats)
			return RateDifference(Sum(a), Sum(sizes), Sum(b), Sum(sizes), level).P < alpha
		}
	}
	welch := func(r *rand.Rand) bool {
		test, _ := Welch(logNormal.draw(r, 10), logNormal.draw(r, 10), level)
		return test.P < alpha
	}
	fiveClaims := func(adjust func([]float64) []float64) event {
		p := distribution(func(r *rand.Rand) float64 { return PairedT(normal(0, 1).draw(r, 10), level).P })
		return func(r *rand.Rand) bool { return slices.Min(adjust(p.draw(r, 5))) < alpha }
	}

	twelveModels := func(adjust func([]float64) []float64) event {
		return func(r *rand.Rand) bool { return slices.Min(adjust(everyPairOfCoins(r, 12, 40))) < alpha }
	}

	simulate(t, runs, []simulation{
		{"Paired t", "rates, 5 tasks × 3", 0, 0.06, pairedRates(5, 3)},
		{"Paired t", "rates, 30 tasks × 3", 0.04, 0.06, pairedRates(30, 3)},
		{"Fisher", "50 against 50, independent", 0.02, 0.05, fisher(50, 1, 0)},
		{"Fisher", "10 tasks × 5 against 10 other tasks, correlation 0.5", 0.15, 0.30, fisher(10, 5, 0.5)},
		{"Welch", "10 against 10, log-normal", 0.01, 0.06, welch},
		{"Any of 5 claims, with Holm", "paired t, 10 tasks, normal", 0.035, 0.06, fiveClaims(Holm)},
		{"Any of 5 claims, without it", "paired t, 10 tasks, normal", 0.20, 0.25, fiveClaims(slices.Clone)},
		{"Any pair of 12 models, with Holm", "paired t, rates, 40 tasks × 1", 0.02, 0.055, twelveModels(Holm)},
		{"Any pair of 12 models, without it", "paired t, rates, 40 tasks × 1", 0.6, 0.8, twelveModels(slices.Clone)},
	})
}

// everyPairOfCoins gives the p-value of each pair of models that pass each task by the toss of a coin.
func everyPairOfCoins(r *rand.Rand, models, tasks int) []float64 {
	var earlier [][]float64
	var pValues []float64
	differences := make([]float64, tasks)
	for range models {
		outcomes := coin(0.5).draw(r, tasks)
		for _, other := range earlier {
			for i := range differences {
				differences[i] = outcomes[i] - other[i]
			}
			mean, se := meanAndError(differences) // PairedT would spend most of its time on the interval
			pValues = append(pValues, studentP(mean/se, float64(tasks-1)))
		}
		earlier = append(earlier, outcomes)
	}
	return pValues
}

func TestFalseClaimsOfEquivalence(t *testing.T) {
	const level = 0.9
	inside := func(test Test, margin float64) bool { return test.HasCI && -margin < test.CI[0] && test.CI[1] < margin }
	means := func(r *rand.Rand) bool { return inside(PairedT(normal(1, 1).draw(r, 20), level), 1) }
	rates := func(r *rand.Rand) bool {
		return inside(RateDifference(successes(r, 100, 0.7), 100, successes(r, 100, 0.5), 100, level), 0.2)
	}
	rareFailures := func(r *rand.Rand) bool { return inside(PairedT(coin(0.1).draw(r, 20), level), 0.1) }

	const pairedT, newcombe = "Equivalence, paired t", "Equivalence, Newcombe"
	simulate(t, runs, []simulation{
		{pairedT, "20 tasks, normal, true difference at the margin", 0.04, 0.06, means},
		{newcombe, "100 against 100, rates 0.7 and 0.5, margin 0.2", 0.035, 0.065, rates},
		{pairedT, "rates, 20 tasks × 1, 10% of tasks fail on one side, margin 0.1", 0, 0.06, rareFailures},
	})
}
