package schema

import (
	"reflect"
	"strings"
	"sync"
)

// field is one key of an object, as the tags in document.go give it.
type field struct {
	key      string
	index    int // in its struct
	optional bool
}

// fieldsByType keeps what fieldsOf has found.
var fieldsByType sync.Map

func fieldsOf(structType reflect.Type) []field {
	if known, ok := fieldsByType.Load(structType); ok {
		return known.([]field)
	}

	var fields []field
	for i := range structType.NumField() {
		tag, ok := structType.Field(i).Tag.Lookup("json")
		if !ok {
			continue
		}
		key, optional := strings.CutSuffix(tag, ",omitempty")
		fields = append(fields, field{key: key, index: i, optional: optional})
	}
	fieldsByType.Store(structType, fields)
	return fields
}
