package evidence

import (
	"fmt"

	"github.com/recount/recount/schema"
)

// Place is the address of a figure, or of a whole stat, chart or table. Code passes it around and keys maps by it.
// The other ways to name a figure are for publishing: its ID here, and a number's Key, Name and Path in schema.
type Place = schema.Place

// The kinds of Place.
const (
	InStat  = schema.InStat
	InChart = schema.InChart
	InTable = schema.InTable
)

// StatPlace is the place of a stat.
func StatPlace(id string) Place { return Place{Kind: InStat, ID: id} }

// ChartPlace is the place of a whole chart.
func ChartPlace(id string) Place { return Place{Kind: InChart, ID: id} }

// TablePlace is the place of a whole table. A comparison is the table of the same ID.
func TablePlace(id string) Place { return Place{Kind: InTable, ID: id} }

// PointPlace is the place of one point of a chart.
func PointPlace(chart, series, label string) Place {
	return Place{Kind: InChart, ID: chart, Series: series, Label: label}
}

// ColumnPlace is the place of a whole column of a table, by its key.
func ColumnPlace(table, column string) Place {
	return Place{Kind: InTable, ID: table, Column: column}
}

// CellPlace is the place of one cell of a table. Rows count from 1.
func CellPlace(table string, row int, column string) Place {
	return Place{Kind: InTable, ID: table, Row: row, Column: column}
}

// A figure's ID must be safe in a URL, so it has numbers where a Place has the author's labels and keys.

// StatID is the ID of the figure behind a stat.
func StatID(stat string) string { return "s-" + stat }

// PointID is the ID of the figure behind a point. Series and points count from 1.
func PointID(chart string, series, point int) string {
	return fmt.Sprintf("c-%s-%d-%d", chart, series, point)
}

// CellID is the ID of the figure behind a cell. Rows and columns count from 1.
func CellID(table string, row, column int) string {
	return fmt.Sprintf("t-%s-%d-%d", table, row, column)
}

// EntryID is the ID of the figure behind an entry of a finished document.
func EntryID(entry schema.Entry) string {
	place := entry.Place
	switch place.Kind {
	case InChart:
		return PointID(place.ID, entry.SeriesIndex+1, entry.PointIndex+1)
	case InTable:
		return CellID(place.ID, place.Row, entry.ColumnIndex+1)
	}
	return StatID(place.ID)
}
