package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

const (
	leftOutWilson = "Leave-one-out Wilson"
	leftOutT      = "Leave-one-out t"
	leftOutLog    = "Leave-one-out, log scale"
	leftOutTest   = "Leave-one-out difference"
)

func shareCovers(o Omitted, rows, truth float64) bool {
	return covers(LeaveOneOut(o).Wilson(rows, level).CI, truth)
}

func ones(n int) []float64 { return slices.Repeat([]float64{1}, n) }

// omitFromMacro is the plain mean of some groups' figures, no two of which share a unit.
func omitFromMacro(groups ...Omitted) Omitted {
	var values, lost []float64
	for _, group := range groups {
		values = append(values, group.Value)
		for _, without := range group.Without {
			lost = append(lost, group.Value-without)
		}
	}
	return OmitFromMean(values, lost, make([]float64, len(lost)))
}

func TestCoverageOfRatesThatLeaveOneOut(t *testing.T) {
	clustered := func(p float64, repeats ...int) event {
		return func(r *rand.Rand) bool {
			var sums, sizes []float64
			for _, n := range repeats {
				sums = append(sums, successes(r, n, taskRate(p, 0.5)(r)))
				sizes = append(sizes, float64(n))
			}
			return shareCovers(OmitFromQuotient(sums, sizes), Sum(sizes), p)
		}
	}
	even := func(p float64, tasks, repeats int) event {
		return clustered(p, slices.Repeat([]int{repeats}, tasks)...)
	}
	uneven := clustered(0.5, 2, 2, 2, 2, 2, 20)

	// Tasks differ in the steps that they take. The median is 1, so half of the successes keep to that limit.
	upTo := func(r *rand.Rand) bool {
		sums := make([]float64, 30)
		for task := range sums {
			rate, usual := taskRate(0.6, 0.5)(r), logNormal(r)
			for range 3 {
				if coin(rate)(r) == 1 && usual*logNormal(r) <= 1 {
					sums[task]++
				}
			}
		}
		return shareCovers(OmitFromQuotient(sums, slices.Repeat([]float64{3}, 30)), 90, 0.3)
	}

	simulate(t, runs, []simulation{
		{leftOutWilson, "30 tasks × 5, rate 0.5, correlation 0.5", 0.93, 0.98, even(0.5, 30, 5)},
		{leftOutWilson, "30 tasks × 5, rate 0.9, correlation 0.5", 0.91, 0.98, even(0.9, 30, 5)},
		{leftOutWilson, "5 tasks × 8, rate 0.5, correlation 0.5", 0.93, 0.98, even(0.5, 5, 8)},
		{leftOutWilson, "5 tasks × 2 and one × 20, rate 0.5, correlation 0.5", 0.85, 0.98, uneven},
		{leftOutWilson, "`upTo`, 30 tasks × 3, rate 0.3", 0.93, 0.98, upTo},
	})
}

func TestCoverageOfMacroRates(t *testing.T) {
	rates := []float64{0.8, 0.5, 0.2}
	macro := func(tasks ...int) event {
		return func(r *rand.Rand) bool {
			var groups []Omitted
			rows := 0.0
			for i, n := range tasks {
				sums, sizes := passes(r, taskRate(rates[i], 0.5).draw(r, n), 2)
				groups = append(groups, OmitFromQuotient(sums, sizes))
				rows += Sum(sizes)
			}
			return shareCovers(omitFromMacro(groups...), rows, Mean(rates))
		}
	}
	simulate(t, runs, []simulation{
		{leftOutWilson, "`macro`, groups of 20, 20 and 20 tasks × 2", 0.93, 0.98, macro(20, 20, 20)},
		{leftOutWilson, "`macro`, groups of 5, 15 and 60 tasks × 2", 0.91, 0.98, macro(5, 15, 60)},
	})
}

func TestCoverageOfPassRatesThatLeaveOneOut(t *testing.T) {
	const tasks, repeats, k = 30, 4, 2
	covered := func(chance func(n, passed, k int) float64, truth float64) event {
		return func(r *rand.Rand) bool {
			chances, _ := passes(r, uniform.draw(r, tasks), repeats)
			for i, passed := range chances {
				chances[i] = chance(repeats, int(passed), k)
			}
			return shareCovers(OmitFromMean(chances, chances, ones(tasks)), tasks*repeats, truth)
		}
	}
	simulate(t, runs, []simulation{
		{leftOutWilson, "pass@2, 30 tasks × 4, uniform task rates", 0.93, 0.98, covered(PassAtK, 2.0/3)},
		{leftOutWilson, "pass^2, 30 tasks × 4, uniform task rates", 0.93, 0.98, covered(PassAllK, 1.0/3)},
	})
}

func TestCoverageOfF1(t *testing.T) {
	covered := func(items int, positive float64) event {
		const recall, falseAlarms = 0.8, 0.1
		truth := 2 * positive * recall / (positive*(1+recall) + (1-positive)*falseAlarms)
		return func(r *rand.Rand) bool {
			above, below := make([]float64, items), make([]float64, items) // 2 tp, and 2 tp + fp + fn
			for i, isPositive := range coin(positive).draw(r, items) {
				isFlagged := coin(isPositive*recall + (1-isPositive)*falseAlarms)(r)
				above[i], below[i] = 2*isPositive*isFlagged, isPositive+isFlagged
			}
			return shareCovers(OmitFromQuotient(above, below), float64(items), truth)
		}
	}
	simulate(t, runs, []simulation{
		{leftOutWilson, "F1, 100 items, 40% positive", 0.93, 0.98, covered(100, 0.4)},
		{leftOutWilson, "F1, 100 items, 10% positive", 0.93, 0.98, covered(100, 0.1)},
	})
}

func TestCoverageOfMeansThatLeaveOneOut(t *testing.T) {
	clustered := func(sizes ...float64) event {
		return func(r *rand.Rand) bool {
			var sums []float64
			for _, size := range sizes {
				sums = append(sums, Sum(normal(r.NormFloat64(), 1).draw(r, int(size))))
			}
			return covers(LeaveOneOut(OmitFromQuotient(sums, sizes)).Student(level).CI, 0)
		}
	}
	weighted := func(r *rand.Rand) bool {
		weights, products := logNormal.draw(r, 30), normal(1, 1).draw(r, 30)
		for i, weight := range weights {
			products[i] *= weight
		}
		return covers(LeaveOneOut(OmitFromQuotient(products, weights)).Student(level).CI, 1)
	}
	costPerPass := func(tasks int) event {
		return func(r *rand.Rand) bool {
			passed, _ := passes(r, taskRate(0.5, 0.5).draw(r, tasks), 3)
			spread := LeaveOneOut(OmitFromQuotient(logNormal.draw(r, tasks), passed)).LogStudent(level)
			return covers(spread.CI, math.Sqrt(math.E)/1.5)
		}
	}

	simulate(t, runs, []simulation{
		{leftOutT, "6 tasks × 5, normal, correlation 0.5", 0.94, 0.96, clustered(5, 5, 5, 5, 5, 5)},
		{leftOutT, "5 tasks × 2 and one × 20, normal, correlation 0.5", 0.85, 0.96, clustered(2, 2, 2, 2, 2, 20)},
		{leftOutT, "n = 30, normal, log-normal weights", 0.93, 0.97, weighted},
		{leftOutLog, "cost of a pass, 20 tasks × 3, log-normal", 0.91, 0.97, costPerPass(20)},
		{leftOutLog, "cost of a pass, 100 tasks × 3, log-normal", 0.92, 0.97, costPerPass(100)},
	})
}

func TestDifferencesThatLeaveOneOut(t *testing.T) {
	// Both sides run the same tasks twice, and the second passes a share of what the first would.
	test := func(r *rand.Rand, share float64, tasks ...int) Test {
		var a, b []Omitted
		for _, n := range tasks {
			rates := uniform.draw(r, n)
			a = append(a, OmitFromQuotient(passes(r, rates, 2)))
			for i := range rates {
				rates[i] *= share
			}
			b = append(b, OmitFromQuotient(passes(r, rates, 2)))
		}
		return LeaveOneOutTest(omitFromMacro(a...), omitFromMacro(b...), level)
	}
	covered := func(tasks ...int) event {
		return func(r *rand.Rand) bool { return covers(test(r, 0.6, tasks...).CI, 0.2) }
	}
	falseClaim := func(tasks ...int) event {
		return func(r *rand.Rand) bool { return test(r, 1, tasks...).P < alpha }
	}

	simulate(t, runs, []simulation{
		{leftOutTest, "rates 0.5 and 0.3, 30 tasks × 2", 0.93, 0.97, covered(30)},
		{leftOutTest, "`macro` rates 0.5 and 0.3, groups of 5, 15 and 60 tasks × 2", 0.91, 0.97, covered(5, 15, 60)},
		{leftOutTest, "`macro` rates, groups of 20, 20 and 20 tasks × 2", 0.03, 0.07, falseClaim(20, 20, 20)},
		{leftOutTest, "`macro` rates, groups of 5, 15 and 60 tasks × 2", 0.03, 0.09, falseClaim(5, 15, 60)},
	})
}
