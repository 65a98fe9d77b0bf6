// Package csvfile reads rows from CSV as spreadsheets and scripts save it, with any delimiter and either decimal mark.
package csvfile

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/csvscan"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
)

// Format is that of any text that no other format knows.
var Format = &formats.Format{
	Name:       "csv",
	Title:      "CSV",
	Extensions: []string{".csv", ".tsv"},
	NewParser:  func(job *formats.Job) formats.Parser { return newParser(job) },
	Draft:      formats.DraftHints{Spreadsheet: true},
}

// inBody is the state of a parser that has passed the header.
var inBody = formats.State{Expect: 1}

// decimalMarks is what each value of a data set's `decimal` means.
var decimalMarks = map[string]csvscan.Marks{recipe.DecimalPoint: csvscan.Point, recipe.DecimalComma: csvscan.Comma}

// parser reads CSV files for one thread.
type parser struct {
	job       *formats.Job
	required  []string // the names that the header is known by
	table     table
	metHeader uint64 // a hash of the last header that the sink was told of

	text           *formats.Text // that is being parsed
	cells          []string      // of the current record
	row            formats.Row
	held           formats.Holder
	tail           formats.Tail
	notedThousands []bool // by path: whether this text has had the note on thousands
}

// table is what the head of a file says of all of it.
type table struct {
	layout    csvscan.Layout
	surveyed  []csvscan.Column
	columns   []int // by path; -1 where the file lacks it
	firstLine int   // after the header
}

func newParser(job *formats.Job) *parser {
	p := &parser{job: job, notedThousands: make([]bool, len(job.Paths))}
	p.row.Values = make([]expression.Value, len(job.Paths))
	p.held.Type = p.typeHeld
	p.required = job.RequiredNames()
	return p
}

func (p *parser) Clone() formats.Parser {
	clone := newParser(p.job)
	clone.table = p.table
	return clone
}

func (p *parser) Newline() string { return string(p.table.layout.Newline) }

func (p *parser) CanCut(at formats.State) bool { return at == inBody }

func (p *parser) Cut(text string) (int, formats.State) { return p.table.layout.Cut(text), inBody }

func (p *parser) Start(_ context.Context, head *formats.Text) bool {
	data := p.job.Data
	if len(data.Delimiter) > 1 || strings.ContainsAny(data.Delimiter, "\"\r\n") {
		message := fmt.Sprintf("cannot split cells at %q", data.Delimiter)
		head.Fail(1, diag.CodeBadCSV, message, "a delimiter is one ASCII character, and no quote or line break")
		return false
	}
	var delimiter byte
	if data.Delimiter != "" {
		delimiter = data.Delimiter[0]
	}

	layout := csvscan.Sniff(head.Content, head.Final, delimiter, p.required)
	if layout.Header == nil {
		hint := "the file is not JSON, so it was read as CSV; look for a quote that is never closed"
		head.Fail(1, diag.CodeBadCSV, "found no header that names the columns", hint)
		return false
	}
	if data.Rows.Text != "" {
		message := "this file is not JSON, but the data set has a `rows` path"
		head.Fail(1, diag.CodeBadCSV, message, "each line of a CSV file is a row; remove `rows`")
		return false
	}
	if layout.TitleRows > 0 {
		head.Sink.Remark(head.File, "has text above its header, which was skipped")
	}
	if layout.HasRowNames {
		head.Sink.Remark(head.File, "has a header that is one cell short, so its first column was read as row names")
	}

	if p.job.MeetFields {
		p.meetColumns(layout.Header, head.Sink)
	}

	layout.ReadsNA = data.NAIsMissing
	layout.OneLine = data.Multiline != nil && !*data.Multiline
	p.table = table{layout: layout, surveyed: layout.Columns(head.Content, head.Final, decimalMarks[data.Decimal])}
	headerLine := strings.Count(head.Content[:layout.Body-1], p.Newline()) + 1
	p.table.firstLine = headerLine + 1
	p.table.columns = p.findColumns(head, headerLine)
	return true
}

// meetColumns tells the sink of a header, unless the file before had the same.
func (p *parser) meetColumns(header []string, sink formats.Sink) {
	var hash uint64
	for _, name := range header {
		hash = formats.HashText(hash, name)
	}
	if hash == p.metHeader {
		return
	}

	p.metHeader = hash
	for _, name := range header {
		sink.Meet(name, expression.Value{})
	}
}

func (p *parser) findColumns(head *formats.Text, headerLine int) []int {
	header := p.table.layout.Header
	columns := make([]int, len(p.job.Paths))
	for i, path := range p.job.Paths {
		column := csvscan.Find(header, path.Name)
		if column < 0 && path.Name == formats.RowNameField {
			columns[i] = slices.Index(lists.First(header, 1), "")
			continue
		}
		columns[i] = column
		if column >= 0 && !path.Quiet && slices.Contains(header[column+1:], header[column]) {
			message := fmt.Sprintf("two columns are called %q", path.Name)
			head.Fail(headerLine, diag.CodeBadCSV, message, "rename one of them")
		}
	}
	return columns
}

func (p *parser) Parse(text *formats.Text, at formats.State) (int, formats.State) {
	p.text = text
	clear(p.notedThousands)
	p.held.Begin(text)
	defer p.held.End()
	defer p.tail.Flush(text, p.lookAt)

	i := 0
	if at != inBody {
		i = p.table.layout.Body
	}
	for i < len(text.Content) && !text.Sink.Stopped() {
		cells, next, err := p.table.layout.Split(text.Content, i, p.cells[:0], text.Final)
		p.cells = cells
		if err != nil {
			return p.stopAt(i, err)
		}
		p.readRecord(i, next)
		i = next
	}
	return len(text.Content), inBody
}

// stopAt ends the parsing of a text at a record that could not be split.
func (p *parser) stopAt(start int, err error) (int, formats.State) {
	text := p.text
	unfinished := errors.Is(err, csvscan.ErrUnfinished)
	if unfinished && !text.Final {
		return start, inBody
	}

	line := text.LineAt(start)
	isLastLine := !strings.Contains(strings.TrimSpace(text.Content[start:]), text.Newline)
	if unfinished && isLastLine {
		text.TornLine(line)
	} else {
		hint := `a quote inside a quoted cell is written twice: "a ""b"" c"; ` +
			"if no cell holds a line break, `multiline: false` reads such quotes as text; or the file may be cut short"
		text.Fail(line, diag.CodeBadCSV, err.Error(), hint)
	}
	return len(text.Content), formats.Abandoned
}
