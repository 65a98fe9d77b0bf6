package parquetfile

import (
	"context"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/parquetscan"
)

const (
	stretchRows = parquetscan.BlockLength // the most that are given to the sink together
	trustedRows = 1 << 18                 // the most that it makes room for on the footer's word
)

// readColumns gives a task's rows to its batch, straight from the columns in use.
func (r *reading) readColumns(ctx context.Context, t *task, reader *parquetscan.Reader) error {
	if r.job.MeetFields && t.span.First == 0 {
		meet(t.batch, "", t.table.Fields)
	}
	sources := make([]source, len(t.table.fields))
	for i, field := range t.table.fields {
		sources[i] = newSource(r.job, reader, field, t.table.picks[i])
	}

	stretch := &formats.Stretch{File: t.file, Columns: make([]formats.Cells, len(r.job.Paths))}
	for t.rowsRead < t.span.Rows && ctx.Err() == nil && !t.batch.Stopped() {
		stretch.FirstLine = t.span.First + t.rowsRead + 1
		stretch.Coming = max(0, min(t.span.Rows, trustedRows)-t.rowsRead)
		stretch.Rows = min(stretchRows, t.span.Rows-t.rowsRead)
		if err := fill(stretch, sources); err != nil {
			return err
		}
		stretch.AddTo(t.batch)
		t.rowsRead += stretch.Rows
		describeTail(t, stretch)
	}
	return nil
}

// fill reads as many of the stretch's rows as every source has at hand.
func fill(stretch *formats.Stretch, sources []source) error {
	for _, source := range sources {
		ready, err := source.ready()
		if err != nil {
			return err
		}
		stretch.Rows = min(stretch.Rows, ready)
	}
	for _, source := range sources {
		source.fill(stretch)
	}
	return nil
}

func meet(sink formats.Sink, prefix string, fields []*parquetscan.Field) {
	for _, field := range fields {
		sink.Meet(prefix+field.Name, expression.Value{})
		meet(sink, prefix+field.Name+".", field.Members())
	}
}

// describeTail tells how those rows of a stretch look that are among the last of their file.
func describeTail(t *task, stretch *formats.Stretch) {
	firstOfTail := int(t.table.Rows) - formats.TailRows + 1
	for row := max(0, firstOfTail-stretch.FirstLine); row < stretch.Rows; row++ {
		t.batch.Describe(stretch.Rows-row, lookAt(stretch, row))
	}
}

// lookAt goes by the values in use, since the others are not read. They are in no order, so any can be the label.
func lookAt(stretch *formats.Stretch, row int) (look formats.Look) {
	for _, cells := range stretch.Columns {
		value := cells.At(row)
		if value.Kind == expression.Text {
			look.AddName(value.Text)
			look.AddCell(value.Text)
		} else if !value.IsMissing() {
			look.AddCell("0")
		}
	}
	return look
}
