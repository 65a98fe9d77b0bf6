package charts

import (
	"math"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/recount/recount/internal/lists"
)

const noValue = "No value"

// Lengths in pixels. charts.css repeats those that a page has.
const (
	cellHeight  = 26
	widestCell  = 160
	cellStep    = gutterStep / 2 // a cell's least width comes in steps, one CSS class each
	cellPadding = 3
	cellGap     = 1

	columnLeading    = 14
	longestUpright   = 160 // past this, the name of a column wraps
	mostLevelLines   = 4   // of the name of a column that is not turned
	mostUprightLines = 6

	rowNamesShare = 0.3 // the most of a wide chart that the rows' names take

	// The names of the columns come again after so many rows, which about fill a screen.
	mostRowsUnderNames = 40

	// A map that fills the width more often than this loses its pattern, so its cells are narrow and print no values.
	mostBlocksWithValues = 2
)

// heatmapLayout is a plot whose points are cells. See Heatmap.shaded.
type heatmapLayout struct {
	plot    *plot
	shades  shadeScale
	caption string
	corner  string   // stands over the rows' names
	columns []string // their names
	hasGaps bool
}

func (h Heatmap) layOut(opts Options) layout {
	if len(h.numbers()) == 0 {
		return nil
	}
	p, shades := h.shaded(opts)
	return &heatmapLayout{
		plot:    p,
		shades:  shades,
		caption: shades.caption(h.Measure.Label),
		corner:  h.corner(),
		columns: lists.Map(h.Columns, printable),
		hasGaps: h.hasGaps(),
	}
}

// corner is "Model by Size".
func (h Heatmap) corner() string {
	return printable(strings.Join(lists.Except([]string{h.By, h.Across}, ""), " by "))
}

// legend has no keys: the bar of shades stands in their place.
func (l *heatmapLayout) legend() []legendKey { return nil }

// cells has a row's point in each column, or nil.
func (l *heatmapLayout) cells(row category) []*point {
	cells := make([]*point, len(l.columns))
	for i, pt := range row.points {
		cells[pt.series] = &row.points[i]
	}
	return cells
}

// sections are runs of rows of about equal length, each of which has the columns' names over it.
func (l *heatmapLayout) sections() [][]category {
	rows := l.plot.categories
	count := math.Ceil(float64(len(rows)) / mostRowsUnderNames)
	return slices.Collect(slices.Chunk(rows, int(math.Ceil(float64(len(rows))/count))))
}

func (l *heatmapLayout) stresses(column int) bool { return l.plot.emphases[column] == stressed }

// isTall says whether the columns' names also stand under the last row.
func (l *heatmapLayout) isTall() bool { return len(l.plot.categories)*cellHeight > tallChart }

// namesWidth is the room that the rows' names take, with their padding.
func (l *heatmapLayout) namesWidth() float64 {
	widest := textWidth(l.corner, smallFont)
	for _, row := range l.plot.categories {
		widest = max(widest, textWidth(row.label, rowNameStyle(row).widenedSize()))
	}
	return min(widest+itemGap+1, pictureContent*rowNamesShare)
}

func rowNameStyle(row category) textStyle {
	return textStyle{role: valueRole, size: valueFont, bold: row.banded, anchor: anchorEnd}
}

// valuesWidth is that of the narrowest cell which holds any value.
func (l *heatmapLayout) valuesWidth() float64 {
	widest := 0.0
	for _, row := range l.plot.categories {
		for _, pt := range row.points {
			style := textStyle{size: smallFont, bold: pt.Highlight}
			widest = max(widest, textWidth(pt.flaggedValue(), style.widenedSize()))
		}
	}
	return widest + cellPadding + cellGap
}

const columnFont = smallFont * boldWidening

// levelWidth is that of the narrowest cell over which every column's name can stand level, with no word broken.
func (l *heatmapLayout) levelWidth() float64 {
	width := 0.0
	for _, name := range l.columns {
		width = max(width, widestWord(name, columnFont))
		for width < widestCell && len(wrap(name, columnFont, width)) > mostLevelLines {
			width += cellStep
		}
	}
	return width + 2*cellPadding
}

// uprightName is the lines of a column's name, turned.
func uprightName(name string) []string {
	return wrapShort(name, columnFont, longestUpright, mostUprightLines)
}

// columnFit is how the columns lie in some room.
type columnFit struct {
	least   float64 // the width of a cell
	upright bool    // their names are turned
	bare    bool    // the cells print no values
}

// blocks is how many times the room would be filled.
func (f columnFit) blocks(columns int, room float64) int {
	return int(math.Ceil(float64(columns) / max(1, math.Floor(room/f.least))))
}

// room is what the rows' names leave of a picture's width, which is about that of a wide page.
func (l *heatmapLayout) room() float64 { return pictureContent - l.namesWidth() }

// fitColumns leaves the values out only where that shows more of the map at once.
func (l *heatmapLayout) fitColumns(narrowestCell float64) columnFit {
	printed := l.fitNames(max(narrowestCell, l.valuesWidth()))
	bare := l.fitNames(narrowestCell)
	if printed.blocks(len(l.columns), l.room()) <= mostBlocksWithValues || bare.least >= printed.least {
		return printed
	}
	bare.bare = true
	return bare
}

// fitNames turns the columns' names only where they would else push columns out of the room. Those that are too long
// for the widest cell take more lines.
func (l *heatmapLayout) fitNames(leastCell float64) columnFit {
	level := max(leastCell, min(l.levelWidth(), widestCell))
	upright := leastCell
	for _, name := range l.columns {
		upright = max(upright, float64(len(uprightName(name)))*columnLeading+cellPadding)
	}

	if level*float64(len(l.columns)) <= l.room() || level <= upright+cellStep {
		return columnFit{least: level}
	}
	return columnFit{least: upright, upright: true}
}

// onPage is the same at every width: a phone scrolls the table sideways.
func (l *heatmapLayout) onPage() templ.Component { return inlineHeatmap(l, l.fitColumns(laneHeight)) }

// widthClass tells charts.css the least width of a cell, in steps.
func (f columnFit) widthClass() string {
	steps := min(math.Ceil(f.least/cellStep), mostGutter/gutterStep)
	return narrowGutterClass(steps * gutterStep)
}
