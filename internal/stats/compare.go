package stats

import (
	"cmp"
	"math"
	"slices"
)

// Test is a difference, first side less second, with its p-value and, where the method gives one, its interval.
type Test struct {
	Difference, P float64
	CI            Interval
	HasCI         bool
	SE            float64 // 0 where the method has none
}

const (
	leastPairsForT = 3
	// A difference carries the rounding of its operands, which may be much larger than it is.
	differenceNoise = 1e-9
)

// PairedT tests the mean of differences. For fewer than three, or with no variance, P is the sign test's and
// there is no interval.
func PairedT(differences []float64, level float64) Test {
	mean, se := meanAndError(differences)
	if slices.ContainsFunc(differences, func(d float64) bool { return math.Abs(mean) <= differenceNoise*math.Abs(d) }) {
		mean = 0 // they cancel
	}
	if len(differences) >= leastPairsForT && usable(se) && !flat(differences, differenceNoise) {
		return studentTest(mean, se, float64(len(differences)-1), level)
	}
	wins, losses := 0, 0
	for _, difference := range differences {
		if difference > 0 {
			wins++
		} else if difference < 0 {
			losses++
		}
	}
	return Test{Difference: mean, P: SignTest(wins, losses)}
}

func studentTest(difference, se, freedom, level float64) Test {
	return Test{
		Difference: difference, SE: se, P: studentP(difference/se, freedom),
		CI: studentInterval(difference, se, freedom, level), HasCI: true,
	}
}

// SignTest is the exact p-value for wins and losses being equally likely. Ties are left out beforehand.
func SignTest(wins, losses int) float64 { return binomial(wins+losses, 0.5).twoSided(wins) }

// RateDifference compares ka of na with kb of nb by Newcombe's hybrid score interval and Fisher's exact test.
// Fisher's test counts whole trials, so it rounds its four counts.
func RateDifference(ka, na, kb, nb, level float64) Test {
	if !(na > 0 && nb > 0) {
		return Test{Difference: math.NaN(), P: 1}
	}
	a, b := ka/na, kb/nb
	aCI, bCI := Wilson(ka, na, level), Wilson(kb, nb, level)
	difference := Difference(a, b)
	ka, na, kb, nb = math.Round(ka), math.Round(na), math.Round(kb), math.Round(nb)
	return Test{
		Difference: difference,
		P:          hypergeometric(ka+kb, na, nb).twoSided(int(ka)),
		CI:         Interval{max(-1, difference-math.Hypot(a-aCI[0], bCI[1]-b)), min(1, difference+math.Hypot(aCI[1]-a, b-bCI[0]))},
		HasCI:      true,
	}
}

// Welch compares two means without taking their variances to be equal. It needs two values on each side, and
// variance on one; without them the Test has only its Difference, and P is NaN.
func Welch(a, b []float64, level float64) (test Test, ok bool) {
	aMean, aSE := meanAndError(a)
	bMean, bSE := meanAndError(b)
	difference, se := Difference(aMean, bMean), math.Hypot(aSE, bSE)
	if len(a) < 2 || len(b) < 2 || !usable(se) {
		return Test{Difference: difference, P: math.NaN()}, false
	}
	freedom := 1 / (math.Pow(aSE/se, 4)/float64(len(a)-1) + math.Pow(bSE/se, 4)/float64(len(b)-1))
	return studentTest(difference, se, freedom, level), true
}

// Holm adjusts p-values, in the order given, for their being tested together.
func Holm(p []float64) []float64 {
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(p[a], p[b]) })
	adjusted := make([]float64, len(p))
	highest := 0.0
	for rank, i := range order {
		highest = max(highest, min(1, float64(len(p)-rank)*p[i]))
		adjusted[i] = highest
	}
	return adjusted
}
