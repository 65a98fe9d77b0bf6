package schema

import (
	"strconv"
	"strings"

	"github.com/recount/recount/internal/units"
)

// rowNameSeparator stands between the cells of a row's name. It is a control character, so that no label has it.
const rowNameSeparator = "\x1f"

// rowNames names each row of a table by its leading cells, of which it takes leastWidth or more.
// Rows that are still alike go by their order: the second gains "#2".
func rowNames(table *Table, leastWidth int) []string {
	width := max(namingWidth(table), leastWidth)
	columns := table.Columns[:min(width, len(table.Columns))]

	names := make([]string, len(table.Rows))
	uses := map[string]int{}
	for i, row := range table.Rows {
		name := rowName(row, columns)
		uses[name]++
		if uses[name] > 1 {
			name += rowNameSeparator + "#" + strconv.Itoa(uses[name])
		}
		names[i] = name
	}
	return names
}

func rowName(row Row, columns []Column) string {
	texts := make([]string, len(columns))
	for i, column := range columns {
		texts[i] = cellText(row[column.Key])
	}
	return strings.Join(texts, rowNameSeparator)
}

// namingWidth is how many leading columns name a table's rows: the first, and then as many columns of plain text
// as it takes to tell the rows apart.
func namingWidth(table *Table) int {
	width := 1
	for width < len(table.Columns) {
		if tellApart(table.Rows, table.Columns[:width]) || !isPlainText(table.Rows, table.Columns[width]) {
			break
		}
		width++
	}
	return width
}

// tellApart reports whether no two rows are alike in these columns.
func tellApart(rows []Row, columns []Column) bool {
	seen := make(map[string]bool, len(rows))
	for _, row := range rows {
		seen[rowName(row, columns)] = true
	}
	return len(seen) == len(rows)
}

// isPlainText reports whether a column holds text, and no fraction.
func isPlainText(rows []Row, column Column) bool {
	if column.Unit != units.Text {
		return false
	}
	for _, row := range rows {
		if _, isFraction := parseFraction(cellText(row[column.Key])); isFraction {
			return false
		}
	}
	return true
}
