package study

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/yamldoc"
)

const thresholdsExample = "for example `upTo: {steps: [10, 25, 50]}`"

// NumberAxis is the axis of a line whose categories are numbers.
type NumberAxis struct {
	Scale recipe.Word // zero where the author chose none
	// UpTo is the field for which the line has a point at each of Thresholds. It is zero for a line by categories.
	UpTo       recipe.Word
	Thresholds []float64
}

// numberAxis is nil for a chart whose categories are evenly spaced.
func (p *parser) numberAxis(n *yamldoc.Node) *NumberAxis {
	upTo := n.Get("upTo")
	if upTo == nil && n.Get("scale") == nil {
		return nil
	}
	if sort := n.Get("sort"); sort != nil {
		p.diags.Error(sort.Pos, diag.CodeBadFigure, "points on an axis of numbers cannot be sorted", "remove `sort`")
	}

	axis := &NumberAxis{Scale: p.scale(n.Get("scale"))}
	if upTo == nil {
		return axis
	}
	if len(upTo.Entries) != 1 {
		p.read.Mismatch(upTo, "one field with its thresholds", thresholdsExample)
		return axis
	}
	axis.UpTo = p.name(upTo.Entries[0].Key)
	axis.Thresholds = p.thresholds(upTo.Entries[0].Value)
	return axis
}

func (p *parser) thresholds(list *yamldoc.Node) []float64 {
	if len(p.read.Items(list)) == 0 {
		p.read.Mismatch(list, "at least one threshold", thresholdsExample)
	}
	seen := map[string]diag.Pos{}
	return each(p, list, func(item *yamldoc.Node) (float64, bool) {
		if item.Value.Kind != scalar.Number {
			p.read.Mismatch(item, "a number", thresholdsExample)
			return 0, false
		}
		p.unique(seen, item.Value.String(), item.Pos, "threshold")
		return item.Value.Num, true
	})
}

// thresholdSeries makes the series that n describes of a point for each of its chart's thresholds.
func (p *parser) thresholdSeries(chart *Chart, s scope, n, points *yamldoc.Node) (Series, bool) {
	axis := chart.Numbers
	if !chart.By.IsZero() || points != nil {
		message := "`upTo` gives the points of this line, so it takes no `by` or `points`"
		p.diags.Error(axis.UpTo.Pos, diag.CodeBadFigure, message, "for a line for each model, write `series: model`")
	}
	expected := p.expectByThreshold(chart, n.Get("expect"))

	var series Series
	for _, threshold := range axis.Thresholds {
		limited := s
		if s.measure != nil {
			limited.measure = p.limit(s.measure, recipe.Limit{Field: axis.UpTo, Most: threshold})
			limited.faulty = s.faulty || limited.measure == nil
		}
		figure, ok := p.figure(limited, nil, "a chart", chart.SeriesBy)
		if !ok {
			return series, false
		}
		figure.Expect = expected[threshold]
		figure.Data.useVerbatim(figure.Expect.fields())
		series.Points = append(series.Points, Point{Figure: figure, Label: scalar.OfNumber(threshold).String()})
	}
	return series, len(series.Points) > 0
}

// limit is a measure with a limit in place of any that it has on that field. It gives nil where it can have none.
func (p *parser) limit(def *measureDef, limit recipe.Limit) *measureDef {
	limited := *def
	isOnField := func(other recipe.Limit) bool { return other.Field.Text == limit.Field.Text }
	limited.recipe.UpTo = append(lists.Without(def.recipe.UpTo, isOnField), limit)
	slices.SortFunc(limited.recipe.UpTo, func(a, b recipe.Limit) int { return cmp.Compare(a.Field.Text, b.Field.Text) })

	for _, fault := range measure.Validate(limited.recipe) {
		if !fault.Incomplete { // such a part is for bind to fill in
			p.diags.Error(limit.Field.Pos, diag.CodeBadMeasure, fault.Message, fault.Hint)
			return nil
		}
	}
	return &limited
}

// expectByThreshold reads `{10: 25%}`, or for a chart with a field of series `{10: {sonnet: 25%}}`.
func (p *parser) expectByThreshold(chart *Chart, n *yamldoc.Node) map[float64]*Expect {
	expected := map[float64]*Expect{}
	for _, keyed := range p.expectByValue(n, 1+len(recipe.Given(chart.SeriesBy))) {
		threshold, isNumber := scalar.ParseNumber(keyed.Key.Text)
		if !isNumber || !slices.Contains(chart.Numbers.Thresholds, threshold) {
			message := fmt.Sprintf("`expect` has a number for %q, "+
				"which is not a threshold of this line", keyed.Key.Text)
			p.diags.Error(keyed.Key.Pos, diag.CodeUnknownValue, message, "name one of those under `upTo`")
		}
		expected[threshold] = keyed.Expect
	}
	return expected
}
