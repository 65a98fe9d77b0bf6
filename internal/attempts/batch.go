package attempts

import (
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats/jsonscan"
)

// mostErrors is where reading gives up on a data set. Of each kind of fault, mostShown are reported.
const (
	mostErrors = 50
	mostShown  = 5
)

// batch is what some consecutive rows gave. The batches of a data set are appended to one, in order.
type batch struct {
	origins
	columns []cells
	hashes  []uint64
	seen    []bool // by input: whether any row has it
	probes  []expression.Probe

	faults   diag.List // File is inside the study
	errors   int
	remarks  []remark
	suspects []suspect
	barren   int // branches of the `rows` path that held none
	unjoined int
}

// remark is something about a file for the page, such as "was read as Windows-1252".
type remark struct{ file, text string }

// suspect is a row that looks like something other than an attempt.
type suspect struct {
	row  int
	what string
}

func (p *plan) newBatch() *batch {
	return &batch{columns: make([]cells, len(p.outputs)), seen: make([]bool, len(p.inputs)), probes: make([]expression.Probe, len(p.program.Members))}
}

func (b *batch) reset() {
	for i := range b.columns {
		b.columns[i].reset()
	}
	clear(b.seen)
	clear(b.probes)
	*b = batch{origins: origins{b.lines[:0], b.runs[:0]}, columns: b.columns, hashes: b.hashes[:0], seen: b.seen, probes: b.probes}
}

// shift moves a batch that was parsed from the zero place to where its text really starts.
func (b *batch) shift(start place) {
	for i := range b.lines {
		b.lines[i] += uint32(start.line)
	}
	for i := range b.faults {
		fault := &b.faults[i]
		if fault.Line == 0 && fault.Col > 0 {
			fault.Col += start.column
		}
		fault.Line += start.line
	}
}

func (b *batch) extend(other *batch, expected int) {
	for _, s := range other.suspects {
		b.suspects = append(b.suspects, suspect{b.Len() + s.row, s.what})
	}
	for _, run := range other.runs {
		b.enter(run.file, b.Len()+run.first)
	}
	b.lines = append(reserve(b.lines, b.Len()+other.Len(), expected), other.lines...)
	if len(other.hashes) > 0 {
		b.hashes = append(reserve(b.hashes, b.Len(), expected), other.hashes...)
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
	for _, fault := range other.faults {
		b.report(fault)
	}
	if other.hopeless() {
		b.errors = mostErrors
	}
	b.remarks = append(b.remarks, other.remarks...)
	b.barren, b.unjoined = b.barren+other.barren, b.unjoined+other.unjoined
}

// report keeps the first errors, and the first of each warning.
func (b *batch) report(fault diag.Diagnostic) {
	switch {
	case b.hopeless():
		return
	case fault.Severity == diag.Error:
		b.errors++
	case slices.ContainsFunc(b.faults, func(earlier diag.Diagnostic) bool { return earlier.Message == fault.Message }):
		return
	}
	b.faults = append(b.faults, fault)
}

func (b *batch) hopeless() bool { return b.errors >= mostErrors }

// place is a position in a file, with the number of bytes before it on its line.
type place struct{ line, column int }

func (p place) plus(more place) place {
	if more.line == 0 {
		return place{p.line, p.column + more.column}
	}
	return place{p.line + more.line, more.column}
}

// worker is one thread's means to turn text into a batch.
type worker struct {
	*plan
	*batch
	env     *expression.Env
	scanner *jsonscan.Scanner
	buffer  []byte
	stopped bool // nothing more is to be read

	file    *source
	text    string
	start   place // of text
	newline string
	counted int // newlines before this offset are in passed
	passed  int

	enclosing
	survey  *survey // set for that pass alone, which emits no rows
	opening string  // how the elements of a streamed array begin
	cells   []string
	joinKey []byte
}

func (p *plan) newWorker() *worker {
	return &worker{plan: p, env: p.program.NewEnv(), scanner: p.paths.NewScanner(),
		enclosing: enclosing{scanner: p.outer.NewScanner(), values: make([]string, len(p.outers))}}
}

func (w *worker) fill(b *batch) { w.batch, w.env.Probes, w.stopped = b, b.probes, false }

func (w *worker) begin(file *source, text string, start place, newline string) {
	w.file, w.text, w.start, w.newline, w.counted, w.passed = file, text, start, newline, 0, 0
}

func (w *worker) lineAt(offset int) int {
	if offset < w.counted {
		w.passed -= strings.Count(w.text[offset:w.counted], w.newline)
	} else {
		w.passed += strings.Count(w.text[w.counted:offset], w.newline)
	}
	w.counted = offset
	return w.start.line + w.passed
}

func (w *worker) placeAt(offset int) place {
	line := w.lineAt(offset)
	if line == w.start.line {
		return place{line, w.start.column + offset}
	}
	return place{line, offset - strings.LastIndex(w.text[:offset], w.newline) - 1}
}

// fail reports an error at a line and, unless it is 0, a column.
func (w *worker) fail(line, column int, code, message, hint string) {
	w.report(diag.Diagnostic{Severity: diag.Error, Pos: diag.Pos{File: w.file.path, Line: line, Col: column}, Code: code, Message: message, Hint: hint})
	w.stopped = w.stopped || w.hopeless()
}

func (w *worker) warn(line int, code, message, hint string) {
	w.report(diag.Diagnostic{Severity: diag.Warning, Pos: diag.Pos{File: w.file.path, Line: line}, Code: code, Message: message, Hint: hint})
}

func (w *worker) remark(text string) {
	if r := (remark{w.file.path, text}); len(w.remarks) == 0 || w.remarks[len(w.remarks)-1] != r {
		w.remarks = append(w.remarks, r)
	}
}

// cutShort deals with a file that ends inside the row that starts on line.
func (w *worker) cutShort(line int, canSkip bool) {
	hint := "restore the whole file: rows may be lost, and only a torn last line can be skipped"
	if canSkip {
		if w.data.CutShort == "skip" {
			w.remark("ends in a torn line, which was skipped")
			return
		}
		hint = "if the run was killed, write `cutShort: skip` in the data set to drop this line and say so on the page"
	}
	w.fail(line, 0, diag.CodeCutShort, "the file looks cut short: it ends in the middle of a row", hint)
}

// rowSeed varies from run to run, which is harmless: hashes are only compared.
var rowSeed = maphash.MakeSeed()

func mix(hash uint64, text string) uint64 { return hash*31 + maphash.String(rowSeed, text) }

// emit adds the row whose own values are in env.Inputs.
func (w *worker) emit(raw string, line int) {
	var hash uint64
	if w.findIdentical {
		hash = mix(w.parentHash, raw)
	}
	for _, c := range w.file.captures {
		hash = w.capture(c, hash, line)
	}
	for _, c := range w.captures {
		hash = w.capture(c, hash, line)
	}
	for i, outer := range w.outers {
		w.env.Inputs[outer.input], hash = expression.OfJSON(w.values[i]), mix(hash, w.values[i])
		if w.verbatim[outer.input] {
			w.env.Inputs[outer.input] = asWritten(w.env.Inputs[outer.input], w.values[i])
		}
	}
	if w.join != nil {
		w.joinRow(line)
	}
	for i := range w.seen {
		w.seen[i] = w.seen[i] || w.env.Inputs[i].Kind != expression.Absent
	}
	w.evaluate(line)
	if w.add(Origin{w.file.path, line}); w.findIdentical {
		w.hashes = append(w.hashes, hash)
	}
	w.stopped = w.stopped || w.Len() > maxRows
}

// capture puts a capture among the row's values, and into its hash.
func (w *worker) capture(c capture, hash uint64, line int) uint64 {
	input, wanted := w.captured[c.name]
	if !wanted {
		return mix(hash, c.text)
	}
	own, captured := w.env.Inputs[input], expression.OfText(c.text)
	if !own.IsMissing() && !alike(own, captured) && !isHarness(w.data) && !w.quiet[input] {
		w.warn(line, diag.CodeCaptureConflict, fmt.Sprintf("{%[1]s} takes the place of the row's own %[1]q, which has a different value", c.name), "give the capture another name, and use whichever you mean")
	}
	w.env.Inputs[input] = captured
	return mix(hash, c.text)
}

func (w *worker) evaluate(line int) {
	w.program.Begin(w.env)
	for i := range w.outputs {
		out := &w.outputs[i]
		v := out.Eval(w.env)
		switch {
		case v.Kind != expression.List && v.Kind != expression.Object:
		case out.keep:
			v = w.env.Portable(v)
		default:
			v = expression.Faultf("the value is %s, where a single value is needed", v.Describe())
		}
		w.columns[i].add(v)
	}
	if w.env.Exhausted() {
		w.fail(line, 0, diag.CodeLimit, fmt.Sprintf("the expressions of %q take more than %d steps on this row", w.data.Name, expression.MaxSteps),
			"look for a loop inside a loop, or a very long range or text")
		w.errors, w.stopped = mostErrors, true
	}
}

// show hands a whole row to Walk.
func (w *worker) show(row map[string]any, line int) {
	for _, c := range slices.Concat(w.file.captures, w.captures) {
		row[c.name] = strings.Clone(c.text)
	}
	w.stopped = w.stopped || !w.visit(Origin{w.file.path, line}, row)
}
