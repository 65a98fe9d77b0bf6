package charts

import "slices"

const (
	lineTop        = 10 // room for the highest tick's label
	linePlotHeight = 250
	lineBottom     = symbolWidth/2 + 2 // room for a symbol at the lowest tick

	// Past this many categories full-sized symbols would hide the line.
	mostForLargeSymbols = 16
	// Past this many series their intervals would merge into a block, unless they fade.
	mostForPlainIntervals = 8

	// Neighbouring series stand this share of the plot apart, or less if together they would pass a share of a band.
	seriesGap       = 0.012
	seriesBandShare = 0.4
)

// lines is the plot of a line chart, whichever way its categories are spaced.
type lines struct {
	plot   *plot
	values numericScale
	over   yRange
	inset  float64 // room left of the plot, for the labels of its ticks

	shares    []*float64 // where each category stands; nil for one that has no place
	bandwidth float64    // the share of the plot that a category has to itself
	joinsGaps bool       // a line goes on past a category in which it has no value
}

func newLines(p *plot, shares []*float64, bandwidth float64) lines {
	values := newNumericScale(p.domain())
	return lines{
		plot:      p,
		values:    values,
		over:      yRange{top: lineTop, height: linePlotHeight},
		inset:     leftAxisWidth(values),
		shares:    shares,
		bandwidth: bandwidth,
	}
}

func (l lines) height() float64 { return l.over.top + l.over.height + lineBottom }

// draw draws all but the labels of the categories, which depend on the width.
func (l lines) draw() drawing {
	behind := slices.Concat(l.highlights(), leftAxis(l.values, l.over), l.intervals(), l.strokes())
	groups := []group{{shapes: behind}}
	for i, c := range l.plot.categories {
		for _, pt := range c.points {
			groups = append(groups, l.plot.pointGroup(pt, l.symbol(i, pt)...))
		}
	}
	return drawing{height: l.height(), groups: groups}
}

// symbol is nothing in a category that has no place.
func (l lines) symbol(category int, pt point) []shape {
	if l.shares[category] == nil {
		return nil
	}
	symbol := symbolMark(l.place(category, pt.series, pt.Value), pt.style)
	symbol.small = len(l.plot.categories) > mostForLargeSymbols
	return []shape{symbol}
}

func (l lines) highlights() []shape {
	var bands []shape
	for i, c := range l.plot.categories {
		if c.banded && l.shares[i] != nil {
			left, right := length{share: *l.shares[i] - l.bandwidth/2}, length{share: *l.shares[i] + l.bandwidth/2}
			bands = append(bands, rectMark(left, right, l.over.at(0.5), l.over.height, paint{role: bandRole}))
		}
	}
	return bands
}

func (l lines) intervals() []shape {
	crowded := len(l.plot.chart.Series) > mostForPlainIntervals
	var strokes []shape
	for i, c := range l.plot.categories {
		for _, pt := range c.points {
			if pt.hasInterval() && l.shares[i] != nil {
				lo, hi := l.place(i, pt.series, *pt.Lo), l.place(i, pt.series, *pt.Hi)
				stroke := lineMark(lo, hi, paint{faintRole, pt.style.colour})
				stroke.faded = pt.faded || crowded && !pt.Highlight
				strokes = append(strokes, stroke)
			}
		}
	}
	return strokes
}

// strokes has those of stressed series last, in front of the others.
func (l lines) strokes() []shape {
	var back, front []shape
	for series, emphasis := range l.plot.emphases {
		for _, run := range l.runs(series) {
			for i := 1; i < len(run); i++ {
				stroke := lineMark(run[i-1], run[i], paint{strokeRole, l.plot.styles[series].colour})
				stroke.faded = emphasis == faded
				if emphasis == stressed {
					stroke.paint.role = heavyRole
					front = append(front, stroke)
				} else {
					back = append(back, stroke)
				}
			}
		}
	}
	return append(back, front...)
}

// runs are the unbroken stretches of a series' line, from left to right.
func (l lines) runs(series int) [][]position {
	var runs [][]position
	broken := true
	for i, c := range l.plot.categories {
		pt, has := c.pointOf(series)
		if !has || l.shares[i] == nil {
			broken = broken || !l.joinsGaps
			continue
		}
		if broken {
			runs = append(runs, nil)
			broken = false
		}
		last := len(runs) - 1
		runs[last] = append(runs[last], l.place(i, series, pt.Value))
	}
	return runs
}

// place sets the series a little apart, so that equal values and their intervals all show.
func (l lines) place(category, series int, value float64) position {
	count := float64(len(l.plot.chart.Series))
	gap := min(seriesGap, seriesBandShare*l.bandwidth/count)
	offset := (float64(series) - (count-1)/2) * gap
	return position{
		x: length{share: *l.shares[category] + offset},
		y: l.over.at(l.values.at(value)),
	}
}
