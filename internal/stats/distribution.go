package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// normalCritical is the z within which the part level of a standard normal distribution lies.
func normalCritical(level float64) float64 { return -distuv.UnitNormal.Quantile((1 - level) / 2) }

// From this many degrees of freedom the incomplete beta function starts to lose digits, and expansions about
// the normal distribution have them all.
const nearlyNormal = 1000

// studentP is the chance of a t farther from 0 than this one.
func studentP(t, freedom float64) float64 {
	if freedom >= nearlyNormal {
		// This is Algorithm 395 of Hill (1970), with his names.
		a := freedom - 0.5
		b := 48 * a * a
		y := a * math.Log1p(t*t/freedom)
		z := (((((-0.4*y-3.3)*y-24)*y-85.5)/(0.8*y*y+100+b)+y+3)/b + 1) * math.Sqrt(y)
		return math.Erfc(z / math.Sqrt2)
	}
	if math.Abs(t) < 1 { // the usual argument would round to 1
		return 1 - mathext.RegIncBeta(0.5, freedom/2, t*t/(freedom+t*t))
	}
	return mathext.RegIncBeta(freedom/2, 0.5, freedom/(freedom+t*t))
}

// studentCritical is the t within which the part level of Student's distribution lies.
func studentCritical(freedom, level float64) float64 {
	if freedom < nearlyNormal {
		return -distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile((1 - level) / 2)
	}

	// This is formula 26.7.5 of Abramowitz and Stegun.
	z := normalCritical(level)
	s := z * z
	g1 := (s + 1) / 4
	g2 := ((5*s+16)*s + 3) / 96
	g3 := (((3*s+19)*s+17)*s - 15) / 384
	g4 := ((((79*s+776)*s+1482)*s-1920)*s - 945) / 92160
	return z * (1 + (g1+(g2+(g3+g4/freedom)/freedom)/freedom)/freedom)
}

func studentInterval(center, se, freedom, level float64) Interval {
	half := studentCritical(freedom, level) * se
	return Interval{center - half, center + half}
}
