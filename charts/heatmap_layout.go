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

// onPage is the same at every width: a phone scrolls the table sideways.
func (l *heatmapLayout) onPage() templ.Component { return inlineHeatmap(l, l.fitColumns(laneHeight)) }
