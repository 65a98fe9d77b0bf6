package figures

import (
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/plots"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

// plotTable is a scatter or a heat map on its way to the table in which a document keeps it.
type plotTable struct {
	def      *study.Chart
	selected selection
	plot     evidence.Plot
	columns  []column // the first names the entrants
	rows     []plotRow
}

// plotRow is one entrant.
type plotRow struct {
	line    line
	cells   []cell
	sortKey sortValue
}

func (r plotRow) entrant() category { return r.line.keys[0] }

// addPlot adds a scatter or a heat map, which stands at a position among the study's charts.
func (b *builder) addPlot(def *study.Chart, position int) {
	t, ok := b.startPlot(def, position)
	if !ok {
		return
	}
	fill := b.fillScatter
	if t.plot.Traits().Grid {
		fill = b.fillHeatMap
	}
	if !fill(t) {
		return
	}
	b.highlightPlot(t)
	b.placePlot(t)
}

// startPlot lists the columns, and the entrants with their names.
func (b *builder) startPlot(def *study.Chart, position int) (*plotTable, bool) {
	table := &def.Plot.Table
	selected, ok := b.selectRows(&table.Figure)
	if !ok {
		return nil, false
	}
	columns, hasColumns := b.listColumns(withOwnKeys(table, selected), selected)
	lines, hasLines := b.listLines(table, selected)
	if !hasColumns || !hasLines {
		return nil, false
	}
	if cells := len(lines) * (len(columns) - 1); cells > mostCells {
		message := fmt.Sprintf("chart %s would have %s, too many to draw", def.ID, units.Plural(cells, "value"))
		b.diags.Error(def.Pos, diag.CodeLimit, message, tooManyPointsHint)
		return nil, false
	}

	t := &plotTable{def: def, selected: selected, columns: columns}
	t.plot = evidence.Plot{
		ID:       def.ID,
		Kind:     def.Kind,
		Position: position,
		Data:     table.Data.Name,
		Where:    selected.where,
		By:       def.By.Text,
	}
	for _, l := range lines {
		t.rows = append(t.rows, plotRow{line: l, cells: []cell{{value: l.keys[0].name}}})
	}
	return t, true
}

// measureColumns adds to each row its cells of some columns, which come from one definition.
func (b *builder) measureColumns(t *plotTable, columns []column) bool {
	var figures []keyedFigure
	for i := range t.rows {
		row := &t.rows[i]
		for j := range columns {
			measured, ok := b.measureCell(&t.def.Plot.Table, &columns[j], row.line, nil)
			if !ok {
				return false
			}
			measured.figure.ShowsInterval = true
			measured.figure.isPlotted = true
			row.cells = append(row.cells, measured)
			keys := slices.Concat(row.line.keys, columns[j].across)
			figures = append(figures, keyedFigure{keys: keys, figure: measured.figure})
		}
	}

	hasValue := func(keyed keyedFigure) bool { return keyed.figure.Value != nil }
	if !slices.ContainsFunc(figures, hasValue) {
		b.refuseEmptyChart(t.def)
		return false
	}
	b.checkExpected(&columns[0].def.Figure, figures)
	return true
}

// sortPlot orders the entrants by what the chart's `sort` names: their labels, or one of keys.
func (b *builder) sortPlot(t *plotTable, keys map[string]func(plotRow) sortValue) {
	if t.def.Sort.IsZero() {
		return
	}
	keys[sortByLabel] = func(row plotRow) sortValue { return textSortValue(row.entrant().name) }
	order := chartSortOrder(t.def)
	keyOf := keys[order.key]
	if keyOf == nil {
		b.refuseSort(t.def, order, slices.Sorted(maps.Keys(keys)))
		return
	}

	for i, row := range t.rows {
		t.rows[i].sortKey = keyOf(row)
	}
	slices.SortStableFunc(t.rows, func(x, y plotRow) int { return order.compare(x.sortKey, y.sortKey) })
}

// byColumn sorts by the cells of a column, given by its index.
func byColumn(index int) func(plotRow) sortValue {
	return func(row plotRow) sortValue { return row.cells[index].sortValue() }
}

// highlightPlot stresses the entrants whose rows all meet the chart's `highlight`. A condition on a heat map's
// `across` stresses columns instead.
func (b *builder) highlightPlot(t *plotTable) {
	frame := t.selected.frame
	isOnColumns := func(c study.Condition) bool { return c.Field.Text == t.plot.Across }
	ofColumns, ofRows := lists.Where(t.def.Highlight, isOnColumns), lists.Without(t.def.Highlight, isOnColumns)

	for _, condition := range ofColumns {
		for _, c := range t.columns[1:] {
			if allows(frame, condition, c.across[0].value) {
				t.plot.HighlightColumns = append(t.plot.HighlightColumns, c.key)
			}
		}
	}
	for i, row := range t.rows {
		isMet := func(condition study.Condition) bool {
			isAllowed := func(value scalar.Value) bool { return allows(frame, condition, value) }
			return lists.All(frame.Distinct(row.line.rows, condition.Field.Text), isAllowed)
		}
		if len(ofRows) > 0 && lists.All(ofRows, isMet) {
			t.plot.Highlight = append(t.plot.Highlight, i+1)
		}
	}

	lacksColumn := len(ofColumns) > 0 && len(t.plot.HighlightColumns) == 0
	lacksRow := len(ofRows) > 0 && len(t.plot.Highlight) == 0
	if lacksColumn || lacksRow {
		hint := "name values of `by` or `across`, or of a field that is the same in all of an entrant's rows"
		b.refuseHighlight(t.def, hint)
	}
}

// placePlot writes the table into the document, and the plot into the evidence.
func (b *builder) placePlot(t *plotTable) {
	firstFigure := len(b.result.Figures)
	cells := lists.Map(t.rows, func(row plotRow) []cell { return row.cells })
	b.placeTable(t.def.ID, t.def.Title.Text, t.columns, cells)

	plotted := plots.Plotted{
		Plot:    &t.plot,
		Table:   b.result.Tables[len(b.result.Tables)-1],
		Figures: map[evidence.Place]*evidence.Figure{},
	}
	for _, f := range b.result.Figures[firstFigure:] {
		plotted.Figures[f.Place] = &f.Figure
	}
	for row, cell := range plotted.Frontier() {
		plotted.Table.Rows[row][evidence.FrontierColumn] = cell
	}

	unmarked := func(*evidence.Figure) charts.Mark { return charts.Mark{} }
	if err := plotted.Drawing(unmarked).Check(); err != nil {
		b.diags.Error(t.def.Pos, diag.CodeLimit, err.Error(), tooManyPointsHint)
	}
	b.result.Plots = append(b.result.Plots, t.plot)
}
