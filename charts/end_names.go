package charts

import (
	"cmp"
	"slices"
)

const (
	elbowWidth    = 10 // of the stroke that leads from the plot's edge to a name
	nameIndent    = elbowWidth + symbolWidth
	mostNameLines = 3
	nameGap       = 2
)

// endNames are the names of the series, in a gutter right of the plot. Their shares are of the plot's width.
type endNames struct {
	gutter float64
	groups []group // none where the names do not fit
}

func (n endNames) fit() bool { return len(n.groups) > 0 }

// endName is the name of one series, in lines that start at height 0.
type endName struct {
	series      int
	end         position // the last point of its line
	lines       []shape
	top, height float64
}

// nameEnds takes the narrowest gutter in which no name wraps, or else the widest that it may.
func (l lines) nameEnds(widest float64) endNames {
	unnamed := endNames{gutter: leastGutter}
	keys := l.plot.seriesKeys()
	gutter := float64(leastGutter)
	for _, key := range keys {
		for gutter < widest && nameIndent+textWidth(key.text, nameStyle(key).widenedSize()) > gutter {
			gutter += gutterStep
		}
	}

	var names []endName
	for series, key := range keys {
		runs := l.runs(series)
		text, height := nameStyle(key).block(key.text, rightEdge.plus(nameIndent), gutter-nameIndent)
		if len(runs) == 0 || len(text) == 0 || len(text) > mostNameLines {
			return unnamed
		}
		last := runs[len(runs)-1]
		names = append(names, endName{series: series, end: last[len(last)-1], lines: text, height: height + nameGap})
	}

	slices.SortStableFunc(names, func(a, b endName) int { return cmp.Compare(a.end.y, b.end.y) })
	if !spreadNames(names) {
		return unnamed
	}
	named := endNames{gutter: gutter}
	for _, name := range names {
		named.groups = append(named.groups, l.drawName(name))
	}
	return named
}

func nameStyle(key legendKey) textStyle {
	return textStyle{role: nameRole, size: smallFont, bold: key.bold}
}

// spreadNames sets names that are in order as near to their lines' ends as they can be without overlap. Names that
// would collide form a pile, which is centred on what they name. It is false where the plot is too low for them all.
func spreadNames(names []endName) bool {
	var piles []pile
	for i, name := range names {
		next := pile{first: i, count: 1, height: name.height, wantedTops: name.end.y - name.height/2}
		for len(piles) > 0 && piles[len(piles)-1].reaches(next) {
			next = piles[len(piles)-1].over(next)
			piles = piles[:len(piles)-1]
		}
		piles = append(piles, next)
	}

	for _, p := range piles {
		if p.height > linesHeight {
			return false
		}
		top := p.top()
		for i := p.first; i < p.first+p.count; i++ {
			names[i].top = top
			top += names[i].height
		}
	}
	return true
}

// pile is names that stand one right under another.
type pile struct {
	first, count int
	height       float64
	wantedTops   float64 // the sum, over its names, of where each would have the pile start
}

func (p pile) top() float64 { return max(0, min(p.wantedTops/float64(p.count), linesHeight-p.height)) }

func (p pile) reaches(next pile) bool { return p.top()+p.height > next.top() }

func (p pile) over(next pile) pile {
	p.wantedTops += next.wantedTops - float64(next.count)*p.height
	p.count += next.count
	p.height += next.height
	return p
}

// drawName leads from a line's end to its symbol and name.
func (l lines) drawName(name endName) group {
	style := l.plot.styles[name.series]
	edge := position{rightEdge, name.end.y}
	middle := position{rightEdge.plus(elbowWidth), name.top + name.height/2}

	symbol := symbolMark(middle.right(symbolWidth/4), style)
	symbol.small = true
	leader := paint{leaderRole, style.colour}
	shapes := []shape{lineMark(name.end, edge, leader), strokeFrom(edge, elbowWidth, middle.y, leader), symbol}
	return group{shapes: append(shapes, lowered(name.lines, name.top+nameGap/2)...)}
}

// strokeFrom runs so many pixels right, to a height. It is a path, because on a page both ends of a line move alike.
func strokeFrom(from position, px, y float64, with paint) shape {
	return shape{element: pathElement, paint: with, at: from, path: "M0 0l" + number(px) + " " + number(y-from.y)}
}
