package charts

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// plot is what a chart means, before anything has a place.
type plot struct {
	chart      schema.Chart
	kind       *kind
	zeroLine   bool
	styles     []seriesStyle // by series
	emphases   []emphasis    // by series
	categories []category

	equivalence *Equivalence // nil where none is claimed
	numberLine  *NumberLine  // nil where the categories are evenly spaced
	limits      *[2]float64  // nil where none are known
}

type category struct {
	label  string
	points []point // in the order of the series, without those that have no value here
	banded bool    // it is highlighted as a whole
}

// point is a document's point with all that is needed to draw it.
type point struct {
	schema.Point
	series       int
	style        seriesStyle
	href, figure string
	printed      printedNumbers
	disputed     bool
	signs        string       // after its value
	faded        bool         // it stands back from highlighted points of other series
	equivalence  *Equivalence // where that is claimed of this point
}

func newPlot(chart schema.Chart, opts Options) *plot {
	labels, places := orderCategories(chart.Series, opts.Order)
	p := &plot{
		chart:      chart,
		kind:       kindNamed(chart.Kind),
		zeroLine:   opts.ZeroLine,
		styles:     opts.Palette.stylesOf(seriesNames(chart)),
		categories: make([]category, len(labels)),

		equivalence: opts.Equivalence,
		limits:      opts.Range,
	}
	usualPoints := countPoints(chart) / max(1, len(labels))
	for i, label := range labels {
		p.categories[i] = category{label: label, points: make([]point, 0, usualPoints)}
	}
	for s, series := range chart.Series {
		for i, given := range series.Points {
			pt := p.newPoint(s, given, opts.mark(s, i))
			if s == 0 && i == 0 {
				pt.equivalence = opts.Equivalence
			}
			c := &p.categories[places[s][i]]
			c.points = append(c.points, pt)
		}
	}
	if p.kind.takesNumberLine && opts.NumberLine != nil {
		p.setOn(opts.NumberLine)
	}
	p.stress()
	return p
}

func countPoints(chart schema.Chart) (count int) {
	for _, series := range chart.Series {
		count += len(series.Points)
	}
	return count
}

func (p *plot) newPoint(series int, numbers schema.Point, given Mark) point {
	value := Value{Number: numbers.Value, Lo: numbers.Lo, Hi: numbers.Hi, N: numbers.N, Mark: given}
	return point{
		Point:    numbers,
		series:   series,
		style:    p.styles[series],
		href:     given.Href,
		figure:   given.Figure,
		printed:  value.printed(units.Format{Unit: p.chart.Unit, Signed: p.zeroLine}),
		disputed: given.Dispute != "",
		signs:    given.signs(),
	}
}

func (p *plot) isEmpty() bool { return len(p.categories) == 0 }

func (p *plot) hasSeveralSeries() bool { return len(p.chart.Series) > 1 }

func (p *plot) hasIntervals() bool {
	for _, c := range p.categories {
		if slices.ContainsFunc(c.points, point.hasInterval) {
			return true
		}
	}
	return false
}

// domain covers every point and its interval.
func (p *plot) domain() domain {
	var ends []float64
	for _, c := range p.categories {
		for _, pt := range c.points {
			lo, hi := pt.extent()
			ends = append(ends, lo, hi)
		}
	}
	return p.domainOf(ends)
}

// domainOf covers values that are in the chart's unit.
func (p *plot) domainOf(values []float64) domain {
	d := domain{unit: p.chart.Unit, differences: p.zeroLine, limits: p.limits}
	if len(values) > 0 {
		d.lo, d.hi = slices.Min(values), slices.Max(values)
	}
	return d
}

// describe is a point in words, for its tooltip and for a screen reader.
func (p *plot) describe(pt point) string {
	text := pt.Label + ": " + pt.printed.inWords(p.chart.Whisker, pt.disputed)
	if p.hasSeveralSeries() {
		text = p.chart.Series[pt.series].Name + ", " + text
	}
	if pt.Highlight {
		text += " (highlighted)"
	}
	return printable(text)
}

func (p *plot) intervalName() string { return intervalName(p.chart.Whisker) }

// intervalName is "95% interval" for the whisker "ci95". It states a level only where the document does.
func intervalName(whisker string) string {
	level, isInterval := strings.CutPrefix(whisker, "ci")
	isNumber := level != "" && strings.Trim(level, "0123456789.") == ""
	if isInterval && isNumber {
		return level + "% interval"
	}
	return "interval"
}

// pointGroup makes the shapes of a point into one link with one tooltip.
func (p *plot) pointGroup(pt point, shapes ...shape) group {
	return group{href: pt.href, title: p.describe(pt), shapes: pt.fade(shapes...)}
}

// pointOf finds the point that a series has in this category.
func (c category) pointOf(series int) (point, bool) {
	for _, pt := range c.points {
		if pt.series == series {
			return pt, true
		}
	}
	return point{}, false
}

// flaggedValue is the printed value with its signs.
func (pt point) flaggedValue() string { return pt.printed.value + pt.signs }

func (pt point) hasInterval() bool { return pt.Lo != nil && pt.Hi != nil }

// bounds are the ends of a point's interval, the lower first whichever way round the document has them.
func (pt point) bounds() (lo, hi float64) { return min(*pt.Lo, *pt.Hi), max(*pt.Lo, *pt.Hi) }

// extent is the lowest and highest value that a point and its interval cover.
func (pt point) extent() (lo, hi float64) {
	if !pt.hasInterval() {
		return pt.Value, pt.Value
	}
	lo, hi = pt.bounds()
	return min(pt.Value, lo), max(pt.Value, hi)
}
