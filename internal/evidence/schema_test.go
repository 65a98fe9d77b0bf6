package evidence

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

type schemaNode struct {
	Ref                  string `json:"$ref"`
	Type                 any
	Const                string
	Enum, Required       []string
	Properties           map[string]*schemaNode
	Items                *schemaNode
	AdditionalProperties *schemaNode
	Defs                 map[string]*schemaNode `json:"$defs"`
}

func TestJSONSchemaFollowsTheGoTypes(t *testing.T) {
	var root schemaNode
	if err := json.Unmarshal(JSONSchema(), &root); err != nil {
		t.Fatal(err)
	}
	root.compare(t, "evidence", &root, reflect.TypeFor[Evidence]())

	for _, c := range []struct{ got, want []string }{
		{[]string{root.Properties["schema"].Const}, []string{Version}},
		{root.Defs["measure"].Properties["kind"].Enum, recipe.Kinds},
		{root.Defs["figure"].Properties["method"].Enum, slices.Collect(maps.Keys(MethodNames))},
	} {
		if !slices.Equal(slices.Sorted(slices.Values(c.got)), slices.Sorted(slices.Values(c.want))) {
			t.Errorf("evidence.schema.json allows %q, and Go has %q", c.got, c.want)
		}
	}
}

func (root *schemaNode) compare(t *testing.T, path string, node *schemaNode, goType reflect.Type) {
	t.Helper()
	if node == nil {
		t.Errorf("%s is missing from evidence.schema.json", path)
		return
	}
	if node.Ref != "" {
		node = root.Defs[strings.TrimPrefix(node.Ref, "#/$defs/")]
	}
	if goType.Kind() == reflect.Pointer {
		goType = goType.Elem()
	}
	want := map[reflect.Kind]string{
		reflect.String: "string", reflect.Bool: "boolean", reflect.Float64: "number", reflect.Int: "integer", reflect.Int64: "integer",
		reflect.Slice: "array", reflect.Array: "array", reflect.Map: "object", reflect.Struct: "object",
	}[goType.Kind()]
	switch {
	case goType == reflect.TypeFor[scalar.Value]():
		return
	case goType == reflect.TypeFor[recipe.Word]():
		want = "string"
	case want == "array":
		root.compare(t, path+"[]", node.Items, goType.Elem())
	case goType.Kind() == reflect.Map:
		root.compare(t, path+".*", node.AdditionalProperties, goType.Elem())
	case goType.Kind() == reflect.Struct:
		root.compareFields(t, path, node, goType)
	}
	got := node.Type
	if types, ok := got.([]any); ok {
		got = types[0]
	} else if node.Enum != nil || node.Const != "" {
		got = "string"
	}
	if got != want {
		t.Errorf("%s is %v in evidence.schema.json, and %s in Go", path, got, want)
	}
}

func (root *schemaNode) compareFields(t *testing.T, path string, node *schemaNode, goType reflect.Type) {
	t.Helper()
	left := maps.Clone(node.Properties)
	for _, field := range reflect.VisibleFields(goType) {
		name, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "-" || !field.IsExported() || (field.Anonymous && name == "") {
			continue
		}
		behindPointer := len(field.Index) > 1 && goType.Field(field.Index[0]).Type.Kind() == reflect.Pointer
		if always := option == "" && !behindPointer; always != slices.Contains(node.Required, name) {
			t.Errorf("%s.%s: Go always writes it: %v, but evidence.schema.json's \"required\" says otherwise", path, name, always)
		}
		root.compare(t, path+"."+name, node.Properties[name], field.Type)
		delete(left, name)
	}
	for name := range left {
		t.Errorf("%s.%s is in evidence.schema.json, and not in Go", path, name)
	}
}
