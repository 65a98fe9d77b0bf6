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

	takesNumberLine: true,
}

// lineLayout has evenly spaced categories.
type lineLayout struct {
	lines
	bands bandScale
}

func layOutLines(p *plot) layout {
	if p.numberLine != nil {
		return newNumberLineLayout(p)
	}

	bands := newBandScale(p.categories)
	shares := make([]*float64, len(p.categories))
	for i := range shares {
		shares[i] = new(bands.middle(i))
	}
	return &lineLayout{lines: newLines(p, shares, bands.bandwidth()), bands: bands}
}

func (l *lineLayout) legend() []legendKey { return l.plot.legend(verticalHints) }

func (l *lineLayout) onPage() templ.Component {
	axis := responsive{
		narrow: bandAxis(l.bands, narrowestChart-l.inset),
		wide:   bandAxis(l.bands, wideChart-l.inset),
	}
	return inlineLines(l, axis)
}

func (l *lineLayout) addTo(pic *picture) {
	width := pictureContent - l.inset
	pic.addDrawing(l.draw(), l.inset, width)
	pic.addDrawing(bandAxis(l.bands, width), l.inset, width)
	pic.addNumbersList(l.plot.categories)
}

func exploreLines(p *plot) exploreOptions {
	options := newColumnOptions(p, newNumericScale(p.domain()))
	if p.numberLine != nil {
		options.recount.NumberLine = newNumberLineLayout(p).explored()
	}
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
