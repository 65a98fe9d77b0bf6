package attempts

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"sync"

	"github.com/recount/recount/internal/formats/textfile"
)

// maxRows is the most rows in a data set.
const maxRows = 50_000_000

// sizes are the bounds of reading. Tests shrink them; no result depends on chunk or threads.
type sizes struct {
	threads int
	head    int // what the format is told from
	chunk   int
	maxRow  int
}

// filesPerJob makes handing small files to a thread cheap beside reading them.
const filesPerJob = 64

// reader reads the files of one data set into one batch.
type reader struct {
	*plan
	sizes
	folder
	ctx      context.Context
	hash     bool
	progress func(bytes int64)

	all        *batch
	total      int64 // bytes in all files
	merged     int64 // of which are in all, roughly
	workers    []*worker
	spareBatch sync.Pool
}

// read takes a large file a chunk to a thread, and small files several to a thread.
func (r *reader) read(files []*source) {
	r.all, r.workers = r.newBatch(), make([]*worker, r.threads+1)
	r.spareBatch.New = func() any { return r.newBatch() }
	for _, file := range files {
		r.total += file.size
	}
	alone := r.threads == 1 || r.total <= int64(r.chunk)
	for len(files) > 0 && r.live() {
		small := 0
		for !alone && small < len(files) && files[small].size <= int64(r.chunk) {
			small++
		}
		if small > 1 {
			r.readSmall(files[:small])
			files = files[small:]
			continue
		}
		w := r.worker(r.threads)
		w.fill(r.spareBatch.Get().(*batch))
		r.readFile(w, files[0], true)
		r.spareBatch.Put(w.batch)
		if files = files[1:]; w.stopped && r.visit != nil {
			return
		}
	}
}

func (r *reader) live() bool {
	return r.ctx.Err() == nil && !r.all.hopeless() && r.all.Len() <= maxRows
}

// worker is that of a thread. The last is for the thread that merges.
func (r *reader) worker(thread int) *worker {
	if r.workers[thread] == nil {
		r.workers[thread] = r.newWorker()
	}
	return r.workers[thread]
}

// merge appends and empties a batch, which came from about so many bytes.
func (r *reader) merge(b *batch, bytes int64) {
	r.merged += bytes
	rows := float64(r.all.Len() + b.Len())
	expected := rows * max(1, float64(r.total)/float64(max(r.merged, 1))*1.02)
	r.all.extend(b, int(min(expected, maxRows)))
	b.reset()
}

func (r *reader) readSmall(files []*source) {
	type job struct {
		files []*source
		bytes int64
		batch *batch
	}
	inOrder(r.threads, func() (*job, bool) {
		j, n := &job{batch: r.spareBatch.Get().(*batch)}, 0
		for ; n < min(len(files), filesPerJob) && j.bytes < int64(r.chunk); n++ {
			j.bytes += files[n].size
		}
		j.files, files = files[:n], files[n:]
		return j, n > 0
	}, func(thread int, j *job) {
		w := r.worker(thread)
		w.fill(j.batch)
		for i := 0; i < len(j.files) && !w.stopped; i++ {
			r.readFile(w, j.files[i], false)
		}
	}, func(j *job) bool {
		r.merge(j.batch, j.bytes)
		r.spareBatch.Put(j.batch)
		return r.live()
	})
}

// readFile parses a file into w's batch. The merging thread, which leads, also merges it and may call on the others.
func (r *reader) readFile(w *worker, file *source, leads bool) {
	w.file, w.opening = file, ""
	s := &stream{file: file, place: place{line: 1}, pending: w.buffer[:0]}
	raw, err := r.open(file)
	if s.err = err; err == nil {
		defer raw.Close()
		s.text, s.err = textfile.Open(raw)
	}
	if s.err == nil {
		defer s.text.Close()
		s.sniff(w, r.head)
	}
	if f, ok := s.format.(*jsonFormat); ok && f.surveyable && !f.streams && !s.final() {
		r.surveyOuter(f, file)
	}
	for merged := int64(0); s.format != nil && r.ctx.Err() == nil; {
		if s.advance(w); leads {
			r.merge(w.batch, raw.done-merged)
			merged, w.stopped = raw.done, w.stopped || !r.live()
		}
		if !s.live(w, r.maxRow) {
			break
		}
		if leads && r.threads > 1 && file.size-raw.done > int64(r.chunk) && len(s.pending) < r.chunk && s.format.prepare(w, s.at) {
			r.readChunks(w, s, raw)
			break
		}
		s.readOn(int(min(int64(r.chunk), max(file.size, int64(r.head)))), r.maxRow)
	}
	if s.final() && s.format != nil {
		if err := raw.finish(); err != nil {
			s.err = err
		}
	}
	s.reportEnd(w)
	if w.buffer = s.pending; leads {
		r.merge(w.batch, 0)
	}
}

// chunk is a part of a file that is parsed before it is known whether it starts where a row does.
type chunk struct {
	data    []byte
	bytes   int64 // of the raw file
	err     error
	guessed bool
	start   state

	batch *batch
	used  int
	end   state
	span  place
}

// readChunks parses the rest of a stream on all threads. A chunk's rows count only if the chunk before it ended
// in the state that was guessed; otherwise it is parsed again, in turn.
func (r *reader) readChunks(w *worker, s *stream, raw *rawFile) {
	spare := sync.Pool{New: func() any { return &chunk{batch: r.newBatch()} }}
	carry, at, guessed, done, ended := append([]byte(nil), s.pending...), s.at, true, raw.done, false
	s.pending = s.pending[:0]
	retryAt := 0
	inOrder(r.threads, func() (*chunk, bool) {
		if ended {
			return nil, false
		}
		c := spare.Get().(*chunk)
		c.data, c.err = readMore(s.text, append(reserve(c.data[:0], len(carry)+r.chunk, r.chunk+r.chunk/16), carry...), r.chunk)
		c.start, c.guessed, c.bytes, done, ended = at, guessed, raw.done-done, raw.done, c.err != nil
		var offset int
		offset, at = s.format.cut(asText(c.data))
		if guessed, carry = offset > 0, carry[:0]; guessed && !ended {
			carry, c.data = append(carry, c.data[offset:]...), c.data[:offset]
		}
		return c, true
	}, func(thread int, c *chunk) {
		if c.guessed {
			helper := r.worker(thread)
			helper.fill(c.batch)
			helper.begin(s.file, asText(c.data), place{}, s.format.newline())
			c.used, c.end = s.format.parse(helper, c.start, errors.Is(c.err, io.EOF))
			c.span = helper.placeAt(c.used)
		}
	}, func(c *chunk) bool {
		if s.err = c.err; c.guessed && len(s.pending) == 0 && c.start == s.at {
			c.batch.shift(s.place)
			r.merge(c.batch, c.bytes)
			s.at, s.place, s.pending = c.end, s.place.plus(c.span), append(s.pending, c.data[c.used:]...)
		} else if s.pending = append(grow(s.pending, len(c.data)), c.data...); len(s.pending) >= retryAt || s.err != nil {
			s.advance(w)
			r.merge(w.batch, c.bytes)
			retryAt = min(2*len(s.pending), r.maxRow)
		}
		c.batch.reset()
		spare.Put(c)
		return s.live(w, r.maxRow) && r.live()
	})
}

// inOrder works on jobs in parallel, and finishes them in order on the calling thread until finish returns false.
// Only a few jobs are in hand at a time, and nothing is still running when it returns.
func inOrder[J any](threads int, next func() (J, bool), work func(thread int, job J), finish func(J) bool) {
	type ticket struct {
		job   J
		ready chan struct{}
	}
	todo, ordered, stop := make(chan ticket, 2*threads), make(chan ticket, 2*threads), make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		defer close(todo)
		defer close(ordered)
		for job, ok := next(); ok; job, ok = next() {
			t := ticket{job, make(chan struct{})}
			select {
			case ordered <- t:
				todo <- t
			case <-stop:
				return
			}
		}
	})
	for thread := range threads {
		running.Go(func() {
			for t := range todo {
				work(thread, t.job)
				close(t.ready)
			}
		})
	}
	for t := range ordered {
		if <-t.ready; !finish(t.job) {
			break
		}
	}
	close(stop)
	running.Wait()
}

// rawFile gives the bytes that a file had when it was found, and hashes them as they pass.
type rawFile struct {
	io.ReadCloser
	source   *source
	done     int64
	digest   hash.Hash // nil if no hash is wanted
	progress func(bytes int64)
}

var errShrank = errors.New("it shrank while it was read")

func (r *reader) open(file *source) (*rawFile, error) {
	opened, err := r.root.Open(file.path)
	if err != nil {
		return nil, err
	}
	raw := &rawFile{ReadCloser: opened, source: file, progress: r.progress}
	if r.hash {
		raw.digest = sha256.New()
	}
	return raw, nil
}

func (f *rawFile) Read(p []byte) (int, error) {
	left := f.source.size - f.done
	if left == 0 {
		return 0, io.EOF
	}
	n, err := f.ReadCloser.Read(p[:min(int64(len(p)), left)])
	if f.done += int64(n); f.digest != nil {
		f.digest.Write(p[:n])
	}
	if f.progress(int64(n)); errors.Is(err, io.EOF) {
		err = errShrank
	}
	return n, err
}

// finish hashes whatever the parser did not need.
func (f *rawFile) finish() error {
	if f.digest == nil {
		return nil
	}
	_, err := io.Copy(io.Discard, f)
	f.source.sha256 = hex.EncodeToString(f.digest.Sum(nil))
	return err
}
