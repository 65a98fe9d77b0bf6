package attempts

import (
	"maps"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

// Only is a table of some of the rows.
func (t *Table) Only(rows []int32) *Table {
	only := &Table{columns: make(map[string]*Column, len(t.columns))}
	for _, row := range rows {
		only.origins.add(t.Origin(int(row)))
	}
	for name, column := range t.columns {
		if column.IsNumeric() {
			numbers, _ := column.Numbers()
			only.columns[name] = &Column{numeric: true, numbers: valuesAt(numbers, rows)}
		} else {
			only.columns[name] = &Column{codes: valuesAt(column.codes, rows), levels: column.levels}
		}
	}
	return only
}

func valuesAt[T any](values []T, rows []int32) []T {
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = values[row]
	}
	return picked
}

// With is the table with other numbers in one field, and NaN for missing.
func (t *Table) With(field string, numbers []float64) *Table {
	columns := maps.Clone(t.columns)
	columns[field] = &Column{numeric: true, numbers: numbers}
	return &Table{columns: columns, origins: t.origins}
}

// FileColumn makes a column of the file that each row was read from. It is nil where they are all from one.
func (t *Table) FileColumn() *Column {
	runs := t.origins.runs
	if len(runs) < 2 {
		return nil
	}

	ofRuns, files := encode(len(runs), func(i int) scalar.Value { return scalar.OfText(runs[i].file) })
	codes := make([]uint32, 0, t.Len())
	for i, run := range runs[1:] {
		codes = lists.Pad(codes, run.firstRow, ofRuns[i])
	}
	return &Column{codes: lists.Pad(codes, t.Len(), ofRuns[len(runs)-1]), levels: files}
}
