package jsontable

import (
	"strings"

	"github.com/recount/recount/internal/formats/jsonscan"
)

const mendHint = "save the table again; a cell that has no value is written null"

func rowsByIndex(table string, visit Visit) *Fault {
	for c := jsonscan.Children(table); c.Next(); {
		if !visit(Row{Object: c.Value, Index: indexOf(c.Key), At: c.Start}) {
			break
		}
	}
	return nil
}

func rowsWithSchema(table string, visit Visit) *Fault {
	data := memberOf(table, DataKey)
	for c := jsonscan.Children(data.value); c.Next(); {
		if !isObject(c.Value) {
			return faultf(data.at+c.Start, mendHint, "this row is not an object, as the first is")
		}
		if !visit(Row{Object: c.Value, At: data.at + c.Start}) {
			break
		}
	}
	return nil
}

func rowsOfSplit(table string, visit Visit) *Fault {
	names := columnNames(memberOf(table, columnsKey).value)
	for i, name := range names {
		names[i] = quote(name)
	}
	data := memberOf(table, DataKey)
	index := memberOf(table, IndexKey)
	if !isArray(index.value) {
		index.value = "[]"
	} else if labels, rows := countChildren(index.value), countChildren(data.value); labels != rows {
		return faultf(index.at, mendHint, "the table's index has a length of %d, and its data of %d", labels, rows)
	}

	var row rowBuilder
	label := jsonscan.Children(index.value)
	for c := jsonscan.Children(data.value); c.Next(); {
		at := data.at + c.Start
		if !isArray(c.Value) {
			return faultf(at, mendHint, "this row is not an array, as the first is")
		}
		if width := row.addCells(names, c.Value); width != len(names) {
			return faultf(at, mendHint, "the table has %d columns, and this row has %d", len(names), width)
		}
		label.Next()
		if !visit(Row{Object: row.finish(), Index: label.Value, At: at}) {
			break
		}
	}
	return nil
}

// addCells adds the elements of an array for which there are keys, and counts them all.
func (b *rowBuilder) addCells(quotedKeys []string, cells string) (count int) {
	for c := jsonscan.Children(cells); c.Next(); count++ {
		if count < len(quotedKeys) {
			b.add(quotedKeys[count], c.Value)
		}
	}
	return count
}

// columnNames reads ["task", 0, ["gpt", "cost"]] as task, 0 and gpt.cost. The last is a heading of several levels.
func columnNames(array string) (names []string) {
	for c := jsonscan.Children(array); c.Next(); {
		name := c.Value
		if name[0] == '"' {
			name, _ = jsonscan.Unquote(name)
		} else if isArray(name) {
			name = strings.Trim(strings.Join(columnNames(name), "."), ".")
		}
		names = append(names, name)
	}
	return names
}

func countChildren(value string) (count int) {
	for c := jsonscan.Children(value); c.Next(); {
		count++
	}
	return count
}
