package parquetfile

import (
	"context"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/parquetscan"
)

// stretchRows is how many rows have their values filled in together, a column at a time.
const stretchRows = 128

// stretch holds the values of some rows: those of the first by path, then those of the second, and so on.
type stretch struct {
	values []expression.Value
	paths  int
}

func (s stretch) row(i int) []expression.Value { return s.values[i*s.paths:][:s.paths] }

// readColumns gives a task's rows to its batch, straight from the columns in use.
func (r *reading) readColumns(ctx context.Context, t *task, reader *parquetscan.Reader) error {
	if r.job.MeetFields && t.span.First == 0 {
		meet(t.batch, "", t.table.Fields)
	}
	sources := make([]source, len(t.table.fields))
	for i, field := range t.table.fields {
		sources[i] = newSource(r.job, reader, field, t.table.picks[i])
	}

	out := stretch{values: make([]expression.Value, stretchRows*len(r.job.Paths)), paths: len(r.job.Paths)}
	for t.rowsRead < t.span.Rows && ctx.Err() == nil && !t.batch.Stopped() {
		rows := min(stretchRows, t.span.Rows-t.rowsRead)
		for _, source := range sources {
			ready, err := source.ready()
			if err != nil {
				return err
			}
			rows = min(rows, ready)
		}

		clear(out.values[:rows*out.paths])
		for _, source := range sources {
			source.fill(out, rows)
		}
		t.emit(out, rows)
	}
	return nil
}

func meet(sink formats.Sink, prefix string, fields []*parquetscan.Field) {
	for _, field := range fields {
		sink.Meet(prefix+field.Name, expression.Value{})
		meet(sink, prefix+field.Name+".", field.Members())
	}
}

func (t *task) emit(out stretch, rows int) {
	row := formats.Row{File: t.file}
	firstOfTail := int(t.table.Rows) - formats.TailRows + 1
	for i := range rows {
		t.rowsRead++
		row.Line = t.span.First + t.rowsRead
		row.Values = out.row(i)
		t.batch.Add(&row)
		if row.Line >= firstOfTail {
			t.batch.Describe(1, lookAt(row.Values))
		}
	}
}

// lookAt goes by the values in use, since the others are not read. They are in no order, so any can be the label.
func lookAt(values []expression.Value) (look formats.Look) {
	for _, value := range values {
		if value.Kind == expression.Text {
			look.AddName(value.Text)
			look.AddCell(value.Text)
		} else if !value.IsMissing() {
			look.AddCell("0")
		}
	}
	return look
}
