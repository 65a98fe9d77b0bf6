package attempts

import (
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
)

// batch is what some consecutive rows gave. The batches of a data set are appended to one, in order.
type batch struct {
	origins   origins
	columns   []cells               // by output
	hashes    []uint64              // by row, where identical rows are sought; it stops after the last that has one
	seen      []bool                // by input: whether any row has it
	probes    []expression.Probe    // by member
	sightings []expression.Sighting // by test for texts

	met       metFields
	marks     markLog
	faults    faultLog
	remarks   []remark
	suspects  []suspect
	looks     []rowLook
	reliances []reliance
	deadEnds  int // branches of the `rows` path that held no rows
	unjoined  int // rows that had no match in the joined set
}

// remark is something about a file for the page, such as "was read as Windows-1252".
type remark struct{ file, text string }

// suspect is a row that looks like something other than an attempt.
type suspect struct {
	row        int
	looksLike  string
	isAdvisory bool
}

func newBatch(p *plan) *batch {
	return &batch{
		columns:   make([]cells, len(p.outputs)),
		seen:      make([]bool, len(p.paths)),
		probes:    make([]expression.Probe, len(p.program.Members)),
		sightings: make([]expression.Sighting, len(p.program.TextTests)),
	}
}

func (b *batch) len() int { return b.origins.len() }

// reset empties the batch, and keeps its memory.
func (b *batch) reset() {
	for i := range b.columns {
		b.columns[i].reset()
	}
	for i := range b.sightings {
		b.sightings[i].Reset()
	}
	clear(b.seen)
	clear(b.probes)
	*b = batch{
		origins:   origins{lines: b.origins.lines[:0], runs: b.origins.runs[:0]},
		columns:   b.columns,
		hashes:    b.hashes[:0],
		seen:      b.seen,
		probes:    b.probes,
		sightings: b.sightings,
		looks:     b.looks[:0],
		reliances: b.reliances[:0],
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
	b.extendDoubts(other)
	b.marks.extend(&other.marks, b.len())
	b.origins.extend(&other.origins, expected)
	if len(other.hashes) > 0 {
		b.hashes = reserve(b.hashes, b.len(), expected)
		b.hashes = lists.Pad(b.hashes, b.len()-other.len(), 0)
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

	for i := range b.sightings {
		b.sightings[i].Extend(&other.sightings[i])
	}

	b.met.extend(&other.met)
	b.faults.extend(&other.faults)
	b.remarks = append(b.remarks, other.remarks...)
	b.deadEnds += other.deadEnds
	b.unjoined += other.unjoined
}

// extendDoubts appends what other says of single rows, before those rows are appended.
func (b *batch) extendDoubts(other *batch) {
	for _, suspect := range other.suspects {
		suspect.row += b.len()
		b.suspects = append(b.suspects, suspect)
	}
	for _, look := range other.looks {
		look.row += uint32(b.len())
		b.looks = append(b.looks, look)
	}
	for _, found := range other.reliances {
		found.row += uint32(b.len())
		b.reliances = append(b.reliances, found)
	}
}
