package schema

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/units"
)

// The kinds of figure that a Key can be in.
const (
	InStat  = "stat"
	InChart = "chart"
	InTable = "table"
)

// The parts of a figure. A table cell is a PartValue, or a PartFraction if it is text such as "9/15".
// Only Compare gives a PartText: any other text cell, a stat's display, or a unit.
const (
	PartValue    = "value"
	PartLo       = "lo"
	PartHi       = "hi"
	PartN        = "n"
	PartFraction = "fraction"
	PartText     = "text"
)

// Key names a number in a way that matches across documents, whatever their order.
type Key struct {
	Kind, ID      string
	Series, Label string // of a point
	Row, Column   string // of a cell: the text of the row's leading cells, and the column's key
	Part          string
}

// Number is one value, bound, n or table cell.
type Number struct {
	Key  Key
	Name string // for people: `chart pass-rate, Sonnet, No memory: lower bound`
	Path string // study.charts[0].series[1].points[2].lo
	Pos  Pos    // where Parse found it
	Row  int    // a cell's row in its table, from 1
	Unit string

	Value float64 // of a fraction, its numerator
	Of    float64 // a fraction's denominator
	Text  string  // the number as the document has it: "0.4", "9/15"
}

// Numbers lists a document's numbers in order. A fraction cell is one number; a null is none.
func Numbers(doc *Document) []Number {
	l := lister{doc: doc}
	l.list()
	return l.numbers
}

type lister struct {
	doc     *Document
	texts   bool           // list each PartText too
	widths  map[string]int // by table, the least number of columns that name a row
	numbers []Number
}

var partNames = map[string]string{PartLo: ": lower bound", PartHi: ": upper bound", PartN: ": n"}

func (l *lister) add(figure Number, part string, at path, value *float64) {
	if value == nil {
		return
	}
	if part == PartN {
		figure.Unit = units.Count
	}
	figure.Name += partNames[part]
	figure.Value, figure.Text = *value, cellText(*value)
	l.append(figure, part, at)
}

func (l *lister) addText(figure Number, what string, at path, text string) {
	if l.texts {
		figure.Key.Label, figure.Text = what, text
		if what != "" {
			figure.Name += ": " + what
		}
		l.append(figure, PartText, at)
	}
}

func (l *lister) append(figure Number, part string, at path) {
	figure.Key.Part, figure.Path, figure.Pos = part, string(at), l.doc.positions[string(at)]
	l.numbers = append(l.numbers, figure)
}

func (l *lister) list() {
	study := &l.doc.Study
	for i := range study.Stats {
		l.stat(path("study.stats").at(i), &study.Stats[i])
	}
	for i := range study.Charts {
		l.chart(path("study.charts").at(i), &study.Charts[i])
	}
	for i := range study.Tables {
		l.table(path("study.tables").at(i), &study.Tables[i])
	}
}

const (
	displayText = "display"
	unitText    = "unit"
)

func (l *lister) stat(at path, stat *Stat) {
	figure := Number{Key: Key{Kind: InStat, ID: stat.ID}, Name: "stat " + stat.ID, Unit: stat.Unit}
	l.add(figure, PartValue, at+".value", stat.Value)
	if stat.CI != nil {
		l.add(figure, PartLo, at+".ci[0]", &stat.CI[0])
		l.add(figure, PartHi, at+".ci[1]", &stat.CI[1])
	}
	l.add(figure, PartN, at+".n", stat.N)
	l.addText(figure, displayText, at+".display", stat.Display)
	l.addText(figure, unitText, at+".unit", stat.Unit)
}

func (l *lister) chart(at path, chart *Chart) {
	whole := Number{Key: Key{Kind: InChart, ID: chart.ID}, Name: "chart " + chart.ID, Unit: chart.Unit}
	l.addText(whole, unitText, at+".unit", chart.Unit)
	for i, series := range chart.Series {
		for j := range series.Points {
			point, at := &series.Points[j], ((at + ".series").at(i) + ".points").at(j)
			figure := whole
			figure.Key.Series, figure.Key.Label = series.Name, point.Label
			if len(chart.Series) > 1 {
				figure.Name += ", " + series.Name
			}
			figure.Name += ", " + point.Label
			l.add(figure, PartValue, at+".value", &point.Value)
			l.add(figure, PartLo, at+".lo", point.Lo)
			l.add(figure, PartHi, at+".hi", point.Hi)
			l.add(figure, PartN, at+".n", point.N)
		}
	}
}

func (l *lister) table(at path, table *Table) {
	for _, column := range table.Columns {
		if l.texts {
			heading := Number{Key: Key{Kind: InTable, ID: table.ID, Column: column.Key}, Name: "table " + table.ID + ", " + cmp.Or(column.Label, column.Key)}
			l.addText(heading, unitText, at+".columns", column.Unit)
		}
	}
	width := min(max(namingWidth(table), l.widths[table.ID]), len(table.Columns))
	repeats := map[string]int{}
	for i, row := range table.Rows {
		name := rowName(row, table.Columns[:width])
		if repeats[name]++; repeats[name] > 1 {
			name += rowSeparator + "#" + strconv.Itoa(repeats[name])
		}
		for _, column := range table.Columns {
			l.cell(Number{
				Key: Key{Kind: InTable, ID: table.ID, Row: name, Column: column.Key}, Row: i + 1, Unit: column.Unit,
				Name: "table " + table.ID + ", " + strings.ReplaceAll(name, rowSeparator, " / ") + ", " + cmp.Or(column.Label, column.Key),
			}, (at + ".rows").at(i).key(column.Key), row[column.Key])
		}
	}
}

func (l *lister) cell(figure Number, at path, cell any) {
	switch cell := cell.(type) {
	case float64:
		l.add(figure, PartValue, at, &cell)
	case string:
		if printed, ok := fraction(cell); ok {
			figure.Value, figure.Of, figure.Text = printed.K, printed.N, cell
			l.append(figure, PartFraction, at)
		} else {
			l.addText(figure, "", at, cell)
		}
	}
}

func fraction(text string) (units.Printed, bool) {
	if !strings.Contains(text, "/") {
		return units.Printed{}, false
	}
	printed, err := units.Parse(text)
	return printed, err == nil && printed.HasFraction
}

const rowSeparator = "\x1f"

// namingWidth is how many leading columns name a table's rows: the first, and then as many columns of plain text
// as it takes to tell the rows apart. Rows that are still alike go by their order.
func namingWidth(table *Table) int {
	width := 1
	for width < len(table.Columns) && !distinctRows(table, width) && isNaming(table, table.Columns[width]) {
		width++
	}
	return width
}

func distinctRows(table *Table, width int) bool {
	seen := make(map[string]bool, len(table.Rows))
	for _, row := range table.Rows {
		seen[rowName(row, table.Columns[:width])] = true
	}
	return len(seen) == len(table.Rows)
}

func isNaming(table *Table, column Column) bool {
	for _, row := range table.Rows {
		if _, ok := fraction(cellText(row[column.Key])); ok {
			return false
		}
	}
	return column.Unit == units.Text
}

func rowName(row Row, columns []Column) string {
	texts := make([]string, len(columns))
	for i, column := range columns {
		texts[i] = cellText(row[column.Key])
	}
	return strings.Join(texts, rowSeparator)
}

func cellText(cell any) string {
	if number, ok := cell.(float64); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	text, _ := cell.(string)
	return text
}
