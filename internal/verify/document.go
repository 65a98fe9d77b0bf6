package verify

import (
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// document is data.json by place. Each entry must be claimed by a figure or a listing.
type document struct {
	entries map[evidence.Place][]*entry // more than one only where a label repeats
	order   []*entry
	tables  map[string]schema.Table
	// The columns in which any cell is a figure.
	figureColumns map[evidence.Place]bool
	listed        map[evidence.Place]bool
}

type entry struct {
	place   evidence.Place
	parts   parts
	unit    string
	claimed bool
}

func statParts(s schema.Stat) parts {
	return parts{"the display": s.Display}.number("the value", s.Value).number("n", s.N).interval("the ", s.CI)
}

func pointParts(p schema.Point) parts {
	return parts{"the value": p.Value}.number("n", p.N).number("the lower bound", p.Lo).number("the upper bound", p.Hi)
}

func cellParts(cell any) parts { return parts{"the cell": cell} }

func columnOf(cell evidence.Place) evidence.Place {
	cell.Row = 0
	return cell
}

func indexDocument(doc *schema.Document) *document {
	d := &document{
		entries: map[evidence.Place][]*entry{}, tables: map[string]schema.Table{},
		figureColumns: map[evidence.Place]bool{}, listed: map[evidence.Place]bool{},
	}
	add := func(place evidence.Place, p parts, unit string) {
		e := &entry{place: place, parts: p, unit: unit}
		d.entries[place], d.order = append(d.entries[place], e), append(d.order, e)
	}
	for _, stat := range doc.Study.Stats {
		add(evidence.Place{Kind: evidence.InStat, ID: stat.ID}, statParts(stat), stat.Unit)
	}
	for _, chart := range doc.Study.Charts {
		for _, series := range chart.Series {
			for _, point := range series.Points {
				add(evidence.Place{Kind: evidence.InChart, ID: chart.ID, Series: series.Name, Label: point.Label}, pointParts(point), chart.Unit)
			}
		}
	}
	for _, table := range doc.Study.Tables {
		d.tables[table.ID] = table
		for i, row := range table.Rows {
			for _, column := range table.Columns {
				if cell := row[column.Key]; cell != nil {
					add(evidence.Place{Kind: evidence.InTable, ID: table.ID, Row: i + 1, Column: column.Key}, cellParts(cell), column.Unit)
				}
			}
		}
	}
	return d
}

// check claims the figure's entry, and says how it differs from what the figure gives.
func (d *document) check(figure *evidence.Figure) string {
	want := parts{}
	switch figure.Place.Kind {
	case evidence.InStat:
		want = statParts(figure.Stat())
	case evidence.InChart:
		if point, ok := figure.Point(); ok {
			want = pointParts(point)
		}
	case evidence.InTable:
		want = cellParts(figure.Cell())
		if figure.Recipe != nil { // a reported column may mix fractions with other text
			d.figureColumns[columnOf(figure.Place)] = true
		}
	}
	published := parts{}
	if rows, row := d.tables[figure.Place.ID].Rows, figure.Place.Row; row >= 1 && row <= len(rows) {
		for key, heading := range figure.Headings {
			published["its row's "+key], want["its row's "+key] = rows[row-1][key], heading
		}
	}
	for _, e := range d.entries[figure.Place] {
		if !e.claimed {
			e.claimed = true
			maps.Copy(published, e.parts)
			if figure.Show == "" {
				published["the unit"], want["the unit"] = e.unit, figure.Unit
			}
			break
		}
	}
	return differences(published, want)
}

// unclaimed names the numbers that nothing in evidence.json stands behind.
func (d *document) unclaimed() []string {
	var names []string
	for _, e := range d.order {
		_, text := e.parts["the cell"].(string)
		if column := columnOf(e.place); e.claimed || d.listed[column] || (text && !d.figureColumns[column]) {
			continue
		}
		switch p := e.place; p.Kind {
		case evidence.InStat:
			names = append(names, "stat "+p.ID)
		case evidence.InChart:
			names = append(names, fmt.Sprintf("chart %s, %s, %s", p.ID, p.Series, p.Label))
		default:
			names = append(names, fmt.Sprintf("table %s, row %d, column %s", p.ID, p.Row, p.Column))
		}
	}
	return names
}

func (r *replay) checkListings(doc *document, rows frames) {
	for _, listing := range r.evidence.Listings {
		for key := range listing.Fields {
			doc.listed[evidence.Place{Kind: evidence.InTable, ID: listing.Table, Column: key}] = true
		}
		frame := rows[listing.Data]
		if frame == nil {
			r.NotChecked = append(r.NotChecked, fmt.Sprintf("table %s (no rows)", listing.Table))
		} else if found := r.listingDifference(listing, doc.tables[listing.Table], frame); found != "" {
			r.fault(r.dir+documentName, diag.CodeChangedListing, fmt.Sprintf("table %s: %s", listing.Table, found), "")
		}
	}
}

// listingDifference ignores the order of the rows, since the table may be sorted.
func (r *replay) listingDifference(listing evidence.Listing, table schema.Table, frame *measure.Frame) string {
	for _, field := range slices.Concat(slices.Sorted(maps.Values(listing.Fields)), slices.Sorted(maps.Keys(listing.Where))) {
		if frame.Column(field) == nil {
			return fmt.Sprintf("the rows have no field %q", field)
		}
	}
	columns := slices.DeleteFunc(slices.Clone(table.Columns), func(c schema.Column) bool { return listing.Fields[c.Key] == "" })
	if len(columns) != len(listing.Fields) {
		return "it lacks a column that evidence.json lists"
	}
	line := func(cell func(schema.Column) any) string {
		cells := map[string]any{}
		for _, column := range columns {
			cells[column.Key] = cell(column)
		}
		return show(cells)
	}
	selected, left := frame.Select(listing.Where), map[string]int{}
	for _, row := range selected {
		left[line(func(c schema.Column) any {
			field := listing.Fields[c.Key]
			return r.listedCell(field, frame.Column(field).Value(int(row)), c.Unit)
		})]++
	}
	for i, row := range table.Rows {
		text := line(func(c schema.Column) any { return row[c.Key] })
		if left[text]--; left[text] < 0 {
			return fmt.Sprintf("row %d is not among the published rows: %s", i+1, text)
		}
	}
	if len(table.Rows) != len(selected) {
		return fmt.Sprintf("it has %s, and should have %d", units.Plural(len(table.Rows), "row"), len(selected))
	}
	return ""
}

func (r *replay) listedCell(field string, value scalar.Value, unit string) any {
	if value.Kind == scalar.Missing {
		return nil
	}
	if number, ok := value.AsNumber(); ok && unit != units.Text {
		return number
	}
	for _, label := range r.evidence.Labels[field] {
		if label.Value == value {
			return label.Label
		}
	}
	return value.String()
}
