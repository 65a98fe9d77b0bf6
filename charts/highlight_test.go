package charts

import (
	"bytes"
	"strings"
	"testing"

	"github.com/recount/recount/schema"
)

func twoByTwo(kind string) schema.Chart {
	chart := madeUp("rate", []string{"A", "B"}, []string{"one", "two"}, 0.2, 0.4)
	chart.Kind = kind
	return chart
}

func TestAHighlightOnASeriesStressesOnlyThatSeries(t *testing.T) {
	for _, kind := range Kinds() {
		chart := highlightingSeries(twoByTwo(kind), 1)
		// Its being alone in a category does not highlight that category.
		chart.Series[0].Points = chart.Series[0].Points[:1]

		doc := parseInline(t, chart, Options{})
		wantList(t, kind+" bands", texts(doc.Find(".rc-highlight, .rc-band")))
		wantList(t, kind+" bold keys", texts(doc.Find(".rc-legend .rc-stressed")), "B")
		if doc.Find(".rc-c0[opacity]").Length() == 0 || doc.Find(".rc-c1[opacity], text[opacity]").Length() > 0 {
			t.Errorf("%s: other marks than those of A fade", kind)
		}

		var picture bytes.Buffer
		must(t, WriteSVG(&picture, chart, Options{}))
		if strings.Contains(picture.String(), pictureBand) || !strings.Contains(picture.String(), ` opacity="`) {
			t.Errorf("%s: the picture has a band, or nothing fades", kind)
		}

		series := parseExploration(t, chart, Options{}).Series
		wantList(t, kind+" in Explore", []string{string(series[0].Emphasis), string(series[1].Emphasis)},
			"faded", "stressed")
	}
}

func TestAHighlightOnACategoryFadesNothing(t *testing.T) {
	for _, kind := range Kinds() {
		doc := parseInline(t, twoByTwo(kind), Options{})
		wantList(t, kind+" bands", texts(doc.Find(".rc-highlight .rc-label")), "two")
		wantList(t, kind+" faded marks", attrsOf(doc.Find("[opacity]"), "class"))
	}
}

func TestAHighlightOnOnePointStressesOnlyThatPoint(t *testing.T) {
	chart := twoByTwo(schema.GroupedBar)
	chart.Series[0].Points[1].Highlight = false
	doc := parseInline(t, chart, Options{})
	wantList(t, "opacities", attrsOf(doc.Find("rect.rc-fill"), "opacity"), "0.45", "0.45", "0.45", "")
	wantList(t, "bands and bold keys", texts(doc.Find(".rc-highlight, .rc-stressed")))
}

func TestATallChartHasItsAxisTwice(t *testing.T) {
	for rows, want := range map[int]int{10: 1, 20: 2} {
		chart := madeUp("rate", []string{"A"}, numbered("row %d", rows), 0.6, 0.7)
		chart.Kind = schema.DotRange
		var picture bytes.Buffer
		must(t, WriteSVG(&picture, chart, Options{}))

		onPage := parseInline(t, chart, Options{}).Find(".rc-axis").Length()
		inPicture := strings.Count(picture.String(), "25%")
		if onPage != want || inPicture != want {
			t.Errorf("%d rows have %d axes on a page and %d in a picture, want %d", rows, onPage, inPicture, want)
		}
	}
}
