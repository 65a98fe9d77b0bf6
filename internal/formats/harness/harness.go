// Package harness reads the output of evaluation harnesses. Files go in; out come one row for each attempt, in the
// same fields whatever the harness, and the harness's own totals, recomputed by its rule.
//
// Files are streamed. What is kept of an attempt is its few figures, never its transcript.
//
// Each harness is one value, at the top of the file named for it. codex.go is the smallest.
package harness

import (
	"context"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
)

// definition is all that tells one harness from another.
type definition struct {
	name  string // as study.yaml writes it
	title string // as a sentence names it

	// A file is the harness's if it has any one of the signatures, or if the harness knows it as its zip or XML.
	signatures []signature
	isOwnZip   func(head *formats.Head) bool // nil for a harness that writes none
	isOwnXML   func(head *formats.Head) bool // likewise
	// mixesStderr says that a file is captured output, in which lines of stderr may come before the first value.
	mixesStderr bool
	// resembles is a weaker test, for a file that no format recognises. It is nil for most.
	resembles func(head *formats.Head) bool
	namedOnly bool // as in formats.Format

	// errorMarks are paths under `raw` that may mark an error which the harness counts as an ordinary failure.
	errorMarks []string

	roundsTimes bool // as in formats.Format

	read  func(r *reading)
	draft formats.DraftHints
}

func (d definition) format() *formats.Format {
	return &formats.Format{
		Name:        d.name,
		Title:       d.title,
		Recognise:   d.recognise,
		Resembles:   d.resembles,
		NamedOnly:   d.namedOnly,
		Read:        d.readJob,
		Harness:     true,
		Fields:      append(fieldNames(), d.errorMarks...),
		RoundsTimes: d.roundsTimes,
		Draft:       d.draft,
	}
}

func (d definition) recognise(head *formats.Head) bool {
	if isZip(head.Bytes) {
		return d.isOwnZip != nil && d.isOwnZip(head)
	}
	if d.isOwnXML != nil {
		return d.isOwnXML(head)
	}
	first := outlineOf(head)
	if first.afterNoise && !d.mixesStderr {
		return false
	}
	return slices.ContainsFunc(d.signatures, first.has)
}

func (d definition) readJob(ctx context.Context, job *formats.Job, sink formats.Sink) (formats.Result, diag.List) {
	r := newReading(ctx, d.name, job, sink)
	d.read(r)
	return r.finish()
}
