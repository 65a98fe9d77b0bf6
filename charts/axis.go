package charts

import (
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/lists"
)

const (
	leastTickGap = 6 // between the labels of two ticks
	tickLeading  = 15

	// Under its band a label has at most so many lines, and is cut short rather than given more room than this.
	mostBandLines   = 3
	widestBandLabel = 110
)

func (t tick) isMajor() bool { return !t.minor }

func (t tick) paint() paint {
	if t.base {
		return paint{role: baseRole}
	}
	return paint{role: gridRole}
}

// verticalGrid is a line for each tick of a scale that runs across. A height of 0 stands for the whole drawing.
func verticalGrid(s numericScale, height float64) []shape {
	var lines []shape
	for _, t := range s.ticks {
		lines = append(lines, verticalLine(s.at(t.value), height, t.paint()))
	}
	return lines
}

func verticalLine(share, height float64, with paint) shape {
	x := length{share: share}
	line := lineMark(position{x, 0}, position{x, height}, with)
	line.fullHeight = height == 0
	return line
}

// axisRoom is the width of a plot, and how far the labels under it may reach before and after it.
type axisRoom struct{ before, width, after float64 }

// bottomAxis labels every tick of a scale that runs across, or else every second, third and so on, zero among them.
// Minor ticks lose their labels first.
func bottomAxis(s numericScale, room axisRoom) drawing {
	if _, fit := bottomLabels(s, room, 0, 1); !fit && slices.ContainsFunc(s.ticks, tick.isMajor) {
		s.ticks = lists.Where(s.ticks, tick.isMajor)
	}
	zero := max(0, slices.IndexFunc(s.ticks, func(t tick) bool { return t.value == 0 }))
	for stride := 1; ; stride++ {
		if labels, fit := bottomLabels(s, room, zero%stride, stride); fit {
			return drawing{height: axisHeight, groups: []group{{shapes: labels}}}
		}
	}
}

// bottomLabels labels the ticks first, first+stride and so on, unless two of them would come too close.
func bottomLabels(s numericScale, room axisRoom, first, stride int) (labels []shape, fit bool) {
	labels = make([]shape, 0, 1+len(s.ticks)/stride)
	previousEnd := math.Inf(-1)
	for i := first; i < len(s.ticks); i += stride {
		t := s.ticks[i]
		size := textWidth(t.label, smallFont)
		x := length{share: s.at(t.value)}

		// A label is centred, unless that would cross the plot's edge by more than the room there.
		start := x.pixels(room.width) - size/2
		anchor := anchorMiddle
		switch {
		case start < -room.before:
			anchor = anchorStart
			x = x.plus(-plotInset / 2)
			start = x.pixels(room.width)
		case start+size > room.width+room.after:
			anchor = anchorEnd
			start -= size / 2
		}
		if start < previousEnd+leastTickGap {
			return nil, false
		}

		labels = append(labels, tickMark(position{x, axisHeight / 2}, anchor, t.label))
		previousEnd = start + size
	}
	return labels, true
}

// yRange is the pixels over which a scale runs upwards.
type yRange struct{ top, height float64 }

func (r yRange) at(share float64) float64 { return r.top + (1-share)*r.height }

// leftAxis is a label and a line across the plot for each tick of a scale that runs upwards.
func leftAxis(s numericScale, over yRange) []shape {
	var shapes []shape
	for _, t := range s.ticks {
		y := over.at(s.at(t.value))
		label := tickMark(position{length{px: -numbersGap}, y}, anchorEnd, t.label)
		line := lineMark(position{leftEdge, y}, position{rightEdge, y}, t.paint())
		shapes = append(shapes, label, line)
	}
	return shapes
}

// leftAxisWidth is the room that the labels of leftAxis take.
func leftAxisWidth(s numericScale) float64 {
	widest := 0.0
	for _, t := range s.ticks {
		widest = max(widest, textWidth(t.label, smallFont))
	}
	steps := math.Ceil((widest + numbersGap) / gutterStep)
	return min(mostGutter, steps*gutterStep)
}

// bandAxis labels every band of a scale that runs across, or else every second, third and so on.
func bandAxis(s bandScale, width float64) drawing {
	needed := bandLabelWidth(s.labels)
	stride := int(math.Ceil((min(needed, widestBandLabel) + itemGap) / (s.bandwidth() * width)))
	stride = min(stride, len(s.labels))
	roomBetween := float64(stride)*s.bandwidth()*width - itemGap

	var labels []shape
	height := 0.0
	for i := (stride - 1) / 2; i < len(s.labels); i += stride {
		x := length{share: s.middle(i)}
		centre := x.pixels(width)
		room := min(roomBetween, 2*centre+plotInset, 2*(width-centre))
		if room < min(needed, widestBandLabel/2) && len(labels) > 0 {
			break
		}

		for n, line := range wrapShort(s.labels[i], smallFont, room, mostBandLines) {
			y := (float64(n) + 0.5) * tickLeading
			labels = append(labels, tickMark(position{x, y}, anchorMiddle, line))
			height = max(height, float64(n+1)*tickLeading+2)
		}
	}
	return drawing{height: height, groups: []group{{shapes: labels}}}
}

// bandLabelWidth is the room in which every label wraps with a line to spare, and no word is broken.
func bandLabelWidth(labels []string) float64 {
	needed := 0.0
	for _, label := range labels {
		for word := range strings.FieldsSeq(label) {
			needed = max(needed, textWidth(word, smallFont))
		}
		needed = max(needed, textWidth(label, smallFont)/(mostBandLines-1))
	}
	return needed
}
