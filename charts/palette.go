package charts

import (
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/schema"
)

const (
	colourCount = 8
	symbolCount = 8
	neutral     = colourCount // the colour of a series that is compared with no other
)

// colour is a fill, and the colour of text on it.
type colour struct{ fill, text string }

// colours are the light theme's. charts.css repeats them and adds the dark theme's.
var colours = slices.Concat(seriesColours[:], shadeColours)

// seriesColours are after Okabe and Ito, and Paul Tol.
var seriesColours = [colourCount + 1]colour{
	{"#0072b2", "#fff"}, {"#c4510a", "#fff"}, {"#1aa987", "#000"}, {"#e69f00", "#000"},
	{"#332288", "#fff"}, {"#cc79a7", "#000"}, {"#56b4e9", "#000"}, {"#661133", "#fff"},
	{"#5d7290", "#fff"},
}

// symbols are paths of about equal weight around the origin, within 12 px. None is a plus or a cross, which
// would read as arithmetic before a number.
var symbols = [symbolCount]string{
	"M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0z",
	"M-4.5-4.5h9v9h-9z",
	"M0-6l6 10.5h-12z",
	"M0-6l6 6l-6 6l-6-6z",
	"M0 6l6-10.5h-12z",
	"M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0zm3 0a2.5 2.5 0 1 1 5 0a2.5 2.5 0 1 1-5 0z",
	"M-5-5h10l-3.5 5l3.5 5h-10l3.5-5z",
	"M0-6l1.9 3.8l4.1.6l-3 3l.7 4.2l-3.7-2l-3.7 2l.7-4.2l-3-3l4.1-.6z",
}

// seriesStyle is how a series is told from the others. Its fields are indexes into colours and symbols.
type seriesStyle struct{ colour, symbol int }

// nthStyle runs through every pair of colour and symbol, the first eight sharing neither.
func nthStyle(n int) seriesStyle {
	return seriesStyle{colour: n % colourCount, symbol: (n + n/colourCount) % symbolCount}
}

// Palette gives a series the same colour and shape in each of a study's charts.
type Palette struct{ styles map[string]seriesStyle }

// NewPalette is PaletteOf for the charts of a document.
func NewPalette(charts []schema.Chart) Palette { return PaletteOf(lists.Map(charts, Of)) }

// PaletteOf chooses for the series of charts, by name. Two series of one chart never look alike.
func PaletteOf(charts []Drawing) Palette {
	var names []string
	chartsOf := map[string][]int{}
	for i, chart := range charts {
		if len(chart.series) < 2 || len(chart.series) > MaxSeries {
			continue
		}
		for _, name := range chart.series {
			if chartsOf[name] == nil {
				names = append(names, name)
			}
			chartsOf[name] = append(chartsOf[name], i)
		}
	}

	styles := map[string]seriesStyle{}
	uses := map[seriesStyle]int{}
	for _, name := range names {
		var beside []seriesStyle
		for _, i := range chartsOf[name] {
			for _, series := range charts[i].series {
				if other, ok := styles[series]; ok {
					beside = append(beside, other)
				}
			}
		}
		style := freeStyle(beside, uses)
		styles[name] = style
		uses[style]++
	}
	return Palette{styles}
}

// freeStyle is the style least like those beside it, and of such the one that the study has used least.
func freeStyle(beside []seriesStyle, uses map[seriesStyle]int) seriesStyle {
	var best seriesStyle
	var lowestCost [4]int
	for n := range MaxSeries {
		candidate := nthStyle(n)
		var same, sameColour, sameSymbol int
		for _, other := range beside {
			switch {
			case other == candidate:
				same++
			case other.colour == candidate.colour:
				sameColour++
			case other.symbol == candidate.symbol:
				sameSymbol++
			}
		}

		cost := [4]int{same, sameColour, sameSymbol, uses[candidate]}
		if n == 0 || slices.Compare(cost[:], lowestCost[:]) < 0 {
			best = candidate
			lowestCost = cost
		}
	}
	return best
}

// stylesOf also serves series that the palette has not met, and a name that a chart repeats.
func (p Palette) stylesOf(series []string) []seriesStyle {
	styles := make([]seriesStyle, len(series))
	var taken []seriesStyle
	var unknown []int
	for i, name := range series {
		style, known := p.styles[name]
		if !known || slices.Contains(taken, style) {
			unknown = append(unknown, i)
			continue
		}
		styles[i] = style
		taken = append(taken, style)
	}

	if len(series) == 1 && len(unknown) == 1 {
		return []seriesStyle{{colour: neutral}}
	}
	for _, i := range unknown {
		styles[i] = freeStyle(taken, nil)
		taken = append(taken, styles[i])
	}
	return styles
}
