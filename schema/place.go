package schema

// The kinds of figure that a Place or a Key can be in.
const (
	InStat  = "stat"
	InChart = "chart"
	InTable = "table"
)

// Place finds a figure in one document: a stat by ID, a point by Series and Label, a cell by Row and Column.
// With only Kind and ID it is the whole stat, chart or table.
type Place struct {
	Kind   string `json:"kind"`
	ID     string `json:"id"`
	Series string `json:"series,omitempty"`
	Label  string `json:"label,omitempty"`
	Row    int    `json:"row,omitempty"` // from 1
	Column string `json:"column,omitempty"`
}

// Whole is the place of the stat, chart or table that p is in.
func (p Place) Whole() Place {
	return Place{Kind: p.Kind, ID: p.ID}
}

// Subject names the stat, chart or table that p is in, as messages do: "chart pass-rate".
func (p Place) Subject() string {
	return p.Kind + " " + p.ID
}

// Key names a number in a way that matches across documents, whatever their order.
type Key struct {
	Kind, ID      string
	Series, Label string // of a point
	Row, Column   string // of a cell: the text of the row's leading cells, and the column's key
	Part          string
}

// key is the Key of the figure at p. Rows move between documents, so a cell's goes by its name.
func (p Place) key(rowName string) Key {
	return Key{Kind: p.Kind, ID: p.ID, Series: p.Series, Label: p.Label, Row: rowName, Column: p.Column}
}

// Place is where the number stands in its own document.
func (n Number) Place() Place {
	place := Place{Kind: n.Key.Kind, ID: n.Key.ID, Series: n.Key.Series, Row: n.Row, Column: n.Key.Column}
	if !n.isDescription() {
		place.Label = n.Key.Label
	}
	return place
}
