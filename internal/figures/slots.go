package figures

import (
	"fmt"
	"slices"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// slot is a point to compute.
type slot struct {
	selection
	series, label string
	keys          []category // its category, then its series, where they come from the rows
	bar           []category // its category alone
	highlight     bool
	figure        *Figure
}

// slots lists a chart's points, series by series.
func (b *builder) slots(def *study.Chart) ([]slot, bool) {
	var templates []slot
	var grouped, computed []selection
	sound := true
	for i := range def.Series {
		series := &def.Series[i]
		for j := range series.Points {
			s, ok := b.selection(&series.Points[j].Figure)
			sound = sound && ok
			templates, computed = append(templates, slot{selection: s, series: series.Name, label: series.Points[j].Label, highlight: series.Points[j].Highlight}), append(computed, s)
		}
		if series.Points == nil {
			s, ok := b.selection(&series.Figure)
			sound = sound && ok
			templates, grouped, computed = append(templates, slot{selection: s, series: series.Name}), append(grouped, s), append(computed, s)
		}
	}
	if !sound {
		return nil, false
	}
	categories, sound := b.categories(def.By, grouped...)
	seriesValues := []category{{}}
	if !def.SeriesBy.IsZero() && sound {
		seriesValues, sound = b.categories(def.SeriesBy, computed...)
	}
	if marks := (len(grouped)*len(categories) + len(templates) - len(grouped)) * len(seriesValues); marks > mostCells || len(categories) > charts.MaxMarks {
		b.diags.Error(def.Pos, diag.CodeLimit, fmt.Sprintf("chart %s would have %s, and a chart holds %s", def.ID, units.Plural(marks, "point"), units.Number(charts.MaxMarks)), "group by a field with fewer values, narrow `where`, or use a table")
		return nil, false
	}
	var slots []slot
	for _, series := range seriesValues {
		for _, template := range templates {
			slots = append(slots, template.expand(categories, series)...)
		}
	}
	return slots, sound
}

// expand gives a listed point as it is, and otherwise one for each category.
func (s slot) expand(categories []category, series category) []slot {
	var seriesKey []category
	if series.field != "" {
		s.series, seriesKey = series.name, []category{series}
	}
	if s.label != "" {
		s.keys = seriesKey
		return []slot{s}
	}
	slots := make([]slot, len(categories))
	for i, c := range categories {
		slots[i] = s
		slots[i].label, slots[i].bar, slots[i].keys = c.name, []category{c}, append([]category{c}, seriesKey...)
	}
	return slots
}

func (b *builder) pointRecipe(def *study.Chart, s *slot) recipe.Figure {
	r := s.within(s.keys...).recipe()
	if def.Kind != schema.StackedBar || s.frame == nil {
		return r
	}
	r.Measure.Interval = recipe.NoInterval
	if !r.Measure.IsTally() || r.As != "" {
		return r // its n is its own denominator
	}
	if s.def.Unit == units.Count && r.Measure.Kind != recipe.Count {
		r.WithoutN = true
		return r
	}
	whole := s.selection
	if def.SeriesBy.IsZero() {
		whole.where, _ = b.filter(s.def.Data, sharedConditions(def, s))
	}
	r.Whole = whole.within(s.bar...).where
	return r
}

// sharedConditions are those of a point's conditions that do not tell its series from the others in its bar.
func sharedConditions(def *study.Chart, s *slot) []study.Condition {
	shared := slices.Clone(s.def.Where)
	for i := range def.Series {
		other := &def.Series[i].Figure
		for j, point := range def.Series[i].Points {
			if point.Label == s.label {
				other = &def.Series[i].Points[j].Figure
			}
		}
		if other.Data != s.def.Data {
			continue
		}
		for k, own := range shared {
			if !slices.ContainsFunc(other.Where, own.Same) {
				// The series differ on this field, so the bar has whatever the chart allows of it.
				shared[k] = study.Condition{}
				if at := slices.IndexFunc(def.Where, func(c study.Condition) bool { return c.Field.Text == own.Field.Text }); at >= 0 {
					shared[k] = def.Where[at]
				}
			}
		}
	}
	return shared
}
