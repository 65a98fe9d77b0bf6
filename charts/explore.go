package charts

import "github.com/recount/recount/internal/lists"

// exploreBand is the share of a category's band that its marks take. explore.js reads it from the options.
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

	Overall     bool                 `json:"overall,omitempty"`
	Equivalence *exploredEquivalence `json:"equivalence,omitempty"`
	NumberLine  *exploredNumberLine  `json:"numberLine,omitempty"`
	Shades      *exploredShades      `json:"shades,omitempty"`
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

	Emphasis emphasis `json:"emphasis,omitempty"`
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
	Faded     bool     `json:"faded,omitempty"`
	Colour    int      `json:"colour,omitempty"` // of a heat map's cell
	Disputed  bool     `json:"disputed,omitempty"`
}

func (d documentChart) explore(opts Options) any {
	p := newPlot(d.chart, opts)
	options := p.kind.explore(p)
	options.recount.Overall = opts.Overall

	// go-echarts' renderer would turn text into code, so only its options are taken.
	built := options.chart.JSON()
	return map[string]any{
		"xAxis":   built["xAxis"],
		"yAxis":   built["yAxis"],
		"series":  built["series"],
		"recount": options.recount,
	}
}

func newExploration(p *plot, values numericScale) exploration {
	e := exploration{
		Kind:       p.kind.name,
		Title:      printable(p.chart.Title),
		Polarity:   p.chart.Polarity,
		Interval:   p.intervalName(),
		Band:       exploreBand,
		Categories: []string{},
		Ticks:      exploredTicks(values.ticks),
		Series:     []exploredSeries{},
	}
	for i, series := range p.chart.Series {
		e.Series = append(e.Series, exploredSeries{
			Name:   printable(series.Name),
			Colour: p.styles[i].colour,
			Symbol: symbols[p.styles[i].symbol],
			Marks:  []exploredMark{},

			Emphasis: p.emphases[i],
		})
	}
	for i, c := range p.categories {
		e.Categories = append(e.Categories, printable(c.label))
		for _, pt := range c.points {
			series := &e.Series[pt.series]
			series.Marks = append(series.Marks, newExploredMark(i, pt))
		}
	}
	return e
}

func exploredTicks(ticks []tick) []exploredTick {
	return lists.Map(ticks, func(t tick) exploredTick {
		return exploredTick{Value: t.value, Label: t.label, Base: t.base}
	})
}

func newExploredMark(category int, pt point) exploredMark {
	mark := exploredMark{
		Category:  category,
		Value:     pt.Value,
		Text:      pt.flaggedValue(),
		N:         pt.printed.n,
		Interval:  pt.printed.interval,
		Highlight: pt.Highlight,
		Faded:     pt.faded,
		Disputed:  pt.disputed,
	}
	if pt.style.colour >= weakestShade {
		mark.Colour = pt.style.colour
	}
	if pt.hasInterval() {
		mark.Lo, mark.Hi = pt.Lo, pt.Hi
	}
	return mark
}
