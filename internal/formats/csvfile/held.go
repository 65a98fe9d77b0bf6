package csvfile

import (
	"cmp"
	"math"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/csvscan"
	"github.com/recount/recount/internal/formats/jsonscan"
)

// hold keeps the current record, to be typed with others.
func (p *parser) hold(line int, hash uint64) {
	columns, place := p.held.Hold(line, hash)
	cells := p.cells
	for path, column := range p.table.columns {
		if column >= 0 {
			columns[path].Written[place] = cells[column]
		}
	}
}

func (p *parser) typeHeld(stretch *formats.Stretch, columns []formats.HeldColumn) {
	var doubts diag.List
	for path := range columns {
		stretch.Columns[path] = p.typeColumn(path, &columns[path], stretch.Lines, &doubts)
	}
	slices.SortStableFunc(doubts, func(a, b diag.Diagnostic) int { return cmp.Compare(a.Line, b.Line) })
	for _, doubt := range doubts {
		p.held.Sink.Report(doubt)
	}
}

// typeColumn gives the held cells of one path the plainest form that suits them all.
func (p *parser) typeColumn(path int, held *formats.HeldColumn, lines []int, doubts *diag.List) formats.Cells {
	column := p.table.columns[path]
	if column < 0 {
		return formats.Cells{}
	}
	surveyed, rows := &p.table.surveyed[column], len(lines)
	read := func(row int) expression.Value { return p.readValue(path, held.Written[row], lines[row], doubts) }

	var cells formats.Cells
	ok := false
	if surveyed.Marks != csvscan.Words {
		cells, ok = held.ReadTruths(rows, "")
		if !ok && !p.job.Paths[path].Verbatim {
			cells, ok = readNumbers(held, rows, surveyed.Marks, read)
		}
	} else if surveyed.NA == csvscan.NAIsText {
		cells, ok = readTexts(held, rows), true
	}
	if ok {
		return cells
	}

	for row := range rows {
		held.Values[row] = read(row)
	}
	return formats.Cells{Values: held.Values[:rows]}
}

// readTexts replaces each cell with its text.
func readTexts(held *formats.HeldColumn, rows int) formats.Cells {
	cells := held.Written[:rows]
	for i, cell := range cells {
		if cell != "" && (!isBare(cell[0]) || !isBare(cell[len(cell)-1])) {
			cells[i] = csvscan.Text(cell)
		}
	}
	return formats.Cells{Texts: cells}
}

// isBare reports whether a byte at the edge of a cell is neither a quote nor a part of any white space.
func isBare(c byte) bool { return c > '"' && c <= '~' }

// readNumbers takes missing cells, and numbers whose spelling need not be kept. It has read type the unusual ones.
func readNumbers(
	held *formats.HeldColumn, rows int, marks csvscan.Marks, read func(row int) expression.Value,
) (cells formats.Cells, ok bool) {
	for row, cell := range held.Written[:rows] {
		number, places, isShort := jsonscan.ShortNumber(cell)
		if isShort && isSimple(cell, places, marks) { // simpleNumber, less a call
			held.Numbers[row] = number
			continue
		}
		switch value := read(row); {
		case value.Kind == expression.Null:
			held.Numbers[row] = math.NaN()
		case value.Kind == expression.Number && value.Places == 0:
			held.Numbers[row] = value.Num
		default:
			return cells, false
		}
	}
	return formats.Cells{Numbers: held.Numbers[:rows]}, true
}
