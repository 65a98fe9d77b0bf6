package schema

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// mutate calls visit with each value of a JSON tree replaced in turn by each of others, and with each key removed.
func mutate(node any, others []any, visit func()) {
	replace := func(value any, set func(any)) {
		for _, other := range others {
			set(other)
			visit()
		}
		set(value)
		mutate(value, others, visit)
	}
	switch node := node.(type) {
	case []any:
		for i, value := range node {
			replace(value, func(v any) { node[i] = v })
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(node)) {
			value := node[key]
			delete(node, key)
			visit()
			replace(value, func(v any) { node[key] = v })
		}
	}
}

func meetsJSONSchema(data []byte) bool {
	instance, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	return err == nil && compiledSchema().Validate(instance) == nil
}

// The rules stand twice, in Go and in the JSON Schema. This holds the two together.
func TestGoRulesAgreeWithTheJSONSchema(t *testing.T) {
	tree := jsonTree(t, sample(t))
	others := []any{nil, true, "", "a b:c", -1, 2.5, []any{}, map[string]any{}}
	for _, number := range []json.Number{"1.00000000000000000001", "-1e-400", "1e400"} {
		others = append(others, number)
	}
	mutate(tree, others, func() {
		data, _ := json.Marshal(tree)
		doc, found := Parse("f", data, Options{})
		for _, d := range found {
			if d.Line == 0 {
				t.Errorf("no position for %s", d.Message)
			}
		}

		if !found.HasErrors() && !meetsJSONSchema(data) {
			t.Errorf("Parse takes what the JSON Schema refuses: %s", data)
		}
		if doc == nil {
			if meetsJSONSchema(data) {
				t.Errorf("only Go finds the shape wrong: %s", found[0].Message)
			}
			return
		}
		meetsGoRules := !Validate("f", doc, Options{}).HasErrors()
		if meetsGoRules && !meetsJSONSchema(marshal(t, doc)) {
			t.Errorf("only the JSON Schema refuses %s", data)
		}
	})
}

func TestTheJSONSchemaHasEachKindOfChart(t *testing.T) {
	for _, kind := range []string{DotRange, Bar, GroupedBar, StackedBar, Line} {
		if !slices.Contains(chartKinds(), kind) {
			t.Errorf("%q was not read from the JSON Schema", kind)
		}
		if !meetsJSONSchema(sample(t, DotRange, kind)) {
			t.Errorf("the JSON Schema refuses a chart of the kind %q", kind)
		}
	}
}
