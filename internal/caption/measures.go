// Package caption words what a picture or a CSV must say to be understood without its page: what was measured, where
// the numbers came from, and what is in doubt. It reads only a study's document and evidence, which are public.
package caption

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// mostMeasuresNamed keeps the foot of a picture from outgrowing its chart.
const mostMeasuresNamed = 6

// Measure says what a figure is, without saying of which rows: "the mean of “cost”".
func Measure(f *evidence.Figure, names evidence.Names) string {
	if f.Recipe == nil {
		return "the values that the source reports"
	}
	r := f.Recipe
	measured := measure.Describe(r.Measure)
	switch r.As {
	case recipe.AsRatio:
		return measured + ", divided by " + baseline(r, names)
	case recipe.AsChange:
		return measured + ", as a change from " + baseline(r, names)
	case recipe.AsDifference:
		return measured + ", minus " + baseline(r, names)
	case recipe.AsLower, recipe.AsHigher:
		return "the number of pairs in which " + measured + " is " + r.As + " than " + baseline(r, names)
	}
	return measured
}

// baseline names what sets the rows of a recipe's baseline apart from its own.
func baseline(r *recipe.Figure, names evidence.Names) string {
	var clauses []string
	for _, field := range r.Baseline.Fields() {
		if values := r.Baseline[field]; !slices.Equal(values, r.Where[field]) {
			quoted := func(value scalar.Value) string { return "“" + names.Of(field, value) + "”" }
			clauses = append(clauses, field+" is "+lists.Join(values, " or ", quoted))
		}
	}
	if len(clauses) == 0 {
		return "itself" // the baseline's own point
	}
	return "the same where " + strings.Join(clauses, " and ")
}

// Difference is Measure for the figures of a comparison.
func Difference(c evidence.Comparison, tested *evidence.Figure) string {
	return measure.Describe(tested.Recipe.Measure) + ": " + c.Side + " minus " + c.Baseline
}

// Measures says what the figures on one axis are, with their unit: "The mean of “cost”, in US dollars." Where they
// differ, it gives each measure after the series or the category that has it.
func Measures(figures []*evidence.Figure, unit string, names evidence.Names) []string {
	figures = lists.Without(figures, isOwnBaseline)
	groups := lists.GroupBy(figures, func(f *evidence.Figure) string { return Measure(f, names) })
	switch {
	case len(groups) == 0:
		return []string{WithUnit("Values", unit)}
	case len(groups) > mostMeasuresNamed:
		return []string{WithUnit("Several measures, which the chart's CSV names", unit)}
	}

	return lists.Map(groups, func(group []*evidence.Figure) string {
		measured := WithUnit(Measure(group[0], names), unit)
		if owner := ownerOf(group, figures); owner != "" && len(groups) > 1 {
			return owner + ": " + measured
		}
		return Capital(measured)
	})
}

func isOwnBaseline(f *evidence.Figure) bool {
	return f.Recipe != nil && f.Recipe.As != "" && maps.EqualFunc(f.Recipe.Baseline, f.Recipe.Where, slices.Equal)
}

// ownerOf is the series, or else the category, that has a group of figures and no other. It is "" where none has.
func ownerOf(group, all []*evidence.Figure) string {
	series := func(f *evidence.Figure) string { return f.Place.Series }
	label := func(f *evidence.Figure) string { return f.Place.Label }
	for _, nameOf := range []func(*evidence.Figure) string{series, label} {
		hasName := func(f *evidence.Figure) bool { return nameOf(f) == nameOf(group[0]) }
		if lists.All(group, hasName) && lists.Count(all, hasName) == len(group) {
			return nameOf(group[0])
		}
	}
	return ""
}

// WithUnit ends the words for a measure with its unit.
func WithUnit(measured, unit string) string { return measured + ", " + units.ShownIn(unit) + "." }

// Intervals says what the intervals of some figures are, and is "" where they have none. whisker is their chart's.
func Intervals(figures []*evidence.Figure, whisker string) string {
	var kinds []string
	for _, f := range figures {
		if f.CI != nil {
			kinds = lists.AppendOnce(kinds, interval(f, whisker))
		}
	}
	return Sentence(Capital(strings.Join(kinds, "; ")))
}

func interval(f *evidence.Figure, whisker string) string {
	if f.Recipe == nil && whisker == "" {
		return "as the source reports them, at a level that it does not state"
	}
	if f.Recipe == nil {
		return strings.TrimPrefix(whisker, "ci") + "% confidence, as the source reports them"
	}

	m := f.Recipe.Measure
	method := cmp.Or(evidence.MethodNames[f.Method], f.Method)
	if !m.Cluster.IsZero() && f.Recipe.As == "" {
		method += ", clustered by “" + m.Cluster.Text + "”"
	}
	return units.Number(100*m.Level) + "% confidence (" + method + ")"
}
