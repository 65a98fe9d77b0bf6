package charts

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/lists"
)

// NumberLine sets the categories of a line at their numbers, where they would else be evenly spaced. The other kinds
// leave it out.
type NumberLine struct {
	Title string // what the numbers are, such as "Steps"; may be empty
	Log   bool

	// At is the number of each category, by its label. A category that has none, or that a log axis cannot show, is
	// named under the plot and keeps its place in the list of numbers.
	At map[string]float64
}

const (
	// Up to so many categories are the ticks of their axis. More would be thinned to numbers that are not round.
	mostCategoryTicks = 12
	// numberLineMargin is the share of the plot before the first category and after the last, for their symbols.
	numberLineMargin = 0.025
)

// number is false for a category that has no place.
func (n *NumberLine) number(c category) (float64, bool) {
	at, has := n.At[c.label]
	return at, has && checkNumbers(&at) == nil && (at > 0 || !n.Log)
}

// setOn orders the categories by their numbers, with those that have none last. Where none has a place, they stay
// evenly spaced.
func (p *plot) setOn(line *NumberLine) {
	hasPlace := func(c category) bool {
		_, has := line.number(c)
		return has
	}
	if !slices.ContainsFunc(p.categories, hasPlace) {
		return
	}

	key := func(c category) float64 {
		if at, has := line.At[c.label]; has {
			return at
		}
		return math.Inf(1)
	}
	slices.SortStableFunc(p.categories, func(a, b category) int { return cmp.Compare(key(a), key(b)) })
	p.numberLine = line
}

// numberAxis is a NumberLine laid out.
type numberAxis struct {
	title   string
	shares  []*float64 // by category; nil for one that has no place
	ticks   []tick     // whose values are shares
	leftOut []string   // the labels of the categories that have no place
}

func newNumberAxis(p *plot) numberAxis {
	line := p.numberLine
	axis := numberAxis{title: line.title(), shares: make([]*float64, len(p.categories))}
	var ticks []tick
	for _, c := range p.categories {
		if at, has := line.number(c); has {
			ticks = append(ticks, tick{value: at, label: printable(c.label)})
		} else {
			axis.leftOut = append(axis.leftOut, printable(c.label))
		}
	}

	scale := numericScale{lo: ticks[0].value, hi: ticks[len(ticks)-1].value, log: line.Log}
	for i, c := range p.categories {
		if at, has := line.number(c); has {
			axis.shares[i] = new(shareWithinMargins(scale, at))
		}
	}
	if len(ticks) > mostCategoryTicks {
		ticks = roundTicksWithin(scale)
	}
	for _, t := range ticks {
		t.value = shareWithinMargins(scale, t.value)
		axis.ticks = append(axis.ticks, t)
	}
	return axis
}

func (n *NumberLine) title() string {
	switch {
	case !n.Log:
		return printable(n.Title)
	case n.Title == "":
		return "Log scale"
	}
	return printable(n.Title) + " (log scale)"
}

// shareWithinMargins is the middle where all the categories have one number.
func shareWithinMargins(s numericScale, value float64) float64 {
	if s.hi-s.lo <= roundingSlack*math.Abs(s.hi) {
		return 0.5
	}
	return numberLineMargin + (1-2*numberLineMargin)*s.at(value)
}

func roundTicksWithin(s numericScale) []tick {
	d := domain{lo: s.lo, hi: s.hi}
	round := newCloseScale(d)
	if s.log {
		round = newLogScale(d)
	}
	return lists.Where(round.ticks, func(t tick) bool {
		share := shareWithinMargins(s, t.value)
		return 0 <= share && share <= 1
	})
}

// bandwidth is the least distance between two categories, or what the margins allow.
func (a numberAxis) bandwidth() float64 {
	least := 2 * numberLineMargin
	shares := lists.Given(a.shares...)
	for i := 1; i < len(shares); i++ {
		least = min(least, *shares[i]-*shares[i-1])
	}
	return least
}

// labels skips those that would come too close to others. The ends are labelled first, and minor ticks last.
func (a numberAxis) labels(room axisRoom) drawing {
	var shapes []shape
	var taken [][2]float64
	for _, t := range a.ticksByRank() {
		// A label moves sideways, so as not to leave the room.
		half := textWidth(t.label, smallFont) / 2
		at := t.value * room.width
		centre := max(half-room.before, min(at, room.width+room.after-half))
		start, end := centre-half, centre+half

		collides := func(other [2]float64) bool { return start < other[1]+leastTickGap && other[0] < end+leastTickGap }
		if end <= room.width+room.after+roundingSlack && !slices.ContainsFunc(taken, collides) {
			taken = append(taken, [2]float64{start, end})
			x := length{share: t.value, px: centre - at}
			shapes = append(shapes, tickMark(position{x, tickLeading / 2}, anchorMiddle, t.label))
		}
	}
	return drawing{height: tickLeading + 2, groups: []group{{shapes: shapes}}}
}

func (a numberAxis) ticksByRank() []tick {
	if len(a.ticks) <= 2 {
		return a.ticks
	}
	last := len(a.ticks) - 1
	between := a.ticks[1:last]
	ends := []tick{a.ticks[last], a.ticks[0]}
	return slices.Concat(ends, lists.Where(between, tick.isMajor), lists.Without(between, tick.isMajor))
}

// draw has the ticks, which reach up to the plot, their labels, and the title.
func (a numberAxis) draw(room axisRoom) drawing {
	const tickLength = 4
	var shapes []shape
	for _, t := range a.ticks {
		top := position{length{share: t.value}, -lineBottom}
		shapes = append(shapes, lineMark(top, position{top.x, top.y + tickLength}, paint{role: baseRole}))
	}

	axis := a.labels(room)
	style := footText
	style.anchor = anchorMiddle
	title, height := style.block(a.title, length{share: 0.5}, room.width+2*min(room.before, room.after))
	axis.groups = append(axis.groups, group{shapes: append(shapes, lowered(title, axis.height)...)})
	axis.height += height
	return axis
}

// lowered is texts and symbols so many pixels further down.
func lowered(shapes []shape, px float64) []shape {
	return lists.Map(shapes, func(s shape) shape {
		s.at.y += px
		return s
	})
}

// aside is empty where every category has a place.
func (a numberAxis) aside() string {
	if len(a.leftOut) == 0 {
		return ""
	}
	return "Cannot be shown on this axis: " + strings.Join(a.leftOut, ", ") + "."
}
