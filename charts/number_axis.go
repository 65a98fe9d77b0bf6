package charts

import (
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/lists"
)

const (
	// Up to so many categories are the ticks of their axis. More would be thinned to numbers that are not round.
	mostCategoryTicks = 12
	// numberLineMargin is the share of the plot before the first category and after the last, for their symbols.
	numberLineMargin = 0.025
)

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
	for _, t := range a.ticksByPriority() {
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

func (a numberAxis) ticksByPriority() []tick {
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

// aside is empty where every category has a place.
func (a numberAxis) aside() string {
	if len(a.leftOut) == 0 {
		return ""
	}
	return "Cannot be shown on this axis: " + strings.Join(a.leftOut, ", ") + "."
}
