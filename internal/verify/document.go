package verify

import (
	"fmt"
	"maps"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/schema"
)

// document is data.json by place. Each of its entries must be claimed by a figure or a listing.
type document struct {
	entries []schema.Entry // without null cells
	claimed []bool         // for each entry

	// waiting has the indexes of the entries that are not yet claimed. A place has several only where a label repeats.
	waiting map[evidence.Place][]int
	tables  map[string]schema.Table

	figureColumns map[evidence.Place]bool // those in which any cell is a figure
	listedColumns map[evidence.Place]bool
}

func indexDocument(doc *schema.Document) *document {
	d := &document{
		waiting:       map[evidence.Place][]int{},
		tables:        map[string]schema.Table{},
		figureColumns: map[evidence.Place]bool{},
		listedColumns: map[evidence.Place]bool{},
	}
	for entry := range schema.Entries(doc) {
		if entry.Place.Kind == evidence.InTable && entry.Cell == nil {
			continue
		}
		d.waiting[entry.Place] = append(d.waiting[entry.Place], len(d.entries))
		d.entries = append(d.entries, entry)
	}
	d.claimed = make([]bool, len(d.entries))
	for _, table := range doc.Study.Tables {
		d.tables[table.ID] = table
	}
	return d
}

// claim takes the entry at a figure's place, and says how it differs from what the figure gives.
func (d *document) claim(figure *evidence.Figure) string {
	place := figure.Place
	// A reported column may mix fractions with other text.
	if place.Kind == evidence.InTable && figure.Recipe != nil {
		d.figureColumns[columnOf(place)] = true
	}

	published := parts{}
	want := figureParts(figure)
	if row, ok := d.rowAt(place); ok {
		for key, heading := range figure.Headings {
			name := "its row's " + key
			published[name] = row[key]
			want[name] = heading
		}
	}
	if entry, ok := d.take(place); ok {
		maps.Copy(published, entryParts(entry))
		if figure.Show == "" {
			published["the unit"] = entry.Unit
			want["the unit"] = figure.Unit
		}
	}
	return differences(published, want)
}

func (d *document) rowAt(place evidence.Place) (schema.Row, bool) {
	rows := d.tables[place.ID].Rows
	if place.Row < 1 || place.Row > len(rows) {
		return nil, false
	}
	return rows[place.Row-1], true
}

// take claims the first entry that waits at a place.
func (d *document) take(place evidence.Place) (schema.Entry, bool) {
	waiting := d.waiting[place]
	if len(waiting) == 0 {
		return schema.Entry{}, false
	}
	first := waiting[0]
	d.waiting[place] = waiting[1:]
	d.claimed[first] = true
	return d.entries[first], true
}

// unclaimed lists the places of the numbers that nothing in evidence.json stands behind.
func (d *document) unclaimed() []evidence.Place {
	var places []evidence.Place
	for i, entry := range d.entries {
		column := columnOf(entry.Place)
		_, isText := entry.Cell.(string)
		isLabel := isText && !d.figureColumns[column]
		if !d.claimed[i] && !d.listedColumns[column] && !isLabel {
			places = append(places, entry.Place)
		}
	}
	return places
}

func columnOf(cell evidence.Place) evidence.Place {
	cell.Row = 0
	return cell
}

// placeName names a stat, point or cell that has no figure to give it a name.
func placeName(place evidence.Place) string {
	switch place.Kind {
	case evidence.InChart:
		return fmt.Sprintf("%s, %s, %s", place.Subject(), place.Series, place.Label)
	case evidence.InTable:
		return fmt.Sprintf("%s, row %d, column %s", place.Subject(), place.Row, place.Column)
	}
	return place.Subject()
}

// entryParts are what a document has at an entry.
func entryParts(entry schema.Entry) parts {
	switch entry.Place.Kind {
	case evidence.InStat:
		return statParts(*entry.Stat)
	case evidence.InChart:
		return pointParts(*entry.Point)
	}
	return cellParts(entry.Cell)
}

// figureParts are what a document should have at a figure's place.
func figureParts(figure *evidence.Figure) parts {
	switch figure.Place.Kind {
	case evidence.InStat:
		return statParts(figure.Stat())
	case evidence.InChart:
		if point, ok := figure.Point(); ok {
			return pointParts(point)
		}
	case evidence.InTable:
		return cellParts(figure.Cell())
	}
	return parts{}
}

func statParts(stat schema.Stat) parts {
	p := parts{"the display": stat.Display}
	p.addNumber("the value", stat.Value)
	p.addNumber("n", stat.N)
	p.addInterval("the", stat.CI)
	return p
}

func pointParts(point schema.Point) parts {
	p := parts{"the value": point.Value}
	p.addNumber("n", point.N)
	p.addNumber("the lower bound", point.Lo)
	p.addNumber("the upper bound", point.Hi)
	return p
}

func cellParts(cell any) parts { return parts{"the cell": cell} }
