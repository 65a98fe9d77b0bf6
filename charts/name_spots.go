package charts

import (
	"cmp"
	"math"
	"slices"

	"github.com/recount/recount/internal/lists"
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
	pointerStep  = 4 // between the places at which a pointer is tested
)

// pointerLengths are tried in turn. Only a stressed name may have the last two, or a crowd would be all lines.
var pointerLengths = []float64{10, 20, 32, 48, 68}

// A spot's cost is the length of its pointer, and these.
const (
	pointerCost    = 12
	onLineCost     = 30 // for lying on the frontier's line
	offLevelCost   = 4  // for standing straight over or under its point, and less where it is more to the side
	leftOfMarkCost = 1

	anyCost = math.MaxFloat64
)

// box is a rectangle of fixed size that moves with a share of the plot's width. Its sides are in pixels from there.
type box struct{ share, left, right, top, bottom float64 }

func boxAround(at position, reach float64) box {
	return box{share: at.x.share, left: at.x.px, right: at.x.px, top: at.y, bottom: at.y}.grown(reach, reach)
}

func (b box) grown(across, down float64) box {
	return box{b.share, b.left - across, b.right + across, b.top - down, b.bottom + down}
}

// joined encloses another box of the same share.
func (b box) joined(o box) box {
	return box{b.share, min(b.left, o.left), max(b.right, o.right), min(b.top, o.top), max(b.bottom, o.bottom)}
}

// nameArea is a plot whose width is anything from narrowest to widest.
type nameArea struct {
	narrowest, widest, height float64
	lines                     [][2]position // level or upright ones, which names keep off where they can
}

// meet says whether two boxes overlap at any of the widths. The distance between them changes evenly with the width,
// so it is enough that one is on the same side of the other at both extremes.
func (a *nameArea) meet(b, c box) bool {
	if b.bottom <= c.top || c.bottom <= b.top {
		return false
	}
	near, far := (c.share-b.share)*a.narrowest, (c.share-b.share)*a.widest
	return c.left+min(near, far) < b.right && c.right+max(near, far) > b.left
}

func (a *nameArea) meetsAny(b box, others []box) bool {
	return slices.ContainsFunc(others, func(other box) bool { return a.meet(b, other) })
}

// holds is true at every width if it is at the narrowest, since a point only moves away from both sides.
func (a *nameArea) holds(b box) bool {
	x := b.share * a.narrowest
	return x+b.left >= 0 && x+b.right <= a.narrowest && b.top >= 0 && b.bottom <= a.height
}

func (a *nameArea) liesOnLine(b box) bool {
	x := b.share * a.narrowest
	return slices.ContainsFunc(a.lines, func(line [2]position) bool {
		from, to := line[0].x.pixels(a.narrowest), line[1].x.pixels(a.narrowest)
		across := x+b.left < max(from, to) && min(from, to) < x+b.right
		return across && b.top < max(line[0].y, line[1].y) && min(line[0].y, line[1].y) < b.bottom
	})
}

// pointName is a name that wants a place beside its point.
type pointName struct {
	at       position
	radius   float64 // of the point's marks
	text     string
	disputed bool
	stressed bool
}

func (n pointName) mark() box { return boxAround(n.at, n.radius) }

// spot is a place that a name could take.
type spot struct {
	lines   []string
	anchor  anchor
	text    box
	pointer []box // along the line from the point to the name; nil where they stand side by side
	bounds  box   // of both
	cost    float64
}

// spotsFor gives the places where a name is inside the plot and clear of all points, from the best to the worst.
func (a *nameArea) spotsFor(name pointName, all []pointName) []spot {
	lines, width := a.wrapped(name)
	height := float64(len(lines)) * pointNameLeading
	reach := name.radius + pointNameGap + slices.Max(pointerLengths) + clearance
	within := boxAround(name.at, reach).grown(width, height)

	var marks, others []box // others are the marks that do not lie on this point's centre
	for _, other := range all {
		if !a.meet(within, other.mark()) {
			continue
		}
		marks = append(marks, other.mark())
		if !other.covers(name.at, a.widest) {
			others = append(others, other.mark())
		}
	}

	spots := lists.Where(name.spots(lines, width), func(s spot) bool {
		if !a.holds(s.text) || a.meetsAny(s.text, marks) {
			return false
		}
		if s.pointer == nil {
			return !a.meetsAny(s.text.grown(clearance, clearance/2), others)
		}
		return !slices.ContainsFunc(s.pointer, func(b box) bool { return a.meetsAny(b, others) })
	})
	for i := range spots {
		if a.liesOnLine(spots[i].text) {
			spots[i].cost += onLineCost
		}
	}
	slices.SortStableFunc(spots, func(s, t spot) int { return cmp.Compare(s.cost, t.cost) })
	return spots
}

// covers says whether the point's marks lie on a place, even where the plot is at its widest.
func (n pointName) covers(at position, widest float64) bool {
	return math.Hypot((n.at.x.share-at.x.share)*widest, n.at.y-at.y) < n.radius
}

func (a *nameArea) wrapped(name pointName) (lines []string, width float64) {
	size := float64(pointNameFont)
	if name.stressed {
		size *= boldWidening
	}
	room := max(2*size, min(widestName, widestNameShare*a.narrowest))
	lines = wrapShort(name.text, size, room, mostPointNameLines)
	if name.disputed && len(lines) > 0 {
		lines[len(lines)-1] += DisputeSign
	}
	for _, line := range lines {
		width = max(width, textWidth(line, size))
	}
	return lines, width
}

// spots are in eight directions beside the point, and in sixteen at the end of each length of pointer.
func (n pointName) spots(lines []string, width float64) []spot {
	const directions = 16
	lengths := pointerLengths
	if !n.stressed {
		lengths = lengths[:len(lengths)-2]
	}

	var spots []spot
	for direction := range directions {
		down, across := math.Sincos(-2 * math.Pi * float64(direction) / directions)
		if direction%2 == 0 {
			spots = append(spots, n.spot(lines, width, across, down, 0))
		}
		for _, pointer := range lengths {
			spots = append(spots, n.spot(lines, width, across, down, pointer))
		}
	}
	return spots
}

// spot turns the near side or corner of a name to its point. The direction, across and down, has a length of 1.
func (n pointName) spot(lines []string, width, across, down, pointer float64) spot {
	// A name is centred on its direction where that is within about 12° of upright, or 30° of level.
	const upright, level = 0.2, 0.5
	along := func(distance float64) position {
		return position{n.at.x.plus(across * distance), n.at.y + down*distance}
	}

	// Marks are tested as squares, whose corners reach further than their sides.
	toEdge := n.radius / max(math.Abs(across), math.Abs(down))
	near := along(toEdge + pointer + pointNameGap)
	height := float64(len(lines)) * pointNameLeading

	s := spot{lines: lines, anchor: anchorMiddle, cost: offLevelCost * math.Abs(down)}
	left, top := near.x.px-width/2, near.y-height/2
	switch {
	case across > upright:
		s.anchor, left = anchorStart, near.x.px
	case across < -upright:
		s.anchor, left = anchorEnd, near.x.px-width
		s.cost += leftOfMarkCost
	}
	switch {
	case down > level:
		top = near.y
	case down < -level:
		top = near.y - height
	}
	s.text = box{share: n.at.x.share, left: left, right: left + width, top: top, bottom: top + height}
	s.bounds = s.text.grown(nameMargin, 0)
	if pointer == 0 {
		return s
	}

	s.cost += pointerCost + pointer
	from, to := n.radius+1, toEdge+pointer+1
	steps := math.Ceil((to - from) / pointerStep)
	for step := range int(steps) + 1 {
		s.pointer = append(s.pointer, boxAround(along(from+(to-from)*float64(step)/steps), pointerStep/2))
	}
	s.bounds = s.bounds.joined(s.pointer[0]).joined(s.pointer[len(s.pointer)-1])
	return s
}
