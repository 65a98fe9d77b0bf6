package schema

import (
	"bytes"
	"strings"
	"testing"
)

func TestConformanceDocument(t *testing.T) {
	data := conformanceDocument(t)
	doc := parseClean(t, data)
	study := doc.Study
	if len(study.Stats) != 12 || len(study.Charts) != 10 || len(study.Tables) != 4 {
		t.Errorf("%d stats, %d charts, %d tables", len(study.Stats), len(study.Charts), len(study.Tables))
	}
	wantSameJSON(t, marshal(t, doc), data)
}

func TestFilesThatAreNoDocument(t *testing.T) {
	for text, want := range map[string]string{
		"":                       "1:1 the file is empty",
		"{\n \"é\": [1,]}":       "2:10 the text is not JSON",
		`{"a": 1`:                "1:8 the JSON stops short",
		"{\"a\": 1,\n \"a\": 2}": "2:2 this key is in its object twice",
		"\xff\xfe{\x00":          "1:1 the file is in UTF-16",
		`[1]`:                    "1:1 this is not an agent-public-bench@1 document",
		`{"runs": []}`:           "1:1 this is not an agent-public-bench@1 document",
		strings.Repeat("[", 1e6): "exceeded max depth",
	} {
		doc, found := Parse("f", []byte(text), Options{})
		if doc != nil || len(found) != 1 || !strings.Contains(found[0].String()+" "+found[0].Message, want) {
			t.Errorf("%.20q: got %+v, want %s", text, found, want)
		}
	}
}

func TestTextAfterTheDocumentIsRefused(t *testing.T) {
	data := append(sample(t), ",{}"...)
	if _, found := Parse("f", data, Options{}); !found.HasErrors() {
		t.Error("text after the document passed")
	}
}

func TestAByteOrderMarkIsIgnored(t *testing.T) {
	parseClean(t, append([]byte("\ufeff"), sample(t)...))
}

func FuzzParse(f *testing.F) {
	f.Add(sample(f))
	f.Add(sample(f, `"label": "B"`, `"label": "B", "x": [{}]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, found := Parse("f", data, Options{})
		if doc == nil {
			if !found.HasErrors() {
				t.Fatal("no document and no error")
			}
			return
		}
		if Validate("f", doc, Options{}).HasErrors() {
			return
		}

		out := marshal(t, doc)
		again, found := Parse("f", out, Options{})
		if found.HasErrors() || !bytes.Equal(marshal(t, again), out) || len(Compare(doc, again)) > 0 {
			t.Fatalf("the round trip gave %+v\n%s", found, out)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	data := conformanceDocument(b)
	for b.Loop() {
		parseClean(b, data)
	}
}
