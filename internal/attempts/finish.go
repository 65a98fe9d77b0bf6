package attempts

import (
	"slices"
	"sync"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

// uncounted is a table of rows that do not count, which gets a copy of each column.
type uncounted struct {
	table *Table
	rows  selection
}

// makeTables gives each column its type, and checks what needs the types.
func (l *loader) makeTables(dropped selection) {
	l.set.Rows = l.newTable(l.counted)
	var others []uncounted
	if dropped.count > 0 {
		l.set.Excluded = l.newTable(dropped)
		others = append(others, uncounted{table: l.set.Excluded, rows: dropped})
	}
	if replaced := l.listReplaced(); replaced.count > 0 {
		l.set.Replaced = l.newTable(replaced)
		others = append(others, uncounted{table: l.set.Replaced, rows: replaced})
	}

	var searching sync.WaitGroup
	defer searching.Wait()
	if l.plan.findIdentical {
		searching.Go(l.compareRows)
	}

	if len(l.data.Key) > 0 {
		searching.Go(func() { l.set.Rows.All() }) // for the search for repeated keys
	}

	keyIsSound := l.addFields(others)
	for _, output := range l.plan.optional {
		if !l.unsound[output] {
			l.addColumn(output, l.read.columns[output].chooseType(l.counted), others)
		}
	}
	if keyIsSound {
		l.codeKey(l.set.Rows)
		l.checkKey(l.set.Rows)
	}
	l.addTimes()
}

// codeKey keeps the numbers that only tell rows apart, such as repeats, as codes.
func (l *loader) codeKey(table *Table) {
	for _, field := range recipe.Texts(l.data.Key) {
		table.columns[field] = table.columns[field].coded()
	}
}

func (l *loader) newTable(rows selection) *Table {
	table := &Table{columns: make(map[string]*Column, len(l.plan.fields))}
	if rows.count == l.read.len() {
		table.origins = l.read.origins
		return table
	}

	table.origins.lines = make([]uint32, 0, rows.count)
	for i := range rows.count {
		table.origins.add(l.read.origins.at(rows.at(i)))
	}
	return table
}

// addFields adds the columns that were asked for, and reports whether those of the key have no faults.
func (l *loader) addFields(others []uncounted) (keyIsSound bool) {
	keyIsSound = true
	key := recipe.Texts(l.data.Key)
	for output := range len(l.plan.fields) {
		name := l.plan.outputs[output].word.Text
		clean := l.checkTypes(output)
		if !clean && slices.Contains(key, name) {
			keyIsSound = false
		}

		if slices.Contains(l.data.Verbatim, name) {
			l.addColumn(output, columnType{kind: scalar.Text}, others)
			continue
		}
		l.readMeasuredWords(name)
		as := l.typeOf(name)
		l.checkFolding(name, as)
		l.checkLabels(name, l.addColumn(output, as, others), as)
	}
	for _, field := range l.plan.outputs[:len(l.plan.fields)] {
		l.checkAliases(field.word.Text)
	}
	return keyIsSound
}

// addColumn puts an output into each table, and returns the column of the counted rows.
func (l *loader) addColumn(output int, as columnType, others []uncounted) *Column {
	name := l.plan.outputs[output].word.Text
	cells := &l.read.columns[output]
	for _, other := range others {
		other.table.columns[name] = cells.copyColumn(other.rows, as)
	}
	column := cells.intoColumn(l.counted, as)
	l.set.Rows.columns[name] = column
	return column
}

func (l *loader) addTimes() {
	if l.data.Time.IsZero() {
		return
	}
	clean := l.checkTypes(l.plan.time)
	if !clean {
		return
	}

	times := l.read.columns[l.plan.time].intoColumn(l.counted, columnType{kind: scalar.Number}).numbers
	if lists.HasNaN(times) {
		l.note("Some rows have no %s, so the order of the rows is taken to be that of the files.", l.data.Time.Text)
		return
	}
	l.set.Times = times
}
