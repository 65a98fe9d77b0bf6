package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Wilson is the score interval for k of n, which need not be whole. With no trials it is 0 to 1.
func Wilson(k, n, level float64) Interval { return scoreInterval(k, n, normalCritical(level)) }

// scoreInterval is Wilson's for any critical value z.
func scoreInterval(k, n, z float64) Interval {
	center := k + z*z/2
	half := z * math.Sqrt(k*(n-k)/n+z*z/4)

	ci := Interval{0, 1}
	if k > 0 && k <= n {
		ci[0] = max(0, (center-half)/(n+z*z))
	}
	if k >= 0 && k < n {
		ci[1] = min(1, (center+half)/(n+z*z))
	}
	return ci
}

// ClopperPearson is the exact interval for k of n. With no trials it is 0 to 1.
func ClopperPearson(k, n, level float64) Interval {
	ci := Interval{0, 1}
	tail := (1 - level) / 2
	if k > 0 && k <= n {
		ci[0] = mathext.InvRegIncBeta(k, n-k+1, tail)
	}
	if k >= 0 && k < n {
		ci[1] = mathext.InvRegIncBeta(k+1, n-k, 1-tail)
	}
	return ci
}

// PassAllK is the chance that k attempts drawn from a task's n all pass. It is NaN unless k is from 1 to n.
func PassAllK(n, passed, k int) float64 {
	if k < 1 || k > n {
		return math.NaN()
	}
	if passed < k {
		return 0
	}
	chance := 1.0
	for i := range k {
		chance *= float64(passed-i) / float64(n-i)
	}
	return chance
}

// PassAtK is the chance that any of k attempts drawn from a task's n passes. It is NaN unless k is from 1 to n.
func PassAtK(n, passed, k int) float64 { return 1 - PassAllK(n, n-passed, k) }
