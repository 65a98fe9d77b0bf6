package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

func normalCritical(level float64) float64 { return -distuv.UnitNormal.Quantile((1 - level) / 2) }

// From this many degrees of freedom the incomplete beta function starts to lose digits, and expansions about
// the normal distribution have them all.
const nearlyNormal = 1000

// studentP is the chance of a t farther from 0 than this one.
func studentP(t, freedom float64) float64 {
	switch {
	case freedom >= nearlyNormal: // Hill (1970), Algorithm 395
		a := freedom - 0.5
		b, y := 48*a*a, a*math.Log1p(t*t/freedom)
		z := (((((-0.4*y-3.3)*y-24)*y-85.5)/(0.8*y*y+100+b)+y+3)/b + 1) * math.Sqrt(y)
		return math.Erfc(z / math.Sqrt2)
	case math.Abs(t) < 1: // the usual argument would round to 1
		return 1 - mathext.RegIncBeta(0.5, freedom/2, t*t/(freedom+t*t))
	}
	return mathext.RegIncBeta(freedom/2, 0.5, freedom/(freedom+t*t))
}

func studentCritical(freedom, level float64) float64 {
	if freedom < nearlyNormal {
		return -distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile((1 - level) / 2)
	}
	z := normalCritical(level) // Abramowitz and Stegun, 26.7.5
	s := z * z
	g1, g2, g3 := (s+1)/4, ((5*s+16)*s+3)/96, (((3*s+19)*s+17)*s-15)/384
	g4 := ((((79*s+776)*s+1482)*s-1920)*s - 945) / 92160
	return z * (1 + (g1+(g2+(g3+g4/freedom)/freedom)/freedom)/freedom)
}

func studentInterval(center, se, freedom, level float64) Interval {
	half := studentCritical(freedom, level) * se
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
