// Package stream feeds text files to the parser of their format, on several threads. Small files go to the threads
// many at a time, and a large file a chunk at a time. The rows reach the sink in file order, so the number of
// threads changes nothing.
package stream

import (
	"context"
	"sync"

	"github.com/recount/recount/internal/formats"
)

// filesPerTask makes handing small files to a thread cheap beside reading them.
const filesPerTask = 64

// Chooser tells the formats of files from their heads.
type Chooser struct {
	Text  func(head *formats.Head) *formats.Format // the one to parse a text file in; never nil
	Other func(head *formats.Head) *formats.Format // that of a file that is not text, for a hint; may give nil
}

// reader reads the files of one Job.
type reader struct {
	job     *formats.Job
	sink    formats.Sink
	chooser Chooser

	leader  *worker   // of the calling thread, which alone commits batches
	helpers []*worker // by thread; each is made when it is first needed
	batches sync.Pool
}

// Read gives the rows of the Job's files to the sink.
func Read(ctx context.Context, job *formats.Job, sink formats.Sink, chooser Chooser) {
	r := &reader{job: job, sink: sink, chooser: chooser, helpers: make([]*worker, job.Limits.Threads)}
	r.leader = r.newWorker()
	r.batches.New = func() any { return sink.NewBatch() }

	worthSharing := job.Limits.Threads > 1 && job.Size() > int64(job.Limits.Chunk)
	files := job.Files
	for len(files) > 0 && !r.stopped(ctx) {
		small := 0
		if worthSharing {
			small = r.countSmall(files)
		}
		if small > 1 {
			r.readSmallFiles(ctx, files[:small])
			files = files[small:]
		} else {
			r.readOneFile(ctx, files[0])
			files = files[1:]
		}
	}
}

func (r *reader) stopped(ctx context.Context) bool { return ctx.Err() != nil || r.sink.Stopped() }

// countSmall counts the first files that are each no larger than a chunk.
func (r *reader) countSmall(files []*formats.File) (count int) {
	for count < len(files) && files[count].Size <= int64(r.job.Limits.Chunk) {
		count++
	}
	return count
}

// fileTask is some small files for one thread.
type fileTask struct {
	files []*formats.File
	bytes int64
	batch formats.Batch
}

func (r *reader) readSmallFiles(ctx context.Context, files []*formats.File) {
	next := func() (*fileTask, bool) {
		if len(files) == 0 {
			return nil, false
		}
		task := r.takeFiles(files)
		files = files[len(task.files):]
		return task, true
	}
	work := func(thread int, task *fileTask) {
		if r.helpers[thread] == nil {
			r.helpers[thread] = r.newWorker()
		}
		for _, file := range task.files {
			if task.batch.Stopped() {
				break
			}
			s := r.helpers[thread].open(ctx, file, task.batch)
			s.parseAll(ctx)
			s.finish()
		}
	}
	commit := func(task *fileTask) bool {
		task.batch.Commit(formats.Place{}, task.bytes)
		r.batches.Put(task.batch)
		return !r.stopped(ctx)
	}
	InOrder(r.job.Limits.Threads, 2*r.job.Limits.Threads, next, work, commit)
}

// takeFiles makes a task of the first files, about a chunk of them.
func (r *reader) takeFiles(files []*formats.File) *fileTask {
	task := &fileTask{batch: r.batches.Get().(formats.Batch)}
	count := 0
	for count < min(len(files), filesPerTask) && task.bytes < int64(r.job.Limits.Chunk) {
		task.bytes += files[count].Size
		count++
	}
	task.files = files[:count]
	return task
}

// readOneFile starts a file on the calling thread, and shares the rest with the others as soon as it can.
func (r *reader) readOneFile(ctx context.Context, file *formats.File) {
	batch := r.batches.Get().(formats.Batch)
	defer r.batches.Put(batch)

	s := r.leader.open(ctx, file, batch)
	var committed int64
	for s.parser != nil && ctx.Err() == nil {
		s.parsePending()
		batch.Commit(formats.Place{}, s.raw.Offset()-committed)
		committed = s.raw.Offset()

		s.refuseLongRow()
		if s.ended() || r.stopped(ctx) {
			break
		}
		if r.canShare(s) {
			r.readChunks(ctx, s, batch)
			break
		}
		s.readMore()
	}
	s.finish()
	batch.Commit(formats.Place{}, 0)
}

// canShare reports whether the rest of a stream can be cut into chunks, and is long enough for that to pay.
func (r *reader) canShare(s *stream) bool {
	limits := r.job.Limits
	unread := s.file.Size - s.raw.Offset()
	inLongRow := len(s.pending) >= limits.Chunk
	return limits.Threads > 1 && unread > int64(limits.Chunk) && !inLongRow && s.parser.CanCut(s.state)
}
