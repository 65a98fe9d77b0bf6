package charts

import (
	"math"
	"slices"
)

// pointerWidth is the room in pixels that a pointer takes, and the distance between the places at which it is tested.
const pointerWidth = 4

// box is a rectangle of fixed size that moves with a share of the plot's width. Its sides are in pixels from there.
type box struct{ share, left, right, top, bottom float64 }

func boxAround(at position, reach float64) box {
	return box{share: at.x.share, left: at.x.px, right: at.x.px, top: at.y, bottom: at.y}.grown(reach, reach)
}

func (b box) grown(across, down float64) box {
	return box{b.share, b.left - across, b.right + across, b.top - down, b.bottom + down}
}

// boxBetween has two corners of the same share.
func boxBetween(a, b position) box {
	return box{a.x.share, min(a.x.px, b.x.px), max(a.x.px, b.x.px), min(a.y, b.y), max(a.y, b.y)}
}

// joined encloses another box of the same share.
func (b box) joined(o box) box {
	return box{b.share, min(b.left, o.left), max(b.right, o.right), min(b.top, o.top), max(b.bottom, o.bottom)}
}

// nameArea is a plot whose width is anything from narrowest to widest.
type nameArea struct {
	narrowest, widest, height float64
	levelLines, uprightLines  []shape // which names keep off where they can
	levelIntervals            []shape // which would strike a name through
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

func (a *nameArea) liesOn(lines []shape, b box) bool {
	x := b.share * a.narrowest
	return slices.ContainsFunc(lines, func(line shape) bool {
		from, to := line.at.x.pixels(a.narrowest), line.to.x.pixels(a.narrowest)
		across := x+b.left < max(from, to) && min(from, to) < x+b.right
		return across && b.top < max(line.at.y, line.to.y) && min(line.at.y, line.to.y) < b.bottom
	})
}

// pointer is a short line from a point to its name. The zero value stands for none.
type pointer struct {
	from, to position
	bounds   box
}

func newPointer(from, to position) pointer {
	return pointer{from, to, boxBetween(from, to).grown(pointerWidth/2, pointerWidth/2)}
}

func (p *pointer) exists() bool { return p.from != p.to }

// passes says whether any of a row of small boxes along the pointer passes a test.
func (p *pointer) passes(test func(box) bool) bool {
	across, down := p.to.x.px-p.from.x.px, p.to.y-p.from.y
	steps := math.Ceil(math.Hypot(across, down) / pointerWidth)
	for step := range int(steps) + 1 {
		along := float64(step) / steps
		if test(boxAround(position{p.from.x.plus(along * across), p.from.y + along*down}, pointerWidth/2)) {
			return true
		}
	}
	return false
}

func (a *nameArea) crosses(p *pointer, b box) bool {
	return p.exists() && a.meet(p.bounds, b) && p.passes(func(part box) bool { return a.meet(part, b) })
}

func (a *nameArea) pointersCross(p, q *pointer) bool {
	return p.exists() && a.meet(p.bounds, q.bounds) && p.passes(func(part box) bool { return a.crosses(q, part) })
}
