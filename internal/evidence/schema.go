package evidence

import _ "embed" // for the JSON Schema

//go:embed evidence.schema.json
var jsonSchema string

// JSONSchema describes evidence.json at this Version, in JSON Schema 2020-12.
func JSONSchema() []byte { return []byte(jsonSchema) }
