package figures

import (
	"fmt"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

const tooManyPointsHint = "group by a field with fewer values, narrow `where`, or use a table"

// point is one point of a chart. It is planned first, and gets its figure once that is computed.
type point struct {
	selection     selection
	series, label string
	keys          []category // its category, then its series, where they come from the rows
	category      []category // its category alone, where that comes from the rows
	listed        bool       // the author wrote it out, under `points`
	highlight     bool
	figure        *Figure
}

// planPoints lists a chart's points, series by series.
func (b *builder) planPoints(def *study.Chart) ([]point, bool) {
	templates, ok := b.pointTemplates(def)
	if !ok {
		return nil, false
	}
	var all, byCategory []selection
	for _, template := range templates {
		all = append(all, template.selection)
		if !template.listed {
			byCategory = append(byCategory, template.selection)
		}
	}

	categories, ok := b.categories(def.By, byCategory...)
	seriesKeys := []category{{}} // one pass over the templates, which have their series already
	if ok && !def.SeriesBy.IsZero() {
		seriesKeys, ok = b.categories(def.SeriesBy, all...)
	}

	listed := len(all) - len(byCategory)
	count := (len(byCategory)*len(categories) + listed) * len(seriesKeys)
	if count > mostCells || len(categories) > charts.MaxMarks {
		message := fmt.Sprintf("chart %s would have %s, and a chart holds %s",
			def.ID, units.Plural(count, "point"), units.Integer(charts.MaxMarks))
		b.diags.Error(def.Pos, diag.CodeLimit, message, tooManyPointsHint)
		return nil, false
	}

	var points []point
	for _, series := range seriesKeys {
		for _, template := range templates {
			points = append(points, template.expand(categories, series)...)
		}
	}
	return points, ok
}

// pointTemplates has each point that the author listed, and one without a label for each series that lists none.
func (b *builder) pointTemplates(def *study.Chart) ([]point, bool) {
	var templates []point
	allOK := true
	for i := range def.Series {
		series := &def.Series[i]
		if series.Points == nil {
			selected, ok := b.selectRows(&series.Figure)
			allOK = allOK && ok
			templates = append(templates, point{selection: selected, series: series.Name})
		}
		for j := range series.Points {
			listed := &series.Points[j]
			selected, ok := b.selectRows(&listed.Figure)
			allOK = allOK && ok
			templates = append(templates, point{
				selection: selected,
				series:    series.Name,
				label:     listed.Label,
				listed:    true,
				highlight: listed.Highlight,
			})
		}
	}
	return templates, allOK
}

// expand gives a point that has a label as it is, and otherwise one for each category.
func (p point) expand(categories []category, series category) []point {
	var seriesKey []category
	if series.field != "" {
		p.series = series.name
		seriesKey = []category{series}
	}
	if p.label != "" {
		p.keys = seriesKey
		return []point{p}
	}

	points := make([]point, len(categories))
	for i, c := range categories {
		p.label = c.name
		p.category = []category{c}
		p.keys = append([]category{c}, seriesKey...)
		points[i] = p
	}
	return points
}
