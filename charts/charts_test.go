package charts

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"pgregory.net/rapid"

	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

func parseInline(t *testing.T, chart schema.Chart, opts Options) *goquery.Document {
	t.Helper()
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(renderInline(t, chart, opts)))
	must(t, err)
	return doc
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
	return schema.Chart{ID: "c", Title: "Passes", Kind: kind, Unit: "rate", Whisker: "ci90", Polarity: "lower", Series: []schema.Series{
		{Name: "A", Points: []schema.Point{
			{Label: "one", Value: 0.4, Lo: new(0.2), Hi: new(0.64), N: new(15.0)},
			{Label: "two", Value: 0, N: new(15.0), Highlight: true},
		}},
		{Name: "B", Points: []schema.Point{{Label: "one", Value: 0.6, N: new(15.0)}}},
	}}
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

	segments := parseInline(t, small(schema.StackedBar), Options{}).Find(".rc-row svg:not(.rc-narrow) > g > .rc-segment")
	wantList(t, "segment starts", attrsOf(segments, "x"), "0", "40%")

	// The plot is 250 px high and starts at 10. B has no second value, so only A has a line.
	lines := parseInline(t, small(schema.Line), Options{}).Find(".rc-stroke")
	wantList(t, "line", append(attrsOf(lines, "y1"), attrsOf(lines, "y2")...), "160", "260")
}

func TestNegativeBarsRunLeftFromZero(t *testing.T) {
	chart := schema.Chart{Kind: schema.Bar, Unit: "count", Series: []schema.Series{{Points: []schema.Point{{Label: "a", Value: -1}, {Label: "b", Value: 3}}}}}
	doc := parseInline(t, chart, Options{ZeroLine: true})
	wantList(t, "starts", attrsOf(doc.Find("rect.rc-fill"), "x"), "0", "25%")
	wantList(t, "widths", attrsOf(doc.Find("rect.rc-fill"), "width"), "25%", "75%")
	wantList(t, "zero line", attrsOf(doc.Find(".rc-base"), "x1"), "25%")
	wantList(t, "values", texts(doc.Find("[data-part]")), "-1", "+3")
}

func TestEveryPointIsALinkWithItsNumbers(t *testing.T) {
	opts := Options{Mark: func(series, point int) Mark {
		id := fmt.Sprint(series, point)
		return Mark{Href: "rows.html#" + id, Figure: id, Value: map[string]string{"1 0": "60.0%"}[id]}
	}}
	for _, kind := range Kinds() {
		doc := parseInline(t, small(kind), opts)
		doc.Find(".rc-narrow, .rc-lines").Remove()
		wantList(t, kind+" links", attrsOf(doc.Find("a"), "href"), "rows.html#0 0", "rows.html#1 0", "rows.html#0 1")
		wantList(t, kind+" values", texts(doc.Find(`a [data-part="value"]`)), "40%", "60.0%", "0%")
		wantList(t, kind+" first figure", texts(doc.Find(`[data-figure="0 0"]`)), "40%", "n=15")
	}
}

func TestCategoriesMerge(t *testing.T) {
	for given, want := range map[string]string{
		"bcd abd":  "abcd",
		"ac abc":   "abc",
		"ad bc cd": "abcd",
		"ab cd":    "abcd",
		"abc cba":  "abc",
		"aab ab":   "aab",
	} {
		var all []schema.Series
		for word := range strings.FieldsSeq(given) {
			var series schema.Series
			for _, letter := range word {
				series.Points = append(series.Points, schema.Point{Label: string(letter)})
			}
			all = append(all, series)
		}
		labels, places := mergeCategories(all)
		if got := strings.Join(labels, ""); got != want {
			t.Errorf("%q merge to %q, want %q", given, got, want)
		}
		for s, series := range all {
			for i, point := range series.Points {
				if labels[places[s][i]] != point.Label {
					t.Errorf("%q: %q is placed under %q", given, point.Label, labels[places[s][i]])
				}
			}
		}
	}
}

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
		chart := schema.Chart{Kind: c.kind, Unit: c.unit, Series: []schema.Series{{Points: []schema.Point{{Label: "a", Value: c.lo}, {Label: "b", Value: c.hi}}}}}
		p, err := newPlot(chart, Options{})
		must(t, err)
		var labels []string
		for _, tick := range p.scale.ticks {
			labels = append(labels, tick.label)
		}
		wantList(t, fmt.Sprint(c), labels, strings.Fields(c.want)...)
	}
}

func TestAnyChartStaysInsideItsScale(t *testing.T) {
	value := rapid.OneOf(rapid.Float64Range(-largestValue, largestValue), rapid.Float64Range(0, 1), rapid.SampledFrom([]float64{0, 1, 1.001, 1e15, 1e15 + 1}))
	point := rapid.Custom(func(t *rapid.T) schema.Point {
		optional := rapid.Ptr(value, true)
		return schema.Point{Label: rapid.StringN(0, 30, -1).Draw(t, "label"), Value: value.Draw(t, "value"), Lo: optional.Draw(t, "lo"), Hi: optional.Draw(t, "hi")}
	})
	rapid.Check(t, func(t *rapid.T) {
		chart := schema.Chart{Kind: rapid.SampledFrom(Kinds()).Draw(t, "kind"), Unit: rapid.SampledFrom(units.Numeric).Draw(t, "unit")}
		for _, points := range rapid.SliceOfN(rapid.SliceOfN(point, 0, 4), 0, 3).Draw(t, "series") {
			chart.Series = append(chart.Series, schema.Series{Points: points})
		}
		p, err := newPlot(chart, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if lo, hi := p.extent(); !(p.scale.at(lo) > -0.003 && p.scale.at(hi) < 1.003) || len(p.scale.ticks) < 2 {
			t.Fatalf("%v to %v on %+v", lo, hi, p.scale)
		}
		var out bytes.Buffer
		_, err = ExploreOptions(chart, Options{})
		if err := errors.Join(err, Inline(chart, Options{}).Render(t.Context(), io.Discard), WriteSVG(&out, chart, Options{})); err != nil {
			t.Fatal(err)
		}
		if err := xml.Unmarshal(out.Bytes(), new(struct{})); err != nil {
			t.Fatal(err)
		}
	})
}

func TestSeriesKeepTheirLookAndDifferWithinAChart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfNDistinct(rapid.SampledFrom(numbered("%d", 30)), 1, 14, rapid.ID)
		var study []schema.Chart
		for _, series := range rapid.SliceOfN(names, 1, 6).Draw(t, "charts") {
			study = append(study, madeUp("rate", series, nil, 0, 1, false))
		}
		palette, first := NewPalette(study), map[string]look{}
		for _, chart := range study {
			looks := palette.of(chart.Series)
			for i, series := range chart.Series {
				if before, ok := first[series.Name]; (ok && before != looks[i]) || slices.Index(looks, looks[i]) != i {
					t.Fatalf("series %s looks %v among %v, and %v before", series.Name, looks[i], looks, before)
				}
				first[series.Name] = looks[i]
			}
		}
	})
	repeated := madeUp("rate", slices.Repeat([]string{"same"}, MaxSeries), nil, 0, 1, false)
	looks := NewPalette([]schema.Chart{repeated}).of(repeated.Series)
	for i := range looks {
		if slices.Index(looks, looks[i]) != i {
			t.Errorf("series %d of one name looks like an earlier one", i)
		}
	}
}

func TestStylesheetAgreesWithTheLayout(t *testing.T) {
	css, err := fs.ReadFile(Assets(), "charts.css")
	must(t, err)
	wants := []string{
		fmt.Sprintf("(width >= %dpx)", wideChart), fmt.Sprintf("fit-content(%v%%)", labelShare*100),
		fmt.Sprintf("--rc-inset: %dpx", plotInset), fmt.Sprintf("--rc-inset: %dpx", keyedInset), "." + gutterClass("w", mostGutter),
	}
	for i, colour := range colours {
		wants = append(wants, fmt.Sprintf(".rc-c%d { --rc-colour: %s; --rc-on: %s; }", i, colour.fill, colour.text))
	}
	for _, want := range wants {
		if !bytes.Contains(css, []byte(want)) {
			t.Errorf("charts.css lacks %q", want)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	labels := hostile[:4]
	for _, kind := range Kinds() {
		chart := madeUp("rate", labels, labels, 0, 1, true)
		chart.Kind, chart.Title = kind, labels[0]
		opts := Options{Source: labels[0], Notice: "Made up & so on", Mark: func(int, int) Mark { return Mark{Href: "javascript:alert(1)", Figure: `"><img>`} }}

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
		if picture.Title != labels[0] || !slices.Contains(picture.Texts, opts.Notice) || picture.Texts[len(picture.Texts)-1] != opts.Source {
			t.Errorf("%s: the picture reads %q", kind, picture)
		}

		data, err := ExploreOptions(chart, opts)
		must(t, err)
		var options struct{ Recount exploration }
		must(t, json.Unmarshal(data, &options))
		wantList(t, kind+" categories in Explore", options.Recount.Categories, labels...)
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
		chart := madeUp("count", numbered("s%d", series), numbered("c%d", labels), value, value, false)
		chart.ID, chart.Kind = "c", schema.Bar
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
	chart := madeUp("rate", numbered("Model %d", 2), numbered("Condition %d", 8), 0, 1, true)
	chart.Kind = schema.DotRange
	opts := linked(chart)
	for b.Loop() {
		must(b, Inline(chart, opts).Render(b.Context(), io.Discard))
	}
}
