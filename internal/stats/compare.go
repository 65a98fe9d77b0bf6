package stats

import (
	"cmp"
	"math"
	"slices"
)

const (
	leastPairsForT = 3
	// A difference carries the rounding of its operands, which may be much larger than it is.
	differenceNoise = 1e-9
)

// PairedT tests the mean of differences. For fewer than three, or with no variance, P is the sign test's and
// there is no interval.
func PairedT(differences []float64, level float64) Test {
	mean, se := meanAndError(differences)
	dwarfsMean := func(difference float64) bool { return math.Abs(mean) <= differenceNoise*math.Abs(difference) }
	if slices.ContainsFunc(differences, dwarfsMean) {
		mean = 0 // they cancel
	}

	varies := isUsable(se) && !isFlat(differences, differenceNoise)
	if len(differences) >= leastPairsForT && varies {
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
		Difference: difference,
		P:          studentP(difference/se, freedom),
		CI:         studentInterval(difference, se, freedom, level),
		HasCI:      true,
		SE:         se,
	}
}

// SignTest is the exact p-value for wins and losses being equally likely. Ties are left out beforehand.
func SignTest(wins, losses int) float64 { return binomial(wins+losses, 0.5).twoSided(wins) }

// RateDifference compares ka of na with kb of nb by Newcombe's hybrid score interval and Fisher's exact test.
// Fisher's test counts whole trials, so it rounds its four counts.
func RateDifference(ka, na, kb, nb, level float64) Test {
	hasTrials := na > 0 && nb > 0
	if !hasTrials {
		return Test{Difference: math.NaN(), P: 1}
	}

	a, b := ka/na, kb/nb
	aCI, bCI := Wilson(ka, na, level), Wilson(kb, nb, level)
	difference := Difference(a, b)
	below := math.Hypot(a-aCI[0], bCI[1]-b)
	above := math.Hypot(aCI[1]-a, b-bCI[0])
	return Test{
		Difference: difference,
		P:          fisherP(math.Round(ka), math.Round(na), math.Round(kb), math.Round(nb)),
		CI:         Interval{max(-1, difference-below), min(1, difference+above)},
		HasCI:      true,
	}
}

func fisherP(ka, na, kb, nb float64) float64 { return hypergeometric(ka+kb, na, nb).twoSided(int(ka)) }

// Welch compares two means without taking their variances to be equal. It needs two values on each side, and
// variance on one; without them the Test has only its Difference, and P is NaN.
func Welch(a, b []float64, level float64) (test Test, ok bool) {
	aMean, aSE := meanAndError(a)
	bMean, bSE := meanAndError(b)
	difference := Difference(aMean, bMean)
	se := math.Hypot(aSE, bSE)
	if len(a) < 2 || len(b) < 2 || !isUsable(se) {
		return Test{Difference: difference, P: math.NaN()}, false
	}

	// Satterthwaite's degrees of freedom, from each side's share of the variance.
	aTerm := math.Pow(aSE/se, 4) / float64(len(a)-1)
	bTerm := math.Pow(bSE/se, 4) / float64(len(b)-1)
	freedom := 1 / (aTerm + bTerm)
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
		testsLeft := float64(len(p) - rank)
		highest = max(highest, min(1, testsLeft*p[i]))
		adjusted[i] = highest
	}
	return adjusted
}
