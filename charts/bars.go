package charts

import (
	"math"

	"github.com/recount/recount/schema"
)

const (
	barThickness = 18
	numbersGap   = 6
)

// rows is the geometry of a chart whose categories run down the page. Each mark has a lane to itself, with its
// numbers just past its end, so nothing can overlap at this width or any greater.
type rows struct {
	gutter float64 // room right of the plot, for numbers
	width  float64 // of the plot
	rows   []drawing
}

// inset is the room left of the plot.
func (p *plot) inset() float64 {
	if p.keyedBars() {
		return keyedInset
	}
	return plotInset
}

func (p *plot) keyedBars() bool {
	return len(p.Series) > 1 && (p.Kind == schema.Bar || p.Kind == schema.GroupedBar)
}

// ruled says whether categories need a line between them: dots, unlike bars, do not show where a group ends.
func (p *plot) ruled() bool { return len(p.Series) > 1 && p.Kind == schema.DotRange }

// labelWidth is the room that labels take beside the plot of a chart this wide, with their padding.
func (p *plot) labelWidth(chartWidth float64) float64 {
	widest := 0.0
	for _, c := range p.categories {
		widest = max(widest, textWidth(c.label, labelFont*boldWidening)+1)
	}
	return min(widest+labelPadding, chartWidth*labelShare)
}

// layOutRows fits the plot, its inset and its gutter into room.
func (p *plot) layOutRows(room float64) rows {
	room -= p.inset()
	if p.Kind == schema.StackedBar {
		return p.layOutStacks(room)
	}
	layout := rows{gutter: leastGutter, rows: p.lanes()}
	for _, c := range p.categories {
		for _, m := range c.marks {
			end := p.numbersStart(m).plus(m.numbersWidth())
			for layout.gutter < mostGutter && end.in(room-layout.gutter) > room {
				layout.gutter += gutterStep
			}
		}
	}
	layout.width = room - layout.gutter
	return layout
}

// lanes are the same at every width, so they are laid out once.
func (p *plot) lanes() []drawing {
	if p.laidLanes != nil {
		return p.laidLanes
	}
	for _, c := range p.categories {
		row := drawing{height: float64(len(c.marks)) * laneHeight}
		for i, m := range c.marks {
			row.groups = append(row.groups, p.lane(m, (float64(i)+0.5)*laneHeight, c.highlighted()))
		}
		p.laidLanes = append(p.laidLanes, row)
	}
	return p.laidLanes
}

func (p *plot) numbersStart(m mark) x {
	_, hi := m.extent()
	if p.Kind == schema.DotRange {
		return x{p.scale.at(hi), symbolWidth/2 + numbersGap - 1}
	}
	return x{p.scale.at(math.Max(hi, 0)), numbersGap}
}

func (p *plot) lane(m mark, y float64, banded bool) group {
	at := func(value float64) x { return x{share: p.scale.at(value)} }
	shapes := []shape{rectAround(x{}, x{share: 1}, y, laneHeight, targetRole, 0)}
	if p.Kind == schema.DotRange {
		if m.hasInterval() {
			shapes = append(shapes, p.whisker(m, y)...)
		}
		shapes = append(shapes, symbolAt(at(m.Value), y, m.look))
	} else {
		if p.keyedBars() {
			shapes = append(shapes, symbolAt(x{px: -keyedInset / 2}, y, m.look))
		}
		shapes = append(shapes, rectAround(at(min(m.Value, 0)), at(max(m.Value, 0)), y, barThickness, fillRole, m.look.colour))
		if m.hasInterval() {
			shapes = append(shapes, p.whisker(m, y)...)
		}
	}
	if m.Value < 0 {
		shapes = append(shapes, p.backing(m, y, banded)...)
	}
	return p.group(m, append(shapes, m.numbers(p.numbersStart(m), y))...)
}

// backing clears the ground under a negative number: a line through its minus sign would make it a plus.
func (p *plot) backing(m mark, y float64, banded bool) []shape {
	const margin = 4
	start := p.numbersStart(m)
	paper := rectAround(start.plus(-margin), start.plus(m.numbersWidth()), y, laneHeight, backingRole, 0)
	if !banded {
		return []shape{paper}
	}
	band := paper
	band.role = bandRole
	return []shape{paper, band}
}

// whisker is cut at the ends of a bar, because no one colour shows both on every bar and on the page.
func (p *plot) whisker(m mark, y float64) []shape {
	const tip = 3.5
	lo, hi := min(*m.Lo, *m.Hi), max(*m.Lo, *m.Hi)
	barStart, barEnd := min(m.Value, 0), max(m.Value, 0)
	line := func(from, to, reach float64) shape {
		r := whiskerRole
		if middle := (from + to) / 2; p.Kind == schema.DotRange {
			r = rangeRole
		} else if barStart < middle && middle < barEnd {
			r = onBarRole
		}
		return shape{kind: lineShape, role: r, colour: m.look.colour, x: x{share: p.scale.at(from)}, x2: x{share: p.scale.at(to)}, y: y - reach, y2: y + reach}
	}
	var lines []shape
	from := lo
	for _, cut := range []float64{barStart, barEnd} {
		if p.Kind != schema.DotRange && from < cut && cut < hi {
			lines, from = append(lines, line(from, cut, 0)), cut
		}
	}
	return append(lines, line(from, hi, 0), line(lo, lo, tip), line(hi, hi, tip))
}
