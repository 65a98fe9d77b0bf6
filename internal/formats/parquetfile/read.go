package parquetfile

import (
	"context"
	"iter"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/parquetscan"
	"github.com/recount/recount/internal/formats/stream"
)

// reading shares the row groups of a Job's files among threads. Their rows reach the sink in order, and a file's end
// at its first fault, so the number of threads changes nothing.
type reading struct {
	job   *formats.Job
	sink  formats.Sink
	lines *formats.Format

	totalBytes int64
	rooms      []parquetscan.Room // by thread
	spare      chan formats.Batch // not a sync.Pool, which would keep them past the next collection
	failed     *formats.File      // the last that had a fault
}

// task is some rows of a file, or the reason that it has none.
type task struct {
	file  *formats.File
	table *table // nil if the file cannot be read
	span  parquetscan.Span

	batch    formats.Batch
	rowsRead int
	err      error
}

func newReading(job *formats.Job, sink formats.Sink, lines *formats.Format) *reading {
	return &reading{
		job: job, sink: sink, lines: lines, totalBytes: job.Size(),
		rooms: make([]parquetscan.Room, job.Limits.Threads),
		spare: make(chan formats.Batch, job.Limits.Threads+1),
	}
}

func (r *reading) takeBatch() formats.Batch {
	select {
	case batch := <-r.spare:
		return batch
	default:
		return r.sink.NewBatch()
	}
}

func (r *reading) keepBatch(batch formats.Batch) {
	select {
	case r.spare <- batch:
	default:
	}
}

func (r *reading) run(ctx context.Context) {
	finish := func(t *task) bool {
		r.commit(t)
		return ctx.Err() == nil && !r.sink.Stopped()
	}
	if r.job.Limits.Threads == 1 { // such a sink may be its own batch, so nothing is read ahead
		for t := range r.tasks {
			r.work(ctx, 0, t)
			if goOn := finish(t); !goOn {
				break
			}
		}
		return
	}

	next, stop := iter.Pull(r.tasks)
	defer stop()
	threads := r.job.Limits.Threads // and no more tasks ahead than those, since each batch takes megabytes
	stream.InOrder(threads, threads, next, func(thread int, t *task) { r.work(ctx, thread, t) }, finish)
}

func (r *reading) tasks(yield func(*task) bool) {
	for _, file := range r.job.Files {
		opened, err := r.open(file)
		if err != nil {
			if !yield(&task{file: file, err: err}) {
				return
			}
			continue
		}
		for _, span := range opened.Spans(opened.fields) {
			if opened.isAbandoned.Load() {
				break
			}
			if !yield(&task{file: file, table: opened, span: span}) {
				return
			}
		}
	}
}

func (r *reading) work(ctx context.Context, thread int, t *task) {
	t.batch = r.takeBatch()
	if t.table == nil {
		return
	}

	reader := t.table.NewReader(t.span, &r.rooms[thread])
	if t.table.asLines {
		t.err = r.readLines(ctx, t, reader)
	} else {
		t.err = r.readColumns(ctx, t, reader)
	}
	if t.err == nil && t.rowsRead == t.span.Rows {
		t.err = reader.Finish()
	}
}

func (r *reading) commit(t *task) {
	defer r.keepBatch(t.batch)
	if t.file == r.failed {
		t.batch.Discard()
		return
	}
	if t.table == nil {
		r.sink.Report(faultAt(t.file, 0, t.err))
		return
	}

	share := float64(t.span.Rows) / float64(t.table.Rows)
	t.batch.Commit(formats.Place{}, int64(share*float64(t.file.Size)))
	if t.err != nil && !r.sink.Stopped() {
		r.sink.Report(faultAt(t.file, t.span.First+min(t.rowsRead+1, t.span.Rows), t.err))
		r.failed = t.file
		t.table.isAbandoned.Store(true)
	}
}
