package charts

import (
	echarts "github.com/go-echarts/go-echarts/v2/charts"

	"github.com/recount/recount/schema"
)

// stackedBarKind draws each category as one bar, with a segment for each series.
var stackedBarKind = &kind{
	name:    schema.StackedBar,
	traits:  Traits{Stacked: true},
	layOut:  layOutStacks,
	explore: exploreStacks,
}

const (
	segmentPadding = 3
	stackMiddle    = laneHeight / 2
	// Numbers that trail a stack wrap rather than take more of the room than this.
	stackGutterShare = 0.45
)

// segment is the values between which a point lies in its stack.
type segment struct {
	point    point
	from, to float64
}

// stack piles positive values up from zero, and negative ones down.
func stack(points []point) []segment {
	var below, above float64
	segments := make([]segment, len(points))
	for i, pt := range points {
		if pt.Value < 0 {
			segments[i] = segment{point: pt, from: below + pt.Value, to: below}
			below += pt.Value
		} else {
			segments[i] = segment{point: pt, from: above, to: above + pt.Value}
			above += pt.Value
		}
	}
	return segments
}

func stackScale(p *plot) numericScale {
	var ends []float64
	for _, c := range p.categories {
		for _, s := range stack(c.points) {
			ends = append(ends, s.from, s.to)
		}
	}
	d := p.domainOf(ends)
	d.fromZero = true
	return newNumericScale(d)
}

func layOutStacks(p *plot) layout {
	s := stacks{plot: p, values: stackScale(p)}
	return &rowsLayout{plot: p, values: s.values, fit: s.fit}
}

type stacks struct {
	plot   *plot
	values numericScale
}

// fit takes the narrowest gutter in which no row's numbers wrap.
func (s stacks) fit(room float64) fittedRows {
	for gutter := float64(leastGutter); ; gutter += gutterStep {
		if fitted, isEnough := s.fitBeside(gutter, room); isEnough {
			return fitted
		}
	}
}

// fitBeside gives up at the first row that wants a wider gutter, if there can be one.
func (s stacks) fitBeside(gutter, room float64) (fitted fittedRows, isEnough bool) {
	canSpareMore := gutter+gutterStep <= room*stackGutterShare
	fitted = fittedRows{width: room - gutter, gutter: gutter}
	for _, c := range s.plot.categories {
		row, overflows := s.row(c, fitted.width, room)
		wraps := row.height > laneHeight
		wantsMore := overflows || (wraps && canSpareMore)
		if wantsMore && gutter < mostGutter {
			return fittedRows{}, false
		}
		fitted.rows = append(fitted.rows, row)
	}
	return fitted, true
}

// row prints a value on its segment where there is room. The others, zeros too, trail the bar with their symbols.
func (s stacks) row(c category, width, room float64) (row drawing, overflows bool) {
	segments := stack(c.points)
	trail := s.trailAfter(segments, width, room)
	oneN := sharesOneN(c)

	for _, seg := range segments {
		shown := seg.point
		if oneN {
			shown.printed.n = ""
		}
		left, right := length{share: s.values.at(seg.from)}, length{share: s.values.at(seg.to)}
		bar := rectMark(left, right, stackMiddle, laneHeight, paint{segmentRole, shown.style.colour})

		if keyedNumbersWidth(shown)+2*segmentPadding <= bar.width().pixels(width) {
			row.groups = append(row.groups, s.plot.pointGroup(seg.point, labelledSegment(bar, shown)...))
			continue
		}
		if shown.Value != 0 {
			bar.paint.role = fillRole // a border would hide a sliver
			row.groups = append(row.groups, group{shapes: shown.fade(bar)})
		}
		row.groups = append(row.groups, s.plot.pointGroup(seg.point, trail.addNumbers(shown)...))
	}

	if oneN {
		row.groups = append(row.groups, group{shapes: []shape{trail.addN(c.points[0])}})
	}
	row.height = trail.y + stackMiddle
	return row, trail.overflows
}

// sharesOneN says whether all the points of a category have the same n, which is then printed once.
func sharesOneN(c category) bool {
	n := c.points[0].printed.n
	for _, pt := range c.points {
		if pt.printed.n != n {
			return false
		}
	}
	return n != ""
}

// labelledSegment is a bar with a point's numbers centred on it.
func labelledSegment(bar shape, pt point) []shape {
	start := length{share: (bar.at.x.share + bar.to.x.share) / 2, px: -keyedNumbersWidth(pt) / 2}
	symbol, numbers := keyedNumbers(position{start, stackMiddle}, pt)
	onSegment := insideRole
	if pt.faded {
		onSegment = onFadedRole
	}
	symbol.paint.role = onSegment
	numbers.paint.role = onSegment
	return []shape{bar, symbol, numbers}
}

// trail sets items in lines after the end of a bar.
type trail struct {
	start     length
	room      float64 // the width of a line
	used      float64 // of the present line
	y         float64
	overflows bool // some item is wider than a line
}

func (s stacks) trailAfter(segments []segment, width, room float64) trail {
	end := s.values.at(0)
	for _, seg := range segments {
		end = max(end, s.values.at(seg.to))
	}
	start := length{share: end, px: numbersGap}
	return trail{start: start, room: room - start.pixels(width), y: stackMiddle}
}

// addNumbers sets a point's symbol and numbers, on a target for clicks.
func (t *trail) addNumbers(pt point) []shape {
	size := keyedNumbersWidth(pt)
	at := t.reserve(size)
	target := rectMark(at.x, at.x.plus(size), at.y, laneHeight, paint{role: targetRole})
	symbol, numbers := keyedNumbers(at, pt)
	return []shape{target, symbol, numbers}
}

func (t *trail) addN(pt point) shape {
	at := t.reserve(textWidth(pt.printed.n, smallFont))
	return textMark(at, paint{role: valueRole}, pt.nSpan())
}

// reserve finds the place of the next item, on a new line if the present one is too full.
func (t *trail) reserve(size float64) position {
	if t.used > 0 && t.used+size > t.room {
		t.used = 0
		t.y += laneHeight
	}
	if size > t.room {
		t.overflows = true
	}

	at := position{t.start.plus(t.used), t.y}
	t.used += size + itemGap
	return at
}

func exploreStacks(p *plot) exploreOptions {
	options := newRowOptions(p, stackScale(p))
	for _, series := range options.recount.Series {
		segments := echarts.SingleSeries{
			Type:      "bar",
			Stack:     "all",
			ItemStyle: series.echartsStyle(),
			Data:      options.valueData(series, 0),
		}
		noWhiskers := echartsData{}
		options.addSeries(segments, noWhiskers)
	}
	return options
}
