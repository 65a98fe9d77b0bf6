package charts

import (
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
)

// exploredScatter is all that explore/scatter.js draws from. Places are shares of an axis, so it needs no scales.
type exploredScatter struct {
	Kind   string           `json:"kind"`
	Title  string           `json:"title"`
	X      exploredAxis     `json:"x"`
	Y      exploredAxis     `json:"y"`
	Series []exploredSeries `json:"series"`
	Points []exploredPoint  `json:"points"`
	Steps  [][2]float64     `json:"steps,omitempty"`
	Asides []string         `json:"asides,omitempty"`
}

type exploredAxis struct {
	Label    string       `json:"label"`
	Reading  string       `json:"reading"`
	Interval string       `json:"interval"`
	Ticks    []placedTick `json:"ticks"`
}

type placedTick struct {
	At    float64 `json:"at"`
	Label string  `json:"label"`
}

type exploredPoint struct {
	Label     string        `json:"label"`
	Series    int           `json:"series"`
	Frontier  bool          `json:"frontier,omitempty"`
	Highlight bool          `json:"highlight,omitempty"`
	X         exploredValue `json:"x"`
	Y         exploredValue `json:"y"`
}

type exploredValue struct {
	Value    float64  `json:"value"`
	Lo       *float64 `json:"lo,omitempty"`
	Hi       *float64 `json:"hi,omitempty"`
	Text     string   `json:"text"`
	N        string   `json:"n,omitempty"`
	Interval string   `json:"interval,omitempty"`
	Disputed bool     `json:"disputed,omitempty"`

	At   float64  `json:"at"`
	From *float64 `json:"from,omitempty"`
	To   *float64 `json:"to,omitempty"`
}

func (s Scatter) explore(opts Options) any {
	p := newScatterPlot(s, opts)
	e := exploredScatter{
		Kind:   scatterKind,
		Title:  printable(s.Title),
		X:      p.x.explored(),
		Y:      p.y.explored(),
		Series: []exploredSeries{},
		Points: []exploredPoint{},
		Asides: p.asides,
		Steps: lists.Map(p.steps(), func(at [2]float64) [2]float64 {
			return [2]float64{briefShare(at[0]), briefShare(at[1])}
		}),
	}
	for i, name := range p.series {
		style := p.styles[i]
		series := exploredSeries{Name: printable(name), Colour: style.colour, Symbol: symbols[style.symbol]}
		e.Series = append(e.Series, series)
	}
	for _, pt := range p.points {
		e.Points = append(e.Points, exploredPoint{
			Label:     printable(pt.Label),
			Series:    p.seriesOf(pt),
			Frontier:  pt.Frontier,
			Highlight: pt.Highlight,
			X:         p.x.exploredValue(pt.X),
			Y:         p.y.exploredValue(pt.Y),
		})
	}
	return map[string]any{"recount": e}
}

func (a scaledAxis) explored() exploredAxis {
	e := exploredAxis{
		Label:    printable(a.Label),
		Reading:  a.reading(),
		Interval: intervalName(a.Whisker),
		Ticks:    []placedTick{},
	}
	for _, t := range a.scale.ticks {
		e.Ticks = append(e.Ticks, placedTick{At: briefShare(a.at(t.value)), Label: t.label})
	}
	return e
}

func (a scaledAxis) exploredValue(v *Value) exploredValue {
	numbers := a.printed(v)
	e := exploredValue{
		Value:    v.Number,
		Text:     numbers.value,
		N:        numbers.n,
		Interval: numbers.interval,
		Disputed: v.Mark.Dispute != "",
		At:       briefShare(a.at(v.Number)),
	}
	if e.Disputed {
		e.Text += DisputeSign
	}
	if v.hasInterval() {
		e.Lo, e.Hi = v.Lo, v.Hi
		e.From, e.To = new(briefShare(a.at(*v.Lo))), new(briefShare(a.at(*v.Hi)))
	}
	return e
}

// briefShare is right to a tenth of a pixel in a thousand.
func briefShare(share float64) float64 { return units.Round(share, 4) }
