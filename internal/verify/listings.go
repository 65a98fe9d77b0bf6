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

// listingDifference ignores the order of the rows, since the table may be sorted.
func (r *replay) listingDifference(listing evidence.Listing, table schema.Table, frame *measure.Frame) string {
	shownFields := slices.Sorted(maps.Values(listing.Fields))
	filterFields := slices.Sorted(maps.Keys(listing.Where))
	if field, lacks := firstAbsentField(frame, slices.Concat(shownFields, filterFields)); lacks {
		return fmt.Sprintf("the rows have no field %q", field)
	}
	columns := listedColumns(listing, table)
	if len(columns) != len(listing.Fields) {
		return "it lacks a column that evidence.json lists"
	}

	selected := frame.Select(listing.Where)
	unmatched := map[string]int{} // how many selected rows print each way
	for _, row := range selected {
		cells := schema.Row{}
		for _, column := range columns {
			field := listing.Fields[column.Key]
			cells[column.Key] = r.listedCell(field, frame.Column(field).Value(int(row)), column.Unit)
		}
		unmatched[show(cells)]++
	}

	for i, row := range table.Rows {
		text := show(cellsIn(row, columns))
		if unmatched[text] == 0 {
			return fmt.Sprintf("row %d is not among the published rows: %s", i+1, text)
		}
		unmatched[text]--
	}
	if len(table.Rows) != len(selected) {
		return fmt.Sprintf("it has %s, and should have %d", units.Plural(len(table.Rows), "row"), len(selected))
	}
	return ""
}

// listedColumns are those of a table that show a field.
func listedColumns(listing evidence.Listing, table schema.Table) []schema.Column {
	var columns []schema.Column
	for _, column := range table.Columns {
		if listing.Fields[column.Key] != "" {
			columns = append(columns, column)
		}
	}
	return columns
}

// cellsIn is the part of a row that is in some columns.
func cellsIn(row schema.Row, columns []schema.Column) schema.Row {
	cells := schema.Row{}
	for _, column := range columns {
		cells[column.Key] = row[column.Key]
	}
	return cells
}

// listedCell is the cell that shows a field's value in a column of some unit.
func (r *replay) listedCell(field string, value scalar.Value, unit string) any {
	if value.Kind == scalar.Missing {
		return nil
	}
	number, isNumber := value.AsNumber()
	if isNumber && unit != units.Text {
		return number
	}
	for _, label := range r.evidence.Labels[field] {
		if label.Value == value {
			return label.Label
		}
	}
	return value.String()
}
