package charts

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

// Lengths in pixels.
const (
	pointNameFont      = 11 // charts.css repeats it
	pointNameLeading   = 13
	mostPointNameLines = 3

	// A name wraps at this width, or at this share of a narrow plot.
	widestName      = 210
	widestNameShare = 0.6

	pointNameGap = 3 // between a point and its name
	nameMargin   = 3 // between names side by side
	clearance    = 5 // a name with no pointer keeps this far from other points, so that it is not taken for theirs
)

// A spot's cost is the length of its pointer, and these.
const (
	pointerCost    = 12
	onLineCost     = 30 // for lying on the frontier's line
	crossingCost   = 80 // for a pointer that passes through another point, as only that of a stressed name may
	offLevelCost   = 4  // for standing straight over or under its point, and less where it is more to the side
	leftOfMarkCost = 1

	anyCost = math.MaxFloat64
)

// pointName is a name that wants a place beside its point.
type pointName struct {
	at       position
	radius   float64 // of the point's marks
	text     string
	disputed bool
	stressed bool
}

// pointerLengths are short for a plain name, or a crowd would be all lines.
func (n pointName) pointerLengths() []float64 {
	if n.stressed {
		return []float64{10, 20, 32, 48, 68}
	}
	return []float64{10, 20, 32}
}

// wrappedName is a name in lines.
type wrappedName struct {
	lines []string
	width float64
}

func (w wrappedName) height() float64 { return float64(len(w.lines)) * pointNameLeading }

// spot is a place that a name could take.
type spot struct {
	lines   []string
	anchor  anchor
	text    box
	pointer pointer
	bounds  box // of both
	cost    float64
}

// spotsFor gives the places where a name is inside the plot and clear of all points, from the best to the worst.
func (a *nameArea) spotsFor(name pointName, all []pointName) []*spot {
	text := a.wrapped(name)
	reach := name.radius + pointNameGap + slices.Max(name.pointerLengths()) + clearance
	marks, others := a.marksNear(name.at, boxAround(name.at, reach).grown(text.width, text.height()), all)

	var spots []*spot
	for s := range name.spots(text) {
		if !a.holds(s.text) || a.meetsAny(s.text, marks) {
			continue
		}
		isAmbiguous := !s.pointer.exists() && a.meetsAny(s.text.grown(clearance, clearance/2), others)
		isCrossing := slices.ContainsFunc(others, func(mark box) bool { return a.crosses(&s.pointer, mark) })
		if isAmbiguous || isCrossing && !name.stressed {
			continue
		}
		if isCrossing {
			s.cost += crossingCost
		}
		if a.liesOnLine(s.text) {
			s.cost += onLineCost
		}
		spots = append(spots, new(s))
	}
	slices.SortStableFunc(spots, func(s, t *spot) int { return cmp.Compare(s.cost, t.cost) })
	return spots
}

// marksNear gives the marks within a box, and those of them that do not lie on a point's centre.
func (a *nameArea) marksNear(centre position, within box, all []pointName) (marks, others []box) {
	for _, other := range all {
		mark := boxAround(other.at, other.radius)
		if !a.meet(within, mark) {
			continue
		}
		marks = append(marks, mark)
		if !other.covers(centre, a.widest) {
			others = append(others, mark)
		}
	}
	return marks, others
}

// covers says whether the point's marks lie on a place, even where the plot is at its widest.
func (n pointName) covers(at position, widest float64) bool {
	return math.Hypot((n.at.x.share-at.x.share)*widest, n.at.y-at.y) < n.radius
}

func (a *nameArea) wrapped(name pointName) wrappedName {
	size := float64(pointNameFont)
	if name.stressed {
		size *= boldWidening
	}
	room := max(2*size, min(widestName, widestNameShare*a.narrowest))
	lines := wrapShort(name.text, size, room, mostPointNameLines)
	if name.disputed && len(lines) > 0 {
		lines[len(lines)-1] += DisputeSign
	}

	width := 0.0
	for _, line := range lines {
		width = max(width, textWidth(line, size))
	}
	return wrappedName{lines, width}
}

// direction has a length of 1.
type direction struct{ across, down float64 }

// spots are in eight directions beside the point, and in sixteen at the end of each length of pointer.
func (n pointName) spots(text wrappedName) iter.Seq[spot] {
	const directions = 16
	lengths := append([]float64{0}, n.pointerLengths()...)
	return func(yield func(spot) bool) {
		for i := range directions {
			down, across := math.Sincos(-2 * math.Pi * float64(i) / directions)
			for _, pointerLength := range lengths[i%2:] {
				if !yield(n.spot(text, direction{across, down}, pointerLength)) {
					return
				}
			}
		}
	}
}

func (n pointName) spot(text wrappedName, to direction, pointerLength float64) spot {
	along := func(distance float64) position {
		return position{n.at.x.plus(to.across * distance), n.at.y + to.down*distance}
	}
	// Marks are tested as squares, whose corners reach further than their sides.
	toEdge := n.radius / max(math.Abs(to.across), math.Abs(to.down))

	s := spot{lines: text.lines, cost: offLevelCost * math.Abs(to.down)}
	s.text, s.anchor = text.beyond(along(toEdge+pointerLength+pointNameGap), to)
	s.bounds = s.text.grown(nameMargin, 0)
	if s.anchor == anchorEnd {
		s.cost += leftOfMarkCost
	}
	if pointerLength > 0 {
		s.pointer = newPointer(along(n.radius+1), along(toEdge+pointerLength+1))
		s.bounds = s.bounds.joined(s.pointer.bounds)
		s.cost += pointerCost + pointerLength
	}
	return s
}

// beyond puts a name's nearest side or corner at a place. It is anchored there, as its width is only an upper estimate.
func (w wrappedName) beyond(near position, to direction) (box, anchor) {
	// A name is centred on a direction that is within about 12° of upright, or 30° of level.
	const upright, level = 0.2, 0.5

	left, anchor := near.x.px-w.width/2, anchorMiddle
	switch {
	case to.across > upright:
		left, anchor = near.x.px, anchorStart
	case to.across < -upright:
		left, anchor = near.x.px-w.width, anchorEnd
	}
	top := near.y - w.height()/2
	switch {
	case to.down > level:
		top = near.y
	case to.down < -level:
		top = near.y - w.height()
	}
	return box{share: near.x.share, left: left, right: left + w.width, top: top, bottom: top + w.height()}, anchor
}
