package schema

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/recount/recount/internal/diag"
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
		if !strings.Contains(text, edits[i]) {
			t.Fatalf("the sample has no %s", edits[i])
		}
		text = strings.Replace(text, edits[i], edits[i+1], 1)
	}
	return []byte(text)
}

func parseClean(t testing.TB, data []byte) *Document {
	t.Helper()
	doc, found := Parse("doc.json", data, Options{})
	if len(found) > 0 {
		t.Fatalf("unexpected diagnostics: %+v", found)
	}
	return doc
}

func sameJSON(t *testing.T, got, want []byte) {
	t.Helper()
	var a, b any
	if json.Unmarshal(got, &a) != nil || json.Unmarshal(want, &b) != nil || !reflect.DeepEqual(a, b) {
		t.Errorf("the round trip gave\n%s", got)
	}
}

func marshal(t testing.TB, doc *Document) []byte {
	t.Helper()
	data, err := Marshal(doc)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestConformanceDocument(t *testing.T) {
	data := read(t, testenv.Shared(t, "conformance", "agent-memory.original.json"))
	doc := parseClean(t, data)
	if s := doc.Study; len(s.Stats) != 12 || len(s.Charts) != 10 || len(s.Tables) != 4 {
		t.Errorf("%d stats, %d charts, %d tables", len(s.Stats), len(s.Charts), len(s.Tables))
	}
	sameJSON(t, marshal(t, doc), data)
}

func TestEachFaultIsReportedOnceWithItsPath(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"value": 0.4,`, `"value": 1.4,`, "12:52 error rate-range study.stats[0].value"},
		{`"value": 0.6,`, `"value": 0.2,`, "18:62 error outside-interval study.charts[0].series[0].points[0].value"},
		{`[0.1982, 0.6425]`, `[0.6425, 0.1982]`, "error outside-interval study.stats[0].ci[0]"},
		{`[0.1982, 0.6425]`, `[0.1982, 1.2]`, "error rate-range study.stats[0].ci[1]"},
		{`[0.1982, 0.6425]`, `[0.1982]`, "error wrong-type study.stats[0].ci"},
		{`[0.1982, 0.6425]`, `[0.16, 0.68]`, "warning not-wilson study.stats[0].ci[0]"},
		{`"ci95"`, `"ci90"`, "warning not-wilson study.charts[0].series[0].points[0].lo"},
		{`"value": 0.6,`, `"value": 0.62,`, "warning not-a-count study.charts[0].series[0].points[0].value"},
		{`"lo": 0.3575, `, ``, "error missing-key study.charts[0].series[0].points[0]"},
		{`40% (6/15)`, `44%`, "error display-mismatch study.stats[0].display"},
		{`40% (6/15)`, `40% (7/15)`, "error display-mismatch study.stats[0].display"},
		{`40% (6/15)`, `40% (4/10)`, "error display-mismatch study.stats[0].display"},
		{`40% (6/15)`, `7/15`, "error display-mismatch study.stats[0].display"},
		{`40% (6/15)`, `no value`, "error display-mismatch study.stats[0].display"},
		{`40% (6/15)`, `two in five`, "warning display-unchecked study.stats[0].display"},
		{`$17.49`, `$17.50`, "error display-mismatch study.stats[1].display"},
		{`$17.49`, `17.49 s`, "error display-mismatch study.stats[1].display"},
		{`"no value"`, `"0"`, "error display-mismatch study.stats[2].display"},
		{`"id": "cost"`, `"id": "passed"`, "error duplicate-id study.stats[1].id"},
		{`"id": "outcomes"`, `"id": "rates"`, "error duplicate-id study.charts[1].id"},
		{`"id": "outcomes"`, `"id": "../x"`, "error invalid-id study.charts[1].id"},
		{`"label": "B"`, `"label": "A"`, "error duplicate-label study.charts[0].series[0].points[1].label"},
		{`"Wrong"`, `"Right"`, "error duplicate-label study.charts[1].series[1].name"},
		{`["passed"]`, `["absent"]`, "error unknown-stat study.hero.statIds[0]"},
		{`["runs"]`, `["run"]`, "error unknown-source study.sourceIds[0]"},
		{`["runs"], "series"`, `["x"], "series"`, "error unknown-source study.charts[0].sourceIds[0]"},
		{`"value": 1, "n": 3`, `"value": 2, "n": 3`, "error overfull-stack study.charts[1].series[0].points[0]"},
		{`"date": "2026-12-01"`, `"date": "2026-02-30"`, "8:13 error invalid-date study.date"},
		{`2026-11-30`, `2026-11-31`, "error invalid-date sources[0].date"},
		{`2026-12-01T`, `2026-02-30T`, "error invalid-date generatedAt"},
		{`2026-12-02`, `2026-01-02`, "warning invalid-date study.updated"},
		{`"2026-12-02"`, `""`, "error invalid-value study.updated"},
		{`"dot-range"`, `"pie"`, "error invalid-value study.charts[0].kind"},
		{`"usd"`, `"eur"`, "error invalid-value study.stats[1].unit"},
		{`"n": 0`, `"n": -1`, "error invalid-value study.stats[2].n"},
		{`17.4912`, `1e999`, "error invalid-value study.stats[1].value"},
		{`https://example.org/`, `javascript:alert(1)//`, "error invalid-url sources[0].url"},
		{`"errors": 0.2`, `"errors": "0.2"`, "error row-misfit study.tables[0].rows[0].errors"},
		{`"errors": 0.2`, `"errors": 20`, "error rate-range study.tables[0].rows[0].errors"},
		{`"errors": 0.2`, `"errors": true`, "error wrong-type study.tables[0].rows[0].errors"},
		{`"errors": 0.2`, `"err ors": 0.2`, `error row-misfit study.tables[0].rows[0]["err ors"]`},
		{`, "errors": 0.2`, ``, "error row-misfit study.tables[0].rows[0]"},
		{`"9/15"`, `9`, "error row-misfit study.tables[0].rows[0].passed"},
		{`"value": 0.6,`, `"value": "0.6",`, "error wrong-type study.charts[0].series[0].points[0].value"},
		{`"value": 0.6,`, `"value": null,`, "error wrong-type study.charts[0].series[0].points[0].value"},
		{`"value": 0.4, `, ``, "12:7 error missing-key study.stats[0]"},
		{`"related"`, `"relatd"`, "36:5 warning unknown-key study.relatd"},
		{`bench@1`, `bench@2`, "error wrong-schema schema"},
	} {
		_, found := Parse("doc.json", sample(t, c.old, c.new), Options{})
		if len(found) != 1 {
			t.Errorf("%s: want one diagnostic, got %+v", c.new, found)
			continue
		}
		d := found[0]
		at, _, _ := strings.Cut(d.Message, ": ")
		if got := fmt.Sprintf("%s %s %s %s", d.Pos, d.Severity, d.Code, at); !strings.HasSuffix(got, c.want) || d.Line == 0 || d.Hint == "" {
			t.Errorf("%s: got %s (%s; %s), want %s", c.new, got, d.Message, d.Hint, c.want)
		}
	}
}

func TestAllFaultsComeInOneRun(t *testing.T) {
	doc, found := Parse("doc.json", sample(t, `"value": 0.4,`, `"value": "x",`, `"dot-range"`, `"pie"`, `2026-11-30`, `soon`), Options{})
	if doc != nil || found.Count(diag.Error) != 3 {
		t.Errorf("got %v and %+v", doc, found)
	}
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
	if _, found := Parse("f", append(sample(t), ",{}"...), Options{}); !found.HasErrors() {
		t.Error("text after the document passed")
	}
	parseClean(t, append([]byte("\ufeff"), sample(t)...))
}

func TestEvidenceTurnsOffGuessesAboutMethod(t *testing.T) {
	data := sample(t, `[0.1982, 0.6425]`, `[0.16, 0.68]`, `"value": 0.6,`, `"value": 0.62,`)
	if _, found := Parse("f", data, Options{HasEvidence: true}); len(found) > 0 {
		t.Errorf("%+v", found)
	}
}

func TestUnknownKeysSurviveARoundTrip(t *testing.T) {
	data := sample(t, `"url":`, `"big": 12345678901234567890123, "x": {"a": [null, "</script>"]}, "url":`,
		`"label": "B"`, `"label": "B", "colour": "red"`, `"statIds"`, `"wide": true, "statIds"`)
	doc, found := Parse("f", data, Options{})
	if found.HasErrors() || len(found) != 4 {
		t.Fatalf("%+v", found)
	}
	out := marshal(t, doc)
	sameJSON(t, out, data)
	if !bytes.Contains(out, []byte("12345678901234567890123")) || bytes.Contains(out, []byte("<")) {
		t.Errorf("digits were lost or < was left in\n%s", out)
	}
}

func TestMarshal(t *testing.T) {
	doc := &Document{Schema: Version, GeneratedAt: "2026-12-01T00:00:00Z", Study: Study{Slug: "s", Title: "</script>\u2028", Date: "2026-12-01", Tables: []Table{{
		ID: "t", Columns: []Column{{Key: "z", Unit: "text"}, {Key: "a", Unit: "count"}}, Rows: []Row{{"a": math.Copysign(0, -1), "z": "x"}},
	}}}}
	out := marshal(t, doc)
	parseClean(t, out)
	for _, want := range []string{`"\u003c/script\u003e\u2028"`, `"stats":[]`, `{"z":"x","a":0}`} {
		if !strings.Contains(strings.Join(strings.Fields(string(out)), ""), want) {
			t.Errorf("no %s in\n%s", want, out)
		}
	}
	for _, cell := range []any{math.NaN(), math.Inf(1), 3} {
		doc.Study.Tables[0].Rows[0]["a"] = cell
		if _, err := Marshal(doc); err == nil || !Validate("f", doc, Options{}).HasErrors() {
			t.Errorf("the cell %v passed", cell)
		}
	}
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

func BenchmarkValidateAndMarshal(b *testing.B) {
	doc := parseClean(b, read(b, testenv.Shared(b, "conformance", "agent-memory.original.json")))
	for b.Loop() {
		Validate("f", doc, Options{HasEvidence: true})
		marshal(b, doc)
	}
}

func BenchmarkParse(b *testing.B) {
	data := read(b, testenv.Shared(b, "conformance", "agent-memory.original.json"))
	for b.Loop() {
		parseClean(b, data)
	}
}
