package jsontable

import (
	"slices"

	"github.com/recount/recount/internal/formats/jsonscan"
)

// A table may have this many cells, filled or not, and one more for each of its bytes. Without a bound, a small file
// whose columns share no labels would fill the memory.
const spareCells = 1 << 20

// grid says where the cells of a table by columns are. It takes 4 bytes a cell, and copies none.
type grid struct {
	table   string
	columns []column
	shared  []member // the members that are no columns, which every row has

	rows   int
	labels []string       // by row; nil where the columns are arrays
	rowOf  map[string]int // by label; made only once a column has them in another order than the first
}

type column struct {
	quotedName string
	cells      []uint32 // by row: an offset in the table, or 0. It stops after the last that is filled.
}

func rowsByColumns(table string, visit Visit) *Fault {
	g := &grid{table: table}
	if fault := g.fill(); fault != nil {
		return fault
	}

	var builder rowBuilder
	for row := range g.rows {
		if !visit(g.row(row, &builder)) {
			break
		}
	}
	return nil
}

// fill takes the arrays for the columns, or if there is none, the objects.
func (g *grid) fill() *Fault {
	members := membersOf(g.table)
	isColumn, add := isObject, g.addLabelled
	if slices.ContainsFunc(members, func(m member) bool { return isArray(m.value) }) {
		isColumn, add = isArray, g.addListed
	}

	for _, m := range members {
		if !isColumn(m.value) {
			g.shared = append(g.shared, member{key: quote(m.key), value: m.value})
			continue
		}
		if fault := add(m); fault != nil {
			return fault
		}
		if len(g.columns)*g.rows > spareCells+len(g.table) {
			const hint = "if each member holds its own rows, name them with `rows`, and remove `format`"
			return faultf(m.at, hint, "the columns of this table have too few labels in common")
		}
	}
	if len(g.columns) == 0 {
		const hint = "name the place of the table with `rows`, or remove `format` if this is one row"
		return faultf(0, hint, "this object has no columns: none of its members is an array or an object")
	}
	return nil
}

func (g *grid) addListed(m member) *Fault {
	cells := make([]uint32, 0, g.rows)
	for c := jsonscan.Children(m.value); c.Next(); {
		cells = append(cells, uint32(m.at+c.Start))
	}
	if len(g.columns) > 0 && len(cells) != g.rows {
		const format = "the column %q has a length of %d, and %s of %d"
		return faultf(m.at, mendHint, format, m.key, len(cells), g.columns[0].quotedName, g.rows)
	}
	g.rows = len(cells)
	g.columns = append(g.columns, column{quotedName: quote(m.key), cells: cells})
	return nil
}

func (g *grid) addLabelled(m member) *Fault {
	cells := make([]uint32, g.rows)
	for c, place := jsonscan.Children(m.value), 0; c.Next(); place++ {
		row := g.find(c.Key, place)
		if row == len(cells) {
			cells = append(cells, 0)
		}
		if cells[row] != 0 {
			const hint = "give each row a label of its own, as pandas' reset_index does"
			return faultf(m.at+c.Start, hint, "the column %q has the label %q twice", m.key, c.Key)
		}
		cells[row] = uint32(m.at + c.Start)
	}
	g.columns = append(g.columns, column{quotedName: quote(m.key), cells: cells})
	return nil
}

// find gives the row of a label that stands at a place in its column. It adds a row for a new label.
func (g *grid) find(label string, place int) (row int) {
	if len(g.columns) == 0 {
		return g.addRow(label)
	}
	if place < g.rows && g.labels[place] == label {
		return place
	}

	if g.rowOf == nil {
		g.rowOf = make(map[string]int, g.rows)
		for row, label := range g.labels {
			g.rowOf[label] = row
		}
	}
	row, known := g.rowOf[label]
	if !known {
		row = g.addRow(label)
		g.rowOf[label] = row
	}
	return row
}

func (g *grid) addRow(label string) (row int) {
	g.labels = append(g.labels, label)
	g.rows++
	return g.rows - 1
}

func (g *grid) row(number int, builder *rowBuilder) (row Row) {
	var scanner jsonscan.Scanner
	for _, column := range g.columns {
		if number >= len(column.cells) || column.cells[number] == 0 {
			continue
		}
		start := int(column.cells[number])
		builder.add(column.quotedName, g.table[start:scanner.Skip(g.table, start)])
		if row.At == 0 {
			row.At = start
		}
	}
	for _, m := range g.shared {
		builder.add(m.key, m.value)
	}

	row.Object = builder.finish()
	if g.labels != nil {
		row.Index = indexOf(g.labels[number])
	}
	return row
}
