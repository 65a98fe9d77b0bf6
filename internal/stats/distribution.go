package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

func normalCritical(level float64) float64 { return -distuv.UnitNormal.Quantile((1 - level) / 2) }

func student(freedom float64) distuv.StudentsT { return distuv.StudentsT{Sigma: 1, Nu: freedom} }

func studentInterval(center, se, freedom, level float64) Interval {
	half := -student(freedom).Quantile((1-level)/2) * se
	return Interval{center - half, center + half}
}

// masses is a distribution over whole numbers, less the tails that are too small for a float64.
//
// It is built outward from the mode by the ratios of neighbouring terms. That takes time in the square root
// of n, and keeps the digits that log-gamma loses for n in the millions.
type masses struct {
	first   int       // the number that weights[0] belongs to
	weights []float64 // in proportion to the probabilities
	total   float64
}

// newMasses spans least to most, where ratio(i) is P(i+1) / P(i).
func newMasses(least, mode, most int, ratio func(i float64) float64) masses {
	const negligible = 1e-300
	mode = min(max(mode, least), most)
	m := masses{first: mode, weights: []float64{1}}
	for weight := 1.0; m.first > least && weight > negligible; {
		m.first--
		weight /= ratio(float64(m.first))
		m.weights = append(m.weights, weight)
	}
	slices.Reverse(m.weights)
	for i, weight := mode, 1.0; i < most && weight > negligible; i++ {
		weight *= ratio(float64(i))
		m.weights = append(m.weights, weight)
	}
	m.total = Sum(m.weights)
	return m
}

func binomial(trials int, p float64) masses {
	n := float64(trials)
	return newMasses(0, int((n+1)*p), trials, func(i float64) float64 { return (n - i) * p / ((i + 1) * (1 - p)) })
}

// hypergeometric is the number of all successes that fall among na trials, beside nb others.
func hypergeometric(successes, na, nb float64) masses {
	mode := (na + 1) * (successes + 1) / (na + nb + 2)
	return newMasses(int(max(0, successes-nb)), int(mode), int(min(successes, na)), func(i float64) float64 {
		return (successes - i) * (na - i) / ((i + 1) * (nb - successes + i + 1))
	})
}

// twoSided is the probability of an outcome no likelier than the observed one.
func (m masses) twoSided(observed int) float64 {
	const tie = 1 + 1e-7
	at := observed - m.first
	if at < 0 || at >= len(m.weights) {
		return 0
	}
	var rarer accumulator
	for _, weight := range m.weights {
		if weight <= m.weights[at]*tie {
			rarer.add(weight)
		}
	}
	return math.Min(1, rarer.value()/m.total)
}

// central is the narrowest range that leaves at most tail outside it on each side.
func (m masses) central(tail float64) (least, most int) {
	limit := tail * m.total * (1 + 1e-9) // a tail that equals the limit is within it
	low, high := 0, len(m.weights)-1
	for below := m.weights[low]; below <= limit && low < high; below += m.weights[low] {
		low++
	}
	for above := m.weights[high]; above <= limit && high > low; above += m.weights[high] {
		high--
	}
	return m.first + low, m.first + high
}
