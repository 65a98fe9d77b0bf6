package charts

import (
	"cmp"
	"math"
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/schema"
)

// scatterPlot is a scatter on its scales, before it has a size.
type scatterPlot struct {
	scatter Scatter
	x, y    scaledAxis     // without scales where no point is drawn
	points  []ScatterPoint // those that are drawn
	asides  []string       // on the others

	series []string
	styles []seriesStyle // by series
}

func newScatterPlot(s Scatter, opts Options) *scatterPlot {
	p := &scatterPlot{scatter: s, x: scaledAxis{Axis: s.X}, y: scaledAxis{Axis: s.Y}, series: s.seriesNames()}
	p.styles = opts.Palette.stylesOf(p.series)
	p.points, p.asides = s.drawn()
	if len(p.points) > 0 {
		p.x = s.X.scaledTo(lists.Map(p.points, func(pt ScatterPoint) *Value { return pt.X }))
		p.y = s.Y.scaledTo(lists.Map(p.points, func(pt ScatterPoint) *Value { return pt.Y }))
	}
	return p
}

func (p *scatterPlot) seriesOf(pt ScatterPoint) int { return slices.Index(p.series, pt.Series) }

// steps are the corners of the frontier's line, as shares of x and y. It runs from the best x to the worse end of that
// axis, and keeps each point's y until the next point betters it. One that a log axis cannot show counts at the edge.
func (p *scatterPlot) steps() [][2]float64 {
	if len(p.points) == 0 {
		return nil
	}
	var frontier [][2]float64
	for _, pt := range p.scatter.Points {
		if pt.Frontier && pt.X != nil && pt.Y != nil {
			frontier = append(frontier, [2]float64{p.x.at(pt.X.Number), p.y.at(pt.Y.Number)})
		}
	}
	worstX, worstY := p.x.worstEnd(schema.LowerIsBetter), p.y.worstEnd(schema.HigherIsBetter)
	slices.SortFunc(frontier, func(a, b [2]float64) int {
		bestXFirst := cmp.Compare(math.Abs(b[0]-worstX), math.Abs(a[0]-worstX))
		worstYFirst := cmp.Compare(math.Abs(a[1]-worstY), math.Abs(b[1]-worstY))
		return cmp.Or(bestXFirst, worstYFirst)
	})

	var corners [][2]float64
	for i, at := range frontier {
		nextX := worstX
		if i+1 < len(frontier) {
			nextX = frontier[i+1][0]
		}
		corners = append(corners, at, [2]float64{nextX, at[1]})
	}
	return slices.Compact(corners)
}

const (
	frontierIcon = "M-7 5h5v-5h4v-5h5"
	crossIcon    = "M-6 0h12M0-6v12"
)

func (p *scatterPlot) legend() []legendKey {
	if len(p.points) == 0 {
		return nil
	}
	var keys []legendKey
	for i, name := range p.series {
		isDrawn := slices.ContainsFunc(p.points, func(pt ScatterPoint) bool { return pt.Series == name })
		if isDrawn && len(p.series) > 1 {
			keys = append(keys, legendKey{text: printable(name), icon: symbolMark(position{}, p.styles[i])})
		}
	}
	if p.scatter.hasFrontier() {
		keys = append(keys, hint("Frontier: none is better on both axes", frontierIcon))
	}
	return append(keys, p.intervalHints()...)
}

// intervalHints is one hint for both axes where their intervals are alike.
func (p *scatterPlot) intervalHints() []legendKey {
	across := slices.ContainsFunc(p.points, func(pt ScatterPoint) bool { return pt.X.hasInterval() })
	upwards := slices.ContainsFunc(p.points, func(pt ScatterPoint) bool { return pt.Y.hasInterval() })
	if across && upwards && p.x.Whisker == p.y.Whisker {
		return []legendKey{intervalHint(p.x.Whisker, crossIcon)}
	}

	var keys []legendKey
	if across {
		keys = append(keys, intervalHint(p.x.Whisker, horizontalHints.interval))
	}
	if upwards {
		keys = append(keys, intervalHint(p.y.Whisker, verticalHints.interval))
	}
	return keys
}
