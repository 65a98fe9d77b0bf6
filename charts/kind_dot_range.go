package charts

import (
	echarts "github.com/go-echarts/go-echarts/v2/charts"

	"github.com/recount/recount/schema"
)

// dotRangeKind draws each point as its series' symbol, on a line that spans its interval.
var dotRangeKind = &kind{
	name:    schema.DotRange,
	layOut:  layOutDots,
	explore: exploreDots,
}

func layOutDots(p *plot) layout {
	values := newNumericScale(p.dotDomain())
	return &rowsLayout{
		plot:   p,
		values: values,
		fit:    newLanes(p, dotMarks{values}).fit,
		ruled:  p.hasSeveralSeries(), // dots, unlike bars, do not show where a group ends

		equivalence: p.equivalence,
	}
}

type dotMarks struct{ values numericScale }

func (d dotMarks) draw(shapes []shape, pt point, y float64) []shape {
	at := func(value float64) position { return position{length{share: d.values.at(value)}, y} }

	if pt.hasInterval() {
		lo, hi := pt.bounds()
		stroke := paint{rangeRole, pt.style.colour}
		shapes = append(shapes, lineMark(at(lo), at(hi), stroke))
		shapes = append(shapes, whiskerTip(at(lo), stroke), whiskerTip(at(hi), stroke))
	}
	if pt.equivalence != nil {
		ci := pt.equivalence.Interval
		shapes = append(shapes, lineMark(at(ci[0]), at(ci[1]), paint{decisiveRole, pt.style.colour}))
	}
	return append(shapes, symbolMark(at(pt.Value), pt.style))
}

func (d dotMarks) numbersStart(pt point) length {
	_, hi := pt.extent()
	if pt.equivalence != nil {
		_, reach := pt.equivalence.reach()
		hi = max(hi, reach)
	}
	return length{share: d.values.at(hi), px: symbolWidth/2 + numbersGap - 1}
}

func exploreDots(p *plot) exploreOptions {
	options := newRowOptions(p, newNumericScale(p.dotDomain()))
	if p.equivalence != nil {
		options.recount.Equivalence = p.equivalence.explored(p.chart.Unit)
	}
	for i, series := range options.recount.Series {
		offset := options.laneOffset(i)
		dots := echarts.SingleSeries{
			Type:       "scatter",
			YAxisIndex: hiddenAxis,
			Symbol:     series.echartsSymbol(),
			SymbolSize: symbolWidth,
			ItemStyle:  series.echartsStyle(),
			Data:       options.valueData(series, offset),
		}
		options.addSeries(dots, options.whiskerData(series, offset))
	}
	return options
}
