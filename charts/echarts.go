package charts

import (
	"slices"
	"sync"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	eopts "github.com/go-echarts/go-echarts/v2/opts"
)

// hiddenAxis is the index of a numeric axis that lies along the categories, so that marks can stand between them.
// Category i is at i on it, and its band reaches half a unit to each side.
const hiddenAxis = 1

// exploreOptions is a chart for Explore. A kind starts from a set of axes, and adds its series.
type exploreOptions struct {
	recount  exploration
	chart    *echarts.Bar // any type with x and y axes would do
	vertical bool         // the values run upwards
}

// echartsData is pairs of x and y, in which nil leaves a gap.
type echartsData [][]any

// blankChart is made once, since go-echarts fills in its defaults by reflection.
var blankChart = sync.OnceValue(echarts.NewBar)

// newAxes is a chart with one x axis, one y axis and no series. It shares all else with other charts, so its
// Validate, which rewrites the list of scripts, must not be called.
func newAxes() *echarts.Bar {
	chart := *blankChart()
	chart.XAxisList = slices.Clone(chart.XAxisList)
	chart.YAxisList = slices.Clone(chart.YAxisList)
	return &chart
}

// newRowOptions has categories that run down, and values that run across.
func newRowOptions(p *plot, values numericScale) exploreOptions {
	e := newExploration(p, values)
	first, last := e.hiddenRange()
	yes, no := eopts.Bool(true), eopts.Bool(false)

	chart := newAxes()
	chart.XAxisList[0] = eopts.XAxis{Type: "value", Min: values.lo, Max: values.hi}
	chart.YAxisList[0] = eopts.YAxis{Type: "category", Data: e.Categories, Inverse: yes}
	chart.ExtendYAxis(eopts.YAxis{Type: "value", Min: first, Max: last, Inverse: yes, Show: no})
	return exploreOptions{recount: e, chart: chart}
}

// newColumnOptions has categories that run across, and values that run upwards.
func newColumnOptions(p *plot, values numericScale) exploreOptions {
	e := newExploration(p, values)
	first, last := e.hiddenRange()

	chart := newAxes()
	chart.XAxisList[0].Data = e.Categories
	chart.XAxisList[0].Type = "category"
	chart.ExtendXAxis(eopts.XAxis{Type: "value", Min: first, Max: last, Show: eopts.Bool(false)})
	chart.YAxisList[0] = eopts.YAxis{Type: "value", Min: values.lo, Max: values.hi}
	return exploreOptions{recount: e, chart: chart, vertical: true}
}

func (e exploration) hiddenRange() (first, last float64) {
	bands := max(1, len(e.Categories))
	return -0.5, float64(bands) - 0.5
}

// addSeries adds the two ECharts series that explore.js expects for each of the chart's: its marks, then its whiskers.
func (o exploreOptions) addSeries(marks echarts.SingleSeries, whiskerData echartsData) {
	whiskers := echarts.SingleSeries{Type: "line", Symbol: "none", Data: whiskerData}
	if o.vertical {
		whiskers.XAxisIndex = hiddenAxis
	} else {
		whiskers.YAxisIndex = hiddenAxis
	}
	if o.chart.MultiSeries == nil { // a series of go-echarts is too large to be copied as the list grows
		o.chart.MultiSeries = make(echarts.MultiSeries, 0, 2*len(o.recount.Series))
	}
	o.chart.MultiSeries = append(o.chart.MultiSeries, marks, whiskers)
}

// laneOffset is how far a series stands from the middle of a category, where the series stand side by side.
func (o exploreOptions) laneOffset(series int) float64 {
	middleOfLane := (float64(series) + 0.5) / float64(len(o.recount.Series))
	return (middleOfLane - 0.5) * exploreBand
}

// valueData has a pair for every category, so that a line breaks where its series has no value.
func (o exploreOptions) valueData(series exploredSeries, offset float64) echartsData {
	data := make(echartsData, len(o.recount.Categories))
	for category := range data {
		data[category] = o.pair(nil, float64(category))
	}
	for _, mark := range series.Marks {
		data[mark.Category] = o.pair(mark.Value, float64(mark.Category)+offset)
	}
	return data
}

// whiskerData is one line with a gap after each interval.
func (o exploreOptions) whiskerData(series exploredSeries, offset float64) echartsData {
	data := echartsData{}
	for _, mark := range series.Marks {
		if mark.Lo != nil {
			place := float64(mark.Category) + offset
			data = append(data, o.pair(*mark.Lo, place), o.pair(*mark.Hi, place), o.pair(nil, place))
		}
	}
	return data
}

// pair is the x and y of a value at a place along the categories.
func (o exploreOptions) pair(value any, place float64) []any {
	if o.vertical {
		return []any{place, value}
	}
	return []any{value, place}
}

func (s exploredSeries) echartsSymbol() string { return "path://" + s.Symbol }

func (s exploredSeries) echartsStyle() *eopts.ItemStyle {
	return &eopts.ItemStyle{Color: colours[s.Colour].fill}
}
