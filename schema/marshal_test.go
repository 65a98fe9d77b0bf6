package schema

import (
	"bytes"
	"math"
	"strings"
	"testing"
)

func TestUnknownKeysSurviveARoundTrip(t *testing.T) {
	data := sample(t,
		`"url":`, `"big": 12345678901234567890123, "x": {"a": [null, "</script>"]}, "url":`,
		`"label": "B"`, `"label": "B", "colour": "red"`,
		`"statIds"`, `"wide": true, "statIds"`,
	)
	doc, found := Parse("f", data, Options{})
	if found.HasErrors() || len(found) != 4 {
		t.Fatalf("%+v", found)
	}

	out := marshal(t, doc)
	wantSameJSON(t, out, data)
	if !bytes.Contains(out, []byte("12345678901234567890123")) || bytes.Contains(out, []byte("<")) {
		t.Errorf("digits were lost or < was left in\n%s", out)
	}
}

func TestMarshal(t *testing.T) {
	row := Row{"a": math.Copysign(0, -1), "z": "x"}
	table := Table{ID: "t", Columns: []Column{{Key: "z", Unit: "text"}, {Key: "a", Unit: "count"}}, Rows: []Row{row}}
	doc := &Document{
		Schema:      Version,
		GeneratedAt: "2026-12-01T00:00:00Z",
		Study:       Study{Slug: "s", Title: "</script>\u2028", Date: "2026-12-01", Tables: []Table{table}},
	}

	out := marshal(t, doc)
	parseClean(t, out)
	withoutSpace := strings.Join(strings.Fields(string(out)), "")
	for _, want := range []string{`"\u003c/script\u003e\u2028"`, `"stats":[]`, `{"z":"x","a":0}`} {
		if !strings.Contains(withoutSpace, want) {
			t.Errorf("no %s in\n%s", want, out)
		}
	}

	for _, cell := range []any{math.NaN(), math.Inf(1), 3} {
		row["a"] = cell
		_, err := Marshal(doc)
		if err == nil || !Validate("f", doc, Options{}).HasErrors() {
			t.Errorf("the cell %v passed", cell)
		}
	}
}
