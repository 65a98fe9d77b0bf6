package attempts

import (
	"context"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/catalog"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

// maxRows is the most rows in a data set.
const maxRows = 50_000_000

// loader takes one data set from its files to a Set.
type loader struct {
	data   *recipe.Data
	plan   *plan
	folder *folder
	files  []*formats.File
	joined *loader // of the data set that this one joins

	sampledPaths []string // those from which side fields were chosen

	format   *formats.Format // nil where each file is parsed as the text that it looks like
	read     *batch          // every row that was read
	counted  selection       // those that no step has dropped
	unsound  []bool          // by output: it rests on an unknown field or a bad expression, and has been emptied
	outlined *outline        // of the first rows, once a hint has needed it

	unstacked    []recipe.Word // the fields of `stack` that no row has
	replacements []replacement // by dedupe, earliest first

	set      *Set
	finished bool // every step has run
	problems diag.List
}

func newLoader(dir *folder, plan *plan) *loader {
	l := &loader{data: plan.data, plan: plan, folder: dir, set: &Set{}, problems: plan.program.Faults}
	l.files = dir.find(l.data.Files, &l.problems)
	return l
}

// isReady reports whether the data set has files, and a sound set to join if it needs one.
func (l *loader) isReady() bool {
	canJoin := l.joined != nil && l.joined.finished && !l.joined.set.Faulty
	return len(l.files) > 0 && (l.data.Join == nil || canJoin)
}

func (l *loader) isHarness() bool { return l.format != nil && l.format.Harness }

// isDetectedHarness reports that the files are read as a harness's, though the author did not name it.
func (l *loader) isDetectedHarness() bool { return l.isHarness() && l.data.Format.IsZero() }

// run carries on past faults for as long as it is known which rows count. The job says how to read, but not yet what.
func (l *loader) run(ctx context.Context, job formats.Job) {
	if name := l.data.Format; !name.IsZero() && catalog.Named(name.Text) == nil {
		// Evidence from a later release can name one.
		message := fmt.Sprintf("Recount does not read the format %q", name.Text)
		l.problems.Error(l.data.Pos, diag.CodeUnknownFormat, message, diag.Suggest(name.Text, catalog.Names()))
		return
	}
	complete := l.readRows(ctx, &job)
	if !complete {
		return
	}

	someLost := l.problems.Count(diag.Error) > len(l.plan.program.Faults)
	if l.read.len() == 0 {
		if !someLost {
			l.reportNoRows(ctx)
		}
		return
	}
	l.checkFields(ctx, someLost)
	if l.joined != nil {
		l.checkJoin(ctx)
	}
	if l.read.unjoined == l.read.len() {
		return
	}

	l.describeReading()
	ok := l.dedupe()
	if !ok {
		return
	}
	dropped, ok := l.exclude()
	if !ok {
		return
	}
	l.require()
	l.checkSuspects()
	l.checkForTable(ctx)
	l.checkAssumptions(dropped)
	l.describeSearches()
	l.keepEnclosures()
	l.makeTables(dropped)

	l.set.Faulty = l.problems.HasErrors()
	l.finished = true
}

// readRows reports whether reading got to the end of the files.
func (l *loader) readRows(ctx context.Context, job *formats.Job) (complete bool) {
	job.Data = l.data
	job.Files = l.files
	job.Open = l.folder.open
	job.Paths = l.plan.paths
	job.RowHashes = l.plan.findIdentical

	// As plain JSON, a harness's events or running totals would pass for attempts.
	l.format = catalog.Choose(job)
	if l.isDetectedHarness() {
		l.note("The files were read in the format %s, as told from their content.", l.format.Name)
	}

	rows := l.newSink(job)
	result, lacked, faults := readFiles(ctx, l.format, job, rows)
	if l.plan.program.CompareUnspelledByValue(rows.batch.sightings) {
		job.Progress = nil // these bytes have been counted
		rows = l.newSink(job)
		result, lacked, faults = readFiles(ctx, l.format, job, rows)
	}
	l.read = rows.batch
	l.set.Tables = l.data.Tables
	l.set.IsHarness = l.isHarness()
	l.unstacked = lacked
	l.set.Claims = result.Claims
	l.set.Notes = append(l.set.Notes, result.Notes...)

	l.problems.Add(faults)
	l.problems.Add(l.read.faults.shown())
	if l.read.len() > maxRows {
		message := fmt.Sprintf("%q has more than %d million rows", l.data.Name, maxRows/1_000_000)
		l.problems.Error(l.data.Pos, diag.CodeLimit, message, "split the data set")
	}
	l.problems.Add(interruption(ctx, l.data))
	return ctx.Err() == nil && !rows.Stopped()
}

func (l *loader) newSink(job *formats.Job) *sink {
	rows := newSink(l.plan, job.Size())
	rows.isHarness = l.isHarness()
	if l.joined != nil {
		rows.join = l.newJoiner()
	}
	return rows
}

func interruption(ctx context.Context, data *recipe.Data) (faults diag.List) {
	if err := ctx.Err(); err != nil {
		faults.Error(data.Pos, diag.CodeInterrupted, "reading was stopped: "+err.Error(), "")
	}
	return faults
}

// describeReading records the files, the first step, and what the page should say of them.
func (l *loader) describeReading() {
	l.set.Files = make([]evidence.File, len(l.files))
	for i, file := range l.files {
		l.set.Files[i] = evidence.File{Path: file.Path, Bytes: file.Size, SHA256: file.SHA256}
	}
	l.counted = selection{count: l.read.len() / l.rowsOfEach()}
	l.addStep(evidence.StepRead, "Read from "+units.Plural(len(l.files), "file"), l.counted)
	if stack := l.data.Stack; stack != nil {
		l.counted = selection{count: l.read.len()}
		l.addStep(evidence.StepStack, "Split into a row for each "+stack.Name.Text, l.counted)
	}

	l.noteRemarks()
	if l.read.deadEnds > 0 {
		l.note("Along the path %s, %s no rows: a list is absent there, null or a single value.",
			l.data.Rows.Text, units.PluralAs(l.read.deadEnds, "entry has", "entries have"))
	}
	if l.read.unjoined > 0 {
		l.note("%s had no match in %s, whose fields are missing there.",
			units.Plural(l.read.unjoined, "row"), l.joined.data.Name)
	}
}

// rowsOfEach is how many rows come of each row of a file.
func (l *loader) rowsOfEach() int {
	if l.data.Stack == nil {
		return 1
	}
	return len(l.data.Stack.Fields)
}

// noteRemarks makes one sentence of each remark, however many files it is about.
func (l *loader) noteRemarks() {
	const mostNamed = 3
	var texts []string
	filesByText := map[string][]string{}
	for _, remark := range l.read.remarks {
		if filesByText[remark.text] == nil {
			texts = append(texts, remark.text)
		}
		filesByText[remark.text] = append(filesByText[remark.text], remark.file)
	}

	for _, text := range texts {
		files := slices.Compact(filesByText[text])
		if len(files) == 1 {
			l.note("%s %s.", files[0], text)
		} else {
			l.note("Each of %s %s.", diag.Enumerate(files, mostNamed), text)
		}
	}
}

func (l *loader) note(format string, args ...any) {
	l.set.Notes = append(l.set.Notes, fmt.Sprintf(format, args...))
}

// addStep records a step, after which only the rows in kept count.
func (l *loader) addStep(kind, reason string, kept selection) {
	step := evidence.Step{Kind: kind, Reason: reason, Removed: l.counted.count - kept.count, Rows: kept.count}
	l.set.Steps = append(l.set.Steps, step)
	if step.Removed > 0 {
		l.counted = kept
	}
}

func (l *loader) rowPos(row int) diag.Pos {
	origin := l.read.origins.at(row)
	return diag.Pos{File: l.folder.display(origin.File), Line: origin.Line}
}
