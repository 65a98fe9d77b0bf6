package charts

import (
	"github.com/a-h/templ"

	"github.com/recount/recount/internal/lists"
)

// The most room that names take beside the plot of a narrow chart. Any more would leave a phone little plot.
const mostNarrowNames = 7 * gutterStep

// numberLineLayout has its categories at their numbers, and the names of its series at the ends of their lines.
type numberLineLayout struct {
	lines
	axis numberAxis

	narrow, wide endNames // a picture has the wide ones
}

func layOutNumberLine(p *plot) layout {
	axis := newNumberAxis(p)
	l := &numberLineLayout{lines: newLines(p, axis.shares, axis.bandwidth()), axis: axis}
	l.joinsGaps = true
	l.narrow = l.nameEnds(mostNarrowNames)
	l.wide = l.nameEnds(mostGutter)
	return l
}

// legend names the series only at the widths at which their lines' ends do not.
func (l *numberLineLayout) legend() []legendKey {
	hints := l.plot.hints(verticalHints)
	if l.narrow.fit() {
		return hints
	}
	keys := lists.Map(l.plot.seriesKeys(), func(key legendKey) legendKey {
		key.narrowOnly = l.wide.fit()
		return key
	})
	return append(keys, hints...)
}

func (l *numberLineLayout) room(chartWidth float64, names endNames) axisRoom {
	return axisRoom{before: l.inset, width: chartWidth - l.inset - names.gutter, after: names.gutter}
}

func (l *numberLineLayout) onPage() templ.Component {
	axis := responsive{
		narrow: l.axis.draw(l.room(narrowestChart, l.narrow)),
		wide:   l.axis.draw(l.room(wideChart, l.wide)),
	}
	return inlineNumberLine(l, axis)
}

func (l *numberLineLayout) addTo(pic *picture) {
	room := l.room(pictureContent, l.wide)
	pic.add(panel{left: l.inset, top: pic.height, width: room.width, groups: l.wide.groups})
	pic.addDrawing(l.draw(), l.inset, room.width)
	pic.addDrawing(l.axis.draw(room), l.inset, room.width)
	pic.addParagraph(l.axis.aside(), footText)
	pic.addNumbersList(l.plot.categories)
}
