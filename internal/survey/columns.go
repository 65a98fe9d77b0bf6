package survey

import (
	"maps"
	"slices"

	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
)

// holdsColumns reports whether a value is a table with a list for each field, as in
// {"model": "m", "task": ["a", "b"], "ok": [true, false]}. An object with a result of its own is an attempt.
func holdsColumns(value any) bool {
	object, _ := value.(map[string]any)
	var columns [][]any
	for key, member := range object {
		list, isList := member.([]any)
		if isList {
			columns = append(columns, list)
		} else if shapeOf(member) != nil || profile.NamesResult(fieldname.Split(key)) {
			return false
		}
	}
	linesUp := func(column []any) bool { return len(column) == len(columns[0]) && shapeOf(firstGiven(column)) == nil }
	holdsLabels := func(column []any) bool {
		_, isText := firstGiven(column).(string)
		return isText && !areResults(column)
	}
	hasOthers := !lists.All(columns, holdsLabels)
	return slices.ContainsFunc(columns, holdsLabels) && hasOthers && lists.All(columns, linesUp)
}

// rowsOfColumns gives the rows of such a table. Each has the members that are no lists, too.
func rowsOfColumns(object map[string]any) (rows []any) {
	for key, member := range object {
		column, _ := member.([]any)
		for i, cell := range column {
			if i == len(rows) {
				rows = append(rows, maps.Clone(object))
			}
			row, _ := rows[i].(map[string]any)
			row[key] = cell
		}
	}
	return rows
}
