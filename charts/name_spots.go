package charts

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

// Lengths in pixels.
const (
	// A name wraps at this width, or at this share of a narrow plot.
	widestName      = 230
	widestNameShare = 0.8
	// A stressed name on one line, if longer than most words, may also wrap to this share of its width.
	leastToSqueeze = 120
	squeezedShare  = 0.7

	pointNameGap = 3 // between a point and its name
	nameMargin   = 3 // between names side by side

	// A name with no pointer keeps this far from other points, so that it is not taken for theirs. One that is level
	// with its point needs less above and below.
	clearance      = 7
	levelClearance = 2
)

// A spot's cost is the length of its pointer, and these.
const (
	pointerCost    = 12
	ambiguousCost  = 20  // for standing close to another point
	squeezedCost   = 25  // for taking more lines than it must
	onLineCost     = 30  // for lying across an upright part of the frontier's line
	struckCost     = 28  // for lying along a level interval
	obscuringCost  = 120 // for lying along a level part, or pointing through another point; for stressed names only
	offLevelCost   = 4   // for standing straight over or under its point, and less where it is more to the side
	leftOfMarkCost = 1

	anyCost = math.MaxFloat64
)

// pointerLengths are short for a plain name in a crowd, which would otherwise be all lines.
func (a *nameArea) pointerLengths(name pointName, points int) []float64 {
	const leastRoomPerPoint = 90 * 90
	if name.isStressed() || a.narrowest*a.height >= leastRoomPerPoint*float64(points) {
		return []float64{10, 20, 32, 48, 68, 96}
	}
	return []float64{10, 20}
}

// spot is a place that a name could take.
type spot struct {
	lines   []string
	anchor  anchor
	text    box
	pointer pointer
	bounds  box // of both
	cost    float64
}

// surroundings is where another point would seem to own the name of the point at a place.
func (s spot) surroundings(point position) box {
	if s.text.top < point.y && point.y < s.text.bottom {
		return s.text.grown(clearance, levelClearance)
	}
	return s.text.grown(clearance, clearance)
}

// spotsFor gives the places where a name is inside the plot and clear of all points, from the best to the worst.
func (a *nameArea) spotsFor(name pointName, all []pointName) []*spot {
	text := name.wrapped(min(widestName, widestNameShare*a.narrowest))
	spots := a.clearSpots(name, text, all)
	if name.isStressed() && len(text.lines) == 1 && text.width > leastToSqueeze {
		squeezed := name.wrapped(squeezedShare * text.width)
		squeezed.cost = squeezedCost
		spots = append(spots, a.clearSpots(name, squeezed, all)...)
	}
	slices.SortStableFunc(spots, func(s, t *spot) int { return cmp.Compare(s.cost, t.cost) })
	return spots
}

func (a *nameArea) clearSpots(name pointName, text wrappedName, all []pointName) []*spot {
	lengths := a.pointerLengths(name, len(all))
	reach := name.radius + pointNameGap + slices.Max(lengths) + clearance
	marks, others := a.marksNear(name.at, boxAround(name.at, reach).grown(text.width, text.height()), all)

	var spots []*spot
	for s := range name.spots(text, lengths) {
		if !a.holds(s.text) || a.meetsAny(s.text, marks) {
			continue
		}
		isAmbiguous := a.meetsAny(s.surroundings(name.at), others)
		isCrossing := slices.ContainsFunc(others, func(mark box) bool { return a.crosses(&s.pointer, mark) })
		isObscuring := isCrossing || a.liesOn(a.levelLines, s.text)
		if (isAmbiguous && !s.pointer.exists()) || (isObscuring && !name.isStressed()) {
			continue
		}
		if isAmbiguous {
			s.cost += ambiguousCost
		}
		if isObscuring {
			s.cost += obscuringCost
		}
		if a.liesOn(a.uprightLines, s.text) {
			s.cost += onLineCost
		}
		if a.liesOn(a.levelIntervals, s.text) {
			s.cost += struckCost
		}
		spots = append(spots, new(s))
	}
	return spots
}

// marksNear gives the marks within a box, and those of them that do not coincide with a point.
func (a *nameArea) marksNear(centre position, within box, all []pointName) (marks, others []box) {
	for _, other := range all {
		mark := boxAround(other.at, other.radius)
		if !a.meet(within, mark) {
			continue
		}
		marks = append(marks, mark)
		if !a.coincide(other.at, centre) {
			others = append(others, mark)
		}
	}
	return marks, others
}

// coincide says whether two points look like one, even where the plot is at its widest.
func (a *nameArea) coincide(p, q position) bool {
	const leastVisible = 2
	return math.Hypot((p.x.share-q.x.share)*a.widest, p.y-q.y) < leastVisible
}

// direction has a length of 1.
type direction struct{ across, down float64 }

// spots lie in sixteen directions, beside the point and at the end of each length of pointer. A name at the very corner
// of a mark looks too far from it, and so needs a pointer.
func (n pointName) spots(text wrappedName, pointerLengths []float64) iter.Seq[spot] {
	const directions = 16
	lengths := append([]float64{0}, pointerLengths...)
	return func(yield func(spot) bool) {
		for i := range directions {
			down, across := math.Sincos(-2 * math.Pi * float64(i) / directions)
			isCorner := i%(directions/4) == directions/8
			for _, pointerLength := range lengths {
				if isCorner && pointerLength == 0 {
					continue
				}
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

	s := spot{lines: text.lines, cost: text.cost + offLevelCost*math.Abs(to.down)}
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
