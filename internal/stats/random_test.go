package stats

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// A distribution draws one random value.
type distribution func(*rand.Rand) float64

func normal(mean, sd float64) distribution {
	return func(r *rand.Rand) float64 { return mean + sd*r.NormFloat64() }
}

// logNormal is skewed like token counts. Its median is 1 and its mean e^0.5.
var logNormal distribution = func(r *rand.Rand) float64 { return math.Exp(r.NormFloat64()) }

var uniform distribution = (*rand.Rand).Float64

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
		sums = append(sums, successes(r, repeats, rate))
	}
	return sums, slices.Repeat([]float64{float64(repeats)}, len(rates))
}

// successes draws the number of successes in n trials, each with the chance p.
func successes(r *rand.Rand, n int, p float64) float64 { return Sum(coin(p).draw(r, n)) }
