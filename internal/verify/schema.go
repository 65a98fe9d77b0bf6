package verify

import (
	"bytes"
	"errors"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/recount/recount/internal/evidence"
)

type compiledSchema func() (*jsonschema.Schema, error)

var evidenceSchema = compiledOnce("")

// compiledOnce gives the JSON Schema of evidence.json, or the part of it that a fragment names.
func compiledOnce(fragment string) compiledSchema {
	return sync.OnceValues(func() (*jsonschema.Schema, error) {
		const name = "urn:recount:evidence"
		parsed, err := jsonschema.UnmarshalJSON(bytes.NewReader(evidence.JSONSchema()))
		if err != nil {
			return nil, err
		}
		compiler := jsonschema.NewCompiler()
		if err := compiler.AddResource(name, parsed); err != nil {
			return nil, err
		}
		return compiler.Compile(name + fragment)
	})
}

// meetsSchema gives one way in which data departs from the JSON Schema of evidence.json.
func meetsSchema(data []byte) error { return meets(evidenceSchema, data) }

func meets(schema compiledSchema, data []byte) error {
	compiled, err := schema()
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
