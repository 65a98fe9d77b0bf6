package charts

import (
	"context"
	"html"
	"io"
	"math"
	"strconv"
	"sync"

	"github.com/a-h/templ"

	"github.com/recount/recount/internal/units"
)

// svgWriter writes shapes as SVG. A chart has thousands of attributes, and as a template this took four times as long.
type svgWriter struct {
	on     surface
	markup []byte
}

var svgWriters = sync.Pool{New: func() any { return new(svgWriter) }}

// svgComponent lets a template place what draw writes.
func svgComponent(on surface, draw func(*svgWriter)) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, out io.Writer) error {
		w := svgWriters.Get().(*svgWriter)
		defer svgWriters.Put(w)
		w.on = on
		w.markup = w.markup[:0]
		draw(w)
		_, err := out.Write(w.markup)
		return err
	})
}

// drawGroups gives each link the attributes onLinks. A picture has no links.
func drawGroups(on surface, groups []group, onLinks attributes) templ.Component {
	return svgComponent(on, func(w *svgWriter) {
		for _, g := range groups {
			w.group(g, onLinks)
		}
	})
}

func drawShapes(on surface, shapes []shape) templ.Component {
	return svgComponent(on, func(w *svgWriter) { w.shapes(shapes) })
}

func (w *svgWriter) group(g group, onLinks attributes) {
	switch {
	case g.title == "":
		w.shapes(g.shapes)
	case g.href != "" && w.on.isPage():
		w.raw("<a")
		w.attribute("href", string(templ.URL(g.href))) // which refuses a script's address
		w.attributes(onLinks)
		w.raw(">")
		w.titledShapes(g)
		w.raw("</a>")
	default:
		w.raw(`<g role="img">`)
		w.titledShapes(g)
		w.raw("</g>")
	}
}

func (w *svgWriter) titledShapes(g group) {
	w.raw("<title>")
	w.text(g.title)
	w.raw("</title>")
	w.shapes(g.shapes)
}

func (w *svgWriter) shapes(shapes []shape) {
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

func (w *svgWriter) rect(s *shape) {
	if s.paint.role == targetRole && !w.on.isPage() {
		return
	}
	w.raw("<rect")
	w.length("x", s.at.x)
	w.number("y", s.at.y, "")
	w.length("width", s.width())
	w.number("height", s.height(), "")
	w.attributes(w.on.styling(s))
	w.raw("></rect>")
}

func (w *svgWriter) line(s *shape) {
	w.raw("<line")
	w.length("x1", s.at.x)
	w.length("x2", s.to.x)
	w.number("y1", s.at.y, "")
	if s.fullHeight {
		w.attribute("y2", "100%")
	} else {
		w.number("y2", s.to.y, "")
	}
	w.attributes(w.on.styling(s))
	w.raw("></line>")
}

// path stands on a page in an <svg> of its own, which takes the share of the width that a transform cannot.
func (w *svgWriter) path(s *shape) {
	if w.on.isPage() {
		w.raw("<svg")
		w.length("x", length{share: s.at.x.share})
		w.raw(">")
		defer w.raw("</svg>")
	}
	w.raw("<path")
	w.attribute("d", s.path)
	w.attribute("transform", w.on.pathTransform(s))
	w.attributes(w.on.styling(s))
	w.raw("></path>")
}

func (w *svgWriter) spans(s *shape) {
	w.raw("<text")
	w.length("x", s.at.x)
	w.number("y", s.baseline(), "")
	w.attributes(w.on.styling(s))
	w.raw(">")
	for i, span := range s.spans {
		if span.part == "" {
			w.text(span.text)
			continue
		}
		w.raw("<tspan")
		w.attributes(w.on.spanStyling(s, i))
		w.raw(">")
		w.text(span.text)
		w.raw("</tspan>")
	}
	w.raw("</text>")
}

// raw is for markup of our own alone.
func (w *svgWriter) raw(markup string) { w.markup = append(w.markup, markup...) }

func (w *svgWriter) text(text string) { w.raw(html.EscapeString(text)) }

func (w *svgWriter) attributes(list attributes) {
	for _, each := range list {
		w.attribute(each.name, each.value)
	}
}

func (w *svgWriter) attribute(name, value string) {
	w.openAttribute(name)
	w.text(value)
	w.raw(`"`)
}

func (w *svgWriter) length(name string, l length) {
	value, unit := w.on.measure(l)
	w.number(name, value, unit)
}

func (w *svgWriter) number(name string, value float64, unit string) {
	w.openAttribute(name)
	w.markup = appendNumber(w.markup, value)
	w.raw(unit)
	w.raw(`"`)
}

func (w *svgWriter) openAttribute(name string) {
	w.raw(" ")
	w.raw(name)
	w.raw(`="`)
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
