package stream

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/textfile"
)

// stream is a file being parsed.
type stream struct {
	job  *formats.Job
	file *formats.File
	sink formats.Sink

	raw  *formats.Sequential
	text *textfile.Reader
	err  error // of reading; io.EOF once pending reaches the end

	parser  formats.Parser
	pending []byte        // read, and not yet parsed
	place   formats.Place // where pending starts
	state   formats.State // of the parser there
	piece   formats.Text  // pending, as the parser is given it
}

// Preview runs a parser over a whole file ahead of its real reading, so it reports no progress. It hashes the file,
// which holds the real reading to the same bytes. It returns whether the parser got to the end.
func Preview(ctx context.Context, job *formats.Job, file *formats.File, parser formats.Parser, sink formats.Sink) bool {
	silent := *job
	silent.Progress = nil
	raw, err := silent.OpenSequential(file)
	if err != nil {
		return false
	}
	defer raw.Close()
	text, err := textfile.Open(raw)
	if err != nil {
		return false
	}
	defer text.Close()

	s := &stream{job: job, file: file, sink: sink, text: text, parser: parser}
	s.readMore()
	s.parseAll(ctx)
	return s.atEOF() && ctx.Err() == nil && raw.Finish() == nil
}

func (s *stream) atEOF() bool { return errors.Is(s.err, io.EOF) }

// ended reports that there is nothing more to parse.
func (s *stream) ended() bool {
	return s.err != nil || s.state == formats.Abandoned || s.sink.Stopped()
}

// parseAll parses the rest of the file on this thread.
func (s *stream) parseAll(ctx context.Context) {
	for s.parser != nil && ctx.Err() == nil {
		s.parsePending()
		s.refuseLongRow()
		if s.ended() {
			return
		}
		s.readMore()
	}
}

func (s *stream) pendingText(newline string) *formats.Text {
	s.piece = formats.Text{
		Job:     s.job,
		File:    s.file,
		Sink:    s.sink,
		Content: formats.AsText(s.pending),
		Final:   s.atEOF(),
		Start:   s.place,
		Newline: newline,
	}
	return &s.piece
}

// parsePending parses what has been read, and keeps the unfinished row at its end.
func (s *stream) parsePending() {
	text := s.pendingText(s.parser.Newline())
	used, next := s.parser.Parse(text, s.state)
	s.state = next
	s.place = text.PlaceAt(used)

	left := copy(s.pending, s.pending[used:])
	s.pending = s.pending[:left]
}

// readMore reads another chunk, or as much again as is pending, which keeps the work on a long row linear.
func (s *stream) readMore() {
	limits := s.job.Limits
	chunk := min(int64(limits.Chunk), max(s.file.Size, int64(limits.Head))) // a small file needs no large buffer
	n := max(int(chunk), len(s.pending))
	if 2*(len(s.pending)+n) > limits.Row {
		n = limits.Row + 1 - len(s.pending) // just enough to know whether the row is too long
	}
	if s.seemsOneRow() {
		n = int(s.file.Size) + 1 - len(s.pending)
	}
	s.pending, s.err = textfile.ReadMore(s.text, s.pending, n)
}

// seemsOneRow reports that the file's first row is very long, and that the whole file could be that row, as a table
// by columns is. Reading the rest at once spares a buffer of up to three times its size.
func (s *stream) seemsOneRow() bool {
	const manyChunks = 16
	limits := s.job.Limits
	size := s.file.Size
	isLong := len(s.pending) > manyChunks*limits.Chunk
	return isLong && s.place == formats.Place{Line: 1} && size > int64(len(s.pending)) && size <= int64(limits.Row)
}

// refuseLongRow abandons the file if its unfinished row is past the limit.
func (s *stream) refuseLongRow() {
	if len(s.pending) <= s.job.Limits.Row {
		return
	}
	message := fmt.Sprintf("a row is larger than %d MiB", s.job.Limits.Row>>20)
	hint := "look for a quote or bracket that is never closed; " +
		"if the file is one object, name the array of rows with plain keys in `rows`"
	s.fail(s.place.Line, diag.CodeLimit, message, hint)
	s.state = formats.Abandoned
	s.pending = nil
}

func (s *stream) fail(line int, code, message, hint string) {
	s.sink.Report(s.file.Fault(line, code, message, hint))
}

// finish completes the file's hash, says what went wrong in reading, if anything did, and closes the file.
func (s *stream) finish() {
	if s.atEOF() && s.parser != nil {
		if err := s.raw.Finish(); err != nil {
			s.err = err
		}
	}
	s.reportEnd()

	if s.text != nil {
		s.text.Close()
	}
	if s.raw != nil {
		s.raw.Close()
	}
}

func (s *stream) reportEnd() {
	if s.state == formats.Abandoned && !s.atEOF() {
		return // any error was met in reading ahead, past the fault that ended the file
	}
	if s.err == nil || s.atEOF() {
		if s.text.Encoding() == textfile.Windows1252 {
			s.sink.Remark(s.file, "is not UTF-8, and was read as Windows-1252")
		}
		return
	}

	line := s.place.Line + strings.Count(formats.AsText(s.pending), "\n")
	switch {
	case errors.Is(s.err, textfile.ErrMixedEncoding):
		s.fail(line, diag.CodeBadEncoding, s.err.Error(), "mend this line, or save the whole file as UTF-8")
	case errors.Is(s.err, textfile.ErrTooLarge):
		s.fail(line, diag.CodeLimit, s.err.Error(), "if it really is rows, store it uncompressed")
	case errors.Is(s.err, io.ErrUnexpectedEOF):
		message := "the file looks cut short: its compressed data stops early"
		s.fail(line, diag.CodeCutShort, message, "restore the whole file, or decompress what is left of it")
	default:
		message := fmt.Sprintf("cannot read the file: %v", diag.Cause(s.err))
		s.fail(line, diag.CodeUnreadableFile, message, "check its permissions, and that it is not damaged")
	}
}
