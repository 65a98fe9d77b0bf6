package charts

import (
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/schema"
)

// fadedOpacity is that of marks that stand back. explore.js repeats it.
const fadedOpacity = 0.45

// emphasis is how a series stands to the others.
type emphasis string

const (
	asUsual  emphasis = ""
	stressed emphasis = "stressed" // all its points are highlighted
	faded    emphasis = "faded"    // none of its points is
)

// stress settles how highlights show. A document marks only points, so their pattern says what was meant. Those of
// "Handbook" in every series give that category a band. Those of one model make the other models fade, because a band
// would stress them too.
func (p *plot) stress() {
	p.emphases = make([]emphasis, len(p.chart.Series))
	if !p.highlightsSeries() {
		for i, c := range p.categories {
			p.categories[i].banded = slices.ContainsFunc(c.points, point.isHighlighted)
		}
		return
	}

	p.emphases = lists.Map(p.chart.Series, emphasisOf)
	for _, c := range p.categories {
		for i, pt := range c.points {
			c.points[i].faded = !pt.Highlight
		}
	}
}

// highlightsSeries says whether the highlights set some series apart from the others, if only in one category.
func (p *plot) highlightsSeries() bool {
	for _, c := range p.categories {
		highlighted := lists.Count(c.points, point.isHighlighted)
		if 0 < highlighted && highlighted < len(c.points) {
			return true
		}
	}

	// Series may also share no category, as where each model has one maker.
	emphases := lists.Map(p.chart.Series, emphasisOf)
	allWhole := !slices.Contains(emphases, asUsual)
	return allWhole && slices.Contains(emphases, stressed) && slices.Contains(emphases, faded)
}

func emphasisOf(series schema.Series) emphasis {
	switch lists.Count(series.Points, func(pt schema.Point) bool { return pt.Highlight }) {
	case 0:
		return faded
	case len(series.Points):
		return stressed
	}
	return asUsual
}

func (pt point) isHighlighted() bool { return pt.Highlight }

// fade fades the marks of a point that stands back. Its numbers stay as they are, to be read.
func (pt point) fade(shapes ...shape) []shape {
	if !pt.faded {
		return shapes
	}
	return lists.Map(shapes, func(s shape) shape {
		s.faded = s.fades()
		return s
	})
}

func (s shape) fades() bool {
	switch s.paint.role {
	case fillRole, segmentRole, rangeRole, whiskerRole:
		return true
	}
	return false
}
