package charts

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"io/fs"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/recount/recount/schema"
)

func parseInline(t *testing.T, chart schema.Chart, opts Options) *goquery.Document {
	t.Helper()
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(renderInline(t, chart, opts)))
	must(t, err)
	return doc
}

// parseExploration reads back what explore.js is told beyond ECharts' own options.
func parseExploration(t *testing.T, chart schema.Chart, opts Options) exploration {
	t.Helper()
	data, err := ExploreOptions(chart, opts)
	must(t, err)
	var options struct{ Recount exploration }
	must(t, json.Unmarshal(data, &options))
	return options.Recount
}

func texts(s *goquery.Selection) []string {
	return s.Map(func(_ int, each *goquery.Selection) string { return strings.TrimSpace(each.Text()) })
}

func attrsOf(s *goquery.Selection, name string) []string {
	return s.Map(func(_ int, each *goquery.Selection) string { return each.AttrOr(name, "") })
}

func wantList(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s = %q, want %q", what, got, want)
	}
}

func small(kind string) schema.Chart {
	return schema.Chart{
		ID:       "c",
		Title:    "Passes",
		Kind:     kind,
		Unit:     "rate",
		Whisker:  "ci90",
		Polarity: "lower",
		Series: []schema.Series{
			{Name: "A", Points: []schema.Point{
				{Label: "one", Value: 0.4, Lo: new(0.2), Hi: new(0.64), N: new(15.0)},
				{Label: "two", Value: 0, N: new(15.0), Highlight: true},
			}},
			{Name: "B", Points: []schema.Point{{Label: "one", Value: 0.6, N: new(15.0)}}},
		},
	}
}

func twoValues(kind, unit string, a, b float64) schema.Chart {
	points := []schema.Point{{Label: "a", Value: a}, {Label: "b", Value: b}}
	return schema.Chart{Kind: kind, Unit: unit, Series: []schema.Series{{Points: points}}}
}

func TestMarksStandAtTheirValues(t *testing.T) {
	dots := parseInline(t, small(schema.DotRange), Options{})
	wantList(t, "dots", attrsOf(dots.Find(".rc-row svg svg"), "x"), "40%", "60%", "0")
	wantList(t, "whisker starts", attrsOf(dots.Find(".rc-range"), "x1"), "20%", "20%", "64%")
	wantList(t, "whisker ends", attrsOf(dots.Find(".rc-range"), "x2"), "64%", "20%", "64%")
	wantList(t, "legend", texts(dots.Find(".rc-legend li")), "A", "B", "90% interval", "Lower is better")
	wantList(t, "highlighted", texts(dots.Find(".rc-highlight .rc-label")), "two")

	bars := parseInline(t, small(schema.GroupedBar), Options{})
	wantList(t, "bar widths", attrsOf(bars.Find("rect.rc-fill"), "width"), "40%", "60%", "0")
	wantList(t, "whisker on the bar", attrsOf(bars.Find(".rc-on-bar"), "x2"), "40%", "20%")
	wantList(t, "whisker past it", attrsOf(bars.Find(".rc-whisker"), "x1"), "40%", "64%")

	stacks := parseInline(t, small(schema.StackedBar), Options{})
	segments := stacks.Find(".rc-row svg:not(.rc-narrow) > g > .rc-segment")
	wantList(t, "segment starts", attrsOf(segments, "x"), "0", "40%")

	// The plot is 250 px high and starts at 10. B has no second value, so only A has a line.
	lines := parseInline(t, small(schema.Line), Options{}).Find(".rc-stroke")
	wantList(t, "line", append(attrsOf(lines, "y1"), attrsOf(lines, "y2")...), "160", "260")
}

func TestNegativeBarsRunLeftFromZero(t *testing.T) {
	doc := parseInline(t, twoValues(schema.Bar, "count", -1, 3), Options{ZeroLine: true})
	wantList(t, "starts", attrsOf(doc.Find("rect.rc-fill"), "x"), "0", "25%")
	wantList(t, "widths", attrsOf(doc.Find("rect.rc-fill"), "width"), "25%", "75%")
	wantList(t, "zero line", attrsOf(doc.Find(".rc-base"), "x1"), "25%")
	wantList(t, "values", texts(doc.Find("[data-part]")), "-1", "+3")
}

func TestEveryPointIsALinkWithItsNumbers(t *testing.T) {
	opts := Options{Mark: func(series, point int) Mark {
		id := fmt.Sprint(series, point)
		mark := Mark{Href: "rows.html#" + id, Figure: id}
		if id == "1 0" {
			mark.Value = "60.0%"
		}
		return mark
	}}
	for _, kind := range Kinds() {
		doc := parseInline(t, small(kind), opts)
		doc.Find(".rc-narrow, .rc-lines").Remove()
		wantList(t, kind+" links", attrsOf(doc.Find("a"), "href"), "rows.html#0 0", "rows.html#1 0", "rows.html#0 1")
		wantList(t, kind+" values", texts(doc.Find(`a [data-part="value"]`)), "40%", "60.0%", "0%")
		wantList(t, kind+" first figure", texts(doc.Find(`[data-figure="0 0"]`)), "40%", "n=15")
	}
}

func TestStylesheetAgreesWithTheLayout(t *testing.T) {
	css, err := fs.ReadFile(Assets(), "charts.css")
	must(t, err)
	wants := []string{
		fmt.Sprintf("(width >= %dpx)", wideChart),
		fmt.Sprintf("fit-content(%v%%)", labelShare*100),
		fmt.Sprintf("--rc-inset: %dpx", plotInset),
		fmt.Sprintf("--rc-inset: %dpx", keyedInset),
		"." + wideGutterClass(mostGutter),
	}
	for i, colour := range colours {
		rule := fmt.Sprintf(".rc-c%d { --rc-colour: %s; --rc-on: %s; }", i, colour.fill, colour.text)
		wants = append(wants, rule)
	}
	for _, want := range wants {
		if !bytes.Contains(css, []byte(want)) {
			t.Errorf("charts.css lacks %q", want)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	labels := hostile[:4]
	opts := Options{
		Source: labels[0],
		Notice: "Made up & so on",
		Mark:   func(int, int) Mark { return Mark{Href: "javascript:alert(1)", Figure: `"><img>`} },
	}
	for _, kind := range Kinds() {
		chart := madeUpWithIntervals("rate", labels, labels, 0, 1)
		chart.Kind = kind
		chart.Title = labels[0]

		doc := parseInline(t, chart, opts)
		wantList(t, kind+" labels", texts(doc.Find(".rc-label")), labels...)
		if live := doc.Find(`img, script, style, [style], [onerror], [href^="javascript"]`); live.Length() > 0 {
			t.Errorf("%s: a live <%s>", kind, goquery.NodeName(live))
		}

		var svg bytes.Buffer
		must(t, WriteSVG(&svg, chart, opts))
		var picture struct {
			Title string   `xml:"title"`
			Texts []string `xml:"g>text"`
		}
		must(t, xml.Unmarshal(svg.Bytes(), &picture))
		lastText := picture.Texts[len(picture.Texts)-1]
		if picture.Title != labels[0] || !slices.Contains(picture.Texts, opts.Notice) || lastText != opts.Source {
			t.Errorf("%s: the picture reads %q", kind, picture)
		}

		wantList(t, kind+" categories in Explore", parseExploration(t, chart, opts).Categories, labels...)
		data, err := ExploreOptions(chart, opts)
		must(t, err)
		if bytes.ContainsAny(data, "<>") || bytes.Contains(data, []byte("formatter")) {
			t.Errorf("%s: the options have markup or a template: %s", kind, data)
		}
	}
}

func TestCSV(t *testing.T) {
	chart := small(schema.Bar)
	chart.Series[1] = schema.Series{Name: "=SUM(A1)", Points: []schema.Point{{Label: "a,\"b\"\n", Value: -0.0000001}}}
	var out bytes.Buffer
	must(t, WriteCSV(&out, chart, Options{Notice: "Made up"}))
	got, err := csv.NewReader(&out).ReadAll()
	must(t, err)
	want := [][]string{
		{"series", "label", "value", "lo", "hi", "n", "unit", "notice"},
		{"A", "one", "0.4", "0.2", "0.64", "15", "rate", "Made up"},
		{"A", "two", "0", "", "", "15", "rate", "Made up"},
		{"'=SUM(A1)", "a,\"b\"\n", "-0.0000001", "", "", "", "rate", "Made up"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, text := range []string{"+1", "-x", "@a", "\tx", "\rx", "  =1", "＝1"} {
		wantList(t, "guarded", []string{CSVText(text)}, "'"+text)
	}
	wantList(t, "left alone", []string{CSVText(""), CSVText("a=b"), CSVText(" a")}, "", "a=b", " a")
}

func TestWhatCannotBeDrawnIsRefused(t *testing.T) {
	bars := func(series, labels int, value float64) schema.Chart {
		chart := madeUp("count", numbered("s%d", series), numbered("c%d", labels), value, value)
		chart.ID = "c"
		chart.Kind = schema.Bar
		return chart
	}
	must(t, Check(bars(2, MaxMarks/2, 1)))
	for want, chart := range map[string]schema.Chart{
		`chart "c" has 2,001 points, and at most 2,000 can be drawn`: bars(1, MaxMarks+1, 1),
		`chart "c" has 65 series, and at most 64 can be told apart`:  bars(MaxSeries+1, 1, 1),
		`chart "c" has a number that no axis can hold`:               bars(1, 1, math.NaN()),
		`chart "c" is of the unknown kind "pie"`:                     small("pie"),
	} {
		if err := WriteSVG(io.Discard, chart, Options{}); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func BenchmarkInline(b *testing.B) {
	chart := madeUpWithIntervals("rate", numbered("Model %d", 2), numbered("Condition %d", 8), 0, 1)
	chart.Kind = schema.DotRange
	opts := linked(chart)
	for b.Loop() {
		must(b, Inline(chart, opts).Render(b.Context(), io.Discard))
	}
}
