//go:build slow

package stats

import (
	"math/rand/v2"
	"testing"
)

func TestBootstrapSimulations(t *testing.T) {
	withoutDifference := func(r *rand.Rand, na, nb int, q float64) Test {
		return BootstrapQuantile(logNormal.draw(r, na), logNormal.draw(r, nb), q, level)
	}
	covered := func(na, nb int, q float64) event {
		return func(r *rand.Rand) bool { return covers(withoutDifference(r, na, nb, q).CI, 0) }
	}
	claimed := func(na, nb int) event {
		return func(r *rand.Rand) bool { return withoutDifference(r, na, nb, 0.5).P < alpha }
	}

	simulate(t, 1000, []simulation{
		{"Bootstrap", "medians, 15 against 15, log-normal", 0.94, 0.99, covered(15, 15, 0.5)},
		{"Bootstrap", "medians, 5 against 40, log-normal", 0.92, 0.98, covered(5, 40, 0.5)},
		{"Bootstrap", "q = 0.9, 25 against 25, log-normal", 0.93, 0.99, covered(25, 25, 0.9)},
		{"Bootstrap", "medians, 5 against 5, log-normal", 0, 0.06, claimed(5, 5)},
		{"Bootstrap", "medians, 40 against 40, log-normal", 0.02, 0.06, claimed(40, 40)},
	})
}
