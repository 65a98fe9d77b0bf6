package schema

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/units"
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

// partSuffixes end the names of the numbers that are not a figure's value.
var partSuffixes = map[string]string{PartLo: ": lower bound", PartHi: ": upper bound", PartN: ": n"}

// The texts that describe a figure's numbers. Each is a PartText, with one of these as its Key.Label.
const (
	displayLabel = "display"
	unitLabel    = "unit"
)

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

// isDescription reports whether n is a display or a unit, which comes and goes with the numbers that it describes.
func (n Number) isDescription() bool {
	return n.Key.Part == PartText && n.Key.Label != ""
}

// Numbers lists a document's numbers in order. A fraction cell is one number; a null is none.
func Numbers(doc *Document) []Number {
	l := lister{doc: doc}
	l.list()
	return l.numbers
}

// lister takes a document's entries apart into numbers.
type lister struct {
	doc          *Document
	withTexts    bool           // list each PartText too
	namingWidths map[string]int // by table, the least number of columns that name a row

	numbers []Number
	details []string // for each number, what its Name has after the subject
}

// origin is what the numbers of one entry have in common.
type origin struct {
	place   Place
	rowName string // of a cell
	detail  string // tells the entry from the others of its chart or table: ", Sonnet, No memory"
	unit    string
}

func (l *lister) list() {
	study := &l.doc.Study
	l.numbers = slices.Grow(l.numbers, mostNumbers(study))
	for i := range study.Stats {
		l.stat(statPath(i), &study.Stats[i])
	}
	for i := range study.Charts {
		l.chart(chartPath(i), &study.Charts[i])
	}
	for i := range study.Tables {
		l.table(tablePath(i), &study.Tables[i])
	}
}

// mostNumbers is room enough for a list of numbers, which is too large to grow by steps.
func mostNumbers(study *Study) int {
	const partsOfFigure = 4
	count := partsOfFigure * len(study.Stats)
	for _, chart := range study.Charts {
		for _, series := range chart.Series {
			count += partsOfFigure * len(series.Points)
		}
	}
	for _, table := range study.Tables {
		for _, row := range table.Rows {
			count += len(row)
		}
	}
	return count
}

func (l *lister) stat(at path, stat *Stat) {
	from := origin{place: stat.place(), unit: stat.Unit}
	l.addNumber(from, PartValue, at.key("value"), stat.Value)
	if stat.CI != nil {
		l.addNumber(from, PartLo, at.itemOf("ci", 0), &stat.CI[0])
		l.addNumber(from, PartHi, at.itemOf("ci", 1), &stat.CI[1])
	}
	l.addNumber(from, PartN, at.key("n"), stat.N)
	l.addDescription(from, displayLabel, at.key("display"), stat.Display)
	l.addDescription(from, unitLabel, at.key("unit"), stat.Unit)
}

func (l *lister) chart(at path, chart *Chart) {
	whole := origin{place: chart.place(), unit: chart.Unit}
	l.addDescription(whole, unitLabel, at.key("unit"), chart.Unit)

	for entry := range chart.entries {
		from := origin{place: entry.Place, detail: ", " + entry.Place.Label, unit: entry.Unit}
		if len(chart.Series) > 1 {
			from.detail = ", " + entry.Place.Series + from.detail
		}

		pointAt := at.series(entry.SeriesIndex).point(entry.PointIndex)
		l.addNumber(from, PartValue, pointAt.key("value"), &entry.Point.Value)
		l.addNumber(from, PartLo, pointAt.key("lo"), entry.Point.Lo)
		l.addNumber(from, PartHi, pointAt.key("hi"), entry.Point.Hi)
		l.addNumber(from, PartN, pointAt.key("n"), entry.Point.N)
	}
}

func (l *lister) table(at path, table *Table) {
	for _, column := range table.Columns {
		heading := origin{place: table.place(), detail: ", " + column.name()}
		heading.place.Column = column.Key
		l.addDescription(heading, unitLabel, at.key("columns"), column.Unit)
	}

	names := rowNames(table, l.namingWidths[table.ID])
	for entry := range table.entries {
		row := entry.Place.Row - 1
		column := table.Columns[entry.ColumnIndex]
		from := origin{
			place:   entry.Place,
			rowName: names[row],
			detail:  ", " + strings.ReplaceAll(names[row], rowNameSeparator, " / ") + ", " + column.name(),
			unit:    entry.Unit,
		}
		l.cell(from, at.row(row).key(column.Key), entry.Cell)
	}
}

func (c Column) name() string { return cmp.Or(c.Label, c.Key) }

func (l *lister) cell(from origin, at path, cell any) {
	switch cell := cell.(type) {
	case float64:
		l.addNumber(from, PartValue, at, &cell)
	case string:
		if printed, ok := parseFraction(cell); ok {
			l.add(from, PartFraction, at, Number{Value: printed.K, Of: printed.N, Text: cell})
		} else if l.withTexts {
			l.add(from, PartText, at, Number{Text: cell})
		}
	}
}

// addNumber adds nothing where value is nil.
func (l *lister) addNumber(from origin, part string, at path, value *float64) {
	if value == nil {
		return
	}
	if part == PartN {
		from.unit = units.Count
	}
	from.detail += partSuffixes[part]
	l.add(from, part, at, Number{Value: *value, Text: numberText(*value)})
}

func (l *lister) addDescription(from origin, label string, at path, text string) {
	if !l.withTexts {
		return
	}
	from.place.Label = label
	from.detail += ": " + label
	l.add(from, PartText, at, Number{Text: text})
}

// add completes a number that has only its value and text, and lists it.
func (l *lister) add(from origin, part string, at path, number Number) {
	number.Key = from.place.key(from.rowName)
	number.Key.Part = part
	number.Name = from.place.Subject() + from.detail
	number.Path = string(at)
	number.Pos = l.doc.positions[at]
	number.Row = from.place.Row
	number.Unit = from.unit

	l.numbers = append(l.numbers, number)
	l.details = append(l.details, from.detail)
}

// parseFraction reads a cell such as "9/15" or "60% (9/15)".
func parseFraction(text string) (units.Printed, bool) {
	if !strings.Contains(text, "/") {
		return units.Printed{}, false
	}
	printed, err := units.Parse(text)
	return printed, err == nil && printed.HasFraction
}

func numberText(number float64) string {
	return strconv.FormatFloat(number, 'f', -1, 64)
}

func cellText(cell any) string {
	if number, ok := cell.(float64); ok {
		return numberText(number)
	}
	text, _ := cell.(string)
	return text
}
