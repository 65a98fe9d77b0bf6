package parquetfile

import (
	"context"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/parquetscan"
)

// sampledChunk is small, since a reader of whole rows mostly stops after the first few.
const sampledChunk = 32 << 10

// readLines gives a task's rows to the parser of JSON Lines, a chunk at a time.
func (r *reading) readLines(ctx context.Context, t *task, reader *parquetscan.Reader) (err error) {
	job := *r.job
	job.RowHashes = t.table.isHashed
	parser := r.lines.NewParser(&job)
	if ok := parser.Start(ctx, &formats.Text{Job: &job, File: t.file, Sink: t.batch, Final: true}); !ok {
		return nil
	}

	chunk := job.Limits.Chunk
	if job.WholeRows {
		chunk = min(chunk, sampledChunk)
	}
	rows := lineWriter{assembler: reader.RowAssembler(t.table.fields)}
	for err == nil && t.rowsRead < t.span.Rows && ctx.Err() == nil && !t.batch.Stopped() {
		start := formats.Place{Line: t.span.First + t.rowsRead + 1}
		err = rows.write(t, chunk)
		text := formats.Text{
			Job: &job, File: t.file, Sink: t.batch,
			Content: formats.AsText(rows.chunk), Final: true, Start: start, Newline: "\n",
		}
		parser.Parse(&text, formats.State{})
	}
	return err
}

// lineWriter writes rows as lines of JSON.
type lineWriter struct {
	assembler *parquetscan.Assembler
	chunk     []byte
}

// write replaces the chunk with about so many bytes of a task's next rows. After an error it has those before.
func (w *lineWriter) write(t *task, bytes int) error {
	w.chunk = w.chunk[:0]
	for len(w.chunk) < bytes && t.rowsRead < t.span.Rows {
		longer, err := w.assembler.AppendJSON(w.chunk)
		if err != nil {
			return err
		}
		longer = append(longer, '\n')
		w.chunk = longer
		t.rowsRead++
	}
	return nil
}
