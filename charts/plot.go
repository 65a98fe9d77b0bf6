package charts

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// plot is what a chart means, before anything has a place.
type plot struct {
	schema.Chart
	looks      []look // by series
	categories []category
	scale      scale
	laidLanes  []drawing
}

type category struct {
	label string
	marks []mark // in the order of the series, less those that have no value here
}

type mark struct {
	schema.Point
	series       int
	look         look
	href, figure string
	// As printed. The last two are empty where the point has none.
	value, interval, n string
}

func newPlot(chart schema.Chart, opts Options) (*plot, error) {
	if err := Check(chart); err != nil {
		return nil, err
	}
	p := &plot{Chart: chart, looks: opts.Palette.of(chart.Series)}
	labels, places := mergeCategories(append([]schema.Series{orderAsSeries(chart, opts.Order)}, chart.Series...))
	places = places[1:]
	p.categories = make([]category, len(labels))
	for i, label := range labels {
		p.categories[i].label = label
	}
	for s, series := range chart.Series {
		for i := range series.Points {
			c := &p.categories[places[s][i]]
			c.marks = append(c.marks, p.newMark(s, i, opts))
		}
	}
	p.scale = newScale(p, opts.ZeroLine)
	return p, nil
}

func (p *plot) newMark(series, index int, opts Options) mark {
	var given Mark
	if opts.Mark != nil {
		given = opts.Mark(series, index)
	}
	m := mark{
		Point: p.Series[series].Points[index], series: series, look: p.looks[series],
		href: given.Href, figure: given.Figure, value: given.Value, interval: given.Interval,
	}
	format := units.Format{Unit: p.Unit, Signed: opts.ZeroLine}
	if m.N != nil {
		format.N = *m.N
		m.n = "n=" + units.Number(*m.N)
	}
	if m.value == "" {
		m.value = format.Show(m.Value)
	}
	if m.interval == "" && m.hasInterval() {
		m.interval = format.Interval(*m.Lo, *m.Hi)
	}
	return m
}

func (m mark) hasInterval() bool { return m.Lo != nil && m.Hi != nil }

// extent is the lowest and highest value that a mark and its whisker cover.
func (m mark) extent() (lo, hi float64) {
	if m.hasInterval() {
		return min(m.Value, *m.Lo, *m.Hi), max(m.Value, *m.Lo, *m.Hi)
	}
	return m.Value, m.Value
}

func (c category) highlighted() bool {
	return slices.ContainsFunc(c.marks, func(m mark) bool { return m.Highlight })
}

// describe is a mark in words, for its tooltip and for a screen reader.
func (p *plot) describe(m mark) string {
	text := m.Label + ": " + m.value
	if len(p.Series) > 1 {
		text = p.Series[m.series].Name + ", " + text
	}
	if m.n != "" {
		text += " " + m.n
	}
	if m.interval != "" {
		text += ", " + p.intervalName() + " " + m.interval
	}
	if m.Highlight {
		text += " (highlighted)"
	}
	return printable(text)
}

// intervalName states a level only where the document does.
func (p *plot) intervalName() string {
	if level, ok := strings.CutPrefix(p.Whisker, "ci"); ok && level != "" && strings.Trim(level, "0123456789.") == "" {
		return level + "% interval"
	}
	return "interval"
}

// key is one entry of the legend: a series, or a hint on how to read the chart.
type key struct {
	text string
	icon shape
}

func (p *plot) legend() []key {
	var keys []key
	for i, series := range p.Series {
		if len(p.Series) > 1 || (series.Name != "" && series.Name != p.Title && series.Name != "Value") {
			keys = append(keys, key{printable(series.Name), symbolAt(x{}, 0, p.looks[i])})
		}
	}
	hint := func(text, path string) {
		keys = append(keys, key{text, shape{kind: pathShape, role: hintRole, path: path}})
	}
	whiskers := p.Kind != schema.StackedBar && slices.ContainsFunc(p.categories, func(c category) bool {
		return slices.ContainsFunc(c.marks, mark.hasInterval)
	})
	icons := hintIcons[p.Kind == schema.Line]
	if whiskers {
		name := p.intervalName()
		hint(strings.ToUpper(name[:1])+name[1:], icons.whisker)
	}
	switch p.Polarity {
	case "lower":
		hint("Lower is better", icons.lower)
	case "higher":
		hint("Higher is better", icons.higher)
	}
	return keys
}

// hintIcons are keyed by whether values run up the page.
var hintIcons = map[bool]struct{ whisker, lower, higher string }{
	false: {"M-6-3v6m0-3h12m0-3v6", "M6 0h-12m4-4l-4 4l4 4", "M-6 0h12m-4-4l4 4l-4 4"},
	true:  {"M-3-6h6m-3 0v12m-3 0h6", "M0-6v12m-4-4l4 4l4-4", "M0 6v-12m-4 4l4-4l4 4"},
}

// orderAsSeries is a series that has the chart's categories in a given order, and so imposes it on the merge.
func orderAsSeries(chart schema.Chart, order []string) (guide schema.Series) {
	drawn := map[string]bool{}
	for _, series := range chart.Series {
		for _, point := range series.Points {
			drawn[point.Label] = true
		}
	}
	for _, label := range order {
		if drawn[label] {
			drawn[label], guide.Points = false, append(guide.Points, schema.Point{Label: label})
		}
	}
	return guide
}

// mergeCategories finds one order that keeps each series' own. Where the series disagree or leave it open,
// the category met first comes first. places gives each point's index in labels.
func mergeCategories(all []schema.Series) (labels []string, places [][]int) {
	// A label that one series repeats is a category each time, so that no point hides another.
	type occurrence struct {
		label string
		nth   int
	}
	ids := map[occurrence]int{}
	var met []string
	var followers [][]int
	var waiting []int // how many predecessors are not yet placed
	places = make([][]int, len(all))
	for s, series := range all {
		seen := map[string]int{}
		for i, point := range series.Points {
			this := occurrence{point.Label, seen[point.Label]}
			seen[point.Label]++
			id, ok := ids[this]
			if !ok {
				id, ids[this] = len(met), len(met)
				met, followers, waiting = append(met, point.Label), append(followers, nil), append(waiting, 0)
			}
			if i > 0 {
				previous := places[s][i-1]
				followers[previous] = append(followers[previous], id)
				waiting[id]++
			}
			places[s] = append(places[s], id)
		}
	}
	rank := make([]int, len(met))
	left := make([]int, len(met))
	for id := range left {
		left[id] = id
	}
	for len(left) > 0 {
		next := max(0, slices.IndexFunc(left, func(id int) bool { return waiting[id] == 0 }))
		id := left[next]
		left = slices.Delete(left, next, next+1)
		rank[id], labels = len(labels), append(labels, met[id])
		for _, follower := range followers[id] {
			waiting[follower]--
		}
	}
	for _, series := range places {
		for i, id := range series {
			series[i] = rank[id]
		}
	}
	return labels, places
}
