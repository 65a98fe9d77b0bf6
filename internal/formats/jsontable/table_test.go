package jsontable

import (
	"encoding/json"
	"testing"
	"unicode/utf8"

	"github.com/recount/recount/internal/formats/jsonscan"
)

// The parser scans a table's rows without checking them, so any object must give sound ones, or a fault inside it.
func FuzzRowsAreObjects(f *testing.F) {
	for _, seed := range []string{
		`{}`,
		`{"a": {"0": 1, "2": "x"}, "b\"": {"1": [], "": {}}, "c": 3}`,
		`{"a": [1, null], "b": ["x", {}], "c": {}}`,
		`{"0": { }, "1": {"index": 1}, "2": {"a": 1}}`,
		`{"columns": ["a", 1, ["b", ""], []], "index": [["x"], 2], "data": [[1, 2, 3, 4], 5]}`,
		`{"columns": [], "data": [[]]}`,
		`{"schema": {"fields": []}, "data": [{"a": 1}, null]}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		isWhole := utf8.ValidString(text) && new(jsonscan.Scanner).Skip(text, 0) == len(text)
		if !isObject(text) || !isWhole || !json.Valid([]byte(text)) {
			return
		}
		fault := Assume(text).Rows(text, func(row Row) bool {
			if object := row.WithIndex(); !isObject(object) || !json.Valid([]byte(object)) || row.At >= len(text) {
				t.Errorf("%s gives the row %s at %d", text, object, row.At)
			}
			return true
		})
		if fault != nil && fault.At >= len(text) {
			t.Errorf("%s has a fault at %d", text, fault.At)
		}
	})
}
