package verify

import (
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// checkListings holds the tables that show rows as they are against those rows, and claims their columns.
func (r *replay) checkListings(doc *document, rows frames) {
	for _, listing := range r.evidence.Listings {
		for key := range listing.Fields {
			doc.listedColumns[evidence.ColumnPlace(listing.Table, key)] = true
		}

		subject := evidence.TablePlace(listing.Table).Subject()
		frame := rows[listing.Data]
		if frame == nil {
			r.notChecked(subject, "no rows")
			continue
		}
		if found := r.listingDifference(listing, doc.tables[listing.Table], frame); found != "" {
			r.fault(r.documentFile(), diag.CodeChangedListing, subject+": "+found, "")
		}
	}
}

func (r *replay) listingDifference(listing evidence.Listing, table schema.Table, frame *measure.Frame) string {
	columns, unfit := fittingColumns(table, listing.Fields, listing.Where, frame)
	if unfit != "" {
		return unfit
	}

	var want []schema.Row
	for _, row := range frame.Select(listing.Where) {
		cells := schema.Row{}
		for _, column := range columns {
			field := listing.Fields[column.Key]
			value := frame.Column(field).Value(int(row))
			cells[column.Key] = r.listedCell(field, value, listing.Decimals.Format(column))
		}
		want = append(want, cells)
	}
	return rowsDifference(table.Rows, columns, want)
}

// fittingColumns gives the columns that show some fields, or says how the table or the rows do not fit them.
func fittingColumns(
	table schema.Table, fields map[string]string, where recipe.Filter, frame *measure.Frame,
) (columns []schema.Column, unfit string) {
	shownFields := slices.Sorted(maps.Values(fields))
	filterFields := slices.Sorted(maps.Keys(where))
	if field, lacks := firstAbsentField(frame, slices.Concat(shownFields, filterFields)); lacks {
		return nil, fmt.Sprintf("the rows have no field %q", field)
	}
	columns = evidence.ColumnsOf(table, fields)
	if len(columns) != len(fields) {
		return nil, "it lacks a column that evidence.json lists"
	}
	return columns, ""
}

// rowsDifference compares some columns of a table. It ignores the order of the rows, since the table may be sorted.
func rowsDifference(published []schema.Row, columns []schema.Column, want []schema.Row) string {
	unmatched := map[string]int{} // how many wanted rows print each way
	for _, cells := range want {
		unmatched[show(cells)]++
	}

	for i, row := range published {
		text := show(cellsIn(row, columns))
		if unmatched[text] == 0 {
			return fmt.Sprintf("row %d is not among the published rows: %s", i+1, text)
		}
		unmatched[text]--
	}
	if len(published) != len(want) {
		return fmt.Sprintf("it has %s, and should have %d", units.Plural(len(published), "row"), len(want))
	}
	return ""
}

// cellsIn is the part of a row that is in some columns.
func cellsIn(row schema.Row, columns []schema.Column) schema.Row {
	cells := schema.Row{}
	for _, column := range columns {
		cells[column.Key] = row[column.Key]
	}
	return cells
}

// listedCell is the cell that shows a field's value in a column of some format.
func (r *replay) listedCell(field string, value scalar.Value, format units.Format) any {
	if value.Kind == scalar.Missing {
		return nil
	}
	number, isNumber := value.AsNumber()
	if isNumber && format.Unit != units.Text {
		return evidence.CopiedNumber(number, format)
	}
	if label, ok := r.names[field][value]; ok {
		return label
	}
	return value.String()
}
