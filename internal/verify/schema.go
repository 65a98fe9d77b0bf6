package verify

import (
	"bytes"
	"errors"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/recount/recount/internal/evidence"
)

var evidenceSchema = sync.OnceValues(func() (*jsonschema.Schema, error) {
	const name = "urn:recount:evidence"
	parsed, err := jsonschema.UnmarshalJSON(bytes.NewReader(evidence.JSONSchema()))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(name, parsed); err != nil {
		return nil, err
	}
	return compiler.Compile(name)
})

// meetsSchema gives one way in which data departs from the JSON Schema of evidence.json.
func meetsSchema(data []byte) error {
	compiled, err := evidenceSchema()
	if err != nil {
		return err
	}
	parsed, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return err
	}

	err = compiled.Validate(parsed)
	if invalid, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		return firstCause(invalid)
	}
	return err
}

// firstCause is one of the deepest causes of a fault. It chooses by text, so that the same one is always named:
// the validator meets an object's keys in no fixed order.
func firstCause(invalid *jsonschema.ValidationError) error {
	var first error
	for _, cause := range invalid.Causes {
		leaf := firstCause(cause)
		if first == nil || leaf.Error() < first.Error() {
			first = leaf
		}
	}
	if first == nil {
		return invalid
	}
	return first
}
