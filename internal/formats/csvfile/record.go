package csvfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/csvscan"
	"github.com/recount/recount/internal/formats/jsonscan"
	"github.com/recount/recount/internal/scalar"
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
		row.LooksLike = "a summary of the others"
	} else if line == p.table.firstLine && p.isUnits() {
		row.LooksLike = "units or a second header"
	}
	p.text.Sink.Add(row)
}

func (p *parser) fillValues() {
	values := p.row.Values
	for path, column := range p.table.columns {
		if column < 0 {
			values[path] = expression.Value{}
			continue
		}
		values[path] = readCell(p.cells[column], p.table.marks[column])
		if values[path].Kind == expression.Number && !p.notedThousands[path] && p.guessedThousands(column) {
			p.noteThousands(column)
			p.notedThousands[path] = true
		}
	}

	for _, path := range p.verbatim {
		if values[path].Kind == expression.Number {
			column := p.table.columns[path]
			plain, _ := p.table.marks[column].Plain(csvscan.Text(p.cells[column]))
			values[path] = expression.OfText(plain)
		}
	}
}

// guessedThousands reports whether a number such as 1,234 was read as it was only because of other numbers.
func (p *parser) guessedThousands(column int) bool {
	thousands := byte(',')
	if p.table.marks[column] == csvscan.Comma {
		thousands = '.'
	}
	cell := p.cells[column]
	if p.job.Data.Decimal != "" || strings.IndexByte(cell, thousands) < 0 {
		return false
	}
	return readCell(cell, csvscan.Either).Kind == expression.Fault
}

func (p *parser) noteThousands(column int) {
	message := fmt.Sprintf("the mark in numbers of %q was read as setting off thousands, as the file's other "+
		"numbers imply; the data set's `decimal` says it outright", p.table.layout.Header[column])
	p.text.Sink.Report(diag.Diagnostic{
		Severity: diag.Note,
		Pos:      p.row.File.At(p.row.Line),
		Code:     diag.CodeThousands,
		Message:  message,
	})
}

func (p *parser) wholeRow() map[string]any {
	header := p.table.layout.Header
	row := make(map[string]any, len(header))
	for column, name := range header {
		if name == "" {
			continue
		}
		value := readCell(p.cells[column], p.table.marks[column])
		if value.Kind == expression.Fault {
			value = expression.OfText(csvscan.Unquote(p.cells[column]))
		}
		row[name] = value.Native()
	}
	return row
}

var summaryLabels = []string{"total", "totals", "subtotal", "grand total", "sum", "average", "mean", "overall"}

// The longest of summaryLabels, and their first letters, dismiss nearly every record at once.
const (
	longestSummaryLabel = len("grand total")
	summaryInitials     = "tsgamo"
)

// isSummary knows the row of totals that a spreadsheet adds for its reader: it says so, and has an empty cell.
func (p *parser) isSummary() bool {
	label := csvscan.Unquote(p.cells[0])
	if label == "" || len(label) > longestSummaryLabel {
		return false
	}
	if strings.IndexByte(summaryInitials, jsonscan.ToLower(label[0])) < 0 {
		return false
	}
	hasGap := slices.Contains(p.cells[:len(p.table.layout.Header)], "")
	return hasGap && slices.Contains(summaryLabels, strings.ToLower(strings.TrimSuffix(label, ":")))
}

// isUnits knows a record that has no number or truth value, and has a word in a column of them.
func (p *parser) isUnits() bool {
	hasWord := false
	for column, marks := range p.table.marks {
		value := readCell(p.cells[column], marks)
		if value.Kind == expression.Number || value.Kind == expression.Bool {
			return false
		}
		if value.Kind == expression.Text && marks != csvscan.Words {
			_, isTruth := scalar.ParseTruth(value.Text)
			hasWord = hasWord || (!isTruth && !strings.ContainsAny(value.Text, "0123456789"))
		}
	}
	return hasWord
}
