package charts

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/schema"
)

// madeUpHeatmap has values between lo and hi that mostly fall to the right and downwards, and a few gaps.
func madeUpHeatmap(unit string, rows, columns []string, lo, hi float64) Heatmap {
	h := Heatmap{
		Heading: Heading{Title: "Made-up values", Subtitle: "To try the layout"},
		By:      "Model",
		Across:  "Task",
		Measure: Axis{Label: "Made-up measure", Unit: unit, Whisker: "ci95"},
		Columns: columns,
	}
	for r, label := range rows {
		row := HeatmapRow{Label: label, Cells: make([]*Value, len(columns))}
		for c := range columns {
			if (r*r+3*c)%23 == 7 {
				continue
			}
			slope := float64(r)/float64(len(rows)) + float64(c)/float64(len(columns))
			share := min(1, max(0, 1.15-0.7*slope+0.2*math.Sin(float64(3*r+c*c))))
			value := lo + math.Round(100*share)/100*(hi-lo)
			id := fmt.Sprintf("%d/%d", r, c)
			mark := Mark{Href: "#" + id, Figure: id}
			row.Cells[c] = &Value{Number: value, Lo: new(lo), Hi: new(hi), N: new(15.0), Mark: mark}
		}
		h.Rows = append(h.Rows, row)
	}
	return h
}

func heatmapExhibits() []exhibit {
	long := func(count int) []string { return numbered("organisation/some-long-model-name-%d-high", count) }
	few := numbered("Model %d", 6)
	sizes := []string{"5x5", "10x10", "15x15"}
	subjects := numbered("Subject of study %d", 12)
	cjk := []string{"記憶なし", strings.Repeat("長期記憶を使った場合", 6), "手册 📘"}
	cases := map[string]*Heatmap{
		"plain":       new(madeUpHeatmap("rate", numbered("model-%d-high", 38), sizes, 0, 1)),
		"tall":        new(madeUpHeatmap("rate", long(150), subjects, 0, 1)),
		"wide":        new(madeUpHeatmap("rate", long(20), numbered("repository__task-%d", 100), 0, 1)),
		"plain-tasks": new(madeUpHeatmap("rate", few[:3], numbered("task-%d", 40), 0, 1)),
		"signs":       new(madeUpHeatmap("points", few, subjects[:6], -0.3, 0.5)),
		"cost":        new(madeUpHeatmap("usd", few, numbered("%d", 14), 0.002, 0.4)),
		"long":        new(madeUpHeatmap("tokens", []string{strings.Repeat("WM", 30)}, long(4), 0, 123456789)),
		"cjk":         new(madeUpHeatmap("score", cjk, cjk, 0, 1)),
		"zeros":       new(madeUpHeatmap("count", few, sizes, 0, 0)),
		"single":      new(madeUpHeatmap("ratio", few[:1], sizes[:1], 1.6, 1.6)),
		"hostile":     new(madeUpHeatmap("rate", hostile, hostile, 0, 1)),
		"empty":       new(madeUpHeatmap("rate", nil, sizes, 0, 1)),
	}
	cases["plain"].Measure.Polarity = schema.HigherIsBetter
	cases["plain"].Rows[4].Highlight = true
	cases["signs"].HighlightedColumns = subjects[1:2]
	cases["cost"].Measure.Polarity = schema.LowerIsBetter
	cases["cost"].Rows[0].Cells[0] = &Value{Number: 31, Mark: Mark{Dispute: "Printed as $3"}}

	return lists.Map(slices.Sorted(maps.Keys(cases)), func(name string) exhibit {
		cases[name].ID = name + "-heatmap"
		return exhibit{cases[name].Drawing(), Options{Notice: "These values are made up."}}
	})
}

func parseHeatmap(t *testing.T, h Heatmap) *goquery.Document {
	t.Helper()
	var out bytes.Buffer
	must(t, h.Drawing().Inline(Options{}).Render(t.Context(), &out))
	doc, err := goquery.NewDocumentFromReader(&out)
	must(t, err)
	return doc
}

func smallHeatmap() Heatmap {
	first := &Value{Number: 0.4, Lo: new(0.2), Hi: new(0.64), N: new(15.0), Mark: Mark{Href: "#f", Figure: "f"}}
	return Heatmap{
		Heading: Heading{ID: "grid"},
		Measure: Axis{Unit: "rate", Whisker: "ci95"},
		Columns: []string{"small", "=large"},
		Rows: []HeatmapRow{
			{Label: "A", Cells: []*Value{first, nil}},
			{Label: "B", Cells: []*Value{{Number: 1, Mark: Mark{Dispute: "Printed as 90%"}}, {Number: 0}}},
		},
	}
}

func TestAHeatmapPrintsEachValueAndNoneForAGap(t *testing.T) {
	doc := parseHeatmap(t, smallHeatmap())
	wantList(t, "cells", texts(doc.Find("td")), "40%", "", "100%‡", "0%")
	wantList(t, "classes", attrsOf(doc.Find("td"), "class"), "rc-c13", "rc-none", "rc-c19", "rc-c9")
	wantList(t, "links", attrsOf(doc.Find("a"), "href"), "#f")
	wantList(t, "figures", texts(doc.Find(`a [data-figure="f"][data-part="value"]`)), "40%")
	wantList(t, "tooltips", attrsOf(doc.Find("a"), "title"), "small, A: 40% n=15, 95% interval 20% to 64%")
	wantList(t, "key", texts(doc.Find(".rc-scale > span")), "No value")
}

func TestAHeatmapAsCSV(t *testing.T) {
	var out strings.Builder
	must(t, smallHeatmap().Drawing().WriteCSV(&out, Options{}))
	wantList(t, "lines", strings.Split(strings.TrimSpace(out.String()), "\n"),
		"row,column,value,lo,hi,n,unit,disputed",
		"A,small,0.4,0.2,0.64,15,rate,",
		"B,small,1,,,,rate,Printed as 90%",
		"B,'=large,0,,,,rate,",
	)
}

func TestEveryCellIsDrawnOnceWithItsValueWhereThatFits(t *testing.T) {
	for columns, printed := range map[int]bool{3: true, 24: true, 100: false} {
		h := madeUpHeatmap("rate", numbered("Model %d", 5), numbered("task-%d", columns), 0, 1)
		var out bytes.Buffer
		must(t, h.Drawing().WriteSVG(&out, Options{}))
		doc, err := goquery.NewDocumentFromReader(&out)
		must(t, err)

		tooltips, values := texts(doc.Find("[role] > title")), doc.Find("[role] tspan").Length()
		if len(tooltips) != len(h.numbers()) || len(lists.Distinct(tooltips)) != len(tooltips) {
			t.Errorf("%d columns: %d tooltips for %d values", columns, len(tooltips), len(h.numbers()))
		}
		bare := parseHeatmap(t, h).Find(".rc-bare").Length() > 0
		if printed != (values == len(tooltips)) || printed == bare {
			t.Errorf("%d columns: a picture prints %d values, and a page leaves them out: %v", columns, values, bare)
		}
	}
}

func TestAHeatmapThatCannotBeDrawnIsRefused(t *testing.T) {
	short, infinite := smallHeatmap(), smallHeatmap()
	short.Rows[1].Cells = short.Rows[1].Cells[:1]
	infinite.Rows[0].Cells[0].Number = math.Inf(1)
	large := madeUpHeatmap("rate", numbered("%d", 51), numbered("%d", 100), 0, 1)
	large.ID = "grid"

	for want, h := range map[string]Heatmap{
		`chart "grid" has 1 cell in row "B", for 2 columns`:            short,
		`chart "grid" has a number that no axis can hold`:              infinite,
		`chart "grid" has 5,100 cells, and at most 5,000 can be drawn`: large,
	} {
		if err := h.Drawing().Check(); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
