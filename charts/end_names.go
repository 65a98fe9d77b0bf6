package charts

import (
	"cmp"
	"math"
	"slices"
)

const (
	elbowWidth    = 10 // of the stroke that leads from the plot's edge to a name
	nameIndent    = elbowWidth + symbolWidth
	mostNameLines = 3
	nameGap       = 1

	// A name that is pushed farther than this from its line's end would be read against the wrong part of the axis.
	farthestName = 200
)

// endNames are the names of the series, for a gutter right of the plot.
type endNames struct {
	gutter float64
	height float64   // of them all, one under another
	names  []endName // by series; none where they do not fit
}

var noEndNames = endNames{gutter: leastGutter}

// endName is the name of one series, in lines that start at height 0.
type endName struct {
	lines  []shape
	height float64
}

func (n endNames) fit() bool { return len(n.names) > 0 }

// within is the names if they are together no higher than this, and else none.
func (n endNames) within(height float64) endNames {
	if n.height > height {
		return noEndNames
	}
	return n
}

// wrapNames takes the narrowest gutter in which no name wraps, or else the widest that it may.
func wrapNames(keys []legendKey, widest float64) endNames {
	style := func(key legendKey) textStyle { return textStyle{role: nameRole, size: smallFont, bold: key.bold} }
	wrapped := noEndNames
	for _, key := range keys {
		for wrapped.gutter < widest && nameIndent+textWidth(key.text, style(key).widenedSize()) > wrapped.gutter {
			wrapped.gutter += gutterStep
		}
	}

	for _, key := range keys {
		lines, height := style(key).block(key.text, rightEdge.plus(nameIndent), wrapped.gutter-nameIndent)
		if len(lines) == 0 || len(lines) > mostNameLines {
			return noEndNames
		}
		wrapped.names = append(wrapped.names, endName{lines: lines, height: height + nameGap})
		wrapped.height += height + nameGap
	}
	return wrapped
}

// placedName is a name beside the end of its line.
type placedName struct {
	endName
	series int
	end    position // the last point of the line
	top    float64
}

func (n placedName) middle() float64 { return n.top + n.height/2 }

// placeNames gives the names from the top down. A series with no point on the plot has its name last.
func (l lines) placeNames(n endNames) []placedName {
	placed := make([]placedName, len(n.names))
	for series, name := range n.names {
		placed[series] = placedName{endName: name, series: series, end: position{rightEdge, l.height()}}
		if points := slices.Concat(l.runs(series)...); len(points) > 0 {
			placed[series].end = points[len(points)-1]
		}
	}
	slices.SortStableFunc(placed, func(a, b placedName) int { return cmp.Compare(a.end.y, b.end.y) })
	spreadNames(placed, l.height())
	return placed
}

// nearEnds is the names if each can stand near the end of its line, and else none.
func (l lines) nearEnds(n endNames) endNames {
	isFar := func(name placedName) bool { return math.Abs(name.middle()-name.end.y) > farthestName }
	if slices.ContainsFunc(l.placeNames(n), isFar) {
		return noEndNames
	}
	return n
}

// spreadNames sets names that are in order as near to their lines' ends as they can be without overlap, within a height
// that holds them all. Names that would collide form a pile, which is centred on what they name.
func spreadNames(names []placedName, room float64) {
	var piles []pile
	for i, name := range names {
		next := pile{first: i, count: 1, height: name.height, wantedTops: name.end.y - name.height/2, room: room}
		for len(piles) > 0 && piles[len(piles)-1].reaches(next) {
			next = piles[len(piles)-1].over(next)
			piles = piles[:len(piles)-1]
		}
		piles = append(piles, next)
	}

	for _, p := range piles {
		top := p.top()
		for i := p.first; i < p.first+p.count; i++ {
			names[i].top = top
			top += names[i].height
		}
	}
}

// pile is names that stand one right under another.
type pile struct {
	first, count int
	height, room float64
	wantedTops   float64 // the sum, over its names, of where each would have the pile start
}

func (p pile) top() float64 { return max(0, min(p.wantedTops/float64(p.count), p.room-p.height)) }

func (p pile) reaches(next pile) bool { return p.top()+p.height > next.top() }

func (p pile) over(next pile) pile {
	p.wantedTops += next.wantedTops - float64(next.count)*p.height
	p.count += next.count
	p.height += next.height
	return p
}

// drawNames lies behind the plot, and reaches past its right edge.
func (l lines) drawNames(n endNames) drawing {
	var shapes []shape
	for _, name := range l.placeNames(n) {
		style := l.plot.styles[name.series]
		symbol := symbolMark(position{rightEdge.plus(elbowWidth + symbolWidth/4), name.middle()}, style)
		symbol.small = true
		shapes = slices.Concat(shapes, name.leader(style), []shape{symbol}, lowered(name.lines, name.top))
	}
	return drawing{height: l.height(), groups: []group{{shapes: shapes}}}
}

// leader is faint within the plot, where it must not pass for more of a line that ends early.
func (n placedName) leader(style seriesStyle) []shape {
	edge := position{rightEdge, n.end.y}
	if n.end == edge {
		return nil
	}
	dotted := paint{leaderRole, style.colour}
	level := lineMark(n.end, edge, dotted)
	level.faded = true

	// The elbow is a path, because on a page both ends of a line move by the same pixels.
	path := "M0 0l" + number(elbowWidth) + " " + number(n.middle()-edge.y)
	return []shape{level, {element: pathElement, paint: dotted, at: edge, path: path}}
}
