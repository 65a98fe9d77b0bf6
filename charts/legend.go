package charts

import (
	"strings"

	"github.com/recount/recount/schema"
)

// legendKey is one entry of the legend: a series, or a hint on how to read the chart.
type legendKey struct {
	text string
	icon shape
	bold bool

	onlyWhen widthClass // empty unless a wider chart says it elsewhere
}

// widthClass is a CSS class that shows only in a chart of some widths.
type widthClass string

const (
	whenCramped widthClass = "rc-cramped"
	whenNarrow  widthClass = "rc-narrow"
)

// hintIcons are the paths that stand before hints. They point the way that the values run.
type hintIcons struct{ interval, lower, higher string }

var (
	horizontalHints = hintIcons{
		interval: "M-6-3v6m0-3h12m0-3v6",
		lower:    "M6 0h-12m4-4l-4 4l4 4",
		higher:   "M-6 0h12m-4-4l4 4l-4 4",
	}
	verticalHints = hintIcons{
		interval: "M-3-6h6m-3 0v12m-3 0h6",
		lower:    "M0-6v12m-4-4l4 4l4-4",
		higher:   "M0 6v-12m-4 4l4-4l4 4",
	}
)

// legend names the series, says what the intervals are, and says which way is better.
func (p *plot) legend(icons hintIcons) []legendKey { return append(p.seriesKeys(), p.hints(icons)...) }

// seriesKeys has a key for each series, or none for a lone series whose name says nothing.
func (p *plot) seriesKeys() []legendKey {
	var keys []legendKey
	for i, series := range p.chart.Series {
		saysNothing := series.Name == "" || series.Name == p.chart.Title || series.Name == "Value"
		if p.hasSeveralSeries() || !saysNothing {
			keys = append(keys, p.seriesKey(i))
		}
	}
	return keys
}

func (p *plot) hints(icons hintIcons) []legendKey {
	var keys []legendKey
	if p.hasIntervals() && !p.kind.traits.Stacked {
		keys = append(keys, intervalHint(p.chart.Whisker, icons.interval))
	}

	switch p.chart.Polarity {
	case schema.LowerIsBetter:
		keys = append(keys, hint("Lower is better", icons.lower))
	case schema.HigherIsBetter:
		keys = append(keys, hint("Higher is better", icons.higher))
	}
	return keys
}

func (p *plot) seriesKey(series int) legendKey {
	return legendKey{
		text: printable(p.chart.Series[series].Name),
		icon: symbolMark(position{}, p.styles[series]),
		bold: p.emphases[series] == stressed,
	}
}

func (key legendKey) attributes() attributes {
	classes := string(key.onlyWhen)
	if key.bold {
		classes += " rc-stressed"
	}
	return attrs("class", strings.TrimSpace(classes))
}

func intervalHint(whisker, path string) legendKey {
	name := intervalName(whisker)
	return hint(strings.ToUpper(name[:1])+name[1:], path)
}

func hint(text, path string) legendKey {
	return legendKey{text: text, icon: shape{element: pathElement, paint: paint{role: hintRole}, path: path}}
}
