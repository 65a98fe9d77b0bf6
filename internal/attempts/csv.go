package attempts

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats/csvscan"
	"github.com/recount/recount/internal/formats/jsonscan"
	"github.com/recount/recount/internal/scalar"
)

// ambiguousNumber starts the message of the Fault for a cell such as 1,234.
const ambiguousNumber = "the number is ambiguous"

// aRecord is the state of a CSV parser that has passed the header.
const aRecord = nothing + 1

type csvFormat struct {
	csvscan.Layout
	marks     []csvscan.Marks
	columns   []int // by input; -1 where the file lacks it
	firstLine int   // after the header
}

func newCSVFormat(w *worker, head string, whole bool) format {
	var delimiter byte
	if given := w.data.Delimiter; len(given) > 1 || strings.ContainsAny(given, "\"\r\n") {
		w.fail(1, 0, diag.CodeBadCSV, fmt.Sprintf("cannot split cells at %q", given), "a delimiter is one ASCII character, and no quote or line break")
		return nil
	} else if given != "" {
		delimiter = given[0]
	}
	f := &csvFormat{Layout: csvscan.Sniff(head, whole, delimiter, w.inputs[:w.required])}
	switch {
	case f.Header == nil:
		w.fail(1, 0, diag.CodeBadCSV, "found no header that names the columns", "the file is not JSON, so it was read as CSV; look for a quote that is never closed")
		return nil
	case len(w.steps) > 0:
		w.fail(1, 0, diag.CodeBadCSV, "this file is not JSON, but the data set has a `rows` path", "each line of a CSV file is a row; remove `rows`")
		return nil
	case f.TitleRows > 0:
		w.remark("has text above its header, which was skipped")
	}
	f.firstLine = strings.Count(head[:f.Body-1], f.newline()) + 2
	f.marks = f.FindMarks(head, whole, map[string]csvscan.Marks{"point": csvscan.Point, "comma": csvscan.Comma}[w.data.Decimal])
	for i, input := range w.inputs {
		column := csvscan.Find(f.Header, input)
		if f.columns = append(f.columns, column); column >= 0 && !w.quiet[i] && slices.Contains(f.Header[column+1:], f.Header[column]) {
			w.fail(f.firstLine-1, 0, diag.CodeBadCSV, fmt.Sprintf("two columns are called %q", input), "rename one of them")
		}
	}
	return f
}

func (f *csvFormat) newline() string { return string(f.Newline) }

func (f *csvFormat) prepare(_ *worker, at state) bool { return at.expect == aRecord }

func (f *csvFormat) cut(text string) (int, state) { return f.Cut(text), state{expect: aRecord} }

func (f *csvFormat) parse(w *worker, at state, final bool) (int, state) {
	text, i := w.text, 0
	if at == (state{}) {
		i, at.expect = f.Body, aRecord
	}
	for i < len(text) && !w.stopped && at.expect != nothing {
		cells, next, err := f.Split(text, i, w.cells[:0], final)
		w.cells = cells
		switch unfinished := errors.Is(err, csvscan.ErrUnfinished); {
		case err == nil:
			f.record(w, i, next)
			i = next
			continue
		case unfinished && !final:
			return i, at
		case unfinished && !strings.Contains(strings.TrimSpace(text[i:]), f.newline()):
			w.cutShort(w.lineAt(i), true)
		default:
			w.fail(w.lineAt(i), 0, diag.CodeBadCSV, err.Error(), `a quote inside a quoted cell is written twice: "a ""b"" c"; or the file may be cut short`)
		}
		at.expect = nothing
	}
	return len(text), at
}

func (f *csvFormat) record(w *worker, start, end int) {
	width, line := csvscan.Width(w.cells), w.lineAt(start)
	switch {
	case width == 0:
	case len(w.cells) < len(f.Header) && w.text[end-1] != f.Newline:
		w.cutShort(line, true)
	case len(w.cells) < len(f.Header) || width > len(f.Header):
		w.fail(line, 0, diag.CodeBadCSV, fmt.Sprintf("the header has %d cells, and this row has %d", len(f.Header), len(w.cells)),
			fmt.Sprintf("put quotes around a cell that holds %q, and delete any note under the table; if that is not the delimiter, set the data set's `delimiter`", f.Delimiter))
	case f.isHeader(w.cells):
		w.remark("repeats its header, which was skipped")
	case w.visit != nil:
		row := make(map[string]any, len(f.Header))
		for column, name := range f.Header {
			if name != "" {
				row[name] = f.native(w.cells[column], column)
			}
		}
		w.show(row, line)
	default:
		for input, column := range f.columns {
			if w.env.Inputs[input] = (expression.Value{}); column >= 0 {
				w.env.Inputs[input] = f.read(w, column, line)
			}
		}
		for _, input := range w.spelt {
			if column := f.columns[input]; column >= 0 {
				plain, _ := f.marks[column].Plain(strings.TrimSpace(csvscan.Unquote(w.cells[column])))
				w.env.Inputs[input] = asWritten(w.env.Inputs[input], plain)
			}
		}
		if what := f.notAnAttempt(w.cells, line); what != "" {
			w.suspects = append(w.suspects, suspect{w.Len(), what})
		}
		w.emit(strings.TrimRight(w.text[start:end], "\r\n"), line)
	}
}

// read types a cell of the current record, and says so where other numbers decided how.
func (f *csvFormat) read(w *worker, column, line int) expression.Value {
	cell, marks := w.cells[column], f.marks[column]
	v := readCell(cell, marks)
	thousands := byte(',')
	if marks == csvscan.Comma {
		thousands = '.'
	}
	if v.Kind == expression.Number && w.data.Decimal == "" && strings.IndexByte(cell, thousands) >= 0 && readCell(cell, csvscan.Either).Kind == expression.Fault {
		w.report(diag.Diagnostic{Severity: diag.Note, Pos: diag.Pos{File: w.file.path, Line: line}, Code: diag.CodeThousands,
			Message: fmt.Sprintf("the mark in numbers of %q was read as setting off thousands, as the file's other numbers imply; the data set's `decimal` says it outright", f.Header[column])})
	}
	return v
}

var summaryLabels = []string{"total", "totals", "subtotal", "grand total", "sum", "average", "mean", "overall"}

// notAnAttempt names a row that a spreadsheet adds for its reader, or is "".
func (f *csvFormat) notAnAttempt(cells []string, line int) string {
	if label := csvscan.Unquote(cells[0]); len(label) <= len("grand total") && label != "" && strings.IndexByte("tsgamo", label[0]|0x20) >= 0 &&
		slices.Contains(cells[:len(f.Header)], "") && slices.Contains(summaryLabels, strings.ToLower(strings.TrimSuffix(label, ":"))) {
		return "a summary of the others"
	}
	if line != f.firstLine {
		return ""
	}
	units := ""
	for column, marks := range f.marks {
		if v := readCell(cells[column], marks); v.Kind == expression.Number || v.Kind == expression.Bool {
			return ""
		} else if _, isTruth := scalar.ParseTruth(v.Text); marks != csvscan.Words && v.Kind == expression.Text && !isTruth && !strings.ContainsAny(v.Text, "0123456789") {
			units = "units or a second header"
		}
	}
	return units
}

// isHeader finds the second header in files that were joined end to end.
func (f *csvFormat) isHeader(cells []string) bool {
	for i, name := range f.Header {
		if csvscan.Unquote(strings.TrimPrefix(cells[i], "\ufeff")) != name {
			return false
		}
	}
	return len(f.Header) > 1
}

func (f *csvFormat) native(cell string, column int) any {
	v := readCell(cell, f.marks[column])
	if v.Kind == expression.Fault {
		v = expression.OfText(csvscan.Unquote(cell))
	}
	return v.Native()
}

// mostPlaces is how many decimals a float64 is sure to give back as they were written.
const mostPlaces = 15

// readCell types a cell. A number stays text if its spelling may matter, as that of 007 does.
func readCell(cell string, marks csvscan.Marks) expression.Value {
	cell = strings.TrimSpace(csvscan.Unquote(cell))
	switch {
	case cell == "":
		return expression.Value{Kind: expression.Null}
	case marks == csvscan.Words:
		return expression.OfText(cell)
	case cell == "true" || cell == "false":
		return expression.OfBool(cell == "true")
	case cell[0] >= 'A' && cell[0] <= 'z' && len(cell) != len("NaN") && cell[0]|0x20 != 'n' && cell[0]|0x20 != 'i':
		return expression.OfText(cell)
	}
	if v, ok := plainNumber(cell); ok && (marks == csvscan.Point || marks == csvscan.Likely || !strings.Contains(cell, ".")) {
		return v
	}
	if csvscan.IsMissing(cell) {
		return expression.Value{Kind: expression.Null}
	}
	plain, ambiguous := marks.Plain(cell)
	if ambiguous {
		return expression.Faultf("%s: the mark in %s may set off decimals or thousands", ambiguousNumber, cell)
	}
	if v, ok := plainNumber(plain); ok {
		return v
	}
	return expression.OfText(plain)
}

func plainNumber(text string) (expression.Value, bool) {
	var scanner jsonscan.Scanner
	if (text[0]-'0' > 9 && text[0] != '-') || scanner.Skip(text, 0) != len(text) {
		return expression.Value{}, false
	}
	point := -1
	for i := range len(text) {
		if text[i] == '.' {
			point = i
		} else if text[i]|0x20 == 'e' {
			return expression.OfJSON(text), point >= 0 || text[i+1] == '-' || text[i+1] == '+' // 12e4 may be a commit
		}
	}
	v := expression.OfJSON(text)
	if point >= 0 && text[len(text)-1] == '0' && len(text) <= mostPlaces && v.Kind == expression.Number {
		v.Places = uint8(len(text) - point - 1)
	}
	return v, true
}
