package charts

import "github.com/recount/recount/internal/lists"

// lanes are rows in which each point has a line to itself, with its numbers just past its end, so that nothing can
// overlap. They are the same at every width but for the gutter, so they are drawn once.
type lanes struct {
	plot  *plot
	marks laneMarks
	rows  []drawing
}

// laneMarks is what a kind draws in a lane.
type laneMarks interface {
	// draw appends a point's marks, centred on y.
	draw(shapes []shape, pt point, y float64) []shape
	// numbersStart is just past those marks.
	numbersStart(pt point) length
}

func newLanes(p *plot, marks laneMarks) *lanes {
	l := &lanes{plot: p, marks: marks}
	l.rows = lists.Map(p.categories, l.row)
	return l
}

func (l *lanes) row(c category) drawing {
	row := drawing{height: float64(len(c.points)) * laneHeight, groups: make([]group, len(c.points))}
	for i, pt := range c.points {
		y := (float64(i) + 0.5) * laneHeight
		row.groups[i] = l.lane(c, pt, y)
	}
	return row
}

func (l *lanes) lane(c category, pt point, y float64) group {
	const usualShapes = 8
	shapes := make([]shape, 0, usualShapes)
	shapes = append(shapes, rectMark(leftEdge, rightEdge, y, laneHeight, paint{role: targetRole}))
	shapes = l.marks.draw(shapes, pt, y)
	shapes = l.addNumbers(shapes, position{l.marks.numbersStart(pt), y}, c, pt)
	return l.plot.pointGroup(pt, shapes...)
}

// addNumbers clears the ground under a negative number: a grid line through its minus sign would make it a plus.
// It does so under any number that the dashes of a margin may cross.
func (l *lanes) addNumbers(shapes []shape, at position, c category, pt point) []shape {
	numbers := numbersMark(at, pt)
	if pt.Value >= 0 && l.plot.equivalence == nil {
		return append(shapes, numbers)
	}

	const margin = 4
	left, right := at.x.plus(-margin), at.x.plus(numbersWidth(pt))
	paper := rectMark(left, right, at.y, laneHeight, paint{role: backingRole})
	if !c.banded {
		return append(shapes, paper, numbers)
	}
	band := rectMark(left, right, at.y, laneHeight, paint{role: bandRole})
	return append(shapes, paper, band, numbers)
}

// fit takes the narrowest gutter that holds every point's numbers.
func (l *lanes) fit(room float64) fittedRows {
	gutter := float64(leastGutter)
	for _, c := range l.plot.categories {
		for _, pt := range c.points {
			end := l.marks.numbersStart(pt).plus(numbersWidth(pt))
			for gutter < mostGutter && end.pixels(room-gutter) > room {
				gutter += gutterStep
			}
		}
	}
	return fittedRows{width: room - gutter, gutter: gutter, rows: l.rows}
}
