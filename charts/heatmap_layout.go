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

	columnLeading    = 14
	longestUpright   = 160 // past this, the name of a column wraps
	mostLevelLines   = 3   // of the name of a column that is not turned
	mostUprightLines = 6

	rowNamesShare = 0.3 // the most of a wide chart that the rows' names take

	// The names of the columns come again after so many rows, which about fill a screen.
	mostRowsUnderNames = 40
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
func (l *heatmapLayout) namesWidth(most float64) float64 {
	widest := textWidth(l.corner, smallFont)
	for _, row := range l.plot.categories {
		widest = max(widest, textWidth(row.label, rowNameStyle(row).widenedSize()))
	}
	return min(widest+itemGap+1, most)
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
	return widest + cellPadding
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
}

// fitColumns turns the names only where they would else push columns out of the room.
func (l *heatmapLayout) fitColumns(leastCell, room float64) columnFit {
	level := max(leastCell, l.levelWidth())
	upright := leastCell
	for _, name := range l.columns {
		upright = max(upright, float64(len(uprightName(name)))*columnLeading+cellPadding)
	}

	// Names that are too long for the widest cell take more lines.
	each := room / float64(len(l.columns))
	if min(level, widestCell) <= each || level <= upright+cellStep {
		return columnFit{least: max(leastCell, min(level, widestCell))}
	}
	return columnFit{least: upright, upright: true}
}

// onPage turns the columns' names at every width or at none. A phone scrolls the table sideways instead.
func (l *heatmapLayout) onPage() templ.Component {
	room := pictureContent - l.namesWidth(pictureContent*rowNamesShare)
	fit := l.fitColumns(max(l.valuesWidth(), laneHeight), room)
	steps := min(math.Ceil(fit.least/cellStep), mostGutter/gutterStep)
	return inlineHeatmap(l, narrowGutterClass(steps*gutterStep), fit.upright)
}
