package charts

import (
	"github.com/a-h/templ"
	echarts "github.com/go-echarts/go-echarts/v2/charts"

	"github.com/recount/recount/schema"
)

// lineKind sets the categories from left to right and joins the points of each series.
// The numbers are listed under the plot, where they cannot collide.
var lineKind = &kind{
	name:    schema.Line,
	layOut:  layOutLines,
	explore: exploreLines,
}

const (
	lineTop        = 10 // room for the highest tick's label
	linePlotHeight = 250
	lineBottom     = symbolWidth/2 + 2 // room for a symbol at the lowest tick

	// Past this many categories full-sized symbols would hide the line.
	mostForLargeSymbols = 16

	// Neighbouring series stand this share of the plot apart, or less if together they would pass a share of a band.
	seriesGap       = 0.012
	seriesBandShare = 0.4
)

var lineRange = yRange{top: lineTop, height: linePlotHeight}

type lineLayout struct {
	plot       *plot
	categories bandScale
	values     numericScale
	inset      float64 // room left of the plot, for the labels of its ticks
}

func layOutLines(p *plot) layout {
	values := newNumericScale(p.domain())
	return &lineLayout{
		plot:       p,
		categories: newBandScale(p.categories),
		values:     values,
		inset:      leftAxisWidth(values),
	}
}

func (l *lineLayout) legend() []legendKey { return l.plot.legend(verticalHints) }

func (l *lineLayout) onPage() templ.Component {
	axis := responsive{
		narrow: bandAxis(l.categories, narrowestChart-l.inset),
		wide:   bandAxis(l.categories, wideChart-l.inset),
	}
	return inlineLines(l, l.draw(), axis)
}

func (l *lineLayout) addTo(pic *picture) {
	width := pictureContent - l.inset
	pic.addDrawing(l.draw(), l.inset, width)
	pic.addDrawing(bandAxis(l.categories, width), l.inset, width)
	pic.addNumbersList(l.plot.categories)
}

// draw draws all but the labels of the categories, which depend on the width.
func (l *lineLayout) draw() drawing {
	behind := append(l.highlights(), leftAxis(l.values, lineRange)...)
	var points []group
	for i, c := range l.plot.categories {
		for _, pt := range c.points {
			at := l.place(i, pt.series, pt.Value)
			if from, ok := l.previous(i, pt.series); ok {
				behind = append(behind, lineMark(from, at, paint{strokeRole, pt.style.colour}))
			}
			if pt.hasInterval() {
				lo, hi := l.place(i, pt.series, *pt.Lo), l.place(i, pt.series, *pt.Hi)
				behind = append(behind, lineMark(lo, hi, paint{faintRole, pt.style.colour}))
			}

			symbol := symbolMark(at, pt.style)
			symbol.small = len(l.plot.categories) > mostForLargeSymbols
			points = append(points, l.plot.pointGroup(pt, symbol))
		}
	}
	return drawing{
		height: lineTop + linePlotHeight + lineBottom,
		groups: append([]group{{shapes: behind}}, points...),
	}
}

func (l *lineLayout) highlights() []shape {
	var bands []shape
	for i, c := range l.plot.categories {
		if c.banded {
			left, right := length{share: l.categories.start(i)}, length{share: l.categories.end(i)}
			bands = append(bands, rectMark(left, right, lineRange.at(0.5), linePlotHeight, paint{role: bandRole}))
		}
	}
	return bands
}

// place sets the series a little apart, so that equal values and their intervals all show.
func (l *lineLayout) place(category, series int, value float64) position {
	count := float64(len(l.plot.chart.Series))
	gap := min(seriesGap, seriesBandShare*l.categories.bandwidth()/count)
	offset := (float64(series) - (count-1)/2) * gap
	return position{
		x: length{share: l.categories.middle(category) + offset},
		y: lineRange.at(l.values.at(value)),
	}
}

// previous is where a series' line comes from. It breaks where the category before has no value.
func (l *lineLayout) previous(category, series int) (position, bool) {
	if category == 0 {
		return position{}, false
	}
	pt, ok := l.plot.categories[category-1].pointOf(series)
	if !ok {
		return position{}, false
	}
	return l.place(category-1, series, pt.Value), true
}

func exploreLines(p *plot) exploreOptions {
	options := newColumnOptions(p, newNumericScale(p.domain()))
	for _, series := range options.recount.Series {
		line := echarts.SingleSeries{
			Type:       "line",
			Symbol:     series.echartsSymbol(),
			SymbolSize: symbolWidth - 2,
			ItemStyle:  series.echartsStyle(),
			Data:       options.valueData(series, 0),
		}
		options.addSeries(line, options.whiskerData(series, 0))
	}
	return options
}
