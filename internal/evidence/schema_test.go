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

// schemaNode is as much of a JSON Schema as the tests look at.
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

// jsonType is the type that a node allows, or the first of several.
func (n *schemaNode) jsonType() any {
	if types, ok := n.Type.([]any); ok {
		return types[0]
	}
	if n.Enum != nil || n.Const != "" {
		return "string"
	}
	return n.Type
}

func parseSchema(t *testing.T) *schemaNode {
	t.Helper()
	var root schemaNode
	if err := json.Unmarshal(JSONSchema(), &root); err != nil {
		t.Fatal(err)
	}
	return &root
}

func TestJSONSchemaFollowsTheGoTypes(t *testing.T) {
	root := parseSchema(t)
	walk := typeWalk{t: t, defs: root.Defs}
	walk.compare("evidence", root, reflect.TypeFor[Evidence]())
}

func TestJSONSchemaHasTheVersionAndEachMethod(t *testing.T) {
	root := parseSchema(t)
	if version := root.Properties["schema"].Const; version != Version {
		t.Errorf("evidence.schema.json allows %q, and Go has %q", version, Version)
	}

	allowed := slices.Sorted(slices.Values(root.Defs["figure"].Properties["method"].Enum))
	methods := slices.Sorted(maps.Keys(MethodNames))
	if !slices.Equal(allowed, methods) {
		t.Errorf("evidence.schema.json allows %q, and Go has %q", allowed, methods)
	}
}

var jsonTypes = map[reflect.Kind]string{
	reflect.String:  "string",
	reflect.Bool:    "boolean",
	reflect.Float64: "number",
	reflect.Int:     "integer",
	reflect.Int64:   "integer",
	reflect.Slice:   "array",
	reflect.Array:   "array",
	reflect.Map:     "object",
	reflect.Struct:  "object",
}

// typeWalk goes down a Go type and a JSON Schema side by side.
type typeWalk struct {
	t      *testing.T
	defs   map[string]*schemaNode
	around []reflect.Type // the structs that hold the type in hand; a formula's terms are measures again
}

func (w typeWalk) compare(path string, node *schemaNode, goType reflect.Type) {
	w.t.Helper()
	if node == nil {
		w.t.Errorf("%s is missing from evidence.schema.json", path)
		return
	}
	if node.Ref != "" {
		node = w.defs[strings.TrimPrefix(node.Ref, "#/$defs/")]
	}
	if goType.Kind() == reflect.Pointer {
		goType = goType.Elem()
	}
	if goType == reflect.TypeFor[recipe.Limits]() {
		goType = reflect.TypeFor[map[string]float64]() // as it writes itself
	}

	want := jsonTypes[goType.Kind()]
	switch {
	case goType == reflect.TypeFor[scalar.Value]():
		return
	case goType == reflect.TypeFor[recipe.Word]():
		want = "string"
	case want == "array":
		w.compare(path+"[]", node.Items, goType.Elem())
	case goType.Kind() == reflect.Map:
		w.compare(path+".*", node.AdditionalProperties, goType.Elem())
	case goType.Kind() == reflect.Struct:
		w.compareFields(path, node, goType)
	}
	if got := node.jsonType(); got != want {
		w.t.Errorf("%s is %v in evidence.schema.json, and %s in Go", path, got, want)
	}
}

func (w typeWalk) compareFields(path string, node *schemaNode, goType reflect.Type) {
	w.t.Helper()
	if slices.Contains(w.around, goType) {
		return
	}
	w.around = append(slices.Clone(w.around), goType)

	unmatched := maps.Clone(node.Properties)
	for _, field := range reflect.VisibleFields(goType) {
		name, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		isFlattened := field.Anonymous && name == ""
		if name == "-" || !field.IsExported() || isFlattened {
			continue
		}

		behindPointer := len(field.Index) > 1 && goType.Field(field.Index[0]).Type.Kind() == reflect.Pointer
		alwaysWritten := option == "" && !behindPointer
		if alwaysWritten != slices.Contains(node.Required, name) {
			w.t.Errorf(`%s.%s: Go always writes it: %v, but evidence.schema.json's "required" says otherwise`,
				path, name, alwaysWritten)
		}
		w.compare(path+"."+name, node.Properties[name], field.Type)
		delete(unmatched, name)
	}
	for name := range unmatched {
		w.t.Errorf("%s.%s is in evidence.schema.json, and not in Go", path, name)
	}
}
