package schema

import (
	"reflect"
	"strconv"
	"strings"
	"sync"
)

// field is one key of an object, as the tags in document.go give it.
type field struct {
	key      string
	index    int
	optional bool
}

var fieldsByType sync.Map

func fieldsOf(t reflect.Type) []field {
	if known, ok := fieldsByType.Load(t); ok {
		return known.([]field)
	}
	var fields []field
	for i := range t.NumField() {
		if tag, ok := t.Field(i).Tag.Lookup("json"); ok {
			key, optional := strings.CutSuffix(tag, ",omitempty")
			fields = append(fields, field{key, i, optional})
		}
	}
	fieldsByType.Store(t, fields)
	return fields
}

// path is a JSON path such as study.stats[1].value. The whole document's is empty.
type path string

func (p path) at(index int) path { return p + "[" + path(strconv.Itoa(index)) + "]" }

func (p path) key(key string) path {
	odd := func(r rune) bool {
		return r != '_' && r != '-' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	}
	switch {
	case key == "" || strings.ContainsFunc(key, odd):
		return p + "[" + path(strconv.Quote(key)) + "]"
	case p == "":
		return path(key)
	}
	return p + "." + path(key)
}

// says opens a message with the path.
func (p path) says(message string) string {
	if p == "" {
		return "the document " + message
	}
	return string(p) + ": " + message
}
