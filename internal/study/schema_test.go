package study

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/formats/catalog"
)

// schemaObject is the part of a JSON Schema's object that these tests read.
type schemaObject struct {
	Properties map[string]struct{ Enum []string }
	Defs       map[string]schemaObject `json:"$defs"`
}

// schemaObjects gives the objects of study.schema.json by name. The outermost is "study".
func schemaObjects(t *testing.T) map[string]schemaObject {
	var root schemaObject
	if err := json.Unmarshal(JSONSchema(), &root); err != nil {
		t.Fatal(err)
	}
	objects := maps.Clone(root.Defs)
	objects["study"] = root
	return objects
}

func wantSameNames(t *testing.T, what string, inSchema, inGo []string) {
	t.Helper()
	inSchema = slices.Sorted(slices.Values(inSchema))
	inGo = slices.Sorted(slices.Values(inGo))
	if !slices.Equal(inSchema, inGo) {
		t.Errorf("%s: study.schema.json has %q, and Go has %q", what, inSchema, inGo)
	}
}

// The keys of a measure come from the tables of kinds and options, so this also holds the schema to those.
func TestJSONSchemaHasTheParsersKeys(t *testing.T) {
	objects := schemaObjects(t)
	for name, keys := range map[string][]string{
		"study":           studyKeys,
		"source":          sourceKeys,
		"published":       publishedKeys,
		"acknowledgement": acknowledgeKeys,
		"unconfirmed":     unconfirmedKeys,
		"guess":           guessKeys,
		"allowance":       content.AllowanceKeys,
		"erratum":         erratumKeys,
		"withdrawal":      withdrawnKeys,
		"dataSet":         dataKeys,
		"stack":           stackKeys,
		"join":            joinKeys,
		"dedupe":          dedupeKeys,
		"exclusion":       excludeKeys,
		"group":           groupKeys,
		"design":          designKeys,
		"measure":         measureKeys,
		"stat":            statKeys,
		"chart":           chartKeys,
		"axis":            axisKeys,
		"series":          seriesKeys,
		"point":           pointKeys,
		"table":           tableKeys,
		"column":          columnKeys,
		"comparison":      comparisonKeys,
		"expectation":     expectKeys,
		"expectField":     expectFieldKeys,
	} {
		wantSameNames(t, "the keys of "+name, slices.Collect(maps.Keys(objects[name].Properties)), keys)
	}
}

func TestJSONSchemaHasEveryFormatAndKindOfChart(t *testing.T) {
	objects := schemaObjects(t)
	wantSameNames(t, "kinds of chart", objects["chart"].Properties["kind"].Enum, chartKinds())

	// The schema also allows null, which is read here as "".
	wantSameNames(t, "formats", objects["dataSet"].Properties["format"].Enum, append(catalog.Names(), ""))
}

func decodeJSON(t *testing.T, data []byte) any {
	t.Helper()
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func yamlToJSON(t *testing.T, text string) []byte {
	t.Helper()
	var value any
	if err := yaml.UnmarshalWithOptions([]byte(text), &value, yaml.AllowDuplicateMapKey()); err != nil {
		t.Fatal(err)
	}
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestShippedStudiesMeetTheJSONSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("study.json", decodeJSON(t, JSONSchema())); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("study.json")

	for path, text := range shipped(t) {
		if err := schema.Validate(decodeJSON(t, yamlToJSON(t, text))); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}

	const pie = `{"title": "T", "date": "2026-01-01", "charts": [{"id": "a", "title": "A", "kind": "pie"}]}`
	if schema.Validate(decodeJSON(t, []byte(pie))) == nil {
		t.Error("the schema allows a pie chart")
	}
}
