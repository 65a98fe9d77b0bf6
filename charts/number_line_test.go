package charts

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"pgregory.net/rapid"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/schema"
)

// rising has made-up rates that grow along labels, to another height for each series.
func rising(series []string, labels ...string) schema.Chart {
	chart := madeUpWithIntervals("rate", series, labels, 0, 1)
	chart.Kind = schema.Line
	for s, each := range chart.Series {
		for i := range each.Points {
			value := (0.6 + 0.3*math.Sin(float64(s*s+1))) * math.Sqrt(float64(i+1)/float64(len(labels)))
			pt := &each.Points[i]
			pt.Value, pt.Lo, pt.Hi, pt.Highlight = value, new(0.9*value), new(min(1, 1.1*value)), false
		}
	}
	return chart
}

// byNumbers reads the labels that are numbers.
func byNumbers(chart schema.Chart, log bool) Options {
	opts := linked(chart)
	opts.NumberLine = &NumberLine{Title: "Steps allowed", Log: log, At: map[string]float64{}}
	for _, series := range chart.Series {
		for _, pt := range series.Points {
			if at, err := strconv.ParseFloat(pt.Label, 64); err == nil {
				opts.NumberLine.At[pt.Label] = at
			}
		}
	}
	return opts
}

func numberLineExhibits() []exhibit {
	models := []string{"Large model", "Small model", "tiny-model-2.5-high", "Baseline"}
	budgets := []string{"10", "25", "50", "100"}
	cases := map[string]schema.Chart{
		"plain":    rising(models, budgets...),
		"stressed": highlightingSeries(rising(models, budgets...), 1),
		"twelve":   rising(numbered("Model %d", 12), "1", "2", "4", "8", "16", "32", "64"),
		"thirty":   rising(numbered("Model %d", 30), budgets...),
		"sixty":    rising(numbered("Model %d", 60), budgets[:2]...),
		"dense":    rising(models[:2], numbered("%d000", 40)...),
		"long":     rising([]string{"organisation/some-long-model-name-2026-01-01", "大型模型"}, "1", "1000000000"),
		"tied":     madeUp("rate", models, budgets, 1, 1),
		"single":   rising(models[:1], "5"),
		"gaps":     rising(models[:3], "0", "0.5", "3", "20", "no limit"),
		"hostile":  rising(hostile, budgets...),
	}
	gaps := cases["gaps"].Series
	gaps[0].Points = slices.Delete(gaps[0].Points, 2, 3)
	gaps[1].Points = gaps[1].Points[:3]

	var all []exhibit
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		for _, scale := range []Scale{Linear, Log} {
			chart := cases[name]
			chart.ID = name + "-" + string(scale)
			chart.Kind = schema.Line
			all = append(all, exhibit{Of(chart), byNumbers(chart, scale == Log)})
		}
	}
	return all
}

func symbolPlaces(doc *goquery.Document) []string { return attrsOf(doc.Find(".rc-lines a > svg"), "x") }

// The categories span 95% of the plot, from 2.5%.
func TestCategoriesStandAtTheirNumbers(t *testing.T) {
	linear := rising([]string{"A"}, "50", "0", "200")
	doc := parseInline(t, linear, byNumbers(linear, false))
	wantList(t, "linear places", symbolPlaces(doc), "2.5%", "26.25%", "97.5%")
	wantList(t, "list", texts(doc.Find("dt")), "0", "50", "200")

	log := rising([]string{"A"}, "1", "10", "10000")
	wantList(t, "log places", symbolPlaces(parseInline(t, log, byNumbers(log, true))), "2.5%", "26.25%", "97.5%")
}

func TestACategoryWithNoPlaceIsNamedAndListed(t *testing.T) {
	chart := rising([]string{"A"}, "none", "0", "1", "10")
	doc := parseInline(t, chart, byNumbers(chart, true))
	wantList(t, "places", symbolPlaces(doc), "2.5%", "97.5%")
	wantList(t, "aside", texts(doc.Find(".rc-aside")), "Cannot be shown on this axis: 0, none.")
	wantList(t, "list", texts(doc.Find("dt")), "0", "1", "10", "none")

	words := rising([]string{"A"}, "one", "two")
	wantList(t, "places of words", symbolPlaces(parseInline(t, words, byNumbers(words, false))), "25%", "75%")
}

func TestALineJoinsItsOwnNumbers(t *testing.T) {
	chart := rising([]string{"A"}, "1", "3", "5")
	chart.Series = append(chart.Series, rising([]string{"B"}, "2", "4").Series...)
	strokes := parseInline(t, chart, byNumbers(chart, false)).Find(".rc-stroke")
	wantList(t, "strokes", attrsOf(strokes, "class"), "rc-stroke rc-c0", "rc-stroke rc-c0", "rc-stroke rc-c1")
}

func TestTheLegendHasTheNamesThatLinesDoNot(t *testing.T) {
	for _, tc := range []struct {
		series   []string
		ends     int
		keyClass string
	}{
		{series: []string{"A", "B"}, ends: 2, keyClass: "rc-cramped"},
		{series: []string{"A", strings.Repeat("long name ", 5)}, ends: 2, keyClass: "rc-narrow"},
		{series: numbered("Model %d", 40), ends: 40, keyClass: "rc-cramped"},
		{series: numbered("Model %d", 60)},
	} {
		chart := rising(tc.series, "1", "2")
		doc := parseInline(t, chart, byNumbers(chart, false))
		if ends := doc.Find(".rc-ends .rc-fill").Length(); ends != tc.ends {
			t.Errorf("%q: %d lines are named, want %d", tc.series, ends, tc.ends)
		}
		classes := attrsOf(doc.Find(".rc-legend li:has(.rc-fill)"), "class")
		wantList(t, "keys", classes, slices.Repeat([]string{tc.keyClass}, len(tc.series))...)
	}
}

func TestNamesThatWouldStandFarFromTheirLinesGoToTheLegend(t *testing.T) {
	chart := madeUp("rate", numbered("Model %d", 30), []string{"1", "2"}, 0, 0)
	chart.Kind = schema.Line
	doc := parseInline(t, chart, byNumbers(chart, false))
	wantList(t, "names at the ends", texts(doc.Find(".rc-ends text")))
	wantList(t, "keys", texts(doc.Find(".rc-legend li:not([class])")), numbered("Model %d", 30)...)
}

func TestNamesKeepTheirOrderAndStayApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const height, room = 17, 260
		ends := rapid.SliceOfN(rapid.Float64Range(0, room), 1, room/height).Draw(t, "ends")
		slices.Sort(ends)
		names := lists.Map(ends, func(y float64) placedName {
			return placedName{endName: endName{height: height}, end: position{y: y}}
		})

		spreadNames(names, room)
		foot := 0.0
		for _, name := range names {
			if name.top < foot-roundingSlack || name.top+height > room+roundingSlack {
				t.Fatalf("a name starts at %v, after one that ends at %v", name.top, foot)
			}
			foot = name.top + height
		}
	})
}
