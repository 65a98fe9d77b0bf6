package charts_test

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/schema"
)

func oneDisputedPoint(kind string) (schema.Chart, charts.Options) {
	points := []schema.Point{{Label: "a", Value: 0.67}, {Label: "b", Value: 0.25}}
	chart := schema.Chart{ID: "c", Kind: kind, Unit: "rate", Series: []schema.Series{{Name: "S", Points: points}}}
	mark := func(_, point int) charts.Mark {
		if point == 0 {
			return charts.Mark{Dispute: "=Printed as 50%."}
		}
		return charts.Mark{}
	}
	return chart, charts.Options{Mark: mark}
}

// withoutTags is the text of some markup, with no spaces.
func withoutTags(markup string) string {
	var text strings.Builder
	for piece := range strings.SplitSeq(markup, "<") {
		_, words, _ := strings.Cut(piece, ">")
		text.WriteString(strings.ReplaceAll(words, " ", ""))
	}
	return text.String()
}

func TestEveryKindMarksADisputedValueAndNoOther(t *testing.T) {
	for _, kind := range charts.Kinds() {
		chart, opts := oneDisputedPoint(kind)
		var inline, picture strings.Builder
		if err := charts.Inline(chart, opts).Render(t.Context(), &inline); err != nil {
			t.Fatal(err)
		}
		if err := charts.WriteSVG(&picture, chart, opts); err != nil {
			t.Fatal(err)
		}
		explore, err := charts.ExploreOptions(chart, opts)
		if err != nil {
			t.Fatal(err)
		}

		for output, text := range map[string]string{
			"inline":  withoutTags(inline.String()),
			"picture": withoutTags(picture.String()),
			"Explore": string(explore),
		} {
			if !strings.Contains(text, "67%‡") || strings.Contains(text, "25%‡") {
				t.Errorf("%s, %s: %s", kind, output, text)
			}
		}
	}
}

func TestACSVHasAColumnForDisputes(t *testing.T) {
	chart, opts := oneDisputedPoint(schema.Bar)
	var out strings.Builder
	if err := charts.WriteCSV(&out, chart, opts); err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
	if err != nil {
		t.Fatal(err)
	}

	for i, want := range []string{"disputed", "'=Printed as 50%.", ""} {
		if got := records[i][len(records[i])-1]; got != want {
			t.Errorf("line %d ends in %q, want %q", i+1, got, want)
		}
	}
}
