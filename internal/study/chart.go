package study

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/yamldoc"
	"github.com/recount/recount/schema"
)

var (
	chartKeys  = slices.Concat([]string{"id", "title", "subtitle", "note", "kind", "by", "series", "points", "highlight", "sort", "expect"}, inheritedKeys)
	seriesKeys = slices.Concat([]string{"name", "points", "expect"}, inheritedKeys)
	pointKeys  = slices.Concat([]string{"label", "quoted", "highlight", "expect"}, inheritedKeys)
	chartKinds = []string{schema.DotRange, schema.Bar, schema.GroupedBar, schema.StackedBar, schema.Line}
)

func (p *parser) chart(n *yamldoc.Node) (Chart, bool) {
	const what = "a chart"
	if !p.Object(n, what, chartKeys...) {
		return Chart{}, false
	}
	s := p.enter(scope{}, n)
	chart := Chart{
		Pos: n.Pos, ID: p.id(p.Required(n, "id", what), "chart"), Kind: p.Choice(p.Required(n, "kind", what), "kind of chart", chartKinds...),
		Title: p.word(p.Required(n, "title", what)), Subtitle: p.word(n.Get("subtitle")), Note: p.word(n.Get("note")),
		By: p.name(n.Get("by")), Sort: p.name(n.Get("sort")), Where: s.Where, Highlight: p.narrow(nil, n.Get("highlight")),
	}
	list := n.Get("series")
	if list.Is(yamldoc.Scalar) {
		chart.SeriesBy = p.name(list)
	}
	if list == nil || list.Is(yamldoc.Scalar) {
		series, ok := p.series(&chart, s, n, n.Get("points"))
		if series.Name = "Value"; s.measure != nil {
			series.Name = Heading(s.measure.key())
		}
		chart.Series = []Series{series}
		return chart, ok
	}
	if expect := n.Get("expect"); expect != nil {
		p.Diags.Error(expect.Pos, diag.CodeBadFigure, "this chart lists its series, so `expect` belongs on one of them", "move it into the series")
	}
	names := map[string]diag.Pos{}
	chart.Series = each(p, list, func(item *yamldoc.Node) (Series, bool) {
		if !p.Object(item, "a series", seriesKeys...) {
			return Series{}, false
		}
		series, ok := p.series(&chart, p.enter(s, item), item, cmp.Or(item.Get("points"), n.Get("points")))
		series.Name = p.Text(p.Required(item, "name", "a series"))
		p.unique(names, series.Name, item.Pos, "name")
		return series, ok
	})
	if len(p.Items(list)) == 0 {
		p.Mismatch(list, "at least one series", "name a field, or list `{name, measure}`")
	}
	return chart, len(chart.Series) == len(p.Items(list))
}

// series reads the one series that n describes, by the chart's categories or from a list of points.
func (p *parser) series(chart *Chart, s scope, n, points *yamldoc.Node) (series Series, ok bool) {
	if points == nil {
		if chart.By.IsZero() {
			p.Diags.Error(n.Pos, diag.CodeMissingKey, "a chart needs `by` or `points`", "`by` names the field whose values are the categories")
		}
		series.Figure, ok = p.figure(s, n.Get("expect"), "a chart", chart.By, chart.SeriesBy)
		return series, ok
	}
	if n.Get("by") != nil {
		p.Diags.Error(points.Pos, diag.CodeBadFigure, "`points` stands in place of `by`", "keep one of them")
	}
	if expect := n.Get("expect"); expect != nil {
		p.Diags.Error(expect.Pos, diag.CodeBadFigure, "the points are listed, so `expect` belongs on one of them", "move it into the point")
	}
	labels := map[string]diag.Pos{}
	series.Points = each(p, points, func(item *yamldoc.Node) (point Point, ok bool) {
		if !p.Object(item, "a point", pointKeys...) {
			return point, false
		}
		point.Label, point.Highlight = p.Text(p.Required(item, "label", "a point")), p.Bool(item.Get("highlight"))
		p.unique(labels, point.Label, item.Pos, "label")
		point.Figure, ok = p.figure(p.enterSingle(s, item), item.Get("expect"), "a point", recipe.Given(chart.SeriesBy)...)
		if point.Quoted != nil && !chart.SeriesBy.IsZero() {
			p.Diags.Error(item.Pos, diag.CodeBadFigure, fmt.Sprintf("a quoted point has no rows to split by %q", chart.SeriesBy.Text), "list the series, each with its own points")
		}
		return point, ok
	})
	if len(p.Items(points)) == 0 {
		p.Mismatch(points, "at least one point", "list `{label, measure}` or `{label, quoted}`")
	}
	return series, len(series.Points) == len(p.Items(points))
}
