package charts

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"html"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// fourModels has a point of each sort: on the frontier, disputed, free, and with no score.
func fourModels() Scatter {
	cost := &Value{Number: 0.12, Lo: new(0.1), Hi: new(0.14), N: new(30.0)}
	cost.Mark = Mark{Href: "#cost", Value: "$0.12", Interval: "$0.10 to $0.14"}
	solved := &Value{Number: 0.4, Lo: new(0.25), Hi: new(0.58), N: new(30.0), Mark: Mark{Href: "#solved"}}
	dearer := &Value{Number: 2, Mark: Mark{Href: "#dearer", Value: "$2", Dispute: "Printed as $3."}}
	return Scatter{X: costAxis, Y: solvedAxis, Points: []ScatterPoint{
		{Label: "Model A", Series: "Acme", X: cost, Y: solved, Frontier: true},
		{Label: "=B", Series: "Bolt", X: dearer, Y: &Value{Number: 0.3}, Highlight: true},
		{Label: "Model C", Series: "Acme", X: &Value{Number: 0}, Y: &Value{Number: 0.1}, Frontier: true},
		{Label: "Model D", Series: "Bolt", X: &Value{Number: 0}},
	}}
}

// outputsOf gives a drawing on a page, as a picture, and for Explore.
func outputsOf(t rapid.TB, d Drawing) (page, picture, explore string) {
	t.Helper()
	var inline, svg bytes.Buffer
	options, err := d.ExploreOptions(Options{})
	err = errors.Join(err, d.Inline(Options{}).Render(context.Background(), &inline), d.WriteSVG(&svg, Options{}))
	if err != nil {
		t.Fatal(err)
	}
	return inline.String(), svg.String(), string(options)
}

func TestAScatterSaysWhatItDrawsAndWhatItCannot(t *testing.T) {
	page, picture, _ := outputsOf(t, fourModels().Drawing())
	const (
		first = "<title>Acme, Model A: Cost $0.12 n=30, 95% interval $0.10 to $0.14; " +
			"Solved 40% n=30, 95% interval 25% to 58% (on the frontier)</title>"
		second = "<title>Bolt, =B: Cost $2 (disputed); Solved 30% (highlighted)</title>"
	)
	for _, want := range []string{
		first, second, ">=B‡<", "(log scale, lower is better)", "(higher is better)",
		"Not drawn, because Solved has no value: Model D.",
		"Not drawn, because Cost is zero or less, which a log axis cannot show: Model C (on the frontier).",
	} {
		if !strings.Contains(page, want) || !strings.Contains(picture, want) {
			t.Errorf("the page or the picture lacks %q", want)
		}
	}

	links := regexp.MustCompile(`<a href="([^"]+)"`).FindAllStringSubmatch(page, -1)
	wantList(t, "the links", lists.Map(links, func(match []string) string { return match[1] }), "#solved", "#dearer")
}

func TestAScattersCSVHasEveryEntrant(t *testing.T) {
	var out bytes.Buffer
	must(t, fourModels().Drawing().WriteCSV(&out, Options{}))
	dated := scatterAt(Axis{Scale: Dates}, Axis{Unit: "count"}, [2]float64{1772323200, 1}, [2]float64{1772357400, -2})
	dated.Points[0].Frontier = false
	must(t, dated.Drawing().WriteCSV(&out, Options{Notice: "Made up"}))

	wantList(t, "the lines", strings.Split(strings.TrimSpace(out.String()), "\n"),
		"series,label,x,x_lo,x_hi,x_n,x_unit,y,y_lo,y_hi,y_n,y_unit,frontier,disputed",
		"Acme,Model A,0.12,0.1,0.14,30,usd,0.4,0.25,0.58,30,rate,yes,",
		"Bolt,'=B,2,,,,usd,0.3,,,,rate,no,Printed as $3.",
		"Acme,Model C,0,,,,usd,0.1,,,,rate,yes,",
		"Bolt,Model D,0,,,,usd,,,,,,no,",
		"series,label,x,x_lo,x_hi,x_n,x_unit,y,y_lo,y_hi,y_n,y_unit,frontier,notice",
		",Model 1,2026-03-01,,,,date,1,,,,count,,Made up",
		",Model 2,2026-03-01T09:30:00Z,,,,date,-2,,,,count,,Made up",
	)
}

func TestTheFrontierStepsTowardsTheWorseEnd(t *testing.T) {
	lower, higher := Axis{Polarity: schema.LowerIsBetter}, Axis{Polarity: schema.HigherIsBetter}
	for name, test := range map[string]struct {
		x, y           Axis
		frontier, want [][2]float64
	}{
		"by default":  {Axis{}, Axis{}, [][2]float64{{6, 8}, {2, 3}}, [][2]float64{{2, 3}, {6, 3}, {6, 8}, {10, 8}}},
		"both higher": {higher, higher, [][2]float64{{2, 8}, {6, 3}}, [][2]float64{{6, 3}, {2, 3}, {2, 8}, {0, 8}}},
		"both lower":  {lower, lower, [][2]float64{{2, 8}, {6, 3}}, [][2]float64{{2, 8}, {6, 8}, {6, 3}, {10, 3}}},
		"tied":        {lower, higher, [][2]float64{{2, 3}, {2, 3}}, [][2]float64{{2, 3}, {10, 3}}},
	} {
		s := scatterAt(test.x, test.y, test.frontier...)
		s.Points[0].Frontier, s.Points[1].Frontier = true, true
		p := newScatterPlot(s, Options{})
		p.x.scale, p.y.scale = numericScale{hi: 10}, numericScale{hi: 10}

		got := lists.Map(p.steps(), func(at [2]float64) [2]float64 {
			return [2]float64{math.Round(10 * at[0]), math.Round(10 * at[1])}
		})
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: the corners are %v, want %v", name, got, test.want)
		}
	}
}

func TestAScattersTicks(t *testing.T) {
	const hour = 3600
	dates := Axis{Scale: Dates}
	march := unixDay(2026, 3, 4)
	for _, test := range []struct {
		axis   Axis
		lo, hi float64
		want   string
	}{
		{costAxis, 0.0003, 4, "$0.001|$0.01|$0.10|$1"},
		{costAxis, 0.015, 0.7, "$0.02|$0.05|$0.10|$0.20|$0.50"},
		{costAxis, 3, 3, "$1|$2|$5|$10"},
		{Axis{Scale: Log, Unit: "tokens"}, 900, 3e7, "1k|10k|100k|1M|10M"},
		{Axis{Scale: Log}, 11, 14, "11.0|11.5|12.0|12.5|13.0|13.5|14.0"},
		{solvedAxis, 0.81, 0.89, "80%|82%|84%|86%|88%|90%"},
		{dates, unixDay(2019, 6, 1), unixDay(2024, 2, 1), "2020|2021|2022|2023|2024"},
		{dates, unixDay(2025, 2, 24), unixDay(2026, 2, 1), "Mar 2025|May 2025|Jul 2025|Sep 2025|Nov 2025|Jan 2026"},
		{dates, march, unixDay(2026, 3, 25), "9 Mar 2026|16 Mar 2026|23 Mar 2026"},
		{dates, march, march, "3 Mar 2026|4 Mar 2026|5 Mar 2026"},
		{dates, march + 9*hour, march + 11*hour, "4 Mar 09:00|4 Mar 10:00|4 Mar 11:00"},
	} {
		ticks := test.axis.scaledTo([]*Value{{Number: test.lo}, {Number: test.hi}}).scale.ticks
		got := lists.Join(ticks, "|", func(t tick) string { return t.label })
		if got != test.want {
			t.Errorf("from %v to %v the ticks are %s, want %s", test.lo, test.hi, got, test.want)
		}
	}
}

func TestALogAxisSpacesRatiosEvenly(t *testing.T) {
	axis := costAxis.scaledTo([]*Value{{Number: 0.01}, {Number: 100}})
	if got := axis.at(1); math.Abs(got-0.5) > 1e-9 {
		t.Errorf("1 is at %v between 0.01 and 100", got)
	}
}

func TestAScatterThatCannotBeDrawn(t *testing.T) {
	for want, s := range map[string]Scatter{
		"has a number that no axis can hold": scatterAt(costAxis, solvedAxis, [2]float64{1, math.Inf(1)}),
		"has a date that no axis can hold":   scatterAt(Axis{Scale: Dates}, solvedAxis, [2]float64{1e15, 1}),
		"has 65 series":                      madeUpScatter(numbered("Model %d", 65), numbered("Maker %d", 65)...),
		"has 2,001 points":                   {Points: make([]ScatterPoint, 2001)},
	} {
		if err := s.Drawing().WriteSVG(io.Discard, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAScatterSaysWhenNamesDoNotFit(t *testing.T) {
	for count, want := range map[int]bool{3: false, 150: true} {
		s := madeUpScatter(numbered("model-%d-high", count))
		page, picture, _ := outputsOf(t, s.Drawing())
		if strings.Contains(page, unnamedOnPage) != want || strings.Contains(picture, unnamedInPicture) != want {
			t.Errorf("with %d points, want a note: %v", count, want)
		}
		for _, pt := range lists.Where(s.Points, func(pt ScatterPoint) bool { return pt.Frontier || pt.Highlight }) {
			if !strings.Contains(picture, ">"+html.EscapeString(pt.Label)+"</text>") {
				t.Errorf("with %d points, the picture does not name %s", count, pt.Label)
			}
		}
	}
}

func TestANameKeepsOffALevelInterval(t *testing.T) {
	s := scatterAt(Axis{}, Axis{}, [2]float64{0, 0}, [2]float64{5, 5}, [2]float64{10, 10})
	middle := &s.Points[1]
	middle.Label = "Middle"
	middle.X.Lo, middle.X.Hi = new(1.0), new(9.0)
	_, picture, _ := outputsOf(t, s.Drawing())

	heightIn := func(pattern string) float64 {
		height, err := strconv.ParseFloat(regexp.MustCompile(pattern).FindStringSubmatch(picture)[1], 64)
		must(t, err)
		return height
	}
	name := heightIn(`<text[^>]* y="([\d.]+)"[^>]*>Middle</text>`)
	interval := heightIn(`<line[^>]* y1="([\d.]+)"[^>]*stroke-width="1.25"`)
	if math.Abs(name-interval) < 8 {
		t.Errorf("the name is at %v, and the interval at %v", name, interval)
	}
}

func anyAxis(t *rapid.T) (Axis, *rapid.Generator[float64]) {
	axis := Axis{
		Scale: rapid.SampledFrom([]Scale{Linear, Log, Dates}).Draw(t, "scale"),
		Unit:  rapid.SampledFrom(units.Numeric).Draw(t, "unit"),
	}
	if axis.Scale == Dates {
		return axis, rapid.Float64Range(earliestDate, latestDate)
	}
	return axis, rapid.Float64Range(-largestValue, largestValue)
}

func TestAnyScatterStaysInsideItsAxes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, anyX := anyAxis(t)
		y, anyY := anyAxis(t)
		var pairs [][2]float64
		for range rapid.IntRange(1, 4).Draw(t, "points") {
			pairs = append(pairs, [2]float64{anyX.Draw(t, "x"), anyY.Draw(t, "y")})
		}

		page, picture, options := outputsOf(t, scatterAt(x, y, pairs...).Drawing())
		if strings.Contains(page+picture, "NaN") || strings.Contains(page+picture, "Inf") {
			t.Fatal("a place is no number")
		}
		var explored struct{ Recount exploredScatter }
		if err := json.Unmarshal([]byte(options), &explored); err != nil {
			t.Fatal(err)
		}
		for _, pt := range explored.Recount.Points {
			if min(pt.X.At, pt.Y.At) < 0 || max(pt.X.At, pt.Y.At) > 1 {
				t.Fatalf("%s is at %v, %v", pt.Label, pt.X.At, pt.Y.At)
			}
		}
	})
}

func BenchmarkScatter(b *testing.B) {
	for _, count := range []int{38, 150, MaxMarks} {
		d := madeUpScatter(numbered("model-%d-high", count)).Drawing()
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			for b.Loop() {
				must(b, d.Inline(Options{}).Render(b.Context(), io.Discard))
			}
		})
	}
}
