package schema

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/recount/recount/internal/diag"
)

// decoder fills the Go types from JSON. Unlike a stock decoder it carries on past a value of the wrong type,
// and notes where each value stands. Its methods return an error only for broken JSON.
type decoder struct {
	in     *jsontext.Decoder
	data   []byte
	offset int // how far pos has been counted
	pos    Pos

	positions map[path]Pos
	malformed map[path]bool // objects with a member that is absent or of the wrong type
	found     Diagnostics

	// mayHideExcess is set by a number such as 1.00000000000000000001, which is past a limit that its float is on.
	mayHideExcess bool
}

func newDecoder(file string, data []byte) *decoder {
	const usualBytesOfValue, mostPositionsAtFirst = 16, 1 << 14
	return &decoder{
		in:        jsontext.NewDecoder(bytes.NewBuffer(data)),
		data:      data,
		pos:       Pos{File: file, Line: 1, Col: 1},
		positions: make(map[path]Pos, min(len(data)/usualBytesOfValue, mostPositionsAtFirst)),
		malformed: map[path]bool{},
	}
}

// nextPos is the position of the next token.
func (d *decoder) nextPos() Pos {
	next := int(d.in.InputOffset())
	for next < len(d.data) && d.isBetweenTokens(d.data[next]) {
		next++
	}
	d.advance(next)
	return d.pos
}

func (d *decoder) isBetweenTokens(b byte) bool {
	switch b {
	case ' ', '\t', '\r', '\n':
		return true
	case ',', ':':
		return d.in.StackDepth() > 0
	}
	return false
}

// advance counts lines and columns up to an offset.
func (d *decoder) advance(offset int) {
	for ; d.offset < min(offset, len(d.data)); d.offset++ {
		b := d.data[d.offset]
		if b == '\n' {
			d.pos.Line++
			d.pos.Col = 1
		} else if utf8.RuneStart(b) {
			d.pos.Col++
		}
	}
}

// jsonType is a type of JSON value, under the name that messages give it.
type jsonType string

const (
	jsonObject jsonType = "an object"
	jsonList   jsonType = "a list"
	jsonText   jsonType = "text"
	jsonNumber jsonType = "a number"
	jsonBool   jsonType = "true or false"
	jsonNull   jsonType = "null"
	jsonCell   jsonType = "text, a number or null"
)

var (
	typesOfTokens = map[jsontext.Kind]jsonType{
		'{': jsonObject,
		'[': jsonList,
		'"': jsonText,
		'0': jsonNumber,
		't': jsonBool,
		'f': jsonBool,
		'n': jsonNull,
	}
	typesOfGoKinds = map[reflect.Kind]jsonType{
		reflect.Struct:  jsonObject,
		reflect.Map:     jsonObject,
		reflect.Slice:   jsonList,
		reflect.Array:   jsonList,
		reflect.String:  jsonText,
		reflect.Float64: jsonNumber,
		reflect.Bool:    jsonBool,
	}
)

// nextType is the type of the next value.
func (d *decoder) nextType() jsonType { return typesOfTokens[d.in.PeekKind()] }

// value reads the value at a path into v. owner is the nearest object around it.
func (d *decoder) value(v reflect.Value, at, owner path) error {
	d.positions[at] = d.nextPos()
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	if v.Kind() == reflect.Interface {
		return d.cell(v, at, owner)
	}

	want, got := typesOfGoKinds[v.Kind()], d.nextType()
	if got != want {
		return d.skipWrongType(at, owner, want, got)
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
	case reflect.Float64:
		v.SetFloat(d.number(token.String()))
	}
	return nil
}

func (d *decoder) number(text string) float64 {
	number, _ := strconv.ParseFloat(text, 64) // too large a one is infinite, which the checks refuse
	isOnLimit := number == 0 || number == 1
	if isOnLimit && len(text) > len("1.0") {
		d.mayHideExcess = true
	}
	return number
}

func (d *decoder) skipWrongType(at, owner path, want, got jsonType) error {
	hint := fmt.Sprintf("write %s here", want)
	if got == jsonNull {
		hint += "; an optional key with no value is left out"
	} else if got == jsonText && want == jsonNumber {
		hint = "write the number without quotes or a unit"
	}
	d.fail(at, owner, diag.CodeWrongType, fmt.Sprintf("must be %s, but is %s", want, got), hint)
	return d.in.SkipValue()
}

// fail reports a fault in the value at a path, and marks its owner as malformed.
func (d *decoder) fail(at, owner path, code, message, hint string) {
	d.malformed[owner] = true
	d.found.Error(d.positions[at], code, at.says(message), hint)
}

// list reads a slice, or the array that holds an interval.
func (d *decoder) list(v reflect.Value, at, owner path) error {
	itemType := v.Type().Elem()
	sliceType := reflect.SliceOf(itemType)
	items := reflect.New(sliceType).Elem()
	items.Set(reflect.MakeSlice(sliceType, 0, 0)) // an empty list is not an absent one
	for i := 0; d.in.PeekKind() != ']'; i++ {
		itemAt := at.item(i)
		itemOwner := owner
		if typesOfGoKinds[itemType.Kind()] == jsonObject {
			itemOwner = itemAt
		}
		items.Grow(1)
		items.SetLen(i + 1)
		if err := d.value(items.Index(i), itemAt, itemOwner); err != nil {
			return err
		}
	}

	if v.Kind() == reflect.Slice {
		v.Set(items)
	} else {
		reflect.Copy(v, items)
	}
	if items.Len() != v.Len() {
		message := fmt.Sprintf("must hold two numbers, but holds %d", items.Len())
		d.fail(at, owner, diag.CodeWrongType, message, "write [lower, upper]")
	}
	_, err := d.in.ReadToken()
	return err
}

// members calls read for each key of an object, with the decoder at its value.
func (d *decoder) members(read func(key string, keyPos Pos) error) error {
	for {
		keyPos := d.nextPos()
		token, err := d.in.ReadToken()
		if err != nil || token.Kind() == '}' {
			return err
		}
		if err := read(token.String(), keyPos); err != nil {
			return err
		}
	}
}

func (d *decoder) object(v reflect.Value, at path) error {
	fields := fieldsOf(v.Type())
	self := v.Addr().Interface().(object)
	_, isStat := self.(*Stat)

	var unknown []string
	isGiven := make([]bool, len(fields))
	err := d.members(func(key string, keyPos Pos) error {
		i := slices.IndexFunc(fields, func(f field) bool { return f.key == key })
		if i < 0 {
			d.warnOfUnknownKey(at, key, keyPos, fields)
			member, err := d.rawMember(key)
			unknown = append(unknown, member)
			return err
		}
		isGiven[i] = true
		// A stat's value is the only member that may be null.
		if isStat && key == "value" && d.nextType() == jsonNull {
			d.positions[at.key(key)] = d.nextPos()
			return d.in.SkipValue()
		}
		return d.value(v.Field(fields[i].index), at.key(key), at)
	})
	*self.unknownMembers() = strings.Join(unknown, ",")

	d.requireKeys(at, fields, isGiven)
	return err
}

func (d *decoder) requireKeys(at path, fields []field, isGiven []bool) {
	for i, f := range fields {
		if !f.optional && !isGiven[i] {
			d.fail(at, at, diag.CodeMissingKey, fmt.Sprintf("lacks the key %q", f.key), "add it")
		}
	}
}

func (d *decoder) warnOfUnknownKey(at path, key string, keyPos Pos, fields []field) {
	known := make([]string, len(fields))
	for i, f := range fields {
		known[i] = f.key
	}
	hint := didYouMean(key, known, "it is kept as it is, and not shown")
	d.found.Warn(keyPos, diag.CodeUnknownKey, at.key(key).says(Version+" has no such key"), hint)
}

// rawMember reads the next value, and gives it under its key as JSON text.
func (d *decoder) rawMember(key string) (string, error) {
	quotedKey, _ := jsontext.AppendQuote(nil, key) // the key was read as valid UTF-8
	raw, err := d.in.ReadValue()
	return string(quotedKey) + ":" + string(raw), err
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

func (d *decoder) cell(v reflect.Value, at, owner path) error {
	var cell reflect.Value
	got := d.nextType()
	switch got {
	case jsonNull:
		return d.in.SkipValue()
	case jsonText:
		cell = reflect.ValueOf(new(string)).Elem()
	case jsonNumber:
		cell = reflect.ValueOf(new(float64)).Elem()
	default:
		return d.skipWrongType(at, owner, jsonCell, got)
	}
	err := d.value(cell, at, owner)
	v.Set(cell)
	return err
}
