package schema

import "iter"

// Entry is one stat, point or table cell. Place.Kind says which, and so which of the other fields are set.
type Entry struct {
	Place Place
	Unit  string

	Stat *Stat

	Chart       *Chart
	Point       *Point
	SeriesIndex int // in Chart.Series
	PointIndex  int // in the points of that series

	Table       *Table
	Cell        any // nil for no value
	ColumnIndex int // in Table.Columns
}

// Entries goes through a document's stats, then the points of its charts, then the cells of its tables row by row.
func Entries(doc *Document) iter.Seq[Entry] {
	study := &doc.Study
	return func(yield func(Entry) bool) {
		for i := range study.Stats {
			if !yield(study.Stats[i].entry()) {
				return
			}
		}
		for i := range study.Charts {
			for point := range study.Charts[i].entries {
				if !yield(point) {
					return
				}
			}
		}
		for i := range study.Tables {
			for cell := range study.Tables[i].entries {
				if !yield(cell) {
					return
				}
			}
		}
	}
}

func (s *Stat) place() Place  { return Place{Kind: InStat, ID: s.ID} }
func (c *Chart) place() Place { return Place{Kind: InChart, ID: c.ID} }
func (t *Table) place() Place { return Place{Kind: InTable, ID: t.ID} }

func (s *Stat) entry() Entry {
	return Entry{Place: s.place(), Unit: s.Unit, Stat: s}
}

// entries yields the chart's points, series by series.
func (c *Chart) entries(yield func(Entry) bool) {
	for i, series := range c.Series {
		for j := range series.Points {
			point := &series.Points[j]
			place := c.place()
			place.Series = series.Name
			place.Label = point.Label

			entry := Entry{Place: place, Unit: c.Unit, Chart: c, Point: point, SeriesIndex: i, PointIndex: j}
			if !yield(entry) {
				return
			}
		}
	}
}

// entries yields the table's cells, row by row.
func (t *Table) entries(yield func(Entry) bool) {
	for i, row := range t.Rows {
		for j, column := range t.Columns {
			place := t.place()
			place.Row = i + 1
			place.Column = column.Key

			entry := Entry{Place: place, Unit: column.Unit, Table: t, Cell: row[column.Key], ColumnIndex: j}
			if !yield(entry) {
				return
			}
		}
	}
}
