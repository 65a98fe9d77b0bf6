package export

import (
	"math"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/recount/recount/internal/lists"
)

// TeX sets a table that is too wide or too long off the page, where its last columns and rows are lost.
// These sizes are in points, and from the class article, whose page is narrower than most.
const (
	columnWidth = 230 // of a paper in two columns
	textWidth   = 345
	widestTable = 450 // it stands out into both margins of a narrow page
	pageHeight  = 540

	captionHeight = 45 // with the rules, and the space around the table
	noteHeight    = 9.5
)

// A text wraps at a width between these, in ems.
const (
	widestText    = 40
	narrowestText = 12
)

// typeSize is the size of a table's type, and the room that goes with it, in points.
type typeSize struct {
	commands      string
	em, line, gap float64
}

var (
	roomyType = typeSize{commands: `\small`, em: 9.25, line: 11, gap: 12}
	tightType = typeSize{commands: `\footnotesize\setlength{\tabcolsep}{4pt}`, em: 8.5, line: noteHeight, gap: 8}
)

// layout fits a table to a page.
type layout struct {
	size   typeSize
	widths []float64 // of each column, in ems; a wider text wraps
}

// layOut leaves a table as it is if it can. Else it takes smaller type, and wraps headings and then long texts.
func layOut(t Table) layout {
	cells := make([]float64, len(t.Columns))
	for _, row := range t.Rows() {
		for j, cell := range row {
			cells[j] = max(cells[j], cellWidth(cell))
		}
	}

	l := layout{size: roomyType, widths: make([]float64, len(t.Columns))}
	all := t.columnIndexes()
	for j, column := range t.Columns {
		l.widths[j] = max(cells[j], setWidth(column.Label))
	}
	if l.width(all) <= textWidth {
		return l
	}

	l.size = tightType
	for limit := float64(widestText); limit >= narrowestText && l.width(all) > widestTable; limit-- {
		for j, column := range t.Columns {
			l.widths[j] = min(limit, max(cells[j], narrowestHeading(column.Label)))
		}
	}
	return l
}

func (t Table) columnIndexes() []int {
	indexes := make([]int, len(t.Columns))
	for j := range indexes {
		indexes[j] = j
	}
	return indexes
}

// narrowestHeading is the width at which a heading takes a few lines, and breaks no word.
func narrowestHeading(label string) float64 {
	const lines = 3
	narrowest := setWidth(label) / lines
	for word := range strings.FieldsSeq(label) {
		narrowest = max(narrowest, setWidth(word))
	}
	return narrowest
}

// width is that of some columns side by side, in points.
func (l layout) width(columns []int) float64 {
	width := 0.0
	for _, j := range columns {
		width += l.widths[j]*l.size.em + l.size.gap
	}
	return width
}

// panels shares out the columns among as few tables as hold them. Each starts with the names of the rows.
func (l layout) panels(t Table) [][]int {
	panels := [][]int{nil}
	for _, j := range t.columnIndexes() {
		last := len(panels) - 1
		followsAValue := lists.All(t.Names, func(name int) bool { return j > name+1 })
		if followsAValue && l.width(panels[last])+l.width([]int{j}) > widestTable {
			panels = append(panels, append(slices.Clone(t.Names), j))
		} else {
			panels[last] = append(panels[last], j)
		}
	}
	return panels
}

// pages shares out the sections of a table among as few pages as hold them, with some texts under each.
func (l layout) pages(t Table, columns []int, below []string) [][][]Row {
	room := pageHeight - captionHeight - l.height(headingRow(t), columns)
	for _, text := range below {
		room -= noteHeight * linesOf(setWidth(text), textWidth/tightType.em)
	}
	room = max(room, pageHeight/4)

	// The least room that needs no more pages makes them even, and leaves no last row by itself.
	fewest := len(l.pagesWithRoom(t, columns, room))
	least := sort.Search(int(room), func(less int) bool {
		return len(l.pagesWithRoom(t, columns, float64(less))) <= fewest
	})
	if least < int(room) {
		room = float64(least)
	}
	return l.pagesWithRoom(t, columns, room)
}

func (l layout) pagesWithRoom(t Table, columns []int, room float64) [][][]Row {
	var pages [][][]Row
	var page [][]Row
	used := 0.0
	for _, section := range t.Sections {
		start := 0
		for i, row := range section {
			height := l.height(row, columns)
			if used > 0 && used+height > room {
				pages = append(pages, withSection(page, section[start:i]))
				page, used, start = nil, 0, i
			}
			used += height
		}
		page = withSection(page, section[start:])
	}
	return append(pages, page)
}

func withSection(page [][]Row, rows []Row) [][]Row {
	if len(rows) == 0 {
		return page
	}
	return append(slices.Clip(page), rows)
}

func headingRow(t Table) Row {
	row := make(Row, len(t.Columns))
	for j, column := range t.Columns {
		row[j].Text = column.Label
	}
	return row
}

// height is in points.
func (l layout) height(row Row, columns []int) float64 {
	lines := 1.0
	for _, j := range columns {
		lines = max(lines, linesOf(cellWidth(row[j]), l.widths[j]))
	}
	return lines * l.size.line
}

// linesOf allows for the room that is left at the end of each line.
func linesOf(width, room float64) float64 {
	const filled = 0.85
	if width <= room {
		return 1
	}
	return math.Ceil(width / (room * filled))
}

func cellWidth(cell Cell) float64 { return setWidth(cell.shown() + cell.Mark) }

// setWidth estimates the width of a text in Computer Modern, in ems.
func setWidth(text string) float64 {
	width := 0.0
	for _, r := range text {
		if r <= unicode.MaxASCII {
			width += asciiWidths[r]
		} else {
			width += setRuneWidth(r)
		}
	}
	return width
}

var asciiWidths = func() (widths [unicode.MaxASCII + 1]float64) {
	for r := range widths {
		widths[r] = setRuneWidth(rune(r))
	}
	return widths
}()

func setRuneWidth(r rune) float64 {
	const code = 5.2 // "[U+1F680]"
	switch {
	case strings.ContainsRune(" .,:;'|iljf-!", r):
		return 0.33
	case strings.ContainsRune("rstI()[]", r):
		return 0.39
	case strings.ContainsRune("mMW%—", r):
		return 0.92
	case unicode.IsDigit(r) && r <= unicode.MaxASCII:
		return 0.5
	case 'a' <= r && r <= 'z' && r != 'w':
		return 0.53
	case r <= unicode.MaxASCII:
		return 0.76
	}
	if _, known := latexOf(r); known {
		return 0.7
	}
	return code
}
