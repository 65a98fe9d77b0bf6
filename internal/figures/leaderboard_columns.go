package figures

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// rankColumns stand between a leaderboard's names and its scores.
var rankColumns = []column{
	{key: evidence.RankColumn, label: "Rank", unit: units.Count},
	{key: evidence.BestRankColumn, label: "Best rank", unit: units.Count},
	{key: evidence.WorstRankColumn, label: "Worst rank", unit: units.Count},
}

// inNumericOrder orders the columns of each `across` as a heat map does.
func (b *builder) inNumericOrder(columns []column) []column {
	byDefinition := lists.GroupBy(columns, func(c column) *study.Column { return c.def })
	for _, together := range byDefinition {
		b.orderAcross(together[0].def.Across.Text, together)
	}
	return slices.Concat(byDefinition...)
}

func (b *builder) checkColumnKeys(columns []column) bool {
	for _, c := range columns {
		if slices.Contains(evidence.RankColumns, c.key) {
			message := fmt.Sprintf("a leaderboard has a column of its own with the key %q", c.key)
			hint := "give this column another `key`, or copy its field to another name under `fields`"
			b.diags.Error(c.def.Pos, diag.CodeDuplicateID, message, hint)
			return false
		}
	}
	return true
}

// polaritiesOf says which way is better in each numeric column where that is known.
func polaritiesOf(columns []column, score *study.Column) map[string]string {
	polarities := map[string]string{}
	for _, c := range columns {
		switch {
		case c.showsField() || c.unit == units.Text:
			continue
		case c.def.Polarity != "":
			polarities[c.key] = c.def.Polarity
		case c.def.Measure.SameQuantity(score.Measure): // such as the score on each kind of task
			polarities[c.key] = score.Polarity
		case units.IsSpent(c.unit):
			polarities[c.key] = schema.LowerIsBetter
		}
	}
	return polarities
}

// sharePlaces gives each column one precision.
func (l *board) sharePlaces() {
	for _, c := range l.columns {
		var figures []*evidence.Figure
		for _, e := range l.entrants {
			if f := e.cells[c.key].figure; f != nil {
				figures = append(figures, &f.Figure)
			}
		}
		evidence.SharePlaces(figures)
	}
}
