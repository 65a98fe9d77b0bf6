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
		if text.LineAt(end-1) > line {
			p.checkQuotes(text.Content[start:end], line)
		}
		p.emit(text.Content[start:end], line)
	}
}

// repeatsHeader finds the second header in files that were joined end to end.
func (p *parser) repeatsHeader() bool {
	header := p.table.layout.Header
	for i, name := range header {
		if csvscan.Unquote(strings.TrimPrefix(p.cells[i], "\ufeff")) != name {
			return false
		}
	}
	return len(header) > 1
}

func (p *parser) emit(record string, line int) {
	row := &p.row
	row.File = p.text.File
	row.Line = line
	p.fillValues()
	if p.job.WholeRows {
		row.Whole = p.wholeRow()
	}
	if p.job.RowHashes {
		row.Hash = formats.HashText(0, strings.TrimRight(record, "\r\n"))
	}

	row.LooksLike = ""
	if p.isSummary() {
		row.LooksLike = formats.LooksLikeSummary
	} else if line == p.table.firstLine && p.isUnits() {
		row.LooksLike = formats.LooksLikeHeader
	}
	p.text.Sink.Add(row)
	p.tail.Keep(formats.Record{Text: record})
}

func (p *parser) fillValues() {
	values := p.row.Values
	for path, column := range p.table.columns {
		if column < 0 {
			values[path] = expression.Value{}
			continue
		}
		cell, marks := p.cells[column], p.table.surveyed[column].Marks
		if number, isSimple := simpleNumber(cell, marks); isSimple {
			values[path] = expression.OfNumber(number)
			continue
		}
		values[path] = p.readColumn(column)
		if values[path].Kind == expression.Number && !p.notedThousands[path] {
			p.notedThousands[path] = p.checkThousands(path)
		}
	}

	for _, path := range p.verbatim {
		if values[path].Kind == expression.Number {
			column := p.table.columns[path]
			plain, _ := p.table.surveyed[column].Marks.Plain(csvscan.Text(p.cells[column]))
			values[path] = expression.OfText(plain)
		}
	}
}

// readColumn types a cell of the current record.
func (p *parser) readColumn(column int) expression.Value {
	cell, surveyed := p.cells[column], &p.table.surveyed[column]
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
