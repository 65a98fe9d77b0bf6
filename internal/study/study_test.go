package study

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/recount/recount/internal/testenv"
)

const head = "title: T\ndate: 2026-01-01\ndata: {runs: {files: r.csv}}\n"

func TestEachFaultHasItsLineAndAHint(t *testing.T) {
	stat := func(keys string) string { return "stats: [{id: a, label: A, " + keys + "}]" }
	chart := func(keys string) string { return "charts: [{id: a, title: A, kind: bar, " + keys + "}]" }
	comparison := func(keys string) string {
		return "comparisons: [{id: a, title: A, where: {c: x}, versus: {c: y}, " + keys + "}]"
	}
	for line, want := range map[string]string{
		"chrats: []":          `did you mean "charts"?`,
		"updated: 2026-02-30": "a real date",
		"updated: 2025-01-01": "before `date`",
		"tags: {a: b}":        "expected text, found a mapping",
		"hero: [nobody]":      `no stat has the id "nobody"`,
		"sources: [{id: a, title: A, url: 'javascript:x'}]":                "a web address",
		"labels: {m: {a: Curated, 11 lines}}":                              "holds a comma in quotes",
		stat("measure: passed"):                                            "such as {rate: passed}",
		stat("measure: {rat: ok}"):                                         `did you mean "rate"?`,
		stat("measure: {rate: ok, mean: x}"):                               "exactly one kind",
		stat("measure: {median: x, cluster: t}"):                           "is for rate and mean",
		stat("measure: {mean: x, missing: fail}"):                          "score ?? 0",
		stat("measure: {rate: ok, level: 95}"):                             "between 0 and 1",
		stat("measure: {passAt: ok, k: 2}"):                                "design: {task",
		stat("measure: {count: rows}, data: run"):                          `did you mean "runs"?`,
		stat("measure: {count: rows}, versus: {a: b}"):                     "go together",
		stat("measure: {count: rows}, where: {a: null}"):                   "write [null]",
		stat("measure: {count: rows}, expect: 1,396"):                      "a comma ends a value",
		stat("measure: {count: rows}, expect: about 3"):                    "a printed figure",
		stat("measure: {count: rows}, quoted: 3"):                          "a quoted figure has no",
		stat("quoted: 50% (6/15)"):                                         "does not add up",
		stat("quoted: 17.4s, unit: ms"):                                    "not in the unit ms",
		"stats: [{id: ../a, label: A, quoted: 1}]":                         "cannot be an id",
		stat("quoted: 1}, {id: A, label: B, quoted: 2"):                    "used twice",
		chart("measure: {count: rows}"):                                    "needs `by` or `points`",
		chart("by: a"):                                                     "needs a `measure`",
		comparison("measure: {mean: x}, quoted: 1"):                        `unknown key "quoted"`,
		comparison("measure: {sum: x}"):                                    "no test over attempts",
		comparison("measure: {rate: x, cluster: t}"):                       "treat those clusters as independent",
		comparison("measure: {rate: x}, claim: equivalent"):                "needs `margin`",
		comparison("measure: {rate: x}, claim: equivalent, margin: 10"):    "0.1 or 10 points",
		"tables: [{id: a, title: A, columns: [{measure: {count: rows}}]}]": "add `by`",
	} {
		_, diags := Parse("study.yaml", head+line)
		var out strings.Builder
		if err := diags.Print(&out, false); err != nil || len(diags) != 1 || diags[0].Line != 4 || diags[0].Hint == "" || !strings.Contains(out.String(), want) {
			t.Errorf("%s: want one fault on line 4 with %q, got:\n%s", line, want, out.String())
		}
	}
}

func TestInnerFiguresAddToOuterOnes(t *testing.T) {
	s, diags := Parse("study.yaml", head+`
charts:
  - id: c
    title: C
    kind: bar
    by: model
    where: {suite: a, level: 1.10}
    measure: {median: tokens, unit: tokens}
    series:
      - {name: One, where: {suite: b, rep: [1, 2]}}
      - {name: Two, where: {level: null}, versus: {suite: b}, as: ratio}`)
	if len(diags) > 0 {
		t.Fatalf("%#v", diags)
	}
	describe := func(f Figure) (text string) {
		for _, c := range f.Where {
			text += c.Field.Text + "=" + c.Values[0].Text + " "
		}
		return text + f.Unit
	}
	if one, two := describe(s.Charts[0].Series[0].Figure), describe(s.Charts[0].Series[1].Figure); one != "level=1.10 suite=b rep=1 tokens" || two != "suite=a ratio" {
		t.Errorf("got %q and %q", one, two)
	}
}

func TestJSONSchemaHasTheParsersKeys(t *testing.T) {
	type object struct{ Properties map[string]any }
	var schema struct {
		object
		Defs map[string]object `json:"$defs"`
	}
	if err := json.Unmarshal(JSONSchema(), &schema); err != nil {
		t.Fatal(err)
	}
	schema.Defs[""] = schema.object
	for name, keys := range map[string][]string{
		"": studyKeys, "source": sourceKeys, "published": publishedKeys, "acknowledgement": acknowledgeKeys, "erratum": erratumKeys, "withdrawal": withdrawnKeys,
		"dataSet": dataKeys, "join": joinKeys, "dedupe": dedupeKeys, "exclusion": excludeKeys, "group": groupKeys, "design": designKeys, "measure": measureKeys,
		"stat": statKeys, "chart": chartKeys, "series": seriesKeys, "point": pointKeys, "table": tableKeys, "column": columnKeys, "comparison": comparisonKeys,
		"expectation": expectKeys, "expectField": expectFieldKeys,
	} {
		if got, want := slices.Sorted(maps.Keys(schema.Defs[name].Properties)), slices.Sorted(slices.Values(keys)); !slices.Equal(got, want) {
			t.Errorf("%q: the schema has %v, the parser %v", name, got, want)
		}
	}
}

func shipped(t testing.TB) map[string]string {
	paths, err := filepath.Glob(filepath.Join(testenv.Root(t), "content", "studies", "*", "study.yaml"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no shipped study", err)
	}
	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(text)
	}
	return texts
}

func TestShippedStudiesMeetTheJSONSchema(t *testing.T) {
	decode := func(data []byte) any {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("study.json", decode(JSONSchema())); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("study.json")
	for path, text := range shipped(t) {
		var value any
		if err := yaml.UnmarshalWithOptions([]byte(text), &value, yaml.AllowDuplicateMapKey()); err != nil {
			t.Fatal(err)
		}
		data, err := json.Marshal(value)
		if err == nil {
			err = schema.Validate(decode(data))
		}
		if err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
	if schema.Validate(decode([]byte(`{"title": "T", "date": "2026-01-01", "charts": [{"id": "a", "title": "A", "kind": "pie"}]}`))) == nil {
		t.Error("the schema allows a pie chart")
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range shipped(f) {
		f.Add(text)
	}
	f.Add(head + "tables: [{id: a, title: A, by: [x, y], total: true, columns: [x, {across: z, measure: {count: rows}, expect: {a: {b: {c: {n: 1}}}}}]}]")
	f.Fuzz(func(t *testing.T, text string) {
		s, diags := Parse("study.yaml", text)
		if s == nil && !diags.HasErrors() {
			t.Fatal("no study and no error")
		}
		for _, d := range diags {
			if d.File != "study.yaml" || d.Line < 1 || d.Hint == "" {
				t.Fatalf("a diagnostic without place or hint: %#v", d)
			}
		}
	})
}
