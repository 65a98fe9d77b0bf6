package stream

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/textfile"
)

// chunk is a part of a file that is parsed before it is known whether it starts where a row does.
type chunk struct {
	data     []byte
	rawBytes int64 // how much of the file it took, before decompression
	err      error // of reading
	guessed  bool  // it is thought to start at a row, with the parser in the state start
	start    formats.State

	text  formats.Text
	batch formats.Batch
	used  int // the bytes that were parsed
	end   formats.State
	span  formats.Place // the lines and columns of those bytes
}

// readChunks parses the rest of a stream on all threads. A chunk's rows count only if the chunk before it ended
// in the state that was guessed; otherwise it is parsed again, in turn, into the stream's own batch.
func (r *reader) readChunks(ctx context.Context, s *stream, batch formats.Batch) {
	source := newCutter(s, r.sink)
	parsers := make([]formats.Parser, r.job.Limits.Threads)
	parse := func(thread int, c *chunk) {
		if !c.guessed {
			return
		}
		if parsers[thread] == nil {
			parsers[thread] = source.parser.Clone()
		}
		c.parse(parsers[thread], r.job, s.file)
	}

	retryAt := 0       // how much must be pending before a long row is tried again
	var rawBytes int64 // of the chunks since the last try
	commit := func(c *chunk) bool {
		s.err = c.err
		if c.guessed && len(s.pending) == 0 && c.start == s.state {
			s.accept(c)
		} else {
			c.batch.Discard()
			s.pending = append(textfile.Grow(s.pending, len(c.data)), c.data...)
			rawBytes += c.rawBytes
			if len(s.pending) >= retryAt || s.err != nil {
				s.parsePending()
				batch.Commit(formats.Place{}, rawBytes)
				rawBytes = 0
				retryAt = s.makeRoomForRow()
			}
		}
		source.spare.Put(c)

		s.refuseLongRow()
		return !s.ended() && !r.stopped(ctx)
	}
	InOrder(r.job.Limits.Threads, 2*r.job.Limits.Threads, source.next, parse, commit)
}

// makeRoomForRow gives how much must be pending before the unfinished row is worth another try.
func (s *stream) makeRoomForRow() (retryAt int) {
	if !s.seemsOneRow() {
		return min(2*len(s.pending), s.job.Limits.Row)
	}
	s.pending = textfile.Grow(s.pending, int(s.file.Size)-len(s.pending))
	return int(s.file.Size)
}

// parse fills the chunk's batch, with positions that count from the chunk's start.
func (c *chunk) parse(parser formats.Parser, job *formats.Job, file *formats.File) {
	c.text = formats.Text{
		Job:     job,
		File:    file,
		Sink:    c.batch,
		Content: formats.AsText(c.data),
		Final:   errors.Is(c.err, io.EOF),
		Newline: parser.Newline(),
	}
	c.used, c.end = parser.Parse(&c.text, c.start)
	c.span = c.text.PlaceAt(c.used)
}

// accept takes the rows of a chunk whose start was guessed right.
func (s *stream) accept(c *chunk) {
	c.batch.Commit(s.place, c.rawBytes)
	s.state = c.end
	s.pending = append(s.pending, c.data[c.used:]...)
	if c.span.Line == 0 {
		s.place.Column += c.span.Column
	} else {
		s.place = formats.Place{Line: s.place.Line + c.span.Line, Column: c.span.Column}
	}
}

// cutter reads a file on a thread of its own, and cuts it into chunks where rows seem to start.
type cutter struct {
	raw    *formats.Sequential
	text   *textfile.Reader
	parser formats.Parser // parses nothing, so any thread may clone it
	size   int
	spare  sync.Pool
	ended  bool

	// How the next chunk starts.
	carried []byte
	guessed bool
	state   formats.State
}

// newCutter takes over the reading of a stream, with what is pending in it.
func newCutter(s *stream, sink formats.Sink) *cutter {
	c := &cutter{
		raw:     s.raw,
		text:    s.text,
		parser:  s.parser.Clone(),
		size:    s.job.Limits.Chunk,
		carried: append([]byte(nil), s.pending...),
		guessed: true,
		state:   s.state,
	}
	c.spare.New = func() any {
		roomToCarry := c.size / 16
		return &chunk{data: make([]byte, 0, c.size+roomToCarry), batch: sink.NewBatch()}
	}
	s.pending = s.pending[:0]
	return c
}

func (c *cutter) next() (*chunk, bool) {
	if c.ended {
		return nil, false
	}
	next := c.spare.Get().(*chunk)
	next.guessed = c.guessed
	next.start = c.state

	before := c.raw.Offset()
	next.data = slices.Grow(next.data[:0], len(c.carried)+c.size)
	next.data = append(next.data, c.carried...)
	next.data, next.err = textfile.ReadMore(c.text, next.data, c.size)
	next.rawBytes = c.raw.Offset() - before
	c.ended = next.err != nil

	offset, state := c.parser.Cut(formats.AsText(next.data))
	c.guessed = offset > 0
	c.state = state
	c.carried = c.carried[:0]
	if c.guessed && !c.ended {
		c.carried = append(c.carried, next.data[offset:]...)
		next.data = next.data[:offset]
	}
	return next, true
}
