package xlsxfile

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/csvscan"
	"github.com/recount/recount/internal/lists"
)

// mostCells bounds the rows of a table times its columns, since an empty cell takes time but no room in the file.
const mostCells = 50_000_000

// emitter gives the rows of one sheet to a sink.
type emitter struct {
	job   *formats.Job
	file  *formats.File
	sink  formats.Sink
	sheet sheet

	table   *table
	columns *formats.Columns
	marker  marker
	values  []expression.Value
	remarks []string

	rows      int
	cells     int
	previous  int    // the number of the last line that was taken
	footnotes []line // held back until it is known whether rows follow
	tail      []line // the last rows
}

// marker adds to each row what Columns does not know of it.
type marker struct {
	formats.Sink
	captures  []formats.Capture
	looksLike string
}

func (m *marker) Add(row *formats.Row) {
	row.Captures = m.captures
	row.LooksLike = m.looksLike
	m.Sink.Add(row)
}

func (e *emitter) readSheet(book *workbook) error {
	r, err := book.openSheet(e.sheet)
	if err != nil {
		return err
	}
	defer r.part.close()

	e.table, err = readTable(r, e.job.RequiredNames())
	if err != nil || e.table == nil {
		return err
	}
	if err := e.findPaths(); err != nil {
		return err
	}
	e.start()
	r.unread = e.table.body
	for !e.sink.Stopped() {
		l, err := r.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = e.take(l)
		}
		if err != nil {
			return err
		}
	}
	e.finish()
	return nil
}

// findPaths adds a column for each path that the header has only in other capitals.
func (e *emitter) findPaths() error {
	for _, path := range e.job.Paths {
		names := e.table.names()
		at := csvscan.Find(names, path.Name)
		if at < 0 {
			continue
		}
		if !path.Quiet && slices.Contains(names[at+1:], names[at]) {
			message := fmt.Sprintf("two columns of sheet %q are called %q", e.sheet.name, path.Name)
			row := e.table.header.number
			return &fault{code: diag.CodeBadFormat, row: row, message: message, hint: "rename one of them"}
		}
		if names[at] != path.Name {
			twin := e.table.columns[at]
			twin.name = path.Name
			e.table.columns = slices.Insert(e.table.columns, at+1, twin)
		}
	}
	return nil
}

func (e *emitter) start() {
	names := e.table.names()
	for _, name := range names {
		e.sink.Meet(name, expression.Value{})
	}

	e.columns = formats.NewColumns(e.job, names)
	e.values = make([]expression.Value, len(names))
	e.previous = e.table.header.number
	e.marker = marker{Sink: e.sink}
	if steps := formats.ParseRowsPath(e.job.Data.Rows.Text); len(steps) == 1 && steps[0].Capture != "" {
		e.marker.captures = []formats.Capture{{Name: steps[0].Capture, Text: e.sheet.name}}
	}
	e.remarkIf(e.table.hasTitle, "has text above its header, which was skipped")
	e.remarkIf(e.sheet.isHidden, "has a hidden sheet, which was read")
}

func (e *emitter) remarkIf(holds bool, remark string) {
	if holds {
		e.remarks = lists.AppendOnce(e.remarks, remark)
	}
}

// take decides what a line under the header is.
func (e *emitter) take(l line) error {
	e.cells += max(len(l.cells), len(e.values))
	if e.cells > mostCells {
		return tooLarge("the table in sheet %q has more than %d million cells", e.sheet.name, mostCells/1_000_000)
	}
	isApart := l.number > e.previous+1
	e.previous = l.number

	filled := e.place(l)
	switch {
	case filled == 0:
		return e.skipOutside(l, isApart)
	case e.repeatsHeader():
		e.remarkIf(true, "repeats its header, which was skipped")
		return nil
	case e.isNote(l) && (isApart || len(e.footnotes) > 0) && len(e.footnotes) < formats.TailRows:
		e.footnotes = append(e.footnotes, l)
		return nil
	}

	for _, heading := range e.footnotes { // they are inside the table after all
		e.place(heading)
		e.emit(heading, true)
	}
	if len(e.footnotes) > 0 {
		e.footnotes = nil
		e.place(l)
	}
	e.emit(l, isApart)
	return nil
}

// place puts a line's cells under their columns, and counts those that have one.
func (e *emitter) place(l line) (filled int) {
	cells := l.cells
	for i := range e.table.columns {
		number := e.table.columns[i].number
		for len(cells) > 0 && cells[0].column < number {
			cells = cells[1:]
		}
		e.values[i] = expression.Value{Kind: expression.Null}
		if len(cells) > 0 && cells[0].column == number {
			e.values[i] = cells[0].value
			e.remarkIf(cells[0].value.Kind == expression.Null, "has errors such as #N/A, which were read as missing")
			filled++
		}
	}
	return filled
}

// skipOutside passes over a line with nothing in the table's columns, but not one that is cut off on both sides.
func (e *emitter) skipOutside(l line, isApart bool) error {
	header := e.table.header.cells
	at := place{column: l.cells[0].column, row: l.number}
	if isApart && at.column > header[len(header)-1].column {
		message := fmt.Sprintf("cell %s of sheet %q lies outside the table", at, e.sheet.name)
		const hint = "delete it, or move it to another sheet"
		return &fault{code: diag.CodeBadFormat, row: l.number, message: message, hint: hint}
	}
	e.remarkIf(true, "has cells beside its table, which were skipped")
	return nil
}

func (e *emitter) emit(l line, isApart bool) {
	e.marker.looksLike = e.likeness(l, isApart || e.rows == 0)
	for i := range e.values {
		value := &e.values[i]
		if value.Kind == expression.Text && e.table.columns[i].Covers(value.Text) {
			*value = expression.Value{Kind: expression.Null}
		}
		// A whole row has no place for a fault, and a total is left out whatever it comes to.
		if value.Kind == expression.Fault && e.job.WholeRows && !l.isLabelledSummary() {
			e.sink.Report(e.file.Fault(l.number, diag.CodeWrongType, value.Text, formats.NotComputedHint))
		}
	}
	e.columns.Emit(&e.marker, e.file, l.number, e.values)

	e.rows++
	e.tail = append(e.tail[max(0, len(e.tail)+1-formats.TailRows):], l)
	e.remarkIf(l.isHidden, "has hidden rows, which were counted")
	e.remarkIf(l.isMerged, "has merged cells, whose value was given to each row that they span")
}

func (e *emitter) finish() {
	e.remarkIf(len(e.footnotes) > 0, "has text under its table, which was skipped")
	for _, remark := range e.remarks {
		e.sink.Remark(e.file, remark)
	}
	if e.rows < formats.FewestWithTotal || e.sink.Stopped() {
		return
	}
	for i, l := range e.tail {
		var look formats.Look
		for _, text := range l.texts() {
			look.AddCell(text)
		}
		e.sink.Describe(len(e.tail)-i, look)
	}
}
