package charts

import (
	"math"
	"slices"
	"strings"
)

const (
	lineTop        = 10 // room for the highest tick's label
	linePlotHeight = 250
	tickLeading    = 15
	// Under the axis a label has at most so many lines, and is cut short rather than given more room than this.
	mostTickLines  = 3
	widestCategory = 110
	// Past this many categories full-sized symbols would hide the line.
	mostForLargeSymbols = 16
)

// lineInset is the room left of a line chart's plot, for the values of its ticks.
func (p *plot) lineInset() float64 {
	widest := 0.0
	for _, t := range p.scale.ticks {
		widest = max(widest, textWidth(t.label, smallFont))
	}
	return min(mostGutter, math.Ceil((widest+numbersGap)/gutterStep)*gutterStep)
}

func (p *plot) lineY(value float64) float64 { return lineTop + (1-p.scale.at(value))*linePlotHeight }

func (p *plot) band() float64 { return 1 / float64(len(p.categories)) }

// layOutLines draws all but the labels of the categories. The numbers are listed under the plot, where they cannot collide.
func (p *plot) layOutLines() drawing {
	var behind []shape
	for i, c := range p.categories {
		if c.highlighted() {
			from, to := x{share: float64(i) * p.band()}, x{share: float64(i+1) * p.band()}
			behind = append(behind, rectAround(from, to, lineTop+linePlotHeight/2, linePlotHeight, bandRole, 0))
		}
	}
	for _, t := range p.scale.ticks {
		y := p.lineY(t.value)
		label := textAt(x{px: -numbersGap}, y, tickRole, t.label)
		label.anchor = "end"
		behind = append(behind, label, shape{kind: lineShape, role: t.role(), x2: x{share: 1}, y: y, y2: y})
	}
	var points []group
	for i, c := range p.categories {
		for _, m := range c.marks {
			at, y := p.lineX(i, m.series), p.lineY(m.Value)
			// A line breaks where its series has no value.
			if before, ok := p.markAt(i-1, m.series); ok {
				behind = append(behind, shape{
					kind: lineShape, role: strokeRole, colour: m.look.colour,
					x: p.lineX(i-1, m.series), y: p.lineY(before.Value), x2: at, y2: y,
				})
			}
			if m.hasInterval() {
				behind = append(behind, shape{
					kind: lineShape, role: faintRole, colour: m.look.colour, x: at, x2: at, y: p.lineY(*m.Lo), y2: p.lineY(*m.Hi),
				})
			}
			symbol := symbolAt(at, y, m.look)
			symbol.small = len(p.categories) > mostForLargeSymbols
			points = append(points, p.group(m, symbol))
		}
	}
	return drawing{lineTop + linePlotHeight + symbolWidth/2 + 2, append([]group{{shapes: behind}}, points...)}
}

// lineX sets the series a little apart, so that equal values and their intervals all show.
func (p *plot) lineX(category, series int) x {
	count := float64(len(p.Series))
	spread := min(0.012, 0.4*p.band()/count)
	return x{share: (float64(category)+0.5)*p.band() + (float64(series)-(count-1)/2)*spread}
}

func (p *plot) markAt(category, series int) (mark, bool) {
	if category < 0 {
		return mark{}, false
	}
	marks := p.categories[category].marks
	i := slices.IndexFunc(marks, func(m mark) bool { return m.series == series })
	if i < 0 {
		return mark{}, false
	}
	return marks[i], true
}

// categoryAxis labels every category of a line chart that has room, or else every second, third and so on.
func (p *plot) categoryAxis(width float64) drawing {
	needed := 0.0
	for _, c := range p.categories {
		for word := range strings.FieldsSeq(c.label) {
			needed = max(needed, textWidth(word, smallFont))
		}
		needed = max(needed, textWidth(c.label, smallFont)/(mostTickLines-1))
	}
	stride := int(math.Ceil((min(needed, widestCategory) + chipGap) / (p.band() * width)))
	stride = min(stride, len(p.categories))
	var labels []shape
	axis := drawing{}
	for i := (stride - 1) / 2; i < len(p.categories); i += stride {
		at := x{share: (float64(i) + 0.5) * p.band()}
		room := min(float64(stride)*p.band()*width-chipGap, 2*at.in(width)+plotInset, 2*(width-at.in(width)))
		if room < min(needed, widestCategory/2) && len(labels) > 0 {
			break
		}
		for n, line := range wrapShort(p.categories[i].label, room) {
			label := textAt(at, (float64(n)+0.5)*tickLeading, tickRole, line)
			label.anchor = "middle"
			labels = append(labels, label)
			axis.height = max(axis.height, float64(n+1)*tickLeading+2)
		}
	}
	axis.groups = []group{{shapes: labels}}
	return axis
}

func wrapShort(label string, room float64) []string {
	lines := wrap(label, smallFont, room)
	if len(lines) <= mostTickLines {
		return lines
	}
	last := wrap(lines[mostTickLines-1], smallFont, room-smallFont)[0]
	return append(lines[:mostTickLines-1], last+"…")
}
