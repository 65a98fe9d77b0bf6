package schema

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/recount/recount/internal/testenv"
)

func read(t testing.TB, file string) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// sample is testdata/sample.json with pairs of old and new text replaced.
func sample(t testing.TB, edits ...string) []byte {
	t.Helper()
	text := strings.ReplaceAll(string(read(t, "testdata/sample.json")), "\r\n", "\n")
	for i := 0; i < len(edits); i += 2 {
		old, replacement := edits[i], edits[i+1]
		if !strings.Contains(text, old) {
			t.Fatalf("the sample has no %s", old)
		}
		text = strings.Replace(text, old, replacement, 1)
	}
	return []byte(text)
}

// conformanceDocument is a real document that another program wrote.
func conformanceDocument(t testing.TB) []byte {
	t.Helper()
	return read(t, testenv.Shared(t, "conformance", "agent-memory.original.json"))
}

func parseClean(t testing.TB, data []byte) *Document {
	t.Helper()
	doc, found := Parse("doc.json", data, Options{})
	if len(found) > 0 {
		t.Fatalf("unexpected diagnostics: %+v", found)
	}
	return doc
}

func marshal(t testing.TB, doc *Document) []byte {
	t.Helper()
	data, err := Marshal(doc)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func jsonTree(t *testing.T, data []byte) any {
	t.Helper()
	var tree any
	if err := json.Unmarshal(data, &tree); err != nil {
		t.Fatalf("%v in\n%s", err, data)
	}
	return tree
}

func wantSameJSON(t *testing.T, got, want []byte) {
	t.Helper()
	if !reflect.DeepEqual(jsonTree(t, got), jsonTree(t, want)) {
		t.Errorf("the round trip gave\n%s", got)
	}
}
