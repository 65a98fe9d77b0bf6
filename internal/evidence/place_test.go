package evidence

import (
	"maps"
	"testing"

	"github.com/recount/recount/schema"
)

func TestEachEntryHasItsPlaceAndID(t *testing.T) {
	chart := schema.Chart{ID: "cost", Series: []schema.Series{
		{Name: "Small"},
		{Name: "Large", Points: []schema.Point{{Label: "Short"}}},
	}}
	table := schema.Table{ID: "all", Columns: []schema.Column{{Key: "model"}, {Key: "ok"}}, Rows: []schema.Row{{}}}
	doc := &schema.Document{Study: schema.Study{
		Stats:  []schema.Stat{{ID: "passed"}},
		Charts: []schema.Chart{chart},
		Tables: []schema.Table{table},
	}}

	got := map[Place]string{}
	for entry := range schema.Entries(doc) {
		got[entry.Place] = EntryID(entry)
	}
	want := map[Place]string{
		StatPlace("passed"):                  "s-passed",
		PointPlace("cost", "Large", "Short"): "c-cost-2-1",
		CellPlace("all", 1, "model"):         "t-all-1-1",
		CellPlace("all", 1, "ok"):            "t-all-1-2",
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
