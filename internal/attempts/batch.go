package attempts

import (
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
)

// batch is what some consecutive rows gave. The batches of a data set are appended to one, in order.
type batch struct {
	origins origins
	columns []cells            // by output
	hashes  []uint64           // by row, where identical rows are sought
	seen    []bool             // by input: whether any row has it
	probes  []expression.Probe // by member

	met      metFields
	marks    markLog
	faults   faultLog
	remarks  []remark
	suspects []suspect
	deadEnds int // branches of the `rows` path that held no rows
	unjoined int // rows that had no match in the joined set
}

// remark is something about a file for the page, such as "was read as Windows-1252".
type remark struct{ file, text string }

// suspect is a row that looks like something other than an attempt.
type suspect struct {
	row       int
	looksLike string
}

func newBatch(p *plan) *batch {
	return &batch{
		columns: make([]cells, len(p.outputs)),
		seen:    make([]bool, len(p.paths)),
		probes:  make([]expression.Probe, len(p.program.Members)),
	}
}

func (b *batch) len() int { return b.origins.len() }

// reset empties the batch, and keeps its memory.
func (b *batch) reset() {
	for i := range b.columns {
		b.columns[i].reset()
	}
	clear(b.seen)
	clear(b.probes)
	*b = batch{
		origins: origins{lines: b.origins.lines[:0], runs: b.origins.runs[:0]},
		columns: b.columns,
		hashes:  b.hashes[:0],
		seen:    b.seen,
		probes:  b.probes,
	}
}

// shift moves a batch that was parsed from the zero place to where its text really starts.
func (b *batch) shift(start formats.Place) {
	for i := range b.origins.lines {
		b.origins.lines[i] += uint32(start.Line)
	}
	for i := range b.marks.list {
		b.marks.list[i].Line += start.Line
	}
	for i := range b.faults.list {
		fault := &b.faults.list[i]
		if fault.Line == 0 && fault.Col > 0 {
			fault.Col += start.Column
		}
		fault.Line += start.Line
	}
}

// extend appends the rows of other. expected is a guess at the final number of rows.
func (b *batch) extend(other *batch, expected int) {
	for _, suspect := range other.suspects {
		suspect.row += b.len()
		b.suspects = append(b.suspects, suspect)
	}
	b.marks.extend(&other.marks, b.len())
	b.origins.extend(&other.origins, expected)
	if len(other.hashes) > 0 {
		b.hashes = reserve(b.hashes, b.len(), expected)
		b.hashes = append(b.hashes, other.hashes...)
	}
	for i := range b.columns {
		b.columns[i].extend(&other.columns[i], expected)
	}

	for i, seen := range other.seen {
		b.seen[i] = b.seen[i] || seen
	}
	for i, probe := range other.probes {
		found := b.probes[i].Found || probe.Found
		if !b.probes[i].Sought {
			b.probes[i] = probe
		}
		b.probes[i].Found = found
	}

	b.met.extend(&other.met)
	b.faults.extend(&other.faults)
	b.remarks = append(b.remarks, other.remarks...)
	b.deadEnds += other.deadEnds
	b.unjoined += other.unjoined
}
