package schema

import (
	"bytes"
	_ "embed" // for the JSON Schema
	"encoding/json"
	"errors"
	"strconv"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/recount/recount/internal/diag"
)

//go:embed agent-public-bench-1.json
var jsonSchema string

// JSONSchema is the JSON Schema (2020-12) of a document. What Recount adds to the format is marked "x-recount".
func JSONSchema() []byte { return []byte(jsonSchema) }

// chartKinds lists the kinds of chart that the JSON Schema allows.
var chartKinds = sync.OnceValue(func() (kinds []string) {
	type choice struct {
		Enum  []string
		Const string
	}
	type chart struct {
		Properties struct{ Kind struct{ AnyOf []choice } }
	}
	var source struct {
		Defs struct{ Chart chart } `json:"$defs"`
	}
	if err := json.Unmarshal(JSONSchema(), &source); err != nil {
		panic(err)
	}

	for _, allowed := range source.Defs.Chart.Properties.Kind.AnyOf {
		kinds = append(kinds, allowed.Enum...)
		if allowed.Const != "" {
			kinds = append(kinds, allowed.Const)
		}
	}
	return kinds
})

var compiledSchema = sync.OnceValue(func() *jsonschema.Schema {
	const name = "urn:recount:agent-public-bench-1"
	source, err := jsonschema.UnmarshalJSON(bytes.NewReader(JSONSchema()))
	if err != nil {
		panic(err)
	}

	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	compiler.UseLoader(jsonschema.SchemeURLLoader{}) // loads nothing
	if err := compiler.AddResource(name, source); err != nil {
		panic(err)
	}
	return compiler.MustCompile(name)
})

// listsOfNumbers are most of a document. The decoder and the checker hold their items to every rule that the JSON
// Schema has for them, in a fraction of its time, and a test holds the two together.
var listsOfNumbers = []string{"points", "rows"}

// againstJSONSchema has the last word on a file, so that nothing passes here and fails in another validator.
// The checker's own rules come first because they can say what to do.
func (c *checker) againstJSONSchema(data []byte, mayHideExcess bool) {
	reader := instanceReader{in: jsontext.NewDecoder(bytes.NewBuffer(data))}
	if !mayHideExcess {
		reader.emptied = listsOfNumbers
	}
	instance, err := reader.value()
	if err == nil {
		err = compiledSchema().Validate(instance)
	}

	if invalid, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		c.schemaFaults(invalid)
	} else if err != nil {
		c.fail(rootPath, diag.CodeInvalidJSON, "is not JSON: "+err.Error(), "mend the JSON")
	}
}

// schemaFaults reports the deepest causes of a fault.
func (c *checker) schemaFaults(fault *jsonschema.ValidationError) {
	if len(fault.Causes) == 0 {
		message := "the JSON Schema refuses this: " + fault.BasicOutput().Error.String()
		hint := "correct it, or leave out an optional key that has no value"
		c.fail(pathOf(fault.InstanceLocation), diag.CodeInvalidValue, message, hint)
	}
	for _, cause := range fault.Causes {
		c.schemaFaults(cause)
	}
}

// pathOf joins the steps by which the validator locates a value. It gives keys and indexes alike as text.
func pathOf(steps []string) path {
	at := rootPath
	for _, step := range steps {
		if index, err := strconv.Atoi(step); err == nil {
			at = at.item(index)
		} else {
			at = at.key(step)
		}
	}
	return at
}
