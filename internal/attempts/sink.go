package attempts

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
)

// sink takes rows from a reader, computes their outputs, and stores those in a batch. A data set has one sink for
// all its rows, and each other thread fills one that is committed to it.
type sink struct {
	plan      *plan
	join      *joiner // nil without a join
	isHarness bool

	batch     *batch
	env       *expression.Env // made by the thread that first needs it, so that no two threads share a cache line
	secondEnv *expression.Env // for testAssumptions
	joinKey   []byte
	room      stretchRoom

	parent         *sink
	totalBytes     int64 // in all the files
	committedBytes int64 // of which the rows are in batch, roughly
}

func newSink(p *plan, totalBytes int64) *sink {
	return &sink{plan: p, batch: newBatch(p), totalBytes: totalBytes}
}

func (s *sink) NewBatch() formats.Batch {
	return &sink{plan: s.plan, join: s.join, isHarness: s.isHarness, batch: newBatch(s.plan), parent: s}
}

func (s *sink) Commit(start formats.Place, bytes int64) {
	if start != (formats.Place{}) {
		s.batch.shift(start)
	}
	s.parent.extend(s.batch, bytes)
	s.batch.reset()
}

// extend appends a batch, and makes room for as many rows as the bytes that are left should hold.
func (s *sink) extend(other *batch, bytes int64) {
	const margin = 1.02
	s.committedBytes += bytes
	growth := float64(s.totalBytes) / float64(max(s.committedBytes, 1)) * margin
	expected := float64(s.batch.len()+other.len()) * max(1, growth)
	s.batch.extend(other, int(min(expected, maxRows)))
}

func (s *sink) Discard() { s.batch.reset() }

func (s *sink) Stopped() bool { return s.batch.faults.isFull() || s.batch.len() > maxRows }

func (s *sink) Report(fault diag.Diagnostic) { s.batch.faults.add(fault) }

func (s *sink) DeadEnd() { s.batch.deadEnds++ }

func (s *sink) Remark(file *formats.File, text string) {
	remarks := s.batch.remarks
	next := remark{file: file.Path, text: text}
	if len(remarks) == 0 || remarks[len(remarks)-1] != next {
		s.batch.remarks = append(remarks, next)
	}
}

func (s *sink) Add(row *formats.Row) {
	b := s.batch
	if len(s.plan.captured) > 0 {
		s.applyCaptures(row, row.File.Captures)
		s.applyCaptures(row, row.Captures)
	}
	if s.join != nil {
		s.joinRow(row)
	}
	for i, seen := range b.seen {
		if !seen && row.Values[i].Kind != expression.Absent {
			b.seen[i] = true
		}
	}
	s.evaluate(row)

	if row.LooksLike != "" {
		b.suspects = append(b.suspects, suspect{row: b.len(), looksLike: row.LooksLike})
	}
	if s.plan.findIdentical {
		inFile := hashWithCaptures(row.Hash, row.File.Captures)
		b.hashes = append(b.hashes, hashWithCaptures(inFile, row.Captures))
	}
	b.origins.add(Origin{File: row.File.Path, Line: row.Line})
}

// applyCaptures puts the captures that are wanted among the row's values.
func (s *sink) applyCaptures(row *formats.Row, captures []formats.Capture) {
	for _, capture := range captures {
		input, wanted := s.plan.captured[capture.Name]
		if !wanted {
			continue
		}
		own := row.Values[input]
		captured := expression.OfText(capture.Text)
		conflicts := !own.IsMissing() && !alike(own, captured)
		if conflicts && !s.isHarness && !s.plan.paths[input].Quiet {
			s.warnOfConflict(row, capture.Name)
		}
		row.Values[input] = captured
	}
}

// hashWithCaptures tells apart rows that differ only in their captures. A hash of 0 stays so.
func hashWithCaptures(hash uint64, captures []formats.Capture) uint64 {
	if hash == 0 {
		return 0
	}
	for _, capture := range captures {
		hash = formats.HashText(hash, capture.Text)
	}
	return hash
}

func (s *sink) makeEnv() {
	s.env = s.plan.program.NewEnv()
	s.env.Probes = s.batch.probes
	s.env.Sightings = s.batch.sightings
}

// evaluate adds the row to each column.
func (s *sink) evaluate(row *formats.Row) {
	if s.env == nil {
		s.makeEnv()
	}
	env := s.env
	env.Inputs = row.Values
	s.plan.program.Begin(env)

	outputs, columns := s.plan.outputs, s.batch.columns
	for _, copied := range s.plan.stretches.copied {
		value := row.Values[copied.input]
		if value.IsCollection() {
			value = outputs[copied.output].single(env)
		}
		columns[copied.output].add(value)
	}
	for _, output := range s.plan.stretches.computed {
		columns[output].add(outputs[output].single(env))
	}

	if env.Exhausted() {
		s.giveUpAt(row.File, row.Line)
	} else if len(env.Assumed()) > 0 {
		s.testAssumptions()
	}
}

// giveUpAt stops the reading at a row whose expressions take too long.
func (s *sink) giveUpAt(file *formats.File, line int) {
	message := fmt.Sprintf("the expressions of %q take more than %d steps on this row",
		s.plan.data.Name, expression.MaxSteps)
	hint := "look for a loop inside a loop, or a very long range or text"
	s.Report(file.Fault(line, diag.CodeLimit, message, hint))
	s.batch.faults.giveUp()
}

func (s *sink) warnOfConflict(row *formats.Row, capture string) {
	message := fmt.Sprintf("{%[1]s} takes the place of the row's own %[1]q, which has a different value", capture)
	hint := "give the capture another name, and use whichever you mean"
	const told = "A row’s “%s” is taken from where the row is stored, though the row itself gives another value."
	s.warn(row.File.Fault(row.Line, diag.CodeCaptureConflict, message, hint), fmt.Sprintf(told, capture))
}

// warn reports a fault as a warning, with what the reader is told of it.
func (s *sink) warn(warning diag.Diagnostic, told string) {
	warning.Severity = diag.Warning
	warning.Doubt = &diag.Doubt{Data: s.plan.data.Name, Message: told}
	s.Report(warning)
}
