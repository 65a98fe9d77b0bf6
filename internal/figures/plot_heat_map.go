package figures

import (
	"slices"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
)

// fillHeatMap gives each entrant a figure for each value of `across`, and puts the entrants in order.
func (b *builder) fillHeatMap(t *plotTable) bool {
	measured := t.def.Plot.Y
	t.plot.Across = measured.Across.Text
	t.plot.X = evidence.Axis{Label: study.Heading(measured.Across.Text)}
	t.plot.Y = evidence.Axis{Label: measured.Label, Polarity: measured.Polarity}

	columns := t.columns[1:]
	b.orderAcross(t.plot.Across, columns)
	if !b.measureColumns(t, columns) {
		return false
	}

	sortKeys := map[string]func(plotRow) sortValue{}
	for i, c := range columns {
		sortKeys[c.label] = byColumn(i + 1)
		sortKeys[c.key] = byColumn(i + 1)
	}
	// An entrant's value is the measure on all its rows, so that the order is that of a leaderboard.
	sortKeys[sortByValue] = func(row plotRow) sortValue {
		whole := columns[0].selection.within(row.entrant())
		return sortValue{number: b.evaluate(whole.def, whole.recipe()).estimate.Value}
	}
	b.sortPlot(t, sortKeys)
	return true
}

// withOwnKeys keeps a heat map by model from having a second column "model", where `across: cause` has that value.
// Its columns then have keys such as "cause-model". Any other table stays as it is.
func withOwnKeys(table *study.Table, selected selection) *study.Table {
	across := table.Columns[1].Across
	isTaken := func(value scalar.Value) bool { return value.String() == table.Columns[0].Key }
	if across.IsZero() || !slices.ContainsFunc(selected.frame.Distinct(selected.rows(), across.Text), isTaken) {
		return table
	}
	keyed := *table
	keyed.Columns = slices.Clone(table.Columns)
	keyed.Columns[1].Key = across.Text
	return &keyed
}
