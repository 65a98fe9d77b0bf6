package study

import (
	_ "embed"
	"slices"
)

//go:embed study.schema.json
var jsonSchema []byte

// JSONSchema describes study.yaml to editors. Parse is the authority, and checks much that a schema cannot.
func JSONSchema() []byte { return slices.Clone(jsonSchema) }
