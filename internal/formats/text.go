package formats

import (
	"context"
	"strings"
	"unsafe"

	"github.com/recount/recount/internal/diag"
)

// Parser reads a format that is text, a piece at a time. Package stream does the rest: it undoes compression and
// encodings, hashes each file, and shares the work among threads. A Parser is for one thread, and any number of files.
type Parser interface {
	// Start looks at the head of a new file. If the file cannot be parsed, it reports why and returns false.
	Start(ctx context.Context, head *Text) bool
	// Newline is what ends a line of the file.
	Newline() string
	// Parse gives the whole rows of text to its sink, and returns how many bytes it used and the state there.
	Parse(text *Text, at State) (used int, next State)

	// CanCut reports whether enough has been parsed for Cut to work.
	CanCut(at State) bool
	// Cut guesses where a late row of text starts, and the state there; 0 is no guess. A wrong guess costs only time.
	Cut(text string) (offset int, at State)
	// Clone makes a Parser of the same file for another thread. Neither it nor Cut changes the Parser.
	Clone() Parser
}

// State is all that a Parser needs to go on from one piece of a file to the next. The zero State is the start of a
// file; otherwise the fields mean what the Parser likes.
type State struct {
	Expect int // what comes next
	Depth  int
	Found  bool
}

// Abandoned is the State after a fault that leaves the rest of the file unreadable.
var Abandoned = State{Expect: -1}

// Text is a piece of a file, with the means to say what is where in it.
type Text struct {
	Job  *Job
	File *File
	Sink Sink

	Content string
	Final   bool  // the file ends here
	Start   Place // of Content in the file
	Newline string

	countedTo int // an offset in Content
	newlines  int // before that offset
}

// AsText shares the bytes, which must not change while the text, or any part of it, is in use.
func AsText(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// LineAt is the line of an offset in Content. It counts from the offset that was last asked about.
func (t *Text) LineAt(offset int) int {
	if offset < t.countedTo {
		t.newlines -= strings.Count(t.Content[offset:t.countedTo], t.Newline)
	} else if offset > t.countedTo {
		t.newlines += strings.Count(t.Content[t.countedTo:offset], t.Newline)
	}
	t.countedTo = offset
	return t.Start.Line + t.newlines
}

// PlaceAt is the place of an offset in Content.
func (t *Text) PlaceAt(offset int) Place {
	line := t.LineAt(offset)
	if line == t.Start.Line {
		return Place{Line: line, Column: t.Start.Column + offset}
	}
	lineStart := strings.LastIndex(t.Content[:offset], t.Newline) + 1
	return Place{Line: line, Column: offset - lineStart}
}

// Fail reports an error at a line.
func (t *Text) Fail(line int, code, message, hint string) {
	t.Sink.Report(t.File.Fault(line, code, message, hint))
}

// FailAt reports an error at a line and column.
func (t *Text) FailAt(place Place, code, message, hint string) {
	fault := t.File.Fault(place.Line, code, message, hint)
	fault.Col = place.Column + 1
	t.Sink.Report(fault)
}

// CutShort reports that the file ends inside a row that starts on a line, and that more than that line is lost.
func (t *Text) CutShort(line int) {
	t.cutShort(line, "restore the whole file: rows may be lost, and only a torn last line can be skipped")
}

// TornLine deals with a file that ends inside its last line, which the data set may allow.
func (t *Text) TornLine(line int) {
	if t.Job.SkipsTornLine() {
		t.Sink.Remark(t.File, "ends in a torn line, which was skipped")
		return
	}
	hint := "if the run was killed, write `cutShort: skip` in the data set to drop this line and say so on the page"
	t.cutShort(line, hint)
}

func (t *Text) cutShort(line int, hint string) {
	t.Fail(line, diag.CodeCutShort, "the file looks cut short: it ends in the middle of a row", hint)
}
