package stream

import (
	"context"
	"fmt"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/textfile"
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
	if s.err != nil && !s.atEOF() {
		return s
	}

	s.parser = w.startParser(ctx, s)
	return s
}

// startParser gives the parser for a stream whose head is pending, or reports why there is none.
func (w *worker) startParser(ctx context.Context, s *stream) formats.Parser {
	w.head = formats.Head{Name: s.file.Path, Bytes: s.pending}
	head := s.pendingText("\n")
	switch {
	case head.Final && formats.TrimStart(head.Content) == "":
		head.Fail(1, diag.CodeEmptyFile, "the file is empty", "delete it, or leave it out of `files`")
		return nil
	case strings.HasPrefix(head.Content, "version https://git-lfs"):
		head.Fail(1, diag.CodeBadFormat, "this is a Git LFS pointer, not the file itself", "run `git lfs pull`")
		return nil
	case isBinary(head.Content):
		head.Fail(1, diag.CodeBadFormat, "the file is not text", w.binaryHint())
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

// isBinary knows a zip and a Parquet file by their first bytes, and others by their zeros.
func isBinary(head string) bool {
	const (
		searched  = 512
		mostZeros = 2
	)
	zeros := strings.Count(head[:min(len(head), searched)], "\x00")
	return strings.HasPrefix(head, textfile.ZipMagic) || strings.HasPrefix(head, "PAR1") || zeros > mostZeros
}

func (w *worker) binaryHint() string {
	format := w.chooser.Other(&w.head)
	if format == nil || !format.Harness {
		return "save the rows as JSON, JSONL or CSV"
	}
	return fmt.Sprintf("%s looks like a harness's output: write `format: %s` in the data set", w.head.Name, format.Name)
}
