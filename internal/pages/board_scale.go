package pages

import (
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/templates/view"
)

const (
	mostScaleSteps = 5
	longestTick    = 5    // characters; longer labels would touch, so then only the ends have one
	stepSlack      = 1e-9 // keeps an error in the last digits from adding a step
)

// scoreScale runs from one multiple of its step to another. Unlike a chart's, it need not reach zero, as nothing is
// drawn from there. With no scores it has no step.
type scoreScale struct {
	first, last float64 // in steps
	step        float64
	unit        string
}

// scaleOf holds all the values and bounds of some figures, of which any may be nil.
func scaleOf(scores []*evidence.Figure) scoreScale {
	scores = lists.Where(scores, hasValue)
	if len(scores) == 0 {
		return scoreScale{}
	}
	var values []float64
	for _, f := range scores {
		values = append(values, *f.Value)
		if f.CI != nil {
			values = append(values, f.CI[:]...)
		}
	}

	lo, hi := slices.Min(values), slices.Max(values)
	if stats.Difference(hi, lo) == 0 {
		lo, hi = min(lo, 0), max(hi, 0)
	}
	if lo == hi {
		hi = 1
	}
	scale := scaleAround(lo, hi)
	scale.unit = scores[0].Unit
	return scale
}

// scaleAround takes the smallest step of 1, 2 or 5 times a power of ten of which few enough reach from lo to hi.
func scaleAround(lo, hi float64) scoreScale {
	for power := int(math.Floor(math.Log10(hi/mostScaleSteps - lo/mostScaleSteps))); ; power++ {
		for _, factor := range []float64{1, 2, 5} {
			step := units.Round(factor*math.Pow10(power), max(0, -power)) // without binary noise
			first, last := math.Floor(lo/step+stepSlack), math.Ceil(hi/step-stepSlack)
			if last-first <= mostScaleSteps {
				return scoreScale{first: first, last: last, step: step}
			}
		}
	}
}

// at is where a value is drawn, in percent.
func (s scoreScale) at(value float64) float64 {
	share := (value/s.step - s.first) / (s.last - s.first)
	return units.Round(100*share, 1)
}

func (s scoreScale) bar(score *evidence.Figure) *view.Bar {
	bar := &view.Bar{At: s.at(*score.Value), HasInterval: score.CI != nil}
	if score.CI != nil {
		bar.From, bar.To = s.at(score.CI[0]), s.at(score.CI[1])
	}
	return bar
}

func (s scoreScale) axis() view.Scale {
	if s.step == 0 {
		return view.Scale{}
	}
	steps := int(s.last - s.first)
	format := units.OfStep(s.unit, s.step)

	ticks := make([]view.Tick, steps+1)
	for i := range ticks {
		value := s.multiple(s.first + float64(i))
		ticks[i] = view.Tick{At: s.at(value), Text: format.Show(value)}
	}
	isLong := func(tick view.Tick) bool { return utf8.RuneCountInString(tick.Text) > longestTick }
	if slices.ContainsFunc(ticks, isLong) {
		ticks = []view.Tick{ticks[0], ticks[steps]}
	}
	from, to := s.multiple(s.first), s.multiple(s.last)
	return view.Scale{From: shortest(from), To: shortest(to), Steps: strconv.Itoa(steps), Ticks: ticks}
}

// multiple is so many steps without binary noise: three of 0.2 are 0.6.
func (s scoreScale) multiple(steps float64) float64 {
	return units.Round(steps*s.step, units.DecimalsOf(s.step))
}

func shortest(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }
