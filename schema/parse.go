package schema

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/recount/recount/internal/diag"
)

// Parse reads a document and checks it against the JSON Schema and against itself. file names it in diagnostics.
//
// The document is nil where the text is not JSON, or where a key is absent or of the wrong type. A document that
// merely contradicts itself is returned beside its errors.
func Parse(file string, data []byte, opts Options) (*Document, Diagnostics) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	d := decoder{
		in: jsontext.NewDecoder(bytes.NewBuffer(data)), data: data, pos: Pos{File: file, Line: 1, Col: 1},
		positions: map[path]Pos{}, malformed: map[path]bool{},
	}
	doc := &Document{positions: d.positions}
	if err := d.value(reflect.ValueOf(doc).Elem(), "", ""); err != nil {
		return nil, d.syntaxError(err)
	}
	if end := d.next(); d.offset < len(data) {
		d.found.Error(end, diag.CodeInvalidJSON, "there is more text after the document", "a file holds one document")
		return nil, d.found
	}
	if doc.Schema != Version && d.malformed[""] {
		// Some other kind of file: a fault for each of its keys would help nobody.
		return nil, Diagnostics{{
			Severity: diag.Error, Code: diag.CodeWrongSchema, Pos: d.positions[""], Message: "this is not an " + Version + " document",
			Hint: fmt.Sprintf(`a document is an object that opens with "schema": %q`, Version),
		}}
	}
	c := checker{file: file, doc: doc, opts: opts, malformed: d.malformed, found: d.found}
	c.document()
	if !c.found.HasErrors() {
		c.againstJSONSchema(data)
	}
	if len(d.malformed) > 0 {
		doc = nil
	}
	return doc, c.found.Sorted()
}

// decoder fills the Go types from JSON. Unlike a stock decoder it carries on past a value of the wrong type,
// and notes where each value stands.
type decoder struct {
	in     *jsontext.Decoder
	data   []byte
	offset int // how far pos has been counted
	pos    Pos

	positions map[path]Pos
	malformed map[path]bool // objects with a member that is absent or of the wrong type
	found     Diagnostics
}

// next is the position of the next token.
func (d *decoder) next() Pos {
	rest := bytes.TrimLeft(d.data[d.in.InputOffset():], " \t\r\n")
	if d.in.StackDepth() > 0 {
		rest = bytes.TrimLeft(rest, " \t\r\n,:")
	}
	return d.advance(len(d.data) - len(rest))
}

func (d *decoder) advance(offset int) Pos {
	for ; d.offset < min(offset, len(d.data)); d.offset++ {
		if b := d.data[d.offset]; b == '\n' {
			d.pos.Line, d.pos.Col = d.pos.Line+1, 1
		} else if b&0xc0 != 0x80 {
			d.pos.Col++
		}
	}
	return d.pos
}

func (d *decoder) syntaxError(err error) (found Diagnostics) {
	hint := "mend the JSON here; it allows no comments, trailing commas or NaN"
	if syntax := (*jsontext.SyntacticError)(nil); errors.As(err, &syntax) {
		d.advance(int(syntax.ByteOffset))
		err = syntax.Err
	}
	message := "the text is not JSON: " + err.Error()
	switch {
	case errors.Is(err, io.EOF):
		message, hint = "the file is empty", "it should hold one "+Version+" document"
	case errors.Is(err, io.ErrUnexpectedEOF):
		message, hint = "the JSON stops short", "the file may have been cut off; copy it again"
	case errors.Is(err, jsontext.ErrDuplicateName):
		message, hint = "this key is in its object twice", "keep one: programs differ on which counts"
	case bytes.HasPrefix(d.data, []byte{0xff, 0xfe}), bytes.HasPrefix(d.data, []byte{0xfe, 0xff}):
		message, hint = "the file is in UTF-16", "save it as UTF-8"
	}
	found.Error(d.pos, diag.CodeInvalidJSON, message, hint)
	return found
}

var kindNames = map[jsontext.Kind]string{
	'{': "an object", '[': "a list", '"': "text", '0': "a number", 't': "true or false", 'f': "true or false", 'n': "null",
}

var kindsOfTypes = map[reflect.Kind]jsontext.Kind{
	reflect.Struct: '{', reflect.Map: '{', reflect.Slice: '[', reflect.Array: '[',
	reflect.String: '"', reflect.Float64: '0', reflect.Bool: 't',
}

// value reads the value at a path into v. owner is the nearest object around it. Only broken JSON is an error.
func (d *decoder) value(v reflect.Value, at, owner path) error {
	d.positions[at] = d.next()
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	got := d.in.PeekKind()
	if v.Kind() == reflect.Interface {
		return d.cell(v, got, at, owner)
	}
	if want := kindNames[kindsOfTypes[v.Kind()]]; kindNames[got] != want {
		return d.wrongType(at, owner, want, got)
	}
	token, err := d.in.ReadToken()
	if err != nil {
		return err
	}
	switch v.Kind() {
	case reflect.Struct:
		return d.object(v, at)
	case reflect.Map:
		return d.row(v, at)
	case reflect.Slice, reflect.Array:
		return d.list(v, at, owner)
	case reflect.String:
		v.SetString(token.String())
	case reflect.Bool:
		v.SetBool(token.Bool())
	default:
		number, _ := strconv.ParseFloat(token.String(), 64) // too large a number is infinite, which the checks refuse
		v.SetFloat(number)
	}
	return nil
}

func (d *decoder) wrongType(at, owner path, want string, got jsontext.Kind) error {
	hint := "write " + want + " here"
	if got == 'n' {
		hint += "; an optional key with no value is left out"
	} else if got == '"' && want == kindNames['0'] {
		hint = "write the number without quotes or a unit"
	}
	d.misshape(at, owner, diag.CodeWrongType, "must be "+want+", but is "+kindNames[got], hint)
	return d.in.SkipValue()
}

func (d *decoder) misshape(at, owner path, code, message, hint string) {
	d.malformed[owner] = true
	d.found.Error(d.positions[at], code, at.says(message), hint)
}

func (d *decoder) list(v reflect.Value, at, owner path) error {
	items := reflect.MakeSlice(reflect.SliceOf(v.Type().Elem()), 0, 0)
	for i := 0; d.in.PeekKind() != ']'; i++ {
		items = reflect.Append(items, reflect.Zero(v.Type().Elem()))
		itemOwner := owner
		if kindsOfTypes[v.Type().Elem().Kind()] == '{' {
			itemOwner = at.item(i)
		}
		if err := d.value(items.Index(i), at.item(i), itemOwner); err != nil {
			return err
		}
	}
	if v.Kind() == reflect.Slice {
		v.Set(items)
	} else if reflect.Copy(v, items); items.Len() != v.Len() {
		d.misshape(at, owner, diag.CodeWrongType, fmt.Sprintf("must hold two numbers, but holds %d", items.Len()), "write [lower, upper]")
	}
	_, err := d.in.ReadToken()
	return err
}

// members calls read for each key of an object, with the decoder at its value.
func (d *decoder) members(read func(key string, pos Pos) error) error {
	for {
		pos := d.next()
		token, err := d.in.ReadToken()
		if err != nil || token.Kind() == '}' {
			return err
		}
		if err := read(token.String(), pos); err != nil {
			return err
		}
	}
}

func (d *decoder) object(v reflect.Value, at path) error {
	fields, self := fieldsOf(v.Type()), v.Addr().Interface().(object)
	_, isStat := self.(*Stat)
	var unknown []string
	err := d.members(func(key string, pos Pos) error {
		i := slices.IndexFunc(fields, func(f field) bool { return f.key == key })
		switch {
		case i < 0:
			member, err := d.unknownMember(at, key, pos, fields)
			unknown = append(unknown, member)
			return err
		case isStat && key == "value" && d.in.PeekKind() == 'n':
			d.positions[at.key(key)] = d.next()
			return d.in.SkipValue()
		}
		return d.value(v.Field(fields[i].index), at.key(key), at)
	})
	*self.unknownMembers() = strings.Join(unknown, ",")
	for _, f := range fields {
		if _, given := d.positions[at.key(f.key)]; !given && !f.optional {
			d.misshape(at, at, diag.CodeMissingKey, fmt.Sprintf("lacks the key %q", f.key), "add it")
		}
	}
	return err
}

func (d *decoder) unknownMember(at path, key string, pos Pos, fields []field) (member string, err error) {
	known := make([]string, len(fields))
	for i, f := range fields {
		known[i] = f.key
	}
	hint := "it is kept as it is, and not shown"
	if nearest := diag.Nearest(key, known); nearest != "" {
		hint = fmt.Sprintf("did you mean %q?", nearest)
	}
	d.found.Warn(pos, diag.CodeUnknownKey, at.key(key).says(Version+" has no such key"), hint)
	name, _ := jsontext.AppendQuote(nil, key) // the key was read as valid UTF-8
	raw, err := d.in.ReadValue()
	return string(name) + ":" + string(raw), err
}

func (d *decoder) row(v reflect.Value, at path) error {
	row := Row{}
	v.Set(reflect.ValueOf(row))
	return d.members(func(key string, _ Pos) error {
		var cell any
		err := d.value(reflect.ValueOf(&cell).Elem(), at.key(key), at)
		row[key] = cell
		return err
	})
}

func (d *decoder) cell(v reflect.Value, got jsontext.Kind, at, owner path) error {
	var cell reflect.Value
	switch got {
	case 'n':
		return d.in.SkipValue()
	case '"':
		cell = reflect.ValueOf(new(string)).Elem()
	case '0':
		cell = reflect.ValueOf(new(float64)).Elem()
	default:
		return d.wrongType(at, owner, "text, a number or null", got)
	}
	err := d.value(cell, at, owner)
	v.Set(cell)
	return err
}
