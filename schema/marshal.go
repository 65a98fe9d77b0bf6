package schema

import (
	"bytes"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/recount/recount/internal/stats"
)

// Marshal writes a document as indented JSON. The same document gives the same bytes: cells are in the order of
// their columns, and keys that Parse did not know follow those it did. <, > and & are escaped, so the text can
// stand inside HTML.
func Marshal(doc *Document) ([]byte, error) {
	var out bytes.Buffer
	tokens := jsontext.NewEncoder(&out,
		jsontext.WithIndent("  "),
		jsontext.EscapeForHTML(true),
		jsontext.EscapeForJS(true),
		jsontext.AllowInvalidUTF8(true),
	)

	e := encoder{out: tokens}
	e.value(reflect.ValueOf(doc))
	if e.err != nil {
		return nil, fmt.Errorf("cannot write the document as JSON: %w", e.err)
	}
	return out.Bytes(), nil
}

// encoder writes the Go types as JSON. It keeps the first error, and writes nothing after it.
type encoder struct {
	out     *jsontext.Encoder
	columns []Column // of the table being written
	err     error
}

func (e *encoder) token(token jsontext.Token) {
	if e.err == nil {
		e.err = e.out.WriteToken(token)
	}
}

func (e *encoder) refuse(value any) {
	if e.err != nil {
		return
	}
	e.err = fmt.Errorf("%v (%T) near %s is neither text nor a finite float64", value, value, e.out.StackPointer())
}

func (e *encoder) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			e.token(jsontext.Null)
		} else {
			e.value(v.Elem())
		}
	case reflect.Struct:
		e.object(v)
	case reflect.Map:
		e.row(v.Interface().(Row))
	case reflect.Slice, reflect.Array:
		e.token(jsontext.BeginArray)
		for i := range v.Len() {
			e.value(v.Index(i))
		}
		e.token(jsontext.EndArray)
	case reflect.Bool:
		e.token(jsontext.Bool(v.Bool()))
	case reflect.Float64:
		e.number(v.Float())
	case reflect.String:
		e.token(jsontext.String(v.String()))
	}
}

func (e *encoder) number(value float64) {
	switch {
	case !stats.IsFinite(value):
		e.refuse(value)
	case value == 0: // never "-0"
		e.token(jsontext.Int(0))
	default:
		e.token(jsontext.Float(value))
	}
}

func (e *encoder) object(v reflect.Value) {
	self := v.Addr().Interface().(object)
	if table, ok := self.(*Table); ok {
		e.columns = table.Columns
	}

	e.token(jsontext.BeginObject)
	for _, f := range fieldsOf(v.Type()) {
		member := v.Field(f.index)
		if f.optional && member.IsZero() {
			continue
		}
		e.token(jsontext.String(f.key))
		e.value(member)
	}
	unknown := *self.unknownMembers()
	if unknown != "" && e.err == nil {
		e.err = e.copyMembers(unknown)
	}
	e.token(jsontext.EndObject)
}

// copyMembers writes names and values as they were read, so that a long number keeps its digits.
func (e *encoder) copyMembers(members string) error {
	in := jsontext.NewDecoder(bytes.NewBufferString("{" + members + "}"))
	if _, err := in.ReadToken(); err != nil {
		return err
	}
	for in.PeekKind() != '}' {
		raw, err := in.ReadValue()
		if err != nil {
			return err
		}
		if err := e.out.WriteValue(raw); err != nil {
			return err
		}
	}
	return nil
}

func (e *encoder) row(row Row) {
	e.token(jsontext.BeginObject)
	written := 0
	for _, column := range e.columns {
		if cell, ok := row[column.Key]; ok {
			e.cell(column.Key, cell)
			written++
		}
	}
	if written < len(row) {
		for _, key := range strayKeys(row, e.columns) {
			e.cell(key, row[key])
		}
	}
	e.token(jsontext.EndObject)
}

// strayKeys lists, in order, the keys of a row that no column has.
func strayKeys(row Row, columns []Column) []string {
	stray := maps.Clone(row)
	for _, column := range columns {
		delete(stray, column.Key)
	}
	return slices.Sorted(maps.Keys(stray))
}

func (e *encoder) cell(key string, cell any) {
	e.token(jsontext.String(key))
	switch cell := cell.(type) {
	case nil:
		e.token(jsontext.Null)
	case string:
		e.token(jsontext.String(cell))
	case float64:
		e.number(cell)
	default:
		e.refuse(cell)
	}
}
