package csvfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/csvscan"
	"github.com/recount/recount/internal/scalar"
)

const multilineHint = "if the lines are rows, remove the quote, or write `multiline: false` in the data set to read " +
	"it as text; if they are one cell, write `multiline: true`"

// checkQuotes takes a record of several lines, and reports a stray quote that may have swallowed rows.
func (p *parser) checkQuotes(record string, line int) {
	if p.job.Data.Multiline != nil {
		return
	}
	verdict := p.table.layout.JudgeLines(record, p.cells)
	if verdict == csvscan.OneCell {
		return
	}

	if verdict == csvscan.AreRows {
		message := "a quote that opens here is closed on a later line, and the lines that it swallows look like rows"
		p.text.Fail(line, diag.CodeStrayQuote, message, multilineHint)
		return
	}
	message := "a quote that opens here is closed on a later line; what it holds was read as one cell, " +
		"and may be rows"
	const told = "A quoted cell holds lines that look like rows. They were not counted."
	p.text.Sink.Report(p.asAdvice(p.text.File.Fault(line, diag.CodeStrayQuote, message, multilineHint), told))
}

// asAdvice makes a fault an advisory warning, with what the reader is told of it.
func (p *parser) asAdvice(warning diag.Diagnostic, told string) diag.Diagnostic {
	warning.Severity = diag.Warning
	warning.Advisory = true
	warning.Doubt = &diag.Doubt{Data: p.job.Data.Name, Message: told}
	return warning
}

// doubtThousands says so if the number in a path's cell could have been read another way.
func (p *parser) doubtThousands(path int, cell string, line int) (doubt diag.Diagnostic, isDoubtful bool) {
	column := p.table.columns[path]
	heading := p.table.layout.Header[column]
	if p.guessedThousands(column, cell) {
		message := fmt.Sprintf("the mark in numbers of %q was read as a thousands separator, "+
			"going by the file's other numbers; set the data set's `decimal` to be sure", heading)
		note := p.text.File.Fault(line, diag.CodeThousands, message, "")
		note.Severity = diag.Note
		return note, true
	}

	isDoubtful = p.table.surveyed[column].MayBeThousands && strings.Contains(cell, ".")
	if !isDoubtful || p.job.Paths[path].Quiet {
		return doubt, false
	}
	message := fmt.Sprintf("the point in numbers of %q was read as a decimal point, "+
		"but may be a thousands separator", heading)
	hint := "write `decimal: comma` (1.234 is 1234) or `decimal: point` (1.234 is a little over 1) in the data set"
	told := fmt.Sprintf("In “%s” a point before three digits was read as a decimal point. "+
		"If it separates thousands, those values are 1,000 times too small.", heading)
	return p.asAdvice(p.text.File.Fault(line, diag.CodeAmbiguousNumber, message, hint), told), true
}

// guessedThousands reports whether a number such as 1,234 was read as it was only because of other numbers.
func (p *parser) guessedThousands(column int, cell string) bool {
	thousands := byte(',')
	if p.table.surveyed[column].Marks == csvscan.Comma {
		thousands = '.'
	}
	if p.job.Data.Decimal != "" || strings.IndexByte(cell, thousands) < 0 {
		return false
	}
	return readCell(cell, csvscan.Either).Kind == expression.Fault
}

// isSummary knows the row of totals that a spreadsheet adds for its reader: it says so, and leaves a cell empty that
// the other rows fill.
func (p *parser) isSummary() bool {
	if !csvscan.MayBeSummaryLabel(p.cells[0]) || !slices.Contains(p.cells, "") {
		return false
	}
	for column, surveyed := range p.table.surveyed {
		if surveyed.IsFull && p.cells[column] == "" {
			return csvscan.IsSummaryLabel(p.cells[0])
		}
	}
	return false
}

// isUnits knows a record that has no number or truth value, and has a word in a column of them.
func (p *parser) isUnits() bool {
	hasWord := false
	for column, surveyed := range p.table.surveyed {
		value := p.readColumn(column)
		if value.Kind == expression.Number || value.Kind == expression.Bool {
			return false
		}
		if value.Kind == expression.Text && surveyed.Marks != csvscan.Words {
			_, isTruth := scalar.ParseTruth(value.Text)
			hasWord = hasWord || (!isTruth && !strings.ContainsAny(value.Text, "0123456789"))
		}
	}
	return hasWord
}

// lookAt splits a record again, to look at all of its cells.
func (p *parser) lookAt(record formats.Record) (look formats.Look) {
	p.cells, _, _ = p.table.layout.Split(record.Text, 0, p.cells[:0], true)
	for _, cell := range p.cells {
		look.AddCell(csvscan.Text(cell))
	}
	return look
}
