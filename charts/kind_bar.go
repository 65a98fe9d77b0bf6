package charts

import (
	echarts "github.com/go-echarts/go-echarts/v2/charts"

	"github.com/recount/recount/schema"
)

// barKind draws each point as a bar from zero, with a whisker for its interval.
var barKind = &kind{
	name:    schema.Bar,
	layOut:  layOutBars,
	explore: exploreBars,
}

// groupedBarKind is the document's name for bars in several series. They are drawn the same way.
var groupedBarKind = &kind{
	name:    schema.GroupedBar,
	layOut:  layOutBars,
	explore: exploreBars,
}

const barThickness = 18

func barScale(p *plot) numericScale {
	d := p.domain()
	d.fromZero = true
	return newNumericScale(d)
}

func layOutBars(p *plot) layout {
	marks := barMarks{values: barScale(p), keyed: p.hasSeveralSeries()}
	return &rowsLayout{
		plot:   p,
		values: marks.values,
		fit:    newLanes(p, marks).fit,
		keyed:  marks.keyed,
	}
}

type barMarks struct {
	values numericScale
	keyed  bool // each bar has its series' symbol before it, so that colour is not all that tells them apart
}

func (b barMarks) x(value float64) length { return length{share: b.values.at(value)} }

// barEnds are the values between which a point's bar lies.
func barEnds(pt point) (start, end float64) { return min(pt.Value, 0), max(pt.Value, 0) }

func (b barMarks) draw(shapes []shape, pt point, y float64) []shape {
	if b.keyed {
		shapes = append(shapes, symbolMark(position{length{px: -keyedInset / 2}, y}, pt.style))
	}
	start, end := barEnds(pt)
	shapes = append(shapes, rectMark(b.x(start), b.x(end), y, barThickness, paint{fillRole, pt.style.colour}))
	if pt.hasInterval() {
		shapes = b.addWhisker(shapes, pt, y)
	}
	return shapes
}

// addWhisker cuts it at the ends of the bar, because no one colour shows both on every bar and on the page.
func (b barMarks) addWhisker(shapes []shape, pt point, y float64) []shape {
	barStart, barEnd := barEnds(pt)
	paintAt := func(value float64) paint {
		if barStart < value && value < barEnd && !pt.faded {
			return paint{onBarRole, pt.style.colour}
		}
		return paint{role: whiskerRole}
	}
	piece := func(from, to float64) shape {
		return lineMark(position{b.x(from), y}, position{b.x(to), y}, paintAt((from+to)/2))
	}
	tip := func(value float64) shape { return whiskerTip(position{b.x(value), y}, paintAt(value)) }

	lo, hi := pt.bounds()
	from := lo
	for _, cut := range []float64{barStart, barEnd} {
		if from < cut && cut < hi {
			shapes = append(shapes, piece(from, cut))
			from = cut
		}
	}
	return append(shapes, piece(from, hi), tip(lo), tip(hi))
}

func (b barMarks) numbersStart(pt point) length {
	_, hi := pt.extent()
	return b.x(max(hi, 0)).plus(numbersGap)
}

func exploreBars(p *plot) exploreOptions {
	options := newRowOptions(p, barScale(p))
	for i, series := range options.recount.Series {
		bars := echarts.SingleSeries{
			Type:           "bar",
			BarGap:         "0%",
			BarCategoryGap: number((1-exploreBand)*100) + "%",
			ItemStyle:      series.echartsStyle(),
			Data:           options.valueData(series, 0), // ECharts sets bars side by side by itself
		}
		options.addSeries(bars, options.whiskerData(series, options.laneOffset(i)))
	}
	return options
}
