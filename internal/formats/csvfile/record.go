package csvfile

import (
	"fmt"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/csvscan"
)

// readRecord takes the record that has just been split, which lies between two offsets.
func (p *parser) readRecord(start, end int) {
	width := csvscan.Width(p.cells)
	if width == 0 {
		return
	}

	text := p.text
	layout := &p.table.layout
	line := text.LineAt(start)
	isShort := len(p.cells) < len(layout.Header)
	switch {
	case isShort && text.Content[end-1] != layout.Newline:
		text.TornLine(line)
	case isShort || width > len(layout.Header):
		message := fmt.Sprintf("the header has %d cells, and this row has %d", len(layout.Header), len(p.cells))
		hint := fmt.Sprintf("put quotes around a cell that holds %q, and delete any note under the table; "+
			"if that is not the delimiter, set the data set's `delimiter`", layout.Delimiter)
		text.Fail(line, diag.CodeBadCSV, message, hint)
	case p.repeatsHeader():
		text.Sink.Remark(text.File, "repeats its header, which was skipped")
	default:
		if p.breaksWithin(end, line) {
			p.checkQuotes(text.Content[start:end], line)
		}
		p.emit(text.Content[start:end], line)
	}
}

// breaksWithin reports whether the record that starts on a line has more lines. It asks about the offset at which the
// next record starts, so that no line is counted twice.
func (p *parser) breaksWithin(end, line int) bool {
	if p.text.Content[end-1] == p.table.layout.Newline {
		line++
	}
	return p.text.LineAt(end) > line
}

// repeatsHeader finds the second header in files that were joined end to end.
func (p *parser) repeatsHeader() bool {
	header := p.table.layout.Header
	if first := p.cells[0]; first != "" && isBare(first[0]) && first != header[0] {
		return false // as nearly every row shows at once
	}
	for i, name := range header {
		if csvscan.Unquote(strings.TrimPrefix(p.cells[i], "\ufeff")) != name {
			return false
		}
	}
	return len(header) > 1
}

func (p *parser) emit(record string, line int) {
	var hash uint64
	if p.job.RowHashes {
		hash = formats.HashText(0, withoutLineEnd(record))
	}
	looksLike := ""
	if p.isSummary() {
		looksLike = formats.LooksLikeSummary
	} else if line == p.table.firstLine && p.isUnits() {
		looksLike = formats.LooksLikeHeader
	}

	p.tail.Keep(formats.Record{Text: record})
	if p.held.IsHolding() && looksLike == "" {
		p.hold(line, hash)
		return
	}
	p.row = formats.Row{File: p.text.File, Line: line, Values: p.row.Values, Hash: hash, LooksLike: looksLike}
	p.fillRow()
	p.text.Sink.Add(&p.row)
}

func withoutLineEnd(record string) string {
	end := len(record)
	for end > 0 && (record[end-1] == '\n' || record[end-1] == '\r') {
		end--
	}
	return record[:end]
}

func (p *parser) fillRow() {
	var doubts diag.List
	for path, column := range p.table.columns {
		p.row.Values[path] = expression.Value{}
		if column >= 0 {
			p.row.Values[path] = p.readValue(path, p.cells[column], p.row.Line, &doubts)
		}
	}
	for _, doubt := range doubts {
		p.text.Sink.Report(doubt)
	}
	if p.job.WholeRows {
		p.row.Whole = p.wholeRow()
	}
}

// readValue types the cell of a path on some line. If its number could be read another way, it adds to doubts.
func (p *parser) readValue(path int, cell string, line int, doubts *diag.List) expression.Value {
	surveyed := &p.table.surveyed[p.table.columns[path]]
	number, isUsual := simpleNumber(cell, surveyed.Marks)
	value := expression.OfNumber(number)
	if !isUsual {
		value = readSurveyed(cell, surveyed)
	}
	if value.Kind != expression.Number {
		return value
	}

	if !isUsual && !p.notedThousands[path] {
		doubt, isDoubtful := p.doubtThousands(path, cell, line)
		if isDoubtful {
			*doubts = append(*doubts, doubt)
			p.notedThousands[path] = true
		}
	}
	if p.job.Paths[path].Verbatim {
		plain, _ := surveyed.Marks.Plain(csvscan.Text(cell))
		return expression.OfText(plain)
	}
	return value
}

// readColumn types a cell of the current record.
func (p *parser) readColumn(column int) expression.Value {
	return readSurveyed(p.cells[column], &p.table.surveyed[column])
}

// readSurveyed is readCell, with the column's rule for NA.
func readSurveyed(cell string, surveyed *csvscan.Column) expression.Value {
	value := readCell(cell, surveyed.Marks)
	if surveyed.NA != csvscan.NAIsText && value.Kind == expression.Text && surveyed.NA.Covers(cell, value.Text) {
		return expression.Value{Kind: expression.Null}
	}
	return value
}

func (p *parser) wholeRow() map[string]any {
	header := p.table.layout.Header
	row := make(map[string]any, len(header))
	for column, name := range header {
		if column == 0 && name == "" && p.table.surveyed[0].Marks == csvscan.Words {
			name = formats.RowNameField // where they only number the rows, they would pass for tasks
		}
		if name == "" {
			continue
		}
		value := p.readColumn(column)
		if value.Kind == expression.Fault {
			value = expression.OfText(csvscan.Unquote(p.cells[column]))
		} else if value.Kind == expression.Number && p.table.surveyed[column].IsNumbered {
			value = expression.OfText(value.Spelling())
		}
		row[name] = value.Native()
	}
	return row
}
