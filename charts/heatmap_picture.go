package charts

import (
	"math"
	"strings"
)

const (
	narrowestCell = 14
	hatchPitch    = 7
	swatchWidth   = 24
)

// block is the columns from first up to end, as a picture has them side by side. Those that do not fit continue in a
// block below.
type block struct {
	*heatmapLayout
	fit        columnFit
	first, end int
	left, cell float64 // where the cells start, and the width of each
}

func (l *heatmapLayout) addTo(pic *picture) {
	l.addScale(pic)
	blocks := l.blocks()
	for _, b := range blocks {
		for _, rows := range l.sections() {
			b.addColumnNames(pic)
			for _, row := range rows {
				b.addRow(pic, row)
			}
		}
	}

	// Upright names would seem to head the rows of another block.
	if l.isTall() && len(blocks) == 1 && !blocks[0].fit.upright {
		blocks[0].addColumnNames(pic)
	}
}

func (l *heatmapLayout) addScale(pic *picture) {
	pic.addParagraph(l.caption, plainText)
	if l.hasGaps {
		at := position{length{px: shadeBarWidth + 2*sectionGap}, shadeBarHeight / 2}
		name := textMark(at.right(swatchWidth+numbersGap), paint{role: tickRole}, span{text: noValue})
		pic.add(textPanel(pic.height, hatch(position{x: at.x}, swatchWidth, shadeBarHeight), name))
	}
	pic.addDrawing(l.shades.bar(), 0, shadeBarWidth)
}

// blocks share the columns out evenly.
func (l *heatmapLayout) blocks() []block {
	fit := l.fitColumns(narrowestCell)
	columns := len(l.columns)
	each := math.Ceil(float64(columns) / float64(fit.blocks(columns, l.room())))
	cell := min(l.room()/each, max(widestCell, fit.least))
	fit.hidesValues = cell < l.valuesWidth()

	var blocks []block
	b := block{heatmapLayout: l, fit: fit, left: l.namesWidth(), cell: cell}
	for b.end < columns {
		b.first, b.end = b.end, min(b.end+int(each), columns)
		blocks = append(blocks, b)
	}
	return blocks
}

// start is where a column's cells do.
func (b block) start(column int) length { return length{px: b.left + float64(column-b.first)*b.cell} }

// addColumnNames sets the names on a common foot, at height 0 until it is known how far up they reach.
func (b block) addColumnNames(pic *picture) {
	cornerStyle := footText
	cornerStyle.anchor = anchorEnd
	corner, height := cornerStyle.block(b.corner, length{px: b.left - itemGap}, b.left-itemGap)
	shapes := lowered(corner, -height)

	for column := b.first; column < b.end; column++ {
		name, reach := b.columnName(column)
		if b.stresses(column) {
			left := b.start(column)
			band := rectMark(left, left.plus(b.cell-cellGap), -reach/2, reach+itemGap, paint{role: bandRole})
			shapes = append(shapes, band)
		}
		shapes = append(shapes, name...)
		height = max(height, reach)
	}
	pic.height += itemGap + height
	pic.add(textPanel(pic.height, shapes...))
	pic.height += rowPadding
}

// columnName stands on height 0, and reaches so far above it.
func (b block) columnName(column int) (lines []shape, reach float64) {
	middle := b.start(column).plus((b.cell - cellGap) / 2)
	if !b.fit.upright {
		style := textStyle{role: nameRole, size: smallFont, bold: b.stresses(column), anchor: anchorMiddle}
		lines, reach = style.block(b.columns[column], middle, b.cell-cellPadding)
		return lowered(lines, -reach), reach
	}

	words := uprightName(b.columns[column])
	for i, text := range words {
		offset := (float64(i) - float64(len(words)-1)/2) * columnLeading
		line := textMark(position{x: middle.plus(offset)}, paint{role: nameRole}, span{text: text})
		line.upright = true
		line.bold = b.stresses(column)
		lines = append(lines, line)
		reach = max(reach, textWidth(text, columnFont))
	}
	return lines, reach
}

func (b block) addRow(pic *picture, row category) {
	name, nameHeight := rowNameStyle(row).block(row.label, length{px: b.left - itemGap}, b.left-itemGap)
	height := max(cellHeight, nameHeight+2*cellGap)
	if row.banded {
		band := rectMark(leftEdge.plus(-rowPadding), length{px: b.left}, height/2, height, paint{role: bandRole})
		pic.add(textPanel(pic.height, band))
	}

	cells := textPanel(pic.height, lowered(name, (height-nameHeight)/2)...)
	for i, pt := range b.cells(row)[b.first:b.end] {
		cells.groups = append(cells.groups, b.drawCell(pt, b.start(b.first+i), height-cellGap))
	}
	pic.add(cells)
	pic.height += height
}

// drawCell hatches the cell of a point that is nil.
func (b block) drawCell(pt *point, left length, height float64) group {
	width := b.cell - cellGap
	if pt == nil {
		return group{shapes: []shape{hatch(position{x: left}, width, height)}}
	}

	shapes := []shape{rectMark(left, left.plus(width), height/2, height, paint{cellRole, pt.style.colour})}
	if !b.fit.hidesValues {
		middle := position{left.plus(width / 2), height / 2}
		value := textMark(middle, paint{onCellRole, pt.style.colour}, pt.valueSpans()...)
		value.anchor = anchorMiddle
		value.bold = pt.Highlight
		shapes = append(shapes, value)
	}
	return b.plot.pointGroup(*pt, shapes...)
}

// hatch fills a rectangle, from its top left corner, with lines that rise to the right.
func hatch(corner position, width, height float64) shape {
	var path strings.Builder
	for sum := hatchPitch / 2.0; sum < width+height; sum += hatchPitch {
		// Along each line x and y have this sum.
		fromX, toX := max(0, sum-height), min(width, sum)
		path.WriteString("M" + number(fromX) + " " + number(sum-fromX) + "L" + number(toX) + " " + number(sum-toX))
	}
	return shape{element: pathElement, paint: paint{role: hatchRole}, at: corner, path: path.String()}
}
