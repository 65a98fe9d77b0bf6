package charts

import (
	"slices"

	"github.com/a-h/templ"
)

const (
	// A chart that is narrower than this has no room for names beside its plot. charts.css repeats it.
	crampedChart    = 320
	mostNarrowNames = 8 * gutterStep // any more would leave a phone little plot

	// A plot grows this high to hold the names, which is enough for 50 of one line each.
	highestLinePlot = 860
)

// numberLineLayout has its categories at their numbers, and the names of its series at the ends of their lines.
type numberLineLayout struct {
	lines
	axis numberAxis

	narrow, wide endNames // a picture has the wide ones
}

func newNumberLineLayout(p *plot) *numberLineLayout {
	axis := newNumberAxis(p)
	l := &numberLineLayout{lines: newLines(p, axis.shares, axis.bandwidth()), axis: axis}
	l.joinsGaps = true

	// Names that wrap only on a phone make the plot higher at every width, so they may not make it tall.
	narrow := wrapNames(p.seriesKeys(), mostNarrowNames)
	l.wide = wrapNames(p.seriesKeys(), mostGutter).within(highestLinePlot)
	l.over.height = max(linePlotHeight, l.wide.height, narrow.within(tallChart).height)
	l.narrow = l.nearEnds(narrow.within(l.height()))
	l.wide = l.nearEnds(l.wide)
	if !l.wide.fit() {
		l.narrow = noEndNames
		l.over.height = linePlotHeight
	}
	return l
}

func (l *numberLineLayout) isTall() bool { return l.over.height > tallChart }

// legend names the series only at the widths at which their lines' ends do not.
func (l *numberLineLayout) legend() []legendKey {
	keys := l.plot.seriesKeys()
	for i := range keys {
		if l.narrow.fit() {
			keys[i].onlyWhen = whenCramped
		} else if l.wide.fit() {
			keys[i].onlyWhen = whenNarrow
		}
	}
	return slices.Concat(keys, l.plot.hints(verticalHints))
}

func (l *numberLineLayout) room(plotWidth float64) axisRoom {
	return axisRoom{before: l.inset, width: plotWidth - l.inset, after: leastGutter}
}

func (l *numberLineLayout) onPage() templ.Component {
	narrow := l.room(min(narrowestChart-leastGutter, crampedChart-l.narrow.gutter))
	wide := l.room(wideChart - l.wide.gutter)
	return inlineNumberLine(l, pageNumberLine{
		names: responsive{l.drawNames(l.narrow), l.drawNames(l.wide)},
		above: responsive{l.axis.labels(narrow), l.axis.labels(wide)},
		below: responsive{l.axis.draw(narrow), l.axis.draw(wide)},
	})
}

// pageNumberLine is what a page has around the plot.
type pageNumberLine struct{ names, above, below responsive }

func (l *numberLineLayout) addTo(pic *picture) {
	room := l.room(pictureContent - l.wide.gutter)
	if l.isTall() {
		pic.addDrawing(l.axis.labels(room), l.inset, room.width)
	}
	pic.add(panel{left: l.inset, top: pic.height, width: room.width, groups: l.drawNames(l.wide).groups})
	pic.addDrawing(l.draw(), l.inset, room.width)
	pic.addDrawing(l.axis.draw(room), l.inset, room.width)
	pic.height += rowPadding
	pic.addParagraph(l.axis.aside(), footText)
	pic.addNumbersList(l.plot.categories)
}

// exploredNumberLine is the layout for explore.js, in shares of the plot's width and height.
type exploredNumberLine struct {
	Title  string         `json:"title"`
	Aside  string         `json:"aside,omitempty"`
	Height float64        `json:"height"` // in pixels
	Places []*float64     `json:"places"`
	Ticks  []exploredTick `json:"ticks"`
	Names  []float64      `json:"names"` // by series, from the top; none where they do not fit
}

func (l *numberLineLayout) explored() *exploredNumberLine {
	names := make([]float64, len(l.wide.names))
	for _, name := range l.placeNames(l.wide) {
		names[name.series] = (name.middle() - l.over.top) / l.over.height
	}
	return &exploredNumberLine{
		Title:  l.axis.title,
		Aside:  l.axis.aside(),
		Height: l.over.height,
		Places: l.axis.shares,
		Ticks:  exploredTicks(l.axis.ticks),
		Names:  names,
	}
}
