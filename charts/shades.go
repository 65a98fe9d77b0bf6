package charts

import (
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// shadeColours are a grey, ten ever stronger blues, and ten ever stronger oranges. Their lightness falls in equal steps
// (of OKLCH), so their order shows to a reader who sees no colour. In the dark theme of charts.css it rises.
var shadeColours = []colour{
	{"#ebf1f4", "#000"},

	{"#c8e2f0", "#000"}, {"#a6d2ed", "#000"}, {"#86c1e8", "#000"}, {"#68b0e2", "#000"},
	{"#4d9dda", "#000"}, {"#368ad0", "#000"}, {"#2477c3", "#fff"}, {"#1964b3", "#fff"},
	{"#1452a0", "#fff"}, {"#13408b", "#fff"},

	{"#eedcc7", "#000"}, {"#e9c7a5", "#000"}, {"#e3b285", "#000"}, {"#dc9d67", "#000"},
	{"#d4874d", "#000"}, {"#c97336", "#000"}, {"#bd5f22", "#000"}, {"#ae4c12", "#fff"},
	{"#9c3b0a", "#fff"}, {"#892c09", "#fff"},
}

const (
	shadeSteps   = 10
	weakestShade = neutral + 1 // where shadeColours start among the colours

	// Where the greatest value is over so many times the median, a linear scale would give half the cells one shade.
	leastSkewForLog = shadeSteps

	shadeBarWidth  = 232 // so that the labels at its ends fit the narrowest chart
	shadeBarHeight = 12
)

// shadeScale gives values their colours.
type shadeScale struct {
	values   numericScale
	polarity string

	// The shade is weakest at the share origin of values, and a step stronger for each stride from there. Blue lies
	// the way that stride points, and orange the other way.
	origin, stride float64
}

func newShadeScale(d domain, values []float64, polarity string) shadeScale {
	s := shadeScale{values: newCloseScale(d), polarity: polarity}
	if d.unit != units.Rate && isSkewed(values) {
		s.values = newLogScale(d)
	}

	bothSigns := d.lo < 0 && d.hi > 0
	lowerIsStronger := polarity == schema.LowerIsBetter || (polarity == "" && d.lo < 0 && !bothSigns)
	switch {
	case bothSigns:
		s.origin = s.values.at(0)
	case lowerIsStronger:
		s.origin = 1
	}
	s.stride = max(s.origin, 1-s.origin) / shadeSteps
	if lowerIsStronger {
		s.stride = -s.stride
	}
	return s
}

func isSkewed(values []float64) bool {
	if len(values) == 0 || slices.Min(values) <= 0 {
		return false
	}
	sorted := slices.Sorted(slices.Values(values))
	return sorted[len(sorted)-1] > leastSkewForLog*sorted[len(sorted)/2]
}

// colour is an index into colours.
func (s shadeScale) colour(value float64) int {
	return shadeAfter(int(math.Round((s.values.at(value) - s.origin) / s.stride)))
}

// shadeAfter is the colour so many strides from the origin.
func shadeAfter(strides int) int {
	if strides < 0 {
		return weakestShade + shadeSteps - strides
	}
	return weakestShade + strides
}

// shadeStep is the shares of a scale that have one colour.
type shadeStep struct {
	Colour int     `json:"colour"`
	From   float64 `json:"from"`
	To     float64 `json:"to"`
}

func (s shadeScale) steps() []shadeStep {
	var steps []shadeStep
	reach := math.Abs(s.stride) / 2
	for strides := -shadeSteps; strides <= shadeSteps; strides++ {
		middle := s.origin + float64(strides)*s.stride
		from, to := max(0, middle-reach), min(1, middle+reach)
		if from < to {
			steps = append(steps, shadeStep{shadeAfter(strides), units.Round(from, 4), units.Round(to, 4)})
		}
	}
	return steps
}

// caption is "Cost, log scale, lower is better".
func (s shadeScale) caption(measure string) string {
	axis := Axis{Polarity: s.polarity}
	if s.values.log {
		axis.Scale = Log
	}
	parts := append([]string{printable(measure)}, axis.readingParts()...)
	return strings.Join(lists.Except(parts, ""), ", ")
}

func (s shadeScale) axis() drawing { return bottomAxis(s.values, axisRoom{width: shadeBarWidth}) }

// bar has each shade over the values that it stands for. It is for a plot of shadeBarWidth.
func (s shadeScale) bar() drawing {
	var shapes []shape
	for _, step := range s.steps() {
		left, right := length{share: step.From}, length{share: step.To}
		shapes = append(shapes, rectMark(left, right, shadeBarHeight/2, shadeBarHeight, paint{cellRole, step.Colour}))
	}
	labels := lowered(s.axis().groups[0].shapes, shadeBarHeight-2)
	return drawing{height: shadeBarHeight + axisHeight, groups: []group{{shapes: append(shapes, labels...)}}}
}

// shadeLabel is a label under the bar, for explore.js.
type shadeLabel struct {
	X      float64 `json:"x"`
	Anchor anchor  `json:"anchor"`
	Label  string  `json:"label"`
}

func (s shadeScale) labels() []shadeLabel {
	var labels []shadeLabel
	for _, label := range s.axis().groups[0].shapes {
		x := math.Round(label.at.x.pixels(shadeBarWidth))
		labels = append(labels, shadeLabel{X: x, Anchor: label.anchor, Label: label.spans[0].text})
	}
	return labels
}
