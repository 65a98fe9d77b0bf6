package figures_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/testenv/studytest"
)

// statsAndFractions is a document with two stats and a table, of which the first stat and one cell can be chosen.
func statsAndFractions(value, cell string) string {
	return fmt.Sprintf(`{
  "schema": "agent-public-bench@1", "generatedAt": "2026-01-01T00:00:00Z", "url": "https://example.org/",
  "sources": [{"id": "r", "title": "R", "kind": "run"}],
  "study": {
    "slug": "s", "title": "T", "date": "2026-01-01", "sourceIds": ["r"], "charts": [],
    "stats": [
      {"id": "s", "label": "S", "unit": "count", "display": "7", "value": %s, "n": 7},
      {"id": "other", "label": "O", "unit": "count", "display": "1", "value": 1}
    ],
    "tables": [{
      "id": "t", "title": "T",
      "columns": [{"key": "name", "label": "M", "unit": "text"}, {"key": "k", "label": "K", "unit": "text"}],
      "rows": [{"name": "b", "k": %q}, {"name": "a", "k": "6/8"}]
    }]
  }
}`, value, cell)
}

func TestPublishedDocument(t *testing.T) {
	ours := data + oneStat("measure: {count: rows}") +
		oneTable("by: model, columns: [{key: k, measure: {rate: hits, of: checks}, show: fraction}]")
	agreeing := statsAndFractions("7", "2/4")

	rep, diags := studytest.Run(t, ours+"published: p.json", rows, "p.json", agreeing)
	text := studytest.Text(diags)
	if rep == nil || !strings.Contains(text, "[unchecked]") {
		t.Fatal(text)
	}
	if got := rep.Evidence.Checks[0].Detail; got != "4 of 5 numbers matched, 1 unchecked." {
		t.Error(got)
	}

	_, diags = studytest.Run(t, ours+"published: p.json", rows, "p.json", statsAndFractions("7.1", "1/2"))
	studytest.Fails(t, diags, "value 7 by the rows, but 7.1 as published", "2/4 by the rows, but 1/2 as published")

	const disputed = "published: {file: p.json, disputed: Theirs is older.}"
	rep = studytest.Must(t, ours+disputed, rows, "p.json", statsAndFractions("7", "1/2"))
	if rep.Evidence.Checks[0].Status != evidence.Found {
		t.Errorf("%+v", rep.Evidence.Checks[0])
	}

	_, diags = studytest.Run(t, ours+"published: ../p.json", rows, "../p.json", agreeing)
	studytest.Fails(t, diags, "inside the study's folder")
}

// textAndSum is a document with one row: a text cell, and 70 in some unit.
func textAndSum(cell, unit string) string {
	return fmt.Sprintf(`{
  "schema": "agent-public-bench@1", "generatedAt": "2026-01-01T00:00:00Z", "url": "https://example.org/",
  "sources": [],
  "study": {
    "slug": "s", "title": "T", "date": "2026-01-01", "sourceIds": [], "stats": [], "charts": [],
    "tables": [{
      "id": "t", "title": "T",
      "columns": [
        {"key": "m", "label": "M", "unit": "text"},
        {"key": "k", "label": "K", "unit": "text"},
        {"key": "s", "label": "S", "unit": %q}
      ],
      "rows": [{"m": "a", "k": %q, "s": 70}]
    }]
  }
}`, unit, cell)
}

func TestPublishedTextAndUnitsAreChecked(t *testing.T) {
	ours := data + "published: p.json\n" + oneTable(`by: model, where: {model: a},
		columns: [{key: k, measure: {rate: ok}}, {key: s, measure: {sum: tokens, unit: seconds}}]`)

	for _, cell := range []string{"75%", "30% to 95%", "75% (3/4)"} {
		rep := studytest.Must(t, ours, rows, "p.json", textAndSum(cell, "seconds"))
		if got := rep.Evidence.Checks[0].Detail; got != "2 of 2 numbers matched." {
			t.Errorf("%s: %s", cell, got)
		}
	}

	mismatches := []struct{ cell, unit string }{
		{"90%", "seconds"},
		{"90% (3/4)", "seconds"},
		{"90% to 99%", "seconds"},
		{"3/4", "ms"},
	}
	for _, c := range mismatches {
		_, diags := studytest.Run(t, ours, rows, "p.json", textAndSum(c.cell, c.unit))
		if text := studytest.Text(diags); !strings.Contains(text, "[mismatch]") {
			t.Errorf("%+v: %s", c, text)
		}
	}
}
