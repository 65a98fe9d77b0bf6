package charts

import (
	"math"
	"strconv"

	"github.com/a-h/templ"

	"github.com/recount/recount/internal/markup"
	"github.com/recount/recount/internal/units"
)

// svgWriter writes shapes as SVG.
type svgWriter struct {
	*markup.Writer
	on surface
}

// drawGroups gives each link the attributes onLinks. A picture has no links.
func drawGroups(on surface, groups []group, onLinks attributes) templ.Component {
	return markup.Component(func(w *markup.Writer) {
		for _, g := range groups {
			svgWriter{w, on}.group(g, onLinks)
		}
	})
}

func drawShapes(on surface, shapes []shape) templ.Component {
	return markup.Component(func(w *markup.Writer) { svgWriter{w, on}.shapes(shapes) })
}

func (w svgWriter) group(g group, onLinks attributes) {
	switch {
	case g.title == "":
		w.shapes(g.shapes)
	case g.href != "" && w.on.isPage():
		w.Raw("<a")
		w.Href(g.href)
		w.attributes(onLinks)
		w.Raw(">")
		w.titledShapes(g)
		w.Raw("</a>")
	default:
		w.Raw(`<g role="img">`)
		w.titledShapes(g)
		w.Raw("</g>")
	}
}

func (w svgWriter) titledShapes(g group) {
	w.Element("title", g.title)
	w.shapes(g.shapes)
}

func (w svgWriter) shapes(shapes []shape) {
	for i := range shapes {
		switch s := &shapes[i]; s.element {
		case rectElement:
			w.rect(s)
		case lineElement:
			w.line(s)
		case pathElement:
			w.path(s)
		case textElement:
			w.spans(s)
		}
	}
}

func (w svgWriter) rect(s *shape) {
	if s.paint.role == targetRole && !w.on.isPage() {
		return
	}
	w.Raw("<rect")
	w.length("x", s.at.x)
	w.number("y", s.at.y, "")
	w.length("width", s.width())
	w.number("height", s.height(), "")
	w.styling(s)
	w.Raw("></rect>")
}

func (w svgWriter) line(s *shape) {
	w.Raw("<line")
	w.length("x1", s.at.x)
	w.length("x2", s.to.x)
	w.number("y1", s.at.y, "")
	if s.fullHeight {
		w.Attribute("y2", "100%")
	} else {
		w.number("y2", s.to.y, "")
	}
	w.styling(s)
	w.Raw("></line>")
}

// path stands on a page in an <svg> of its own, which takes the share of the width that a transform cannot.
func (w svgWriter) path(s *shape) {
	if w.on.isPage() {
		w.Raw("<svg")
		w.length("x", length{share: s.at.x.share})
		w.Raw(">")
		defer w.Raw("</svg>")
	}
	w.Raw("<path")
	w.Attribute("d", s.path)
	w.Attribute("transform", w.on.pathTransform(s))
	w.styling(s)
	w.Raw("></path>")
}

func (w svgWriter) spans(s *shape) {
	w.Raw("<text")
	w.length("x", s.at.x)
	w.number("y", s.baseline(), "")
	w.styling(s)
	w.Raw(">")
	for i, span := range s.spans {
		if span.part == "" {
			w.Text(span.text)
			continue
		}
		w.Raw("<tspan")
		w.spanStyling(s, i)
		w.Finish("tspan", span.text)
	}
	w.Raw("</text>")
}

// styling writes the attributes that a shape has beyond its place.
func (w svgWriter) styling(s *shape) {
	if w.on.isPage() {
		w.AttributeIfGiven("class", s.paint.class())
	} else {
		w.attributes(s.paint.presentation())
	}

	if s.element != pathElement {
		w.AttributeIfGiven("transform", w.on.shift(s.at.x))
	}
	if s.upright {
		w.Attribute("transform", "rotate(-90 "+w.on.length(s.at.x)+" "+number(s.at.y)+")")
	}
	if s.anchor != anchorStart {
		w.Attribute("text-anchor", string(s.anchor))
	}
	if s.bold {
		w.Attribute("font-weight", "700")
	}
	if s.faded {
		w.number("opacity", fadedOpacity, "")
	}
}

// spanStyling writes the attributes of the span at an index in a text.
func (w svgWriter) spanStyling(text *shape, index int) {
	if index > 0 {
		w.number("dx", spanGap, "")
	}

	this := text.spans[index]
	if w.on.isPage() {
		w.attributes(this.dataAttributes())
		return
	}
	if this.part != nPart {
		return
	}
	if text.paint.role == valueRole {
		w.Attribute("fill", pictureMuted)
	}
	w.number("font-size", smallFont, "")
	w.Attribute("font-weight", "400")
}

func (w svgWriter) attributes(list attributes) {
	for _, each := range list {
		w.Attribute(each.name, each.value)
	}
}

func (w svgWriter) length(name string, l length) {
	value, unit := w.on.measure(l)
	w.number(name, value, unit)
}

func (w svgWriter) number(name string, value float64, unit string) {
	var room [24]byte
	w.Attribute(name, string(append(appendNumber(room[:0], value), unit...)))
}

// number prints a coordinate, to at most two decimals.
func number(value float64) string {
	var room [24]byte
	return string(appendNumber(room[:0], value))
}

func appendNumber(text []byte, value float64) []byte {
	const largestCounted = 1e9
	rounded := units.Round(value, 2)
	canCountHundredths := math.Abs(rounded) < largestCounted
	if !canCountHundredths {
		return strconv.AppendFloat(text, rounded, 'f', -1, 64)
	}

	if rounded < 0 {
		text = append(text, '-')
	}
	hundredths := int64(math.Round(math.Abs(rounded) * 100))
	text = strconv.AppendInt(text, hundredths/100, 10)
	if hundredths%100 != 0 {
		text = append(text, '.', digit(hundredths/10))
	}
	if hundredths%10 != 0 {
		text = append(text, digit(hundredths))
	}
	return text
}

// digit is the last one of a number.
func digit(of int64) byte { return '0' + byte(of%10) }
