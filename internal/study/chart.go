package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/yamldoc"
)

var (
	chartKeys = slices.Concat(
		[]string{"id", "title", "subtitle", "note", "kind", "by", "series", "points", "highlight", "sort", "expect"},
		slices.Sorted(maps.Keys(ownKeys)),
		inheritedKeys,
	)
	seriesKeys = slices.Concat([]string{"name", "points", "expect"}, inheritedKeys)
	pointKeys  = slices.Concat([]string{"label", "quoted", "highlight", "expect"}, inheritedKeys)
)

func (p *parser) chart(n *yamldoc.Node) (Chart, bool) {
	const what = "a chart"
	if !p.read.Object(n, what, chartKeys...) {
		return Chart{}, false
	}

	s := p.enter(scope{}, n)
	chart := Chart{
		Pos:       n.Pos,
		ID:        p.figureID(n, what, chartIDs),
		Kind:      p.read.Choice(p.read.Required(n, "kind", what), "kind of chart", chartKinds()...),
		Title:     p.word(p.read.Required(n, "title", what)),
		Subtitle:  p.word(n.Get("subtitle")),
		Note:      p.word(n.Get("note")),
		By:        p.name(n.Get("by")),
		Sort:      p.name(n.Get("sort")),
		Where:     s.figure.Where,
		Highlight: p.narrow(nil, n.Get("highlight")),
	}
	if chart.Kind == "" && cmp.Or(n.Get("x"), n.Get("across")) != nil {
		return chart, false // its keys make sense only once its kind is mended
	}
	p.checkKeysOfKind(chart.Kind, n)

	var ok bool
	switch chart.Kind {
	case evidence.Scatter:
		ok = p.scatter(&chart, s, n)
	case evidence.HeatMap:
		ok = p.heatMap(&chart, s, n)
	default:
		start := p.mark()
		chart.Numbers = p.numberAxis(n)
		if p.failedSince(start) {
			return chart, false
		}
		chart.Series, ok = p.chartSeries(&chart, s, n)
	}
	return chart, ok
}

// chartSeries reads `series`: a list of them, or a field with a series for each value, or left out for a single one.
func (p *parser) chartSeries(chart *Chart, s scope, n *yamldoc.Node) ([]Series, bool) {
	series := n.Get("series")
	if series.Is(yamldoc.List) || series.Is(yamldoc.Map) {
		return p.listedSeries(chart, s, n)
	}
	chart.SeriesBy = p.name(series)
	return p.ownSeries(chart, s, n)
}

// ownSeries reads the one series that the chart n describes itself.
func (p *parser) ownSeries(chart *Chart, s scope, n *yamldoc.Node) ([]Series, bool) {
	series, ok := p.series(chart, s, n, n.Get("points"))
	series.Name = "Value"
	if s.measure != nil {
		series.Name = Heading(s.measure.key())
	}
	return []Series{series}, ok
}

// listedSeries reads the series that the chart n lists, and reports whether all are sound.
func (p *parser) listedSeries(chart *Chart, s scope, n *yamldoc.Node) ([]Series, bool) {
	if expect := n.Get("expect"); expect != nil {
		message := "this chart lists its series, so `expect` belongs on one of them"
		p.diags.Error(expect.Pos, diag.CodeBadFigure, message, "move it into the series")
	}
	list := n.Get("series")
	if isEmptyList(list) {
		p.read.Mismatch(list, "at least one series", "name a field, or list `{name, measure}`")
	}

	names := map[string]diag.Pos{}
	sound := each(p, list, func(item *yamldoc.Node) (Series, bool) {
		const what = "a series"
		if !p.read.Object(item, what, seriesKeys...) {
			return Series{}, false
		}
		points := cmp.Or(item.Get("points"), n.Get("points"))
		series, ok := p.series(chart, p.enter(s, item), item, points)
		series.Name = p.read.Text(p.read.Required(item, "name", what))
		p.unique(names, series.Name, item.Pos, "name")
		return series, ok
	})
	return sound, len(sound) == len(p.read.Items(list))
}

// series reads the one series that n describes, by the chart's categories or from a list of points.
func (p *parser) series(chart *Chart, s scope, n, points *yamldoc.Node) (Series, bool) {
	if chart.Numbers != nil && !chart.Numbers.UpTo.IsZero() {
		return p.thresholdSeries(chart, s, n, points)
	}
	expect := n.Get("expect")
	if points == nil {
		if chart.By.IsZero() {
			hint := "`by` names the field whose values are the categories"
			p.diags.Error(n.Pos, diag.CodeMissingKey, "a chart needs `by` or `points`", hint)
		}
		figure, ok := p.figure(s, expect, "a chart", chart.By, chart.SeriesBy)
		return Series{Figure: figure}, ok
	}

	if n.Get("by") != nil {
		const message = "a chart takes either `points` or `by`, not both"
		p.diags.Error(points.Pos, diag.CodeBadFigure, message, "keep one of them")
	}
	if expect != nil {
		message := "the points are listed, so `expect` belongs on one of them"
		p.diags.Error(expect.Pos, diag.CodeBadFigure, message, "move it into the point")
	}
	if isEmptyList(points) {
		p.read.Mismatch(points, "at least one point", "list `{label, measure}` or `{label, quoted}`")
	}

	labels := map[string]diag.Pos{}
	sound := each(p, points, func(item *yamldoc.Node) (Point, bool) { return p.point(chart, s, item, labels) })
	return Series{Points: sound}, len(sound) == len(p.read.Items(points))
}

// point reads a listed point. labels has those of the points before it in its series.
func (p *parser) point(chart *Chart, outer scope, n *yamldoc.Node, labels map[string]diag.Pos) (Point, bool) {
	const what = "a point"
	if !p.read.Object(n, what, pointKeys...) {
		return Point{}, false
	}

	point := Point{
		Label:     p.read.Text(p.read.Required(n, "label", what)),
		Highlight: p.read.Bool(n.Get("highlight")),
	}
	p.unique(labels, point.Label, n.Pos, "label")

	var ok bool
	point.Figure, ok = p.figure(p.enterSingle(outer, n), n.Get("expect"), what, chart.SeriesBy)
	if point.Quoted != nil && !chart.SeriesBy.IsZero() {
		message := fmt.Sprintf("a quoted point has no rows to split by %q", chart.SeriesBy.Text)
		p.diags.Error(n.Pos, diag.CodeBadFigure, message, "list the series, each with its own points")
	}
	return point, ok
}
