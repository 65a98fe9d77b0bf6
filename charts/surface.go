package charts

import "strconv"

// The colours of a picture, which has no theme.
const (
	pictureInk   = "#1c2128"
	pictureMuted = "#59636e"
	pictureRule  = "#e1e4e8"
	picturePaper = "#fff"
	pictureBand  = "#fbf3dc"

	pictureWarningInk  = "#5c3300"
	pictureWarningBox  = "#fff6e8"
	pictureWarningEdge = "#c77700"
)

// surface turns shapes into attributes. On a page lengths are percentages and paints are classes; in a picture, where
// the plot's width is known, they are pixels and presentation attributes.
type surface struct{ plotWidth float64 }

var pageSurface = surface{}

func (on surface) isPage() bool { return on == pageSurface }

func translate(x, y float64) string { return "translate(" + number(x) + " " + number(y) + ")" }

// measure gives a length with its unit. On a page, it leaves out the pixels of one that also has a share.
func (on surface) measure(l length) (value float64, unit string) {
	switch {
	case !on.isPage():
		return l.pixels(on.plotWidth), ""
	case l.share == 0:
		return l.px, ""
	}
	return l.share * 100, "%"
}

// length prints what measure gives.
func (on surface) length(l length) string {
	value, unit := on.measure(l)
	return number(value) + unit
}

// shift is a transform for the pixels that length left out.
func (on surface) shift(l length) string {
	if !on.isPage() || l.share == 0 || l.px == 0 {
		return ""
	}
	return "translate(" + number(l.px) + ")"
}

// pathTransform places a path, but for its share of a page's width.
func (on surface) pathTransform(s *shape) string {
	transform := translate(s.at.x.pixels(on.plotWidth), s.at.y)
	if s.small {
		transform += "scale(.55)"
	}
	return transform
}

func (s span) dataAttributes() attributes { return attrs("data-figure", s.figure, "data-part", s.part) }

func (s shape) width() length { return length{s.to.x.share - s.at.x.share, s.to.x.px - s.at.x.px} }

func (s shape) height() float64 { return s.to.y - s.at.y }

// baseline is where text stands so as to be centred on its y.
func (s shape) baseline() float64 {
	const belowMiddle = 4.5
	return s.at.y + belowMiddle
}

func (p paint) class() string {
	switch p.role {
	case fillRole, strokeRole, heavyRole, leaderRole, rangeRole, faintRole, onBarRole, segmentRole, insideRole,
		decisiveRole, cellRole, dotRole, crossRole:
		return string(p.role) + " " + colourClass(p.colour)
	}
	return string(p.role)
}

func colourClass(colour int) string { return "rc-c" + strconv.Itoa(colour) }

// presentation does for a picture what charts.css does for a page.
func (p paint) presentation() attributes {
	colour := colours[p.colour]
	switch p.role {
	case fillRole:
		return attrs("fill", colour.fill)
	case cellRole:
		return attrs("fill", colour.fill, "shape-rendering", "crispEdges")
	case onCellRole:
		return attrs("fill", colour.text, "font-size", number(smallFont))
	case hatchRole:
		return attrs("stroke", pictureMuted, "stroke-opacity", ".6")
	case segmentRole:
		return attrs("fill", colour.fill, "stroke", picturePaper)
	case insideRole:
		return attrs("fill", colour.text)
	case strokeRole:
		return attrs("stroke", colour.fill, "stroke-width", "2", "stroke-linecap", "round")
	case heavyRole:
		return attrs("stroke", colour.fill, "stroke-width", "3.5", "stroke-linecap", "round")
	case leaderRole:
		return attrs("stroke", colour.fill, "stroke-dasharray", "2 2")
	case rangeRole:
		return attrs("stroke", colour.fill, "stroke-width", "1.5")
	case decisiveRole:
		return attrs("stroke", colour.fill, "stroke-width", "5")
	case marginRole:
		return attrs("stroke", pictureInk, "stroke-width", "1.5", "stroke-dasharray", "4 3")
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
	case nameRole:
		return attrs("font-size", number(smallFont))
	case labelRole:
		return attrs("font-size", number(labelFont))
	case subtitleRole:
		return attrs("fill", pictureMuted, "font-size", number(labelFont))
	case warningRole:
		return attrs("fill", pictureWarningInk, "font-size", number(smallFont))
	case warningBoxRole:
		return attrs("fill", pictureWarningBox)
	case warningEdgeRole:
		return attrs("fill", pictureWarningEdge)
	case titleRole:
		return attrs("font-size", number(titleFont))
	}
	return p.scatterPresentation()
}

func (p paint) scatterPresentation() attributes {
	switch p.role {
	case dotRole:
		return attrs("fill", colours[p.colour].fill, "stroke", picturePaper, "stroke-width", ".75")
	case crossRole:
		return attrs("stroke", colours[p.colour].fill, "stroke-width", "1.25", "stroke-opacity", ".6")
	case ringRole:
		return attrs("fill", picturePaper, "stroke", pictureInk, "stroke-width", "1.25")
	case discRole:
		return attrs("fill", "#e6aa00", "fill-opacity", ".4")
	case frontierRole:
		return attrs("stroke", pictureMuted, "stroke-width", "1.5", "stroke-linecap", "square")
	case dottedRole:
		return attrs("stroke", pictureMuted, "stroke-opacity", ".4", "stroke-dasharray", "1 3")
	case pointerRole:
		return attrs("stroke", pictureMuted, "stroke-width", ".75")
	case pointNameRole:
		return attrs("fill", pictureMuted, "font-size", number(pointNameFont))
	case stressedNameRole:
		return attrs("font-size", number(pointNameFont), "font-weight", "700")
	}
	return nil
}
