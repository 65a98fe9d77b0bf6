package schema

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/units"
)

var columnUnits = append([]string{units.Text}, units.Numeric...)

func (c *checker) table(at path, table *Table, ids firstUses) {
	c.subject = table.place()
	c.claimID(at, table.ID, ids)
	if c.malformed[at] {
		return
	}

	columnsAreSound := c.columns(at.key("columns"), table.Columns)
	if !columnsAreSound {
		return
	}
	for i, row := range table.Rows {
		rowAt := at.row(i)
		if !c.malformed[rowAt] {
			c.row(rowAt, row, table.Columns)
		}
	}
}

// columns reports whether the columns are sound enough to hold rows against.
func (c *checker) columns(at path, columns []Column) bool {
	areSound := true
	keys := firstUses{}
	for i, column := range columns {
		columnAt := at.item(i)
		if c.malformed[columnAt] {
			areSound = false
			continue
		}
		c.unique(columnAt.key("key"), column.Key, keys, diag.CodeDuplicateID)
		unitIsKnown := c.oneOf(columnAt, "unit", column.Unit, columnUnits)
		areSound = areSound && unitIsKnown
	}
	return areSound && len(keys) == len(columns)
}

func (c *checker) row(at path, row Row, columns []Column) {
	var absent []string
	for _, column := range columns {
		if cell, ok := row[column.Key]; ok {
			c.cell(at, column, cell)
		} else {
			absent = append(absent, column.Key)
		}
	}

	hasStrayKeys := len(row)+len(absent) > len(columns)
	if hasStrayKeys {
		for _, key := range strayKeys(row, columns) {
			hint := didYouMean(key, absent, "add the column, or remove the cell")
			c.fail(at.key(key), diag.CodeRowMisfit, "the table has no such column", hint)
		}
	} else if len(absent) > 0 {
		const mostNamed = 5
		message := "has no cell for " + diag.Enumerate(absent, mostNamed)
		c.fail(at, diag.CodeRowMisfit, message, "give each column a cell; write null for no value")
	}
}

func (c *checker) cell(rowAt path, column Column, cell any) {
	if cell == nil {
		return
	}

	if column.Unit == units.Text {
		if _, isText := cell.(string); !isText {
			message := fmt.Sprintf("%v is not text, but its column's unit is text", cell)
			c.fail(rowAt.key(column.Key), diag.CodeRowMisfit, message, "put it in quotes, or give the column a unit")
		}
		return
	}

	number, isNumber := cell.(float64)
	if !isNumber {
		message := fmt.Sprintf("%#v is not a number, but its column's unit is %s", cell, column.Unit)
		hint := "write a number or null, or make the column's unit text"
		c.fail(rowAt.key(column.Key), diag.CodeRowMisfit, message, hint)
		return
	}
	if !suitsUnit(number, column.Unit) {
		c.unsuitedNumber(rowAt.key(column.Key), number)
	}
}

// didYouMean is a hint that names the known key nearest to a stray one. It is otherwise where none is near.
func didYouMean(key string, known []string, otherwise string) string {
	if nearest := diag.Nearest(key, known); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return otherwise
}
