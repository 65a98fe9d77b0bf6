package charts

import (
	"slices"

	"github.com/recount/recount/schema"
)

const (
	colourCount = 8
	symbolCount = 8
	neutral     = colourCount // the colour of a series that is compared with no other
)

// colours are the light theme's, after Okabe and Ito and Paul Tol, each with the colour of text on it.
// charts.css repeats them and adds the dark theme's.
var colours = [colourCount + 1]struct{ fill, text string }{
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

// look is how a series is told from the others.
type look struct{ colour, symbol int }

// nthLook runs through every pair of colour and symbol, the first eight sharing neither.
func nthLook(n int) look {
	return look{n % colourCount, (n + n/colourCount) % symbolCount}
}

// Palette gives a series the same colour and shape in each of a study's charts.
type Palette struct{ looks map[string]look }

// NewPalette chooses for the series of charts, by name. Two series of one chart never look alike.
func NewPalette(charts []schema.Chart) Palette {
	var names []string
	chartsOf := map[string][]int{}
	for i, chart := range charts {
		if len(chart.Series) < 2 || len(chart.Series) > MaxSeries {
			continue
		}
		for _, series := range chart.Series {
			if chartsOf[series.Name] == nil {
				names = append(names, series.Name)
			}
			chartsOf[series.Name] = append(chartsOf[series.Name], i)
		}
	}
	looks := map[string]look{}
	uses := map[look]int{}
	for _, name := range names {
		var beside []look
		for _, i := range chartsOf[name] {
			for _, series := range charts[i].Series {
				if other, ok := looks[series.Name]; ok {
					beside = append(beside, other)
				}
			}
		}
		looks[name] = freeLook(beside, uses)
		uses[looks[name]]++
	}
	return Palette{looks}
}

// freeLook is the look least like those beside it, and of such the one that the study has used least.
func freeLook(beside []look, uses map[look]int) look {
	var best look
	var lowest []int
	for n := range MaxSeries {
		candidate := nthLook(n)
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
		if cost := []int{same, sameColour, sameSymbol, uses[candidate]}; lowest == nil || slices.Compare(cost, lowest) < 0 {
			best, lowest = candidate, cost
		}
	}
	return best
}

// of also serves series that the palette has not met, and a name that a chart repeats.
func (p Palette) of(series []schema.Series) []look {
	looks := make([]look, len(series))
	var taken []look
	var unknown []int
	for i, s := range series {
		if known, ok := p.looks[s.Name]; ok && !slices.Contains(taken, known) {
			looks[i] = known
			taken = append(taken, known)
		} else {
			unknown = append(unknown, i)
		}
	}
	if len(series) == 1 && len(unknown) == 1 {
		return []look{{colour: neutral}}
	}
	for _, i := range unknown {
		looks[i] = freeLook(taken, nil)
		taken = append(taken, looks[i])
	}
	return looks
}
