package figures

import (
	"slices"

	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

// stackedRecipe makes a point's recipe that of one part of a bar. A part has no interval, and the n of a tally is
// the number of rows in the whole bar.
func (b *builder) stackedRecipe(def *study.Chart, p *point, r recipe.Figure) recipe.Figure {
	r.Measure.Interval = recipe.NoInterval
	if !IsTally(&r) {
		return r // its n is its own denominator
	}
	own := p.selection.def
	if own.Unit == units.Count && !measure.TraitsOf(r.Measure).CountsRows {
		r.WithoutN = true
		return r
	}

	whole := p.selection
	if def.SeriesBy.IsZero() {
		whole.where, _ = b.filter(own.Data, barConditions(def, p))
	}
	r.Whole = whole.within(p.category...).where
	return r
}

// barConditions are those of a point's conditions that do not tell its series from the others in its bar.
// Where the series differ on a field, the bar has whatever the chart allows of it.
func barConditions(def *study.Chart, p *point) []study.Condition {
	own := p.selection.def
	conditions := slices.Clone(own.Where)
	for i := range def.Series {
		other := definitionAt(&def.Series[i], p.label)
		if other.Data != own.Data {
			continue
		}
		for k, condition := range conditions {
			if !slices.ContainsFunc(other.Where, condition.Same) {
				conditions[k] = conditionOn(def.Where, condition.Field.Text)
			}
		}
	}
	return conditions
}

// definitionAt is how a series makes its point in one category.
func definitionAt(series *study.Series, label string) *study.Figure {
	def := &series.Figure
	for i := range series.Points {
		if series.Points[i].Label == label {
			def = &series.Points[i].Figure
		}
	}
	return def
}

// conditionOn finds the condition on a field. Where there is none it gives an empty one, which allows every row.
func conditionOn(conditions []study.Condition, field string) study.Condition {
	for _, condition := range conditions {
		if condition.Field.Text == field {
			return condition
		}
	}
	return study.Condition{}
}
