package schema

import (
	"bytes"
	_ "embed"
	"errors"
	"strconv"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/recount/recount/internal/diag"
)

//go:embed agent-public-bench-1.json
var jsonSchema string

// JSONSchema is the JSON Schema (2020-12) of a document. What Recount adds to the format is marked "x-recount".
func JSONSchema() []byte { return []byte(jsonSchema) }

var compiledSchema = sync.OnceValue(func() *jsonschema.Schema {
	const name = "urn:recount:agent-public-bench-1"
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	compiler.UseLoader(jsonschema.SchemeURLLoader{}) // loads nothing
	source, err := jsonschema.UnmarshalJSON(bytes.NewReader(JSONSchema()))
	if err = errors.Join(err, compiler.AddResource(name, source)); err != nil {
		panic(err)
	}
	return compiler.MustCompile(name)
})

// againstJSONSchema has the last word on a file, so that nothing passes here and fails in another validator.
// The checker's own rules come first because they can say what to do.
func (c *checker) againstJSONSchema(data []byte) {
	instance, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err == nil {
		err = compiledSchema().Validate(instance)
	}
	if invalid := (*jsonschema.ValidationError)(nil); errors.As(err, &invalid) {
		c.schemaFaults(invalid)
	} else if err != nil {
		c.fail("", diag.CodeInvalidJSON, "is not JSON: "+err.Error(), "mend the JSON")
	}
}

func (c *checker) schemaFaults(fault *jsonschema.ValidationError) {
	for _, cause := range fault.Causes {
		c.schemaFaults(cause)
	}
	if len(fault.Causes) > 0 {
		return
	}
	var at path
	for _, step := range fault.InstanceLocation {
		if index, err := strconv.Atoi(step); err == nil {
			at = at.item(index)
		} else {
			at = at.key(step)
		}
	}
	c.fail(at, diag.CodeInvalidValue, "the JSON Schema refuses this: "+fault.BasicOutput().Error.String(), "correct it, or leave out an optional key that has no value")
}
