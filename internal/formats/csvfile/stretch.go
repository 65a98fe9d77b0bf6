package csvfile

import (
	"cmp"
	"math"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/csvscan"
)

// mostHeld keeps the held cells, and their values, in the processor's nearest cache.
const mostHeld = 128

// heldRows is ordinary records that wait to be typed and stored a column at a time, which is far quicker than by rows.
type heldRows struct {
	stretch formats.Stretch
	columns []heldColumn // by path
	doubts  diag.List
}

// heldColumn is the cells of one path, and room for their values.
type heldColumn struct {
	cells   [mostHeld]string
	numbers [mostHeld]float64
	truths  [mostHeld]int64
	values  []expression.Value
}

// hold keeps the current record for flush.
func (p *parser) hold(line int, hash uint64) {
	held, stretch := &p.held, &p.held.stretch
	if held.columns == nil {
		held.columns = make([]heldColumn, len(p.job.Paths))
		stretch.Columns = make([]formats.Cells, len(p.job.Paths))
	}

	row, cells, columns := stretch.Rows, p.cells, held.columns
	for path, column := range p.table.columns {
		if column >= 0 {
			columns[path].cells[row] = cells[column]
		}
	}
	stretch.Lines = append(stretch.Lines, line)
	if p.job.RowHashes {
		stretch.Hashes = append(stretch.Hashes, hash)
	}
	stretch.Rows++
	if stretch.Rows == mostHeld {
		p.flush()
	}
}

// flush gives the held records to the sink. Whatever else the sink is told must come after it, to keep its place.
func (p *parser) flush() {
	held, stretch := &p.held, &p.held.stretch
	if stretch.Rows == 0 {
		return
	}
	for path := range stretch.Columns {
		stretch.Columns[path] = p.readHeld(path)
	}
	slices.SortStableFunc(held.doubts, func(a, b diag.Diagnostic) int { return cmp.Compare(a.Line, b.Line) })
	for _, doubt := range held.doubts {
		p.text.Sink.Report(doubt)
	}

	stretch.File = p.text.File
	stretch.Coming = stretch.Rows
	stretch.AddTo(p.text.Sink)

	stretch.Rows = 0
	stretch.Lines = stretch.Lines[:0]
	stretch.Hashes = stretch.Hashes[:0]
	held.doubts = held.doubts[:0]
}

// readHeld types the held cells of one path, in the plainest form that suits them all.
func (p *parser) readHeld(path int) formats.Cells {
	column := p.table.columns[path]
	if column < 0 {
		return formats.Cells{}
	}
	held, surveyed := &p.held.columns[path], &p.table.surveyed[column]
	cells := held.cells[:p.held.stretch.Rows]

	switch {
	case surveyed.Marks == csvscan.Words && surveyed.NA == csvscan.NAIsText:
		trimTexts(cells)
		return formats.Cells{Texts: cells}
	case surveyed.Marks == csvscan.Words:
	case readTruths(held.truths[:], cells):
		return formats.Cells{Truths: held.truths[:len(cells)]}
	case !p.job.Paths[path].Verbatim && p.readNumbers(path, cells):
		return formats.Cells{Numbers: held.numbers[:len(cells)]}
	}

	held.values = held.values[:0]
	for row, cell := range cells {
		held.values = append(held.values, p.readValue(path, cell, p.held.stretch.Lines[row], &p.held.doubts))
	}
	return formats.Cells{Values: held.values}
}

// trimTexts replaces each cell with its text.
func trimTexts(cells []string) {
	for i, cell := range cells {
		if cell != "" && (!isBare(cell[0]) || !isBare(cell[len(cell)-1])) {
			cells[i] = csvscan.Text(cell)
		}
	}
}

// isBare reports whether a byte at the edge of a cell is neither a quote nor a part of any white space.
func isBare(c byte) bool { return c > '"' && c <= '~' }

// readTruths reports whether each cell is true, false or empty.
func readTruths(truths []int64, cells []string) (ok bool) {
	for i, cell := range cells {
		switch cell {
		case "true":
			truths[i] = 1
		case "false":
			truths[i] = 0
		case "":
			truths[i] = formats.Null
		default:
			return false
		}
	}
	return true
}

// readNumbers reports whether each cell is missing, or a number whose spelling need not be kept.
func (p *parser) readNumbers(path int, cells []string) (ok bool) {
	numbers := p.held.columns[path].numbers[:len(cells)]
	marks := p.table.surveyed[p.table.columns[path]].Marks
	for row, cell := range cells {
		numbers[row], ok = simpleNumber(cell, marks)
		if ok {
			continue
		}
		value := p.readValue(path, cell, p.held.stretch.Lines[row], &p.held.doubts)
		switch {
		case value.Kind == expression.Null:
			numbers[row] = math.NaN()
		case value.Kind == expression.Number && value.Places == 0:
			numbers[row] = value.Num
		default:
			return false
		}
	}
	return true
}
