package attempts

import (
	"context"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/catalog"
	"github.com/recount/recount/internal/recipe"
)

// Walk visits up to limit whole rows of a data set's files, slowly, and runs none of its steps but `stack`. A row
// has its captures among its fields. Its values are maps, slices, float64, bool, string and nil.
func Walk(ctx context.Context, dir string, data *recipe.Data, limit int, visit func(Origin, map[string]any)) diag.List {
	folder, problems := openFolder(dir)
	if problems.HasErrors() {
		return problems
	}
	defer folder.close()
	if limit <= 0 {
		return nil
	}

	files := folder.find(data.Files, &problems)
	if len(files) == 0 {
		return problems
	}
	job := sampleJob(folder, *data, files)

	rows := &walker{visit: visit, left: limit}
	_, _, faults := readFiles(ctx, catalog.ChoosePlain(job), job, rows)
	return slices.Concat(problems, faults, rows.faults.shown(), interruption(ctx, data))
}

// sampleJob asks for whole rows, in turn. It reads a document that is plainly a table as its rows: a sample has no
// fields to fail on, and as one row a large table would take much memory.
func sampleJob(dir *folder, data recipe.Data, files []*formats.File) *formats.Job {
	data.Tables = data.Tables || (data.Rows.IsZero() && data.Value.IsZero())
	job := &formats.Job{Data: &data, Files: files, Open: dir.open, WholeRows: true, Limits: defaultLimits()}
	job.Limits.Threads = 1
	return job
}

// walker is the sink of Walk. On one thread every row comes in its turn, so it is its own batch.
type walker struct {
	visit  func(Origin, map[string]any)
	left   int // rows to visit
	faults faultLog
}

func (w *walker) Add(row *formats.Row) {
	for _, capture := range slices.Concat(row.File.Captures, row.Captures) {
		row.Whole[capture.Name] = strings.Clone(capture.Text)
	}
	w.visit(Origin{File: row.File.Path, Line: row.Line}, row.Whole)
	w.left--
}

func (w *walker) Report(fault diag.Diagnostic)  { w.faults.add(fault) }
func (w *walker) Stopped() bool                 { return w.left <= 0 || w.faults.isFull() }
func (w *walker) NewBatch() formats.Batch       { return w }
func (w *walker) Remark(*formats.File, string)  {}
func (w *walker) Meet(string, expression.Value) {}
func (w *walker) Mark(formats.Mark)             {}
func (w *walker) Describe(int, formats.Look)    {}
func (w *walker) DeadEnd()                      {}
func (w *walker) Commit(formats.Place, int64)   {}
func (w *walker) Discard()                      {}
