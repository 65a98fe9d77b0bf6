package charts

import (
	"encoding/json"
	"math"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	eopts "github.com/go-echarts/go-echarts/v2/opts"

	"github.com/recount/recount/schema"
)

// The share of a category's band that its marks take. explore.js reads it from the options.
const exploreBand = 0.8

// exploration is what explore.js needs beyond ECharts' own options. Authors' text that ECharts would read as a
// template is only here, and reaches the screen through functions and DOM nodes.
type exploration struct {
	Kind       string           `json:"kind"`
	Title      string           `json:"title"`
	Polarity   string           `json:"polarity,omitempty"`
	Interval   string           `json:"interval"`
	Band       float64          `json:"band"`
	Categories []string         `json:"categories"`
	Ticks      []exploredTick   `json:"ticks"`
	Series     []exploredSeries `json:"series"`
}

type exploredTick struct {
	Value float64 `json:"value"`
	Label string  `json:"label"`
	Base  bool    `json:"base,omitempty"`
}

type exploredSeries struct {
	Name   string         `json:"name"`
	Colour int            `json:"colour"`
	Symbol string         `json:"symbol"`
	Marks  []exploredMark `json:"marks"`
}

type exploredMark struct {
	Category  int      `json:"category"`
	Value     float64  `json:"value"`
	Lo        *float64 `json:"lo,omitempty"`
	Hi        *float64 `json:"hi,omitempty"`
	Text      string   `json:"text"`
	N         string   `json:"n,omitempty"`
	Interval  string   `json:"interval,omitempty"`
	Highlight bool     `json:"highlight,omitempty"`
}

// ExploreOptions is the JSON that explore.js mounts: options for ECharts, with what its controls and tooltips
// need under the key "recount". It is safe inside a script element.
func ExploreOptions(chart schema.Chart, opts Options) ([]byte, error) {
	p, err := newPlot(chart, opts)
	if err != nil {
		return nil, err
	}
	e := p.exploration()
	// go-echarts' renderer would turn text into code, so only its options are taken.
	built := p.echartsAxes(e)
	for i, series := range e.Series {
		built.MultiSeries = append(built.MultiSeries, e.echartsSeries(i, series), e.echartsWhiskers(i, series))
	}
	built.Validate()
	all := built.JSON()
	return json.Marshal(map[string]any{"xAxis": all["xAxis"], "yAxis": all["yAxis"], "series": all["series"], "recount": e})
}

func (p *plot) exploration() exploration {
	e := exploration{
		Kind: p.Kind, Title: printable(p.Title), Polarity: p.Polarity, Interval: p.intervalName(), Band: exploreBand,
		Categories: []string{}, Series: []exploredSeries{},
	}
	for _, t := range p.scale.ticks {
		e.Ticks = append(e.Ticks, exploredTick{t.value, t.label, t.base})
	}
	for i, series := range p.Series {
		e.Series = append(e.Series, exploredSeries{printable(series.Name), p.looks[i].colour, symbols[p.looks[i].symbol], []exploredMark{}})
	}
	for i, c := range p.categories {
		e.Categories = append(e.Categories, printable(c.label))
		for _, m := range c.marks {
			explored := exploredMark{Category: i, Value: m.Value, Text: m.value, N: m.n, Interval: m.interval, Highlight: m.Highlight}
			if m.hasInterval() {
				explored.Lo, explored.Hi = m.Lo, m.Hi
			}
			e.Series[m.series].Marks = append(e.Series[m.series].Marks, explored)
		}
	}
	return e
}

// echartsAxes has a value axis, a category axis, and beside that a hidden one on which marks can stand between categories.
func (p *plot) echartsAxes(e exploration) *echarts.Bar {
	chart := echarts.NewBar()
	last := math.Max(1, float64(len(e.Categories))) - 0.5
	if p.Kind == schema.Line {
		chart.SetXAxis(e.Categories)
		chart.XAxisList[0].Type = "category"
		chart.ExtendXAxis(eopts.XAxis{Type: "value", Min: -0.5, Max: last, Show: eopts.Bool(false)})
		chart.YAxisList[0] = eopts.YAxis{Type: "value", Min: p.scale.lo, Max: p.scale.hi}
		return chart
	}
	chart.XAxisList[0] = eopts.XAxis{Type: "value", Min: p.scale.lo, Max: p.scale.hi}
	chart.YAxisList[0] = eopts.YAxis{Type: "category", Data: e.Categories, Inverse: eopts.Bool(true)}
	chart.ExtendYAxis(eopts.YAxis{Type: "value", Min: -0.5, Max: last, Inverse: eopts.Bool(true), Show: eopts.Bool(false)})
	return chart
}

// point is a value at a place along the categories.
func (e exploration) point(value any, place float64) []any {
	if e.Kind == schema.Line {
		return []any{place, value}
	}
	return []any{value, place}
}

func (e exploration) dodged(category, series int) float64 {
	if e.Kind == schema.Line {
		return float64(category)
	}
	return float64(category) + ((float64(series)+0.5)/float64(len(e.Series))-0.5)*e.Band
}

func (e exploration) echartsSeries(index int, series exploredSeries) echarts.SingleSeries {
	out := echarts.SingleSeries{Type: "bar", ItemStyle: &eopts.ItemStyle{Color: colours[series.Colour].fill}}
	data := make([][]any, len(e.Categories))
	for category := range data {
		data[category] = e.point(nil, float64(category))
	}
	for _, m := range series.Marks {
		place := float64(m.Category)
		if e.Kind == schema.DotRange {
			place = e.dodged(m.Category, index)
		}
		data[m.Category] = e.point(m.Value, place)
	}
	out.Data = data
	switch e.Kind {
	case schema.DotRange:
		out.Type, out.YAxisIndex, out.Symbol, out.SymbolSize = "scatter", 1, "path://"+series.Symbol, symbolWidth
	case schema.Line:
		out.Type, out.Symbol, out.SymbolSize = "line", "path://"+series.Symbol, symbolWidth-2
	case schema.StackedBar:
		out.Stack = "all"
	default:
		out.BarGap, out.BarCategoryGap = "0%", number((1-e.Band)*100)+"%"
	}
	return out
}

// echartsWhiskers is one line with a gap after each interval.
func (e exploration) echartsWhiskers(index int, series exploredSeries) echarts.SingleSeries {
	data := [][]any{}
	for _, m := range series.Marks {
		if m.Lo != nil && e.Kind != schema.StackedBar {
			place := e.dodged(m.Category, index)
			data = append(data, e.point(*m.Lo, place), e.point(*m.Hi, place), e.point(nil, place))
		}
	}
	out := echarts.SingleSeries{Type: "line", Symbol: "none", Data: data, YAxisIndex: 1}
	if e.Kind == schema.Line {
		out.XAxisIndex, out.YAxisIndex = 1, 0
	}
	return out
}
