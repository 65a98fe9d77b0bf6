package jsontable

import (
	"cmp"
	"slices"

	"github.com/recount/recount/internal/formats/jsonscan"
	"github.com/recount/recount/internal/lists"
)

// besideData lists what pandas and W&B write beside a table's data. An object with other keys may well be one attempt,
// with the result of its SQL query.
var besideData = []string{
	columnsKey, schemaKey, IndexKey, "index_names", "column_names", "_type", "column_types", "ncols", "nrows",
	"log_mode",
}

// Recognise tells the layout of an object, or gives nil unless it is plainly a table. Less is enough where a column
// has the name of a field that is wanted of each row.
func Recognise(object string, wanted []string) *Layout {
	members := membersOf(object)
	isWanted := func(name string) bool { return slices.Contains(wanted, name) }
	if layout := layoutOfData(members); layout != nil {
		isOther := func(m member) bool { return m.key != DataKey && !slices.Contains(besideData, m.key) }
		isNamed := layout == split && slices.ContainsFunc(columnNames(valueOf(members, columnsKey)), isWanted)
		if isNamed || !slices.ContainsFunc(members, isOther) {
			return layout
		}
		return nil
	}

	areObjects := all(members, func(m member) bool { return isObject(m.value) })
	if !areObjects && !all(members, func(m member) bool { return isArray(m.value) }) {
		return nil
	}
	if areObjects && all(members, func(m member) bool { return isWholeNumber(m.key) }) {
		if sampleOf(members[0].value).isNumbered {
			return nil // either number may be the row's
		}
		return byIndex
	}

	columns := sampleColumns(members)
	isNamed := slices.ContainsFunc(members, func(m member) bool {
		return isWanted(m.key) && sampleOf(m.value).kinds&(collections|records) == 0
	})
	if (isNamed && columns.mayAlign()) || columns.arePlainlyFields() {
		return byColumns
	}
	return nil
}

// Assume is the layout of an object that the author says is a table with named columns.
func Assume(object string) *Layout {
	return cmp.Or(layoutOfData(membersOf(object)), Recognise(object, nil), byColumns)
}

// layoutOfData knows the layouts that describe their data.
func layoutOfData(members []member) *Layout {
	data := valueOf(members, DataKey)
	if !isArray(data) {
		return nil
	}

	first := firstChild(data)
	if schema := valueOf(members, schemaKey); isObject(schema) && isArray(memberOf(schema, "fields").value) {
		if first == "" || isObject(first) {
			return withSchema
		}
	}
	if isArray(valueOf(members, columnsKey)) && (first == "" || isArray(first)) {
		return split
	}
	return nil
}

func membersOf(object string) (members []member) {
	for c := jsonscan.Children(object); c.Next(); {
		members = append(members, member{key: c.Key, value: c.Value, at: c.Start})
	}
	return members
}

func valueOf(members []member, key string) string {
	if i := slices.IndexFunc(members, func(m member) bool { return m.key == key }); i >= 0 {
		return members[i].value
	}
	return ""
}

// all is false of no items.
func all[T any](items []T, holds func(T) bool) bool {
	return len(items) > 0 && lists.All(items, holds)
}
