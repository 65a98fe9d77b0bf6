package charts

import (
	"strconv"

	"github.com/a-h/templ"

	"github.com/recount/recount/internal/units"
)

// The colours of a picture, which has no theme.
const (
	pictureInk   = "#1c2128"
	pictureMuted = "#59636e"
	pictureRule  = "#e1e4e8"
	picturePaper = "#fff"
	pictureBand  = "#fbf3dc"
)

// pen turns shapes into attributes. On a page places are percentages and looks are classes; in a picture, where the
// plot's width is known, they are pixels and presentation attributes.
type pen struct{ width float64 }

var pagePen = pen{}

func (p pen) onPage() bool { return p == pagePen }

type attributes = templ.OrderedAttributes

func attrs(pairs ...string) attributes {
	list := make(attributes, 0, len(pairs)/2)
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			list = append(list, templ.KeyValue[string, any]{Key: pairs[i], Value: pairs[i+1]})
		}
	}
	return list
}

func number(value float64) string { return strconv.FormatFloat(units.Round(value, 2), 'f', -1, 64) }

// length leaves out the pixels of a length on a page that also has a share.
func (p pen) length(at x) string {
	switch {
	case !p.onPage():
		return number(at.in(p.width))
	case at.share == 0:
		return number(at.px)
	}
	return number(at.share*100) + "%"
}

// shift is the pixels that length left out.
func (p pen) shift(at x) string {
	if !p.onPage() || at.share == 0 || at.px == 0 {
		return ""
	}
	return "translate(" + number(at.px) + ")"
}

func (s shape) size() x { return x{s.x2.share - s.x.share, s.x2.px - s.x.px} }

func (s shape) baseline() string {
	const belowMiddle = 4.5
	return number(s.y + belowMiddle)
}

func (s shape) bottom() string {
	if s.fullHeight {
		return "100%"
	}
	return number(s.y2)
}

// move places a path. On a page an enclosing <svg> takes the share, which a transform cannot.
func (p pen) move(s shape) string {
	transform := "translate(" + number(s.x.in(p.width)) + " " + number(s.y) + ")"
	if s.small {
		transform += "scale(.55)"
	}
	return transform
}

// look is the attributes that a shape has beyond its place.
func (p pen) look(s shape) attributes {
	var list attributes
	if p.onPage() {
		list = attrs("class", s.class())
	} else {
		list = s.presentation()
	}
	if shift := p.shift(s.x); shift != "" && s.kind != pathShape {
		list = append(list, attrs("transform", shift)...)
	}
	if s.anchor != "" {
		list = append(list, attrs("text-anchor", s.anchor)...)
	}
	if s.bold {
		list = append(list, attrs("font-weight", "700")...)
	}
	return list
}

func (s shape) class() string {
	switch s.role {
	case fillRole, strokeRole, rangeRole, faintRole, onBarRole, segmentRole, insideRole:
		return string(s.role) + " rc-c" + strconv.Itoa(s.colour)
	}
	return string(s.role)
}

// presentation is what charts.css does for a page.
func (s shape) presentation() attributes {
	colour := colours[s.colour]
	switch s.role {
	case fillRole:
		return attrs("fill", colour.fill)
	case segmentRole:
		return attrs("fill", colour.fill, "stroke", picturePaper)
	case insideRole:
		return attrs("fill", colour.text)
	case strokeRole:
		return attrs("stroke", colour.fill, "stroke-width", "2", "stroke-linecap", "round")
	case rangeRole:
		return attrs("stroke", colour.fill, "stroke-width", "1.5")
	case faintRole:
		return attrs("stroke", colour.fill, "stroke-width", "2", "stroke-opacity", ".4")
	case whiskerRole:
		return attrs("stroke", pictureInk, "stroke-width", "1.25")
	case onBarRole:
		return attrs("stroke", colour.text, "stroke-width", "1.25")
	case gridRole:
		return attrs("stroke", pictureRule)
	case baseRole:
		return attrs("stroke", pictureMuted)
	case hintRole:
		return attrs("stroke", pictureMuted, "stroke-width", "1.5", "fill", "none")
	case bandRole:
		return attrs("fill", pictureBand)
	case backingRole:
		return attrs("fill", picturePaper)
	case tickRole:
		return attrs("fill", pictureMuted, "font-size", number(smallFont))
	case labelRole:
		return attrs("font-size", number(labelFont))
	case subtitleRole:
		return attrs("fill", pictureMuted, "font-size", number(labelFont))
	case titleRole:
		return attrs("font-size", number(titleFont))
	}
	return nil
}

func (p pen) spanAttributes(s shape, i int) attributes {
	var list attributes
	if i > 0 {
		list = attrs("dx", number(spanGap))
	}
	part := s.spans[i]
	switch {
	case p.onPage():
		return append(list, attrs("data-figure", part.figure, "data-part", part.part)...)
	case part.part != "n":
		return list
	case s.role != insideRole:
		list = append(list, attrs("fill", pictureMuted)...)
	}
	return append(list, attrs("font-size", number(smallFont), "font-weight", "400")...)
}
