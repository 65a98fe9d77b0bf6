package charts

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

func TestTicks(t *testing.T) {
	for _, c := range []struct {
		kind, unit string
		lo, hi     float64
		want       string
	}{
		{schema.DotRange, "rate", 0.6, 0.8, "0% 25% 50% 75% 100%"},
		{schema.Bar, "rate", 0.01, 0.04, "0% 1% 2% 3% 4%"},
		{schema.Bar, "count", 0, 2, "0 1 2"},
		{schema.Bar, "count", 0, 0, "0 1"},
		{schema.Bar, "tokens", 65045, 198864, "0 50k 100k 150k 200k"},
		{schema.Bar, "usd", 0.08, 0.39, "$0 $0.10 $0.20 $0.30 $0.40"},
		{schema.DotRange, "score", 0.71, 0.74, "0.710 0.715 0.720 0.725 0.730 0.735 0.740"},
		{schema.DotRange, "ratio", 3, 4, "1.0× 1.5× 2.0× 2.5× 3.0× 3.5× 4.0×"},
		{schema.DotRange, "change", 0.3, 0.4, "0% +10% +20% +30% +40%"},
	} {
		var labels []string
		for _, tick := range parseExploration(t, twoValues(c.kind, c.unit, c.lo, c.hi), Options{}).Ticks {
			labels = append(labels, tick.Label)
		}
		wantList(t, fmt.Sprint(c), labels, strings.Fields(c.want)...)
	}
}

func TestBandsDivideTheWhole(t *testing.T) {
	bands := newBandScale(make([]category, 4))
	got := []float64{bands.bandwidth(), bands.middle(0), bands.middle(2), bands.middle(3)}
	if want := []float64{0.25, 0.125, 0.625, 0.875}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The scale runs from 0 to 4, so its second tick is a quarter of the way along.
func TestOneScaleServesEitherAxis(t *testing.T) {
	scale := newNumericScale(domain{lo: 0, hi: 4, unit: units.Count})

	across := bottomAxis(scale, axisRoom{width: 400}).groups[0].shapes[1]
	if text, x := across.spans[0].text, across.at.x.pixels(400); text != "1" || x != 100 {
		t.Errorf("across 400 px the second label is %q at %v, want 1 at 100", text, x)
	}

	upwards := leftAxis(scale, yRange{top: 10, height: 200})[2] // each label is followed by its line
	if text, y := upwards.spans[0].text, upwards.at.y; text != "1" || y != 160 {
		t.Errorf("up from 210 to 10 the second label is %q at %v, want 1 at 160", text, y)
	}
}

func anyChart(t *rapid.T) schema.Chart {
	value := rapid.OneOf(
		rapid.Float64Range(-largestValue, largestValue),
		rapid.Float64Range(0, 1),
		rapid.SampledFrom([]float64{0, 1, 1.001, 1e15, 1e15 + 1}),
	)
	optional := rapid.Ptr(value, true)
	anyPoint := rapid.Custom(func(t *rapid.T) schema.Point {
		return schema.Point{
			Label: rapid.StringN(0, 30, -1).Draw(t, "label"),
			Value: value.Draw(t, "value"),
			Lo:    optional.Draw(t, "lo"),
			Hi:    optional.Draw(t, "hi"),
		}
	})

	chart := schema.Chart{
		Kind: rapid.SampledFrom(Kinds()).Draw(t, "kind"),
		Unit: rapid.SampledFrom(units.Numeric).Draw(t, "unit"),
	}
	for _, points := range rapid.SliceOfN(rapid.SliceOfN(anyPoint, 0, 4), 0, 3).Draw(t, "series") {
		chart.Series = append(chart.Series, schema.Series{Points: points})
	}
	return chart
}

// drawnValues are the values at which a plot's marks end.
func drawnValues(p *plot) []float64 {
	var values []float64
	for _, c := range p.categories {
		var below, above float64
		for _, pt := range c.points {
			below += min(pt.Value, 0)
			above += max(pt.Value, 0)
			switch {
			case p.kind.traits.Stacked:
				values = append(values, below, above)
			case pt.Lo != nil && pt.Hi != nil:
				values = append(values, pt.Value, *pt.Lo, *pt.Hi)
			default:
				values = append(values, pt.Value)
			}
		}
	}
	return values
}

func TestAnyChartStaysInsideItsScale(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := newPlot(anyChart(t), Options{})
		ticks := p.kind.explore(p).recount.Ticks
		if len(ticks) < 2 {
			t.Fatalf("the ticks are %v", ticks)
		}

		lo, hi := ticks[0].Value, ticks[len(ticks)-1].Value
		for _, value := range drawnValues(p) {
			share := (value - lo) / (hi - lo)
			inside := -0.003 < share && share < 1.003
			if !inside {
				t.Fatalf("%v is not on %v", value, ticks)
			}
		}
	})
}

func TestAnyScaleSpreadsItsTicksEvenly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := newPlot(anyChart(t), Options{})
		scale := newNumericScale(p.domain())
		for i, tick := range scale.ticks {
			want := float64(i) / float64(len(scale.ticks)-1)
			if got := scale.at(tick.value); math.Abs(got-want) > 1e-3 {
				t.Fatalf("tick %d of %v is at %v", i, scale.ticks, got)
			}
		}
	})
}

func TestAnyChartIsDrawn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		chart := anyChart(t)
		var svg bytes.Buffer
		_, exploreErr := ExploreOptions(chart, Options{})
		inlineErr := Inline(chart, Options{}).Render(t.Context(), io.Discard)
		svgErr := WriteSVG(&svg, chart, Options{})
		xmlErr := xml.Unmarshal(svg.Bytes(), new(struct{}))
		if err := errors.Join(exploreErr, inlineErr, svgErr, xmlErr); err != nil {
			t.Fatal(err)
		}
	})
}
