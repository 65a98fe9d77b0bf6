package charts

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"testing"

	"github.com/recount/recount/schema"
)

func sorted(names []string) []string { return slices.Sorted(slices.Values(names)) }

// Parse holds a document to agent-public-bench-1.json, so this fails if that lacks a kind.
func TestTheDocumentSchemaHasEveryKind(t *testing.T) {
	const document = `{"schema": "agent-public-bench@1", "generatedAt": "2026-01-01T00:00:00Z",
		"url": "https://example.org/", "sources": [], "study": {
		"slug": "s", "title": "S", "date": "2026-01-01", "sourceIds": [], "stats": [], "tables": [],
		"charts": [{"id": "c", "title": "C", "kind": %q, "unit": "count",
			"series": [{"name": "A", "points": [{"label": "a", "value": 1}]}]}]}}`
	for _, kind := range Kinds() {
		_, found := schema.Parse("doc.json", fmt.Appendf(nil, document, kind), schema.Options{})
		for _, diagnostic := range found {
			t.Errorf("%s: %s", kind, diagnostic.Message)
		}
	}
}

func TestExploreJSHasEveryKind(t *testing.T) {
	script, err := fs.ReadFile(Assets(), "explore.js")
	must(t, err)
	table := regexp.MustCompile(`(?s)\nconst KINDS = \{\n.*?\n\};`).Find(script)

	var names []string
	for _, entry := range regexp.MustCompile(`(?m)^  "?([\w-]+)"?:`).FindAllSubmatch(table, -1) {
		names = append(names, string(entry[1]))
	}
	wantList(t, "the KINDS of explore.js", sorted(names), sorted(Kinds())...)
}
