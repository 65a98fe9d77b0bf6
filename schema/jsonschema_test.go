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
	each := func(value any, set func(any)) {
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
			each(value, func(v any) { node[i] = v })
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(node)) {
			value := node[key]
			delete(node, key)
			visit()
			each(value, func(v any) { node[key] = v })
		}
	}
}

// The rules stand twice, in Go and in the JSON Schema. This holds the two together.
func TestGoRulesAgreeWithTheJSONSchema(t *testing.T) {
	var tree any
	if err := json.Unmarshal(sample(t), &tree); err != nil {
		t.Fatal(err)
	}
	valid := func(data []byte) bool {
		instance, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		return err == nil && compiledSchema().Validate(instance) == nil
	}
	mutate(tree, []any{nil, true, "", "a b:c", -1, 2.5, []any{}, map[string]any{}}, func() {
		data, _ := json.Marshal(tree)
		doc, found := Parse("f", data, Options{})
		for _, d := range found {
			if d.Line == 0 {
				t.Errorf("no position for %s", d.Message)
			}
		}
		switch {
		case doc == nil && valid(data):
			t.Errorf("only Go finds the shape wrong: %s", found[0].Message)
		case doc != nil && !Validate("f", doc, Options{}).HasErrors() && !valid(marshal(t, doc)):
			t.Errorf("only the JSON Schema refuses %s", data)
		}
	})
}
