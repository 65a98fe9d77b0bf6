package schema

import (
	"slices"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

func TestPublishedDocumentHas680Numbers(t *testing.T) {
	doc := parseClean(t, read(t, testenv.Shared(t, "studies", "agent-memory", "published.json")))
	keys := map[Key]bool{}
	for _, number := range Numbers(doc) {
		keys[number.Key] = true
	}
	if len(keys) != 680 {
		t.Errorf("%d different keys", len(keys))
	}
}

func TestNumbers(t *testing.T) {
	numbers := Numbers(parseClean(t, sample(t)))
	want := Number{
		Key:   Key{Kind: InTable, ID: "all", Row: "Large", Column: "passed", Part: PartFraction},
		Name:  "table all, Large, Passed",
		Path:  "study.tables[0].rows[1].passed",
		Pos:   Pos{File: "doc.json", Line: 33, Col: 53},
		Row:   2,
		Unit:  "text",
		Value: 12,
		Of:    15,
		Text:  "12/15",
	}
	last := numbers[len(numbers)-1]
	if len(numbers) != 18 || last != want {
		t.Errorf("%d numbers, the last %+v", len(numbers), last)
	}
}

// samplePlaces are those of testdata/sample.json, in order.
var samplePlaces = []Place{
	{Kind: InStat, ID: "passed"},
	{Kind: InStat, ID: "cost"},
	{Kind: InStat, ID: "none"},
	{Kind: InChart, ID: "rates", Series: "Small", Label: "A"},
	{Kind: InChart, ID: "rates", Series: "Small", Label: "B"},
	{Kind: InChart, ID: "outcomes", Series: "Right", Label: "A"},
	{Kind: InChart, ID: "outcomes", Series: "Wrong", Label: "A"},
	{Kind: InTable, ID: "all", Row: 1, Column: "model"},
	{Kind: InTable, ID: "all", Row: 1, Column: "prompt"},
	{Kind: InTable, ID: "all", Row: 1, Column: "passed"},
	{Kind: InTable, ID: "all", Row: 1, Column: "errors"},
	{Kind: InTable, ID: "all", Row: 2, Column: "model"},
	{Kind: InTable, ID: "all", Row: 2, Column: "prompt"},
	{Kind: InTable, ID: "all", Row: 2, Column: "passed"},
	{Kind: InTable, ID: "all", Row: 2, Column: "errors"},
}

func TestEntriesComeInOrderAndCanStopAnywhere(t *testing.T) {
	doc := parseClean(t, sample(t))
	for _, last := range samplePlaces {
		var got []Place
		for entry := range Entries(doc) {
			got = append(got, entry.Place)
			if entry.Place == last {
				break
			}
		}
		if want := samplePlaces[:slices.Index(samplePlaces, last)+1]; !slices.Equal(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestEachNumberIsAtThePlaceOfAnEntry(t *testing.T) {
	for _, number := range Numbers(parseClean(t, sample(t))) {
		if !slices.Contains(samplePlaces, number.Place()) {
			t.Errorf("%s is at %+v", number.Name, number.Place())
		}
	}
}
