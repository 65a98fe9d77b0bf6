package charts

import (
	"math"
	"slices"

	"github.com/recount/recount/schema"
)

const (
	pictureWidth   = 800
	pictureMargin  = 24
	pictureContent = pictureWidth - 2*pictureMargin
	labelLeading   = 18
	rowPadding     = 5
	sectionGap     = 12

	nothingToDraw = "There are no values to draw."
)

// picture is a chart with its words, built from the top down.
type picture struct {
	title  string
	height float64
	parts  []part
}

// part is groups at their place in a picture.
type part struct {
	left, top, width float64
	groups           []group
}

func newPicture(p *plot, opts Options) *picture {
	pic := &picture{title: printable(p.Title), height: pictureMargin}
	pic.paragraph(p.Title, titleRole, titleFont, true)
	pic.paragraph(p.Subtitle, subtitleRole, labelFont, false)
	pic.height += sectionGap
	switch {
	case len(p.categories) == 0:
		pic.paragraph(nothingToDraw, labelRole, labelFont, false)
	case p.Kind == schema.Line:
		pic.legend(p.legend())
		pic.lines(p)
	default:
		pic.legend(p.legend())
		pic.rows(p)
	}
	pic.height += sectionGap
	pic.paragraph(p.Note, tickRole, smallFont, false)
	pic.paragraph(opts.Notice, valueRole, valueFont, true)
	pic.paragraph(opts.Source, tickRole, smallFont, false)
	pic.height = math.Ceil(pic.height + pictureMargin - rowPadding)
	return pic
}

// add sets shapes at the present height, across the whole picture.
func (pic *picture) add(shapes ...shape) {
	pic.parts = append(pic.parts, part{pictureMargin, pic.height, pictureContent, []group{{shapes: shapes}}})
}

func (pic *picture) addPlot(left, width float64, d drawing) {
	pic.parts = append(pic.parts, part{pictureMargin + left, pic.height, width, d.groups})
	pic.height += d.height
}

// setLines wraps text into a block that starts at height 0.
func setLines(text string, r role, size float64, bold bool, at x, width float64) (lines []shape, height float64) {
	leading := math.Round(size * 1.3)
	if bold {
		size *= boldWidening
	}
	for _, line := range wrap(text, size, width) {
		s := textAt(at, height+leading/2, r, line)
		s.bold = bold
		lines, height = append(lines, s), height+leading
	}
	return lines, height
}

func (pic *picture) paragraph(text string, r role, size float64, bold bool) {
	if lines, height := setLines(text, r, size, bold, x{}, pictureContent); len(lines) > 0 {
		pic.add(lines...)
		pic.height += height + rowPadding
	}
}

func (pic *picture) legend(keys []key) {
	if len(keys) == 0 {
		return
	}
	const indent = symbolWidth + numbersGap
	var left, tallest float64
	for _, k := range keys {
		width := indent + textWidth(k.text, valueFont)
		if left > 0 && left+width > pictureContent {
			pic.height, left, tallest = pic.height+tallest+rowPadding, 0, 0
		}
		lines, height := setLines(k.text, valueRole, valueFont, false, x{px: left + indent}, pictureContent-indent)
		k.icon.x, k.icon.y = x{px: left + symbolWidth/2}, labelLeading/2
		pic.add(append(lines, k.icon)...)
		left, tallest = left+width+chipGap, max(tallest, height, labelLeading)
	}
	pic.height += tallest + sectionGap
}

func (pic *picture) rows(p *plot) {
	column := p.labelWidth(pictureContent)
	layout := p.layOutRows(pictureContent - column)
	left, top := column+p.inset(), pic.height
	var bands []part
	first := len(pic.parts)
	for i, c := range p.categories {
		row := layout.rows[i]
		label, labelHeight := setLines(c.label, labelRole, labelFont, c.highlighted(), x{px: column - numbersGap}, column-labelPadding)
		height, rowTop := max(labelHeight, row.height)+2*rowPadding, pic.height
		if c.highlighted() {
			band := rectAround(x{px: -rowPadding}, x{1, rowPadding}, height/2, height-2, bandRole, 0)
			bands = append(bands, part{pictureMargin, rowTop, pictureContent, []group{{shapes: []shape{band}}}})
		}
		if i > 0 && p.ruled() {
			pic.add(shape{kind: lineShape, role: gridRole, x2: x{share: 1}})
		}
		for n := range label {
			label[n].anchor = "end"
		}
		pic.height = rowTop + (height-labelHeight)/2
		pic.add(label...)
		pic.height = rowTop + (height-row.height)/2
		pic.addPlot(left, layout.width, row)
		pic.height = rowTop + height
	}
	grid := part{pictureMargin + left, top, layout.width, []group{{shapes: p.scale.grid(pic.height - top)}}}
	pic.parts = slices.Insert(pic.parts, first, append(bands, grid)...)
	pic.addPlot(left, layout.width, p.scale.axis(left, layout.width, layout.gutter))
}

func (pic *picture) lines(p *plot) {
	left := p.lineInset()
	pic.addPlot(left, pictureContent-left, p.layOutLines())
	pic.addPlot(left, pictureContent-left, p.categoryAxis(pictureContent-left))

	cell := float64(widestCategory)
	for _, c := range p.categories {
		for _, m := range c.marks {
			cell = max(cell, symbolAdvance+m.numbersWidth()+chipGap)
		}
	}
	columns := max(1, min(len(p.categories), int(pictureContent/cell)))
	cell = pictureContent / float64(columns)
	for categories := range slices.Chunk(p.categories, columns) {
		pic.height += sectionGap
		tallest := 0.0
		for i, c := range categories {
			at := x{px: float64(i) * cell}
			shapes, height := setLines(c.label, valueRole, valueFont, true, at, cell-chipGap)
			for _, m := range c.marks {
				numbers := keyedNumbers(m, at, height+labelLeading/2+1)
				shapes, height = append(shapes, numbers[:]...), height+labelLeading
			}
			pic.add(shapes...)
			tallest = max(tallest, height)
		}
		pic.height += tallest
	}
}
