package charts

import "math"

const (
	// Up to so many powers of ten, a log scale also has ticks at 2 and 5 times each.
	mostDecadesWithMinorTicks = 3.5
	// Values closer than this ratio have too few of those between them, and get evenly stepped ticks.
	leastLogRatio = 4
	mostLogTicks  = 10

	// Smaller values count as this one, since their ratio to others would overflow.
	leastLogValue = 1 / largestValue
)

// newLogScale is for values above zero. Its ends are 1, 2 or 5 times a power of ten, and need not be ticks.
func newLogScale(d domain) numericScale {
	lo, hi := max(d.lo, leastLogValue), max(d.hi, leastLogValue)
	if hi-lo <= roundingSlack*hi {
		lo, hi = lo/2, hi*2
	}
	if hi/lo < leastLogRatio {
		return closeLogScale(lo, hi, d)
	}

	s := numericScale{log: true}
	rounds := roundNumbersAround(lo, hi)
	s.lo, s.hi = rounds[0].value(), rounds[len(rounds)-1].value()
	decades := math.Log10(s.hi) - math.Log10(s.lo)
	stride := int(math.Ceil(decades / mostLogTicks))
	for _, r := range rounds {
		minor := r.factor != 1
		if r.exponent%stride != 0 || minor && decades > mostDecadesWithMinorTicks {
			continue
		}
		label := tickLabel(r.value(), math.Pow10(r.exponent), d)
		s.ticks = append(s.ticks, tick{value: r.value(), label: label, minor: minor})
	}
	return s
}

// closeLogScale has the ticks of a linear scale. The step is below the least value, so that no tick is zero.
func closeLogScale(lo, hi float64, d domain) numericScale {
	step := min(tickStep(hi-lo, d.unit), tickStep(2*lo, ""))
	first, last := stepsAround(lo, hi, step)
	return numericScale{lo: first * step, hi: last * step, log: true, ticks: steppedTicks(first, last, step, d)}
}

// roundNumber is 1, 2 or 5 times a power of ten.
type roundNumber struct{ factor, exponent int }

func (r roundNumber) value() float64 { return float64(r.factor) * math.Pow10(r.exponent) }

// roundNumbersAround runs from the last round number that is not above lo to the first that is not below hi.
func roundNumbersAround(lo, hi float64) []roundNumber {
	var rounds []roundNumber
	for exponent := int(math.Floor(math.Log10(lo))) - 1; ; exponent++ {
		for _, factor := range []int{1, 2, 5} {
			r := roundNumber{factor, exponent}
			if r.value() <= lo*(1+roundingSlack) {
				rounds = nil
			}
			rounds = append(rounds, r)
			if r.value() >= hi*(1-roundingSlack) {
				return rounds
			}
		}
	}
}
