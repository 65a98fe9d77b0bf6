// Package harness reads the output of evaluation harnesses. Files go in; out come one JSON object for each
// attempt, in the same fields whatever the harness, and the harness's own totals, recomputed by its rule.
//
// Files are streamed. What is kept of an attempt is its few figures, never its transcript.
package harness

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
)

// The formats, as study.yaml names them.
const (
	Inspect    = "inspect"
	Promptfoo  = "promptfoo"
	LMEval     = "lm-eval"
	Harbor     = "harbor"
	SWEBench   = "swebench"
	ClaudeCode = "claude-code"
	Codex      = "codex"
)

// Input is one file of a data set.
type Input struct {
	Path     string // inside the study's folder, with slashes
	Display  string // as a diagnostic names it
	Size     int64
	ReaderAt io.ReaderAt
}

// Options are the settings of the data set.
type Options struct {
	Format, Score string
	Pos           diag.Pos // of the data set in study.yaml
	Raw           bool     // include the native row under "raw"
	SkipTorn      bool
}

// Result is what the files say besides their rows.
type Result struct {
	Claims []evidence.Claim // a mismatch is Disputed, with no Reason
	Notes  []string         // for the page, so they hold no row values
	Score  string           // where Options.Score is wanted and absent, a value that would do
}

var readers = map[string]func(*reading){
	Inspect:    func(r *reading) { r.eachFile(readInspect) },
	Promptfoo:  readPromptfoo,
	LMEval:     readLMEval,
	Harbor:     readHarbor,
	SWEBench:   func(r *reading) { r.eachFile(readSWEBench) },
	ClaudeCode: readClaudeCode,
	Codex:      func(r *reading) { r.eachFile(readCodex) },
}

// Read calls emit for each attempt, with the index of its input and its line there; in a zip, the line is
// the attempt's place in the log. rowJSON is valid only during the call.
func Read(ctx context.Context, opts Options, inputs []Input, emit func(input, line int, rowJSON []byte)) (Result, diag.List) {
	r := &reading{ctx: ctx, Options: opts, emit: emit, runs: map[string]*file{}, tallies: map[string]int{}}
	read, ok := readers[opts.Format]
	if !ok {
		r.problems.Error(opts.Pos, diag.CodeUnknownFormat, fmt.Sprintf("%q is not a harness", opts.Format), diag.Suggest(opts.Format, recipe.HarnessFormats))
		return Result{}, r.problems
	}
	for i, input := range inputs {
		r.files = append(r.files, &file{Input: input, reading: r, index: i})
	}
	r.nameFiles()
	read(r)
	r.reportScoreChoice()
	for _, note := range r.noteOrder {
		r.result.Notes = append(r.result.Notes, r.tallied(note))
	}
	if err := ctx.Err(); err != nil {
		r.problems.Error(opts.Pos, diag.CodeInterrupted, "reading stopped: "+err.Error(), "")
	}
	return r.result, r.problems
}

// reading is the state of one call to Read.
type reading struct {
	Options
	ctx      context.Context
	emit     func(input, line int, rowJSON []byte)
	files    []*file
	result   Result
	problems diag.List

	runs      map[string]*file // by the harness's own id for a run
	choices   []scoreChoice
	noteOrder []string
	tallies   map[string]int
}

// file is an input being read.
type file struct {
	Input
	*reading
	index int
	name  string // the path less the folders that all inputs share
	run   string // name less its extensions, unless those alone tell it from another
}

func (r *reading) nameFiles() {
	if len(r.files) == 0 {
		return
	}
	shared := path.Dir(r.files[0].Path)
	for _, f := range r.files {
		for shared != path.Dir(shared) && !strings.HasPrefix(f.Path, shared+"/") {
			shared = path.Dir(shared)
		}
	}
	namesakes := map[string]int{}
	for _, f := range r.files {
		f.name = strings.TrimPrefix(f.Path, shared+"/")
		namesakes[RunName(f.name)]++
	}
	for _, f := range r.files {
		if f.run = RunName(f.name); namesakes[f.run] > 1 {
			f.run = f.name
		}
	}
}

// RunName is a file's name less its extensions: the "run" of its rows, by which grades can be joined to them.
func RunName(name string) string {
	for slices.Contains([]string{".gz", ".zst", ".zstd", ".json", ".jsonl", ".ndjson", ".eval", ".txt", ".log"}, strings.ToLower(path.Ext(name))) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

func (r *reading) eachFile(read func(*file) error) {
	for _, f := range r.files {
		if r.ctx.Err() == nil {
			f.report(read(f))
		}
	}
}

// fault is what is wrong at one line of the file being read.
type fault struct {
	line                int
	code, message, hint string
	related             []diag.Related
}

func (f *fault) Error() string { return f.message }

func (f *file) at(line int) diag.Pos { return diag.Pos{File: f.Display, Line: line} }

func (f *file) report(err error) {
	var known *fault
	switch {
	case err == nil || f.ctx.Err() != nil:
	case errors.As(err, &known):
		f.problems.Error(f.at(known.line), known.code, known.message, known.hint, known.related...)
	default:
		f.problems.Error(f.at(1), diag.CodeUnreadable, "the file cannot be read: "+err.Error(), "copy it again from where the harness wrote it")
	}
}

// foreign is the fault of a file that some other program wrote.
func (f *file) foreign(line int, lack string) error {
	return &fault{line: line, code: diag.CodeWrongFormat, message: fmt.Sprintf("this is not %s output: %s", f.Format, lack),
		hint: "narrow `files` to the harness's own results, or change `format`"}
}

// claimRun refuses a run that an earlier file holds too, as when a harness wrote it in two formats.
func (f *file) claimRun(id string) error {
	if first, ok := f.runs[id]; ok && first != f {
		return &fault{line: 1, code: diag.CodeSameRunTwice, message: "this file holds the same run as another, so its attempts would count twice",
			hint: "narrow `files` to one of the two", related: []diag.Related{{Pos: first.at(1), Message: "the other file"}}}
	}
	if id != "" {
		f.runs[id] = f
	}
	return nil
}

func (r *reading) note(text string) {
	if !slices.Contains(r.noteOrder, text) {
		r.noteOrder = append(r.noteOrder, text)
	}
}

// tally counts attempts under one note, in which "{attempts}" stands for their number.
func (r *reading) tally(note string) {
	if r.tallies[note]++; r.tallies[note] == 1 {
		r.note(note)
	}
}

func (r *reading) tallied(note string) string {
	if count, ok := r.tallies[note]; ok {
		return strings.Replace(note, "{attempts}", attempts(count), 1)
	}
	return note
}
