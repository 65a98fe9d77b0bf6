package harness

import (
	"context"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

// reading is the state of reading one data set.
type reading struct {
	ctx        context.Context
	formatName string
	job        *formats.Job
	files      []*file
	output     *output

	runs         map[string]*file // by the harness's own id for a run
	scoreChoices []scoreChoice
	replacements replacements
	invalidRows  invalidRows
	taskContents taskContents

	result   formats.Result
	notes    notes
	settled  notes // on what a settled reading left out
	problems diag.List
}

func newReading(ctx context.Context, formatName string, job *formats.Job, sink formats.Sink) *reading {
	r := &reading{
		ctx:          ctx,
		formatName:   formatName,
		job:          job,
		output:       newOutput(job, sink),
		runs:         map[string]*file{},
		taskContents: taskContents{byID: map[taskID]*taskContent{}},
	}
	for _, source := range job.Files {
		r.files = append(r.files, &file{reading: r, source: source})
	}
	nameFiles(r.files)
	return r
}

// isSettled reports whether the rows are to be those that stand after retries, and not all that were logged.
func (r *reading) isSettled() bool { return r.job.Data.Reading == recipe.ReadingSettled }

const settleHint = "add `reading: settled` to the data set"

// eachFile reports the fault that read finds in a file, if any, and goes on to the next.
func (r *reading) eachFile(read func(f *file) error) {
	for _, f := range r.files {
		if r.ctx.Err() != nil {
			return
		}
		f.report(read(f))
	}
}

// fileByFile is the reader of a harness whose files have nothing to do with each other.
func fileByFile(read func(f *file) error) func(*reading) {
	return func(r *reading) { r.eachFile(read) }
}

func (r *reading) finish() (formats.Result, diag.List) {
	r.reportScoreChoices()
	r.reportReplacements()
	r.reportInvalidRows()
	r.reportChangedTasks()
	r.result.Settled = r.settled.sentences()
	r.result.Notes = slices.Concat(r.result.Settled, r.notes.sentences())
	if err := r.ctx.Err(); err != nil {
		r.problems.Error(r.job.Data.Pos, diag.CodeInterrupted, "reading stopped: "+err.Error(), "")
	}
	return r.result, r.problems
}

// notes are remarks for the page. Each is made once, in the order in which they first came up.
type notes struct {
	texts    []string
	attempts map[string]int // by text; 0 for a note that counts none
}

// add makes a note of a whole sentence.
func (n *notes) add(sentence string) {
	if _, known := n.attempts[sentence]; known {
		return
	}
	if n.attempts == nil {
		n.attempts = map[string]int{}
	}
	n.texts = append(n.texts, sentence)
	n.attempts[sentence] = 0
}

// countAttempt counts one attempt under a note that ends in their number. Three calls with "Time is missing:" give
// "Time is missing: 3 attempts."
func (n *notes) countAttempt(opening string) {
	n.add(opening)
	n.attempts[opening]++
}

func (n *notes) sentences() []string {
	var sentences []string
	for _, text := range n.texts {
		if count := n.attempts[text]; count > 0 {
			text += " " + units.Plural(count, "attempt") + "."
		}
		sentences = append(sentences, text)
	}
	return sentences
}
