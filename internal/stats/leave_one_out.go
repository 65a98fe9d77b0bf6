package stats

import "math"

// Statistic makes a figure from some running sums: sums[0] / sums[1] for a weighted mean. It gives NaN or an infinity
// where the figure has no value, and does not keep the slice.
type Statistic func(sums []float64) float64

// Jackknife is a figure with the standard error that comes of leaving out each of its units in turn.
type Jackknife struct {
	Value, SE float64
	Units     int
	// HasSE is false with one unit, or where the figure has no value without some unit.
	HasSE bool
}

// LeaveOneOut takes a statistic on all units, and without each, in time linear in their number.
// parts[s][g] is what unit g adds to sum s.
func LeaveOneOut(parts [][]float64, statistic Statistic) Jackknife {
	sums := newRunningSums(parts)
	value := statistic(sums.totals)
	return sums.jackknife(statistic, value, math.Abs(value))
}

// LeaveOneOutTest tests a minus b, two statistics on the same units, by leaving each unit out of both.
// Where the difference is the same without any of them, P is the sign test's for units that all agree.
func LeaveOneOutTest(parts [][]float64, a, b Statistic, level float64) Test {
	sums := newRunningSums(parts)
	aValue, bValue := a(sums.totals), b(sums.totals)
	aMinusB := func(sums []float64) float64 { return a(sums) - b(sums) }
	j := sums.jackknife(aMinusB, aValue-bValue, max(math.Abs(aValue), math.Abs(bValue)))

	difference := Difference(aValue, bValue)
	switch {
	case j.SE > 0:
		return studentTest(difference, j.SE, float64(j.Units-1), level)
	case j.HasSE && difference != 0:
		return Test{Difference: difference, P: math.Ldexp(1, 1-j.Units)}
	}
	return Test{Difference: difference, P: 1}
}

// Student is the t interval around the value. There is none where the standard error is 0.
func (j Jackknife) Student(level float64) Spread { return studentSpread(j.Value, j.SE, j.Units, level) }

// Wilson is the interval of a share of so many trials: Wilson's on the effective n, with t in the place of z.
func (j Jackknife) Wilson(trials, level float64) Spread {
	if !j.HasSE || !isProportion(j.Value) {
		return Spread{Basis: j.Units}
	}
	n := effectiveTrials(j.Value, j.SE, j.Units, trials)
	t := studentCritical(float64(j.Units-1), level)
	return Spread{SE: j.SE, CI: scoreInterval(j.Value*n, n, t), HasCI: true, Basis: j.Units}
}

// runningSums are totals from which any one unit can be taken away again.
type runningSums struct {
	parts  [][]float64
	totals []float64
	// remainders are what rounding took from the totals. Without them, little would be left of the small units once
	// a huge one is taken away.
	remainders []float64
}

func newRunningSums(parts [][]float64) runningSums {
	sums := runningSums{parts: parts}
	for _, values := range parts {
		total := Sum(values)
		var remainder accumulator
		remainder.add(-total)
		for _, v := range values {
			remainder.add(v)
		}
		sums.totals = append(sums.totals, total)
		sums.remainders = append(sums.remainders, remainder.value())
	}
	return sums
}

// jackknife measures how far a statistic moves from its value as each unit is left out. Moves that are mere rounding
// in numbers of the given size count as none.
func (r runningSums) jackknife(statistic Statistic, value, size float64) Jackknife {
	j := Jackknife{Value: value, Units: len(r.parts[0])}
	if j.Units < 2 {
		return j
	}

	var squares accumulator
	varies := false
	without := make([]float64, len(r.parts))
	for unit := range j.Units {
		for s, values := range r.parts {
			without[s] = r.totals[s] - values[unit] + r.remainders[s]
		}
		move := statistic(without) - value
		varies = varies || math.Abs(move) > noise*size
		squares.add(move * move)
	}

	units := float64(j.Units)
	se := math.Sqrt(squares.value() * (units - 1) / units)
	j.HasSE = IsFinite(se)
	if j.HasSE && varies {
		j.SE = se
	}
	return j
}
