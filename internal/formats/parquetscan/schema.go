package parquetscan

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"
)

const (
	deepestSchema = 100 // a list takes two levels
	mostColumns   = 50_000
	longestPath   = 4 << 10
)

var errSchema = fault(Damaged, "its list of columns cannot be read")

// column is a leaf of the schema, whose values are stored together.
type column struct {
	index    int
	path     string // with dots
	physical format.Type
	width    int // of a value, in bytes; 0 for a truth value, or where it varies
	logical
	isVariant bool

	// Each entry has two levels, which go up to these. One counts the optional and repeated fields on the way to it
	// that are there, and the other says in which list it is a further element.
	definition, repetition int64
}

func (c *column) holdsTexts() bool {
	return c.physical == format.ByteArray || c.physical == format.FixedLenByteArray || c.physical == format.Int96
}

// sized gives room for n values.
func (c *column) sized(room Values, n int) Values {
	if c.holdsTexts() {
		return Values{Texts: sized(room.Texts, n)}
	}
	return Values{Numbers: sized(room.Numbers, n)}
}

// schemaParser reads a tree from the list of its elements, in which each comes before its children.
type schemaParser struct {
	elements []format.SchemaElement // that are left
	columns  []*column
}

// place is what an element takes from those above it.
type place struct {
	path                   string
	depth                  int
	definition, repetition int64
	isVariant              bool
}

func parseSchema(elements []format.SchemaElement) ([]*Field, []*column, error) {
	if len(elements) == 0 {
		return nil, nil, errSchema
	}
	if len(elements) > mostColumns {
		return nil, nil, fault(TooLarge, "the file has more than %d columns", mostColumns)
	}
	p := schemaParser{elements: elements[1:]}
	fields, err := p.children(&elements[0], place{})
	if err == nil && len(p.elements) > 0 {
		err = errSchema
	}
	return fields, p.columns, err
}

// children leaves out groups that have no columns.
func (p *schemaParser) children(parent *format.SchemaElement, at place) (fields []*Field, err error) {
	names := map[string]bool{}
	for range parent.NumChildren.V {
		field, err := p.field(at)
		if err != nil {
			return nil, err
		}
		if field == nil {
			continue
		}
		if names[field.Name] {
			return nil, fault(Ambiguous, "two columns are called %q", at.path+field.Name)
		}
		names[field.Name] = true
		fields = append(fields, field)
	}
	return fields, nil
}

func (p *schemaParser) field(at place) (*Field, error) {
	if len(p.elements) == 0 {
		return nil, errSchema
	}
	element := &p.elements[0]
	p.elements = p.elements[1:]
	at = at.enter(element)
	if at.depth > deepestSchema || len(at.path) > longestPath {
		return nil, fault(TooLarge, "columns are nested more than %d deep, or have names of over %d bytes",
			deepestSchema, longestPath)
	}

	field := newField(element.Name, at.definition)
	field.IsVariant = at.isVariant
	var err error
	if element.Type.Valid && element.NumChildren.V == 0 {
		field.column, err = p.column(element, at)
	} else {
		err = p.group(field, element, at)
	}
	if err != nil || (field.column == nil && len(field.children) == 0) {
		return nil, err
	}

	if element.RepetitionType.V != format.Repeated {
		return field, nil
	}
	list := newField(element.Name, at.definition-1)
	list.shape = listShape
	list.repetition = at.repetition
	list.children = []*Field{field}
	list.isBare = true
	return list, nil
}

func newField(name string, definition int64) *Field {
	name = strings.ToValidUTF8(name, "\ufffd")
	key, _ := jsontext.AppendQuote(nil, name) // it fails only on what is not UTF-8
	return &Field{Name: name, key: string(key) + ":", definition: definition}
}

func (at place) enter(element *format.SchemaElement) place {
	at.path += element.Name + "."
	at.depth++
	if element.RepetitionType.V != format.Required {
		at.definition++
	}
	if element.RepetitionType.V == format.Repeated {
		at.repetition++
	}
	at.isVariant = at.isVariant || is[*format.VariantType](element)
	return at
}

func is[T any](element *format.SchemaElement) bool {
	_, ok := element.LogicalType.Value.(T)
	return ok
}

func isConverted(element *format.SchemaElement, kind deprecated.ConvertedType) bool {
	return element.ConvertedType.Valid && element.ConvertedType.V == kind
}

// widths has the bytes in a value of each type, but for the one whose element says.
var widths = map[format.Type]int{
	format.Boolean: 0, format.ByteArray: 0,
	format.Int32: 4, format.Float: 4, format.Int64: 8, format.Double: 8, format.Int96: 12,
}

func (p *schemaParser) column(element *format.SchemaElement, at place) (*column, error) {
	width, isSound := widths[element.Type.V]
	if element.Type.V == format.FixedLenByteArray {
		width = int(element.TypeLength.V)
		isSound = width > 0
	}
	if !isSound {
		return nil, errSchema
	}

	c := &column{
		index:      len(p.columns),
		path:       strings.TrimSuffix(at.path, "."),
		physical:   element.Type.V,
		width:      width,
		logical:    logicalOf(element),
		isVariant:  at.isVariant,
		definition: at.definition,
		repetition: at.repetition,
	}
	p.columns = append(p.columns, c)
	return c, nil
}

// group makes a field a struct, or the list or map that the element's one repeated child stands for.
func (p *schemaParser) group(field *Field, element *format.SchemaElement, at place) (err error) {
	field.shape = structShape
	field.children, err = p.children(element, at)
	if err != nil || len(field.children) != 1 || !field.children[0].isBare {
		return err
	}

	isList := is[*format.ListType](element) || isConverted(element, deprecated.List)
	isMap := is[*format.MapType](element) || isConverted(element, deprecated.Map) ||
		isConverted(element, deprecated.MapKeyValue)
	if !isList && !isMap {
		return nil
	}

	repeated := field.children[0]
	entry := repeated.children[0]
	field.shape = listShape
	field.repetition = repeated.repetition
	field.children = repeated.children
	switch {
	case isMap && entry.shape == structShape && len(entry.children) == 2 && entry.children[0].column != nil:
		field.shape = mapShape
		field.children = entry.children
	case entry.onlyWraps(field):
		field.children = entry.children
	}
	return nil
}

// onlyWraps tells the group around each element of a list from the element itself, which older writers put there.
func (f *Field) onlyWraps(list *Field) bool {
	isNamedAsElement := f.Name == "array" || f.Name == list.Name+"_tuple"
	return f.shape == structShape && len(f.children) == 1 && !f.children[0].isBare && !isNamedAsElement
}
