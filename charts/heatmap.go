package charts

// Heatmap is a grid of cells that their values colour.
type Heatmap struct {
	Heading

	By, Across string // what the rows and the columns are: "Model", "Size"
	Measure    Axis
	Columns    []string
	Rows       []HeatmapRow
}

// HeatmapRow has a cell for each column, which is nil where there is no value.
type HeatmapRow struct {
	Label     string
	Cells     []*Value
	Highlight bool
}

// Drawing gives the outputs of a heat map.
func (h Heatmap) Drawing() Drawing { return Drawing{Heading: h.Heading, kind: "heatmap", content: h} }

func (h Heatmap) check() error               { return checkPoints(len(h.Rows) * len(h.Columns)) }
func (h Heatmap) layOut(Options) layout      { return nil }
func (h Heatmap) records(Options) [][]string { return nil }
func (h Heatmap) explore(Options) any        { return nil }
