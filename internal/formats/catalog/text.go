package catalog

import "github.com/recount/recount/internal/formats"

var (
	jsonFormat = &formats.Format{Name: "json", Title: "JSON", Extensions: []string{".json"}}
	jsonLines  = &formats.Format{Name: "jsonl", Title: "JSON Lines", Extensions: []string{".jsonl", ".ndjson"}}
	csvFormat  = &formats.Format{
		Name:       "csv",
		Title:      "CSV",
		Extensions: []string{".csv", ".tsv"},
		Draft:      formats.DraftHints{Spreadsheet: true},
	}
)
