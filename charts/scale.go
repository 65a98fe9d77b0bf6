package charts

import (
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

const mostTickSteps = 6

// scale maps values to shares of the plot, from 0 to 1.
type scale struct {
	lo, hi, step float64
	ticks        []tick
}

type tick struct {
	value float64
	label string
	base  bool // where bars start, or where a difference is none
}

func (s scale) at(value float64) float64 { return (value - s.lo) / (s.hi - s.lo) }

func newScale(p *plot, zeroLine bool) scale {
	lo, hi := p.extent()
	signed := zeroLine || p.Unit == units.Change || p.Unit == units.Points
	bars := p.Kind != schema.DotRange && p.Kind != schema.Line
	// Dots and lines leave zero out only where it is far from all the values.
	nearZero := math.Abs(hi-lo) >= min(math.Abs(lo), math.Abs(hi))/2 || hi-lo <= 1e-9*math.Abs(hi)
	if bars || signed || nearZero || p.Unit == units.Rate {
		lo, hi = min(lo, 0), max(hi, 0)
	}
	if p.Unit == units.Ratio && !signed {
		lo, hi = min(lo, 1), max(hi, 1)
	}
	// Rounded shares in a stack may add up to a little over the whole.
	if hi-lo < 1e-15 || (p.Unit == units.Rate && !signed && hi > 0.5 && hi < 1.002) {
		hi = 1
	}
	s := scale{step: niceStep(hi-lo, p.Unit)}
	const slack = 1e-9
	first, last := math.Floor(lo/s.step+slack), math.Ceil(hi/s.step-slack)
	s.lo, s.hi = first*s.step, last*s.step
	for i := range int(last-first) + 1 {
		value := (first + float64(i)) * s.step
		s.ticks = append(s.ticks, tick{value, s.label(value, p.Unit, signed), value == 0 && (bars || signed || lo < 0)})
	}
	return s
}

// extent is the range of everything drawn.
func (p *plot) extent() (lo, hi float64) {
	var ends []float64
	for _, c := range p.categories {
		if p.Kind == schema.StackedBar {
			for _, s := range stack(c.marks) {
				ends = append(ends, s.from, s.to)
			}
			continue
		}
		for _, m := range c.marks {
			from, to := m.extent()
			ends = append(ends, from, to)
		}
	}
	if len(ends) == 0 {
		return 0, 0
	}
	return slices.Min(ends), slices.Max(ends)
}

func niceStep(span float64, unit string) float64 {
	if unit == units.Rate && span == 1 {
		return 0.25
	}
	power := math.Pow10(int(math.Floor(math.Log10(span / mostTickSteps))))
	step := 10 * power
	for _, factor := range []float64{5, 2, 1} {
		if span/(factor*power) <= mostTickSteps+1e-9 {
			step = factor * power
		}
	}
	if (unit == units.Count || unit == units.Tokens) && span >= 1 {
		return max(step, 1)
	}
	return step
}

var tickAffixes = map[string]struct{ prefix, suffix string }{
	units.Rate: {"", "%"}, units.Change: {"", "%"}, units.USD: {"$", ""},
	units.Seconds: {"", " s"}, units.Millis: {"", " ms"}, units.Ratio: {"", "×"},
}

// label prints a tick exactly, and as briefly as that allows: "25%", "$0.05", "200k".
func (s scale) label(value float64, unit string, signed bool) string {
	size, step, affix := math.Abs(value), s.step, tickAffixes[unit]
	if unit == units.Rate || unit == units.Change || unit == units.Points {
		size, step = size*100, step*100
	}
	multiple := ""
	for _, letter := range []string{"k", "M", "B", "T"} {
		if step < 1000 || size == 0 {
			break
		}
		size, step, multiple = size/1000, step/1000, letter
	}
	decimals := max(0, int(math.Ceil(-math.Log10(step)-1e-9)))
	if unit == units.USD && decimals == 1 {
		decimals = 2
	}
	digits := units.Fixed(size, decimals)
	sign := ""
	switch {
	case value == 0:
		digits, _, _ = strings.Cut(digits, ".")
	case value < 0:
		sign = "-"
	case signed:
		sign = "+"
	}
	return sign + affix.prefix + digits + multiple + affix.suffix
}

// axis labels as many ticks as have room in a plot of this width, zero among them.
// They may reach so far before and after the plot.
func (s scale) axis(before, width, after float64) drawing {
	zero := max(0, slices.IndexFunc(s.ticks, func(t tick) bool { return t.value == 0 }))
	for stride := 1; ; stride++ {
		var labels []shape
		end, crowded := math.Inf(-1), false
		for i := zero % stride; i < len(s.ticks); i += stride {
			t := s.ticks[i]
			size := textWidth(t.label, smallFont)
			// Centred, unless that would cross the plot's edge by more than the margin there.
			label := textAt(x{share: s.at(t.value)}, axisHeight/2, tickRole, t.label)
			start := label.x.in(width) - size/2
			label.anchor = "middle"
			if start < -before {
				label.anchor, label.x.px = "", -plotInset/2
				start = label.x.in(width)
			} else if start+size > width+after {
				label.anchor = "end"
				start -= size / 2
			}
			crowded = crowded || start < end+6
			end, labels = start+size, append(labels, label)
		}
		if !crowded {
			return drawing{axisHeight, []group{{shapes: labels}}}
		}
	}
}

// grid is a line for each tick, down to height; 0 stands for the whole drawing.
func (s scale) grid(height float64) []shape {
	var lines []shape
	for _, t := range s.ticks {
		at := x{share: s.at(t.value)}
		lines = append(lines, shape{kind: lineShape, role: t.role(), x: at, x2: at, y2: height, fullHeight: height == 0})
	}
	return lines
}

func (t tick) role() role {
	if t.base {
		return baseRole
	}
	return gridRole
}
