package charts

// Lengths in pixels. charts.css repeats those of the frame.
const (
	laneHeight  = 24 // of one mark: the least that WCAG allows a link
	axisHeight  = 22
	symbolWidth = 12

	plotInset   = 12 // room left of the plot for a symbol at its very start
	keyedInset  = 22 // the same where each bar has its series' symbol there
	gutterStep  = 16 // the room right of the plot comes in steps, one CSS class each
	leastGutter = gutterStep
	mostGutter  = 12 * gutterStep
)

// x is a horizontal place: a share of the plot's width, which only the reader's screen knows, plus pixels.
type x struct{ share, px float64 }

func (at x) in(width float64) float64 { return at.share*width + at.px }
func (at x) plus(px float64) x        { return x{at.share, at.px + px} }

type shapeKind int

const (
	rectShape shapeKind = iota
	lineShape
	pathShape
	textShape
)

// role says what a shape is for. It is a CSS class on a page, and chooses attributes in a picture.
type role string

const (
	fillRole    role = "rc-fill"    // a bar or symbol in its series' colour
	strokeRole  role = "rc-stroke"  // a line in that colour
	rangeRole   role = "rc-range"   // the interval of a dot
	faintRole   role = "rc-faint"   // the interval of a point on a line
	whiskerRole role = "rc-whisker" // the interval of a bar
	onBarRole   role = "rc-on-bar"  // the part of that which lies on the bar
	segmentRole role = "rc-segment" // part of a stack
	insideRole  role = "rc-inside"  // text or a symbol on a segment
	targetRole  role = "rc-target"  // unseen, and takes clicks
	valueRole   role = "rc-value"
	tickRole    role = "rc-tick"
	gridRole    role = "rc-grid"
	baseRole    role = "rc-base"
	hintRole    role = "rc-hint"
	bandRole    role = "rc-band"    // behind what is highlighted
	backingRole role = "rc-backing" // hides the lines behind text

	// Only pictures have these.
	titleRole    role = "title"
	subtitleRole role = "subtitle"
	labelRole    role = "label"
)

// shape is one SVG element. A rectangle runs from (x, y) to (x2, y2); text is centred on y.
type shape struct {
	kind       shapeKind
	role       role
	colour     int
	x, x2      x
	y, y2      float64
	fullHeight bool
	path       string
	spans      []span
	anchor     string
	bold       bool
	small      bool // a symbol at half size
}

// span is a run of text. One that prints part of a figure says which, for the recount to read.
type span struct{ text, figure, part string }

// group is the shapes of one mark, or shapes that belong to none.
type group struct {
	href, title string
	shapes      []shape
}

// drawing is groups that share one plot's width.
type drawing struct {
	height float64
	groups []group
}

func symbolAt(at x, y float64, l look) shape {
	return shape{kind: pathShape, role: fillRole, colour: l.colour, x: at, y: y, path: symbols[l.symbol]}
}

func textAt(at x, y float64, r role, text string) shape {
	return shape{kind: textShape, role: r, x: at, y: y, spans: []span{{text: text}}}
}

func rectAround(from, to x, y, height float64, r role, colour int) shape {
	return shape{kind: rectShape, role: r, colour: colour, x: from, x2: to, y: y - height/2, y2: y + height/2}
}

// numbers prints a mark's value and n.
func (m mark) numbers(at x, y float64) shape {
	text := shape{kind: textShape, role: valueRole, colour: m.look.colour, x: at, y: y, bold: m.Highlight}
	text.spans = []span{{printable(m.value), m.figure, "value"}}
	if m.n != "" {
		text.spans = append(text.spans, span{m.n, m.figure, "n"})
	}
	return text
}

const spanGap = 5

// numbersWidth is the room that numbers takes.
func (m mark) numbersWidth() float64 {
	width := textWidth(m.value, valueFont)
	if m.Highlight {
		width *= boldWidening
	}
	if m.n != "" {
		width += spanGap + textWidth(m.n, smallFont)
	}
	return width
}

func (p *plot) group(m mark, shapes ...shape) group {
	return group{href: m.href, title: p.describe(m), shapes: shapes}
}
