package stats

import (
	"math"
	"slices"
	"sync"
)

// Omitted is a figure, and the same figure without each of its units in turn: NaN where that has no value.
type Omitted struct {
	Value   float64
	Without []float64
}

// OmitFromSum is the sum of some parts, and the sum without each, in time linear in their number.
func OmitFromSum(parts []float64) Omitted {
	if total, whole := sumOfWhole(parts); whole == len(parts) { // as outcomes and counts are, so nothing is rounded
		without := make([]float64, len(parts))
		for i, part := range parts {
			without[i] = total - part
		}
		return Omitted{Value: total, Without: without}
	}
	total := Sum(parts)

	// This is what rounding took from the total. Without it, little would be left of the small parts once a huge one
	// is taken away.
	terms := slices.Concat(parts, []float64{-total})
	remainder := exactSum(terms)

	sizes := sync.OnceValue(func() float64 { return sumOfSizes(parts) })
	without := terms[:len(parts)] // which are no longer needed
	for i, part := range parts {
		left := total - part + remainder
		if mayBeResidue(left) && math.Abs(left) <= relativeResidue*(sizes()-math.Abs(part)) {
			left = 0 // or a formula would divide by it
		}
		without[i] = left
	}
	return Omitted{Value: total, Without: without}
}

// OmitFromQuotient is the same for one sum over another, to each of which every unit adds a part.
func OmitFromQuotient(dividends, divisors []float64) Omitted {
	above, below := OmitFromSum(dividends), OmitFromSum(divisors)
	for i := range above.Without {
		above.Without[i] = divide(above.Without[i], below.Without[i])
	}
	return Omitted{Value: divide(above.Value, below.Value), Without: above.Without}
}

// OmitFromMean is the same for the mean of some values. With each unit, their sum loses a part, and so many of them go.
func OmitFromMean(values, lostParts, lostValues []float64) Omitted {
	total, count := Sum(values), float64(len(values))
	without := make([]float64, len(lostParts))
	for i, part := range lostParts {
		without[i] = divide(Difference(total, part), count-lostValues[i])
	}
	return Omitted{Value: divide(total, count), Without: without}
}

func divide(a, b float64) float64 {
	if b == 0 {
		return math.NaN()
	}
	return a / b
}

// Jackknife is a figure with the standard error that comes of leaving out each of its units in turn.
type Jackknife struct {
	Value, SE float64
	Units     int
	// HasSE is false with one unit, or where the figure has no value without some unit.
	HasSE bool
}

// LeaveOneOut measures how far a figure moves as each unit is left out.
func LeaveOneOut(o Omitted) Jackknife {
	move := func(unit int) float64 { return o.Without[unit] - o.Value }
	j := jackknife(len(o.Without), move, math.Abs(o.Value))
	j.Value = o.Value
	return j
}

// LeaveOneOutTest tests a minus b, two figures on the same units in the same order, by leaving each unit out of both.
// Where the difference is the same without any of them, P is the sign test's for units that all agree.
func LeaveOneOutTest(a, b Omitted, level float64) Test {
	move := func(unit int) float64 { return (a.Without[unit] - a.Value) - (b.Without[unit] - b.Value) }
	j := jackknife(len(a.Without), move, max(math.Abs(a.Value), math.Abs(b.Value)))

	difference := Difference(a.Value, b.Value)
	if j.SE > 0 {
		return studentTest(difference, j.SE, float64(j.Units-1), level)
	}
	return Test{Difference: difference, P: j.p(difference)}
}

// p is the p-value of a difference that has this standard error.
func (j Jackknife) p(difference float64) float64 {
	switch {
	case j.SE > 0:
		return studentP(difference/j.SE, float64(j.Units-1))
	case j.HasSE && difference != 0:
		return math.Ldexp(1, 1-j.Units)
	}
	return 1
}

// jackknife gives the standard error of a figure that moves so far without each unit. Moves that are mere rounding in
// numbers of the given size count as none.
func jackknife(units int, move func(unit int) float64, size float64) Jackknife {
	var squares accumulator
	varies := false
	for unit := range units {
		moved := move(unit)
		varies = varies || math.Abs(moved) > noise*size
		squares.add(moved * moved)
	}
	return jackknifeOfSquares(units, squares.value(), varies)
}

func jackknifeOfSquares(units int, squares float64, varies bool) Jackknife {
	j := Jackknife{Units: units}
	if units < 2 {
		return j
	}

	se := math.Sqrt(squares * float64(units-1) / float64(units))
	j.HasSE = IsFinite(se)
	if j.HasSE && varies {
		j.SE = se
	}
	return j
}

// Student is the t interval around the value. There is none where the standard error is 0.
func (j Jackknife) Student(level float64) Spread { return studentSpread(j.Value, j.SE, j.Units, level) }

// LogStudent is the t interval of the logarithm of a value above 0, turned back. It suits a quotient such as the cost
// of a pass, which can be far more than it seems and never less than nothing.
func (j Jackknife) LogStudent(level float64) Spread {
	spread := studentSpread(0, j.SE, j.Units, level)
	ci := Interval{j.Value * math.Exp(spread.CI[0]/j.Value), j.Value * math.Exp(spread.CI[1]/j.Value)}
	if !spread.HasCI || !IsFinite(ci[1]) {
		return Spread{SE: spread.SE, Basis: j.Units}
	}
	spread.CI = ci
	return spread
}

// Wilson is the interval of a share of so many trials: Wilson's on the effective n, with t in the place of z.
func (j Jackknife) Wilson(trials, level float64) Spread {
	if !j.HasSE || !isProportion(j.Value) {
		return Spread{Basis: j.Units}
	}
	n := effectiveTrials(j.Value, j.SE, j.Units, trials)
	t := studentCritical(float64(j.Units-1), level)
	return Spread{SE: j.SE, CI: scoreInterval(j.Value*n, n, t), HasCI: true, Basis: j.Units}
}
