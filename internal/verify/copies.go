package verify

import (
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// checkCopies holds the fields that grouped tables show against the rows that they were copied from, and claims
// their columns.
func (r *replay) checkCopies(doc *document, rows frames) {
	for _, copied := range r.evidence.Copies {
		for key := range copied.Fields {
			doc.listedColumns[evidence.ColumnPlace(copied.Table, key)] = true
		}

		subject := evidence.TablePlace(copied.Table).Subject()
		frame := rows[copied.Data]
		if frame == nil {
			r.notChecked("the copied columns of "+subject, "no rows")
			continue
		}
		if found := r.copyDifference(copied, doc.tables[copied.Table], frame); found != "" {
			r.fault(r.documentFile(), diag.CodeChangedListing, subject+": "+found, "")
		}
	}
}

func (r *replay) copyDifference(copied evidence.Copy, table schema.Table, frame *measure.Frame) string {
	fields := map[string]string{}
	maps.Copy(fields, copied.By)
	maps.Copy(fields, copied.Fields)
	columns, unfit := fittingColumns(table, fields, copied.Where, frame)
	if unfit != "" {
		return unfit
	}

	// A group with two values of a copied field splits in two here, and so fails to match.
	var want []schema.Row
	for _, group := range frame.Split(frame.Select(copied.Where), slices.Sorted(maps.Values(fields))...) {
		cells := schema.Row{}
		for _, column := range columns {
			field := fields[column.Key]
			value := frame.Column(field).Value(int(group.Rows[0]))
			cells[column.Key] = r.groupedCell(field, value, copied.Decimals.Format(column), copied.By[column.Key] != "")
		}
		want = append(want, cells)
	}

	published := table.Rows
	if copied.Total && len(published) > 0 {
		last := len(published) - 1
		for _, column := range evidence.ColumnsOf(table, copied.Fields) {
			if cell := published[last][column.Key]; cell != nil {
				return fmt.Sprintf("its total has %s in a column that is copied", show(cell))
			}
		}
		published = published[:last]
	}
	return rowsDifference(published, columns, want)
}

// groupedCell is the cell that shows a field's value in a grouped table. One that names its row is never empty.
func (r *replay) groupedCell(field string, value scalar.Value, format units.Format, namesRow bool) any {
	if format.Unit != units.Text || (value.Kind == scalar.Missing && !namesRow) {
		return r.listedCell(field, value, format)
	}
	return r.names.Of(field, value)
}
