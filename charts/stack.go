package charts

import "slices"

const (
	segmentPadding = 3
	symbolAdvance  = symbolWidth + 3
	chipGap        = 8
	// Numbers that trail a stack wrap rather than take more of the room than this.
	stackGutterShare = 0.45
)

type segment struct {
	mark
	from, to float64
}

// stack piles positive values up from zero, and negative ones down.
func stack(marks []mark) []segment {
	var below, above float64
	segments := make([]segment, len(marks))
	for i, m := range marks {
		if m.Value < 0 {
			segments[i] = segment{m, below + m.Value, below}
			below += m.Value
		} else {
			segments[i] = segment{m, above, above + m.Value}
			above += m.Value
		}
	}
	return segments
}

// layOutStacks takes the narrowest gutter in which no row's numbers wrap.
func (p *plot) layOutStacks(room float64) rows {
	for gutter := float64(leastGutter); ; gutter += gutterStep {
		layout := rows{gutter: gutter, width: room - gutter}
		wraps, overflows := false, false
		for _, c := range p.categories {
			row, fits := p.stackRow(c, layout.width, room)
			layout.rows = append(layout.rows, row)
			wraps, overflows = wraps || row.height > laneHeight, overflows || !fits
		}
		if gutter >= mostGutter || !overflows && (!wraps || gutter+gutterStep > room*stackGutterShare) {
			return layout
		}
	}
}

// stackRow prints a value on its segment where there is room. The others, zeros too, trail the bar with their symbols.
func (p *plot) stackRow(c category, width, room float64) (row drawing, fits bool) {
	const middle = laneHeight / 2
	sharedN := c.marks[0].n != "" && !slices.ContainsFunc(c.marks, func(m mark) bool { return m.n != c.marks[0].n })
	segments := stack(c.marks)
	trail := trail{start: x{p.scale.at(0), numbersGap}, y: middle, fits: true}
	for _, s := range segments {
		trail.start.share = max(trail.start.share, p.scale.at(s.to))
	}
	trail.room = room - trail.start.in(width)
	for _, s := range segments {
		printed := s.mark
		if sharedN {
			printed.n = ""
		}
		from, to := x{share: p.scale.at(s.from)}, x{share: p.scale.at(s.to)}
		bar := rectAround(from, to, middle, laneHeight, segmentRole, s.look.colour)
		size := symbolAdvance + printed.numbersWidth()
		if size+2*segmentPadding <= (to.share-from.share)*width {
			label := keyedNumbers(printed, x{(from.share + to.share) / 2, -size / 2}, middle)
			label[0].role, label[1].role = insideRole, insideRole
			row.groups = append(row.groups, p.group(s.mark, bar, label[0], label[1]))
			continue
		}
		if s.Value != 0 {
			bar.role = fillRole // a border would hide a sliver
			row.groups = append(row.groups, group{shapes: []shape{bar}})
		}
		at, y := trail.place(size)
		label := keyedNumbers(printed, at, y)
		row.groups = append(row.groups, p.group(s.mark, rectAround(at, at.plus(size), y, laneHeight, targetRole, 0), label[0], label[1]))
	}
	if first := c.marks[0]; sharedN {
		at, y := trail.place(textWidth(first.n, smallFont))
		n := first.numbers(at, y)
		n.spans, n.bold = n.spans[1:], false
		row.groups = append(row.groups, group{shapes: []shape{n}})
	}
	row.height = trail.y + middle
	return row, trail.fits
}

func keyedNumbers(m mark, at x, y float64) [2]shape {
	return [2]shape{symbolAt(at.plus(symbolWidth/2), y, m.look), m.numbers(at.plus(symbolAdvance), y)}
}

// trail sets items in lines after the end of a bar.
type trail struct {
	start         x
	room, used, y float64
	fits          bool
}

func (t *trail) place(size float64) (x, float64) {
	if t.used > 0 && t.used+size > t.room {
		t.used, t.y = 0, t.y+laneHeight
	}
	at := t.start.plus(t.used)
	t.used += size + chipGap
	t.fits = t.fits && size <= t.room
	return at, t.y
}
