package export

import (
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
)

// csvColumn is a heading, and a field for each row.
type csvColumn struct {
	heading string
	fields  []string
}

// details are the exact numbers that follow a column's text, by the word that their heading ends in.
var details = []struct {
	name   string
	number func(Exact) *float64
}{
	{"k", func(e Exact) *float64 { return e.K }},
	{"n", func(e Exact) *float64 { return e.N }},
	{"lo", func(e Exact) *float64 { return e.Lo }},
	{"hi", func(e Exact) *float64 { return e.Hi }},
	{"level", func(e Exact) *float64 { return e.Level }},
}

// CSV has one line of headings, and a line for each row. Each line ends with the title, study, source and notice.
func (t Table) CSV() string {
	rows := t.Rows()
	about := []csvColumn{
		repeated("title", t.Title, len(rows)),
		repeated("study", t.Study, len(rows)),
		repeated("source", t.Source, len(rows)),
		repeated("notice", t.warnings(), len(rows)),
	}

	taken := lists.Set(lists.Map(about, func(column csvColumn) string { return column.heading }))
	var columns []csvColumn
	for j, column := range t.Columns {
		cells := lists.Map(rows, func(row Row) Cell { return row[j] })
		columns = append(columns, withFreeHeadings(column.Label, csvColumnsOf(cells), taken)...)
	}
	return writeCSV(append(columns, about...))
}

// csvColumnsOf gives the columns for one of a table, each with only the end of its heading.
func csvColumnsOf(cells []Cell) []csvColumn {
	var columns []csvColumn
	values := lists.Map(cells, func(cell Cell) string { return csvNumber(cell.Exact.Value) })
	if hasAny(values) {
		shown := lists.Map(cells, func(cell Cell) string { return csvShown(cell.shown()) + cell.Mark })
		columns = []csvColumn{{fields: values}, {heading: " (shown)", fields: shown}}
	} else {
		columns = []csvColumn{{fields: lists.Map(cells, plainField)}}
	}

	for _, detail := range details {
		fields := lists.Map(cells, func(cell Cell) string { return csvNumber(detail.number(cell.Exact)) })
		if hasAny(fields) {
			columns = append(columns, csvColumn{heading: " (" + detail.name + ")", fields: fields})
		}
	}
	return columns
}

// plainField is empty where a value is missing, so that a program takes no dash for a name or a rank.
func plainField(cell Cell) string {
	if cell.Href != "" {
		return csvText(cell.Href)
	}
	if cell.Exact.Lo != nil {
		return csvShown(cell.Text) + cell.Mark
	}
	return csvText(cell.Text + cell.Mark)
}

// withFreeHeadings starts each heading with a label, which it numbers if any of them would be taken.
func withFreeHeadings(label string, columns []csvColumn, taken map[string]bool) []csvColumn {
	label = oneLine(label)
	start := label
	isTaken := func(column csvColumn) bool { return taken[start+column.heading] }
	for number := 2; slices.ContainsFunc(columns, isTaken); number++ {
		start = label + " " + strconv.Itoa(number)
	}
	for i := range columns {
		columns[i].heading = start + columns[i].heading
		taken[columns[i].heading] = true
	}
	return columns
}

func repeated(heading, text string, rows int) csvColumn {
	return csvColumn{heading: heading, fields: slices.Repeat([]string{csvText(text)}, rows)}
}

func hasAny(fields []string) bool {
	return slices.ContainsFunc(fields, func(field string) bool { return field != "" })
}

// negativeNumber is no formula, though it starts like one.
var negativeNumber = lazy.Compile(`^-\d+(\.\d+)?$`)

func csvText(text string) string {
	if negativeNumber.MatchString(text) {
		return text
	}
	return charts.CSVText(oneLine(text))
}

// csvShown writes a number or an interval as a chart's CSV does, with its sign in front, and any other text safely.
func csvShown(text string) string { return charts.CSVShown(oneLine(text)) }

func csvNumber(number *float64) string {
	if number == nil {
		return ""
	}
	return strconv.FormatFloat(*number, 'f', -1, 64)
}

func writeCSV(columns []csvColumn) string {
	records := [][]string{lists.Map(columns, func(column csvColumn) string { return csvText(column.heading) })}
	for i := range columns[0].fields {
		records = append(records, lists.Map(columns, func(column csvColumn) string { return column.fields[i] }))
	}
	var out strings.Builder
	_ = csv.NewWriter(&out).WriteAll(records) // a Builder does not fail
	return out.String()
}
