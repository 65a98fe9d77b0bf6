package stream

import (
	"context"
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/textfile"
	"github.com/recount/recount/internal/formats/unreadable"
)

// worker is what one thread keeps from file to file, so that a small file costs few allocations.
type worker struct {
	job     *formats.Job
	chooser Chooser
	parsers map[*formats.Format]formats.Parser
	stream  stream
	head    formats.Head
}

func (r *reader) newWorker() *worker {
	return &worker{job: r.job, chooser: r.chooser, parsers: map[*formats.Format]formats.Parser{}}
}

// open reads the head of a file and picks its parser. The stream has none if the file cannot be parsed. Either way,
// it must be finished before the worker opens another.
func (w *worker) open(ctx context.Context, file *formats.File, sink formats.Sink) *stream {
	s := &w.stream
	*s = stream{job: w.job, file: file, sink: sink, place: formats.Place{Line: 1}, pending: s.pending[:0]}

	s.raw, s.err = w.job.OpenSequential(file)
	if s.err != nil {
		return s
	}
	s.text, s.err = textfile.Open(s.raw)
	if s.err != nil {
		return s
	}
	s.pending, s.err = textfile.ReadStart(s.text, s.pending, file.Size, w.job.Limits.Head)
	w.head = formats.Head{Name: file.Path, Bytes: s.pending, Magic: s.text.Magic()}
	if w.refuses(s) || (s.err != nil && !s.atEOF()) {
		return s
	}

	s.parser = w.startParser(ctx, s)
	return s
}

// startParser gives the parser for a stream whose head is pending, or reports why there is none.
func (w *worker) startParser(ctx context.Context, s *stream) formats.Parser {
	head := s.pendingText("\n")
	if head.Final && formats.TrimStart(head.Content) == "" {
		head.Fail(1, diag.CodeEmptyFile, "the file is empty", "delete it, or leave it out of `files`")
		return nil
	}

	format := w.chooser.Text(&w.head)
	if w.parsers[format] == nil {
		w.parsers[format] = format.NewParser(w.job)
	}
	parser := w.parsers[format]
	ok := parser.Start(ctx, head)
	if !ok {
		return nil
	}
	return parser
}

// refuses reports a file that is not rows in text for what it is, and not for any fault in its encoding.
func (w *worker) refuses(s *stream) bool {
	kind := w.head.Unreadable()
	if kind == nil {
		return false
	}
	message, hint := w.explain(kind)
	s.fail(1, diag.CodeBadFormat, message, hint)
	s.state = formats.Abandoned
	s.err = nil
	return true
}

// explain says why a file is not parsed. Some format may read it, though not in this data set.
func (w *worker) explain(kind *unreadable.Kind) (message, hint string) {
	format := w.chooser.Other(&w.head)
	if format == nil {
		return kind.Message(), kind.Hint
	}
	message = fmt.Sprintf("this file is in the format of %s, and the data set is read as JSON or CSV", format.Title)
	return message, fmt.Sprintf("give such files a data set of their own, with `format: %s`", format.Name)
}
