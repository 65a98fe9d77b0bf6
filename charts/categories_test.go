package charts

import (
	"strings"
	"testing"

	"github.com/recount/recount/schema"
)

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
		labels, places := orderCategories(all, nil)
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

func TestWantedOrderSettlesWhatTheSeriesLeaveOpen(t *testing.T) {
	all := []schema.Series{{Points: []schema.Point{{Label: "a"}}}, {Points: []schema.Point{{Label: "b"}}}}
	labels, _ := orderCategories(all, []string{"b", "in no series", "a", "b"})
	wantList(t, "categories", labels, "b", "a")
}
