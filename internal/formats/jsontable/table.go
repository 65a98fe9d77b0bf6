// Package jsontable finds the rows of a table that was saved as one JSON object, as pandas, W&B, R and Hugging Face
// save them. JSON that jsonscan has passed goes in, and each row comes out as an object.
package jsontable

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/recount/recount/internal/formats/jsonscan"
)

// Layout is a way to save a table.
type Layout struct {
	Title string // as in "a table by columns"
	rows  func(table string, visit Visit) *Fault

	// HasData says that the rows are the elements of the member DataKey.
	HasData bool
}

// The layouts, with the name that pandas has for each.
var (
	// {"task": {"0": "t1"}, "ok": {"0": true}}, or {"task": ["t1"], "ok": [true]}: columns, and list
	byColumns = &Layout{Title: "by columns", rows: rowsByColumns}
	// {"0": {"task": "t1", "ok": true}}: index
	byIndex = &Layout{Title: "by index", rows: rowsByIndex}
	// {"columns": ["task", "ok"], "data": [["t1", true]]}: split
	split = &Layout{Title: "as column names and data", rows: rowsOfSplit, HasData: true}
	// {"schema": {"fields": [...]}, "data": [{"task": "t1", "ok": true}]}: table
	withSchema = &Layout{Title: "with its schema", rows: rowsWithSchema, HasData: true}
)

// The keys that have a meaning in some layouts.
const (
	DataKey    = "data"
	IndexKey   = "index"
	columnsKey = "columns"
	schemaKey  = "schema"
)

// Row is one row of a table.
type Row struct {
	Object string
	Index  string // the JSON of its label in the table's index, or ""
	At     int    // the offset in the table of the row, or of its first cell
}

// Visit takes a row, and reports whether more are wanted.
type Visit func(Row) bool

// Fault is what keeps a table from being read.
type Fault struct {
	At            int // an offset in the table
	Message, Hint string
}

func faultf(at int, hint, format string, args ...any) *Fault {
	return &Fault{At: at, Message: fmt.Sprintf(format, args...), Hint: hint}
}

// Rows visits the rows of a table in this layout, up to any fault.
func (l *Layout) Rows(table string, visit Visit) *Fault { return l.rows(table, visit) }

// WithIndex is the row with its label in the field IndexKey, unless it has a field of that name.
func (r Row) WithIndex() string {
	if r.Index == "" || memberOf(r.Object, IndexKey).value != "" {
		return r.Object
	}
	members := strings.TrimSpace(r.Object[1:])
	if members != "}" {
		members = "," + members
	}
	return `{"` + IndexKey + `":` + r.Index + members
}

// IsNamed reports whether the row's label is more than a number.
func (r Row) IsNamed() bool { return r.Index != "" && !isWholeNumber(r.Index) }

// member is a child of an object, which stands at an offset.
type member struct {
	key, value string
	at         int
}

// memberOf has no value where the object lacks the key.
func memberOf(object, key string) member {
	for c := jsonscan.Children(object); c.Next(); {
		if c.Key == key {
			return member{key: key, value: c.Value, at: c.Start}
		}
	}
	return member{}
}

func isArray(value string) bool { return strings.HasPrefix(value, "[") }

func isObject(value string) bool { return strings.HasPrefix(value, "{") }

// firstChild is "" for an empty array or object.
func firstChild(value string) string {
	c := jsonscan.Children(value)
	c.Next()
	return c.Value
}

// isWholeNumber is false of 007, which is a name.
func isWholeNumber(text string) bool {
	return text == "0" || (text != "" && text[0] != '0' && strings.Trim(text, "0123456789") == "")
}

func quote(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text) // it mends bad UTF-8, which is all that it can fail on
	return string(quoted)
}

// indexOf is the JSON of a label that was saved as a key.
func indexOf(key string) string {
	if isWholeNumber(key) {
		return key
	}
	return quote(key)
}

// rowBuilder writes one object after another.
type rowBuilder struct{ text []byte }

func (b *rowBuilder) add(quotedKey, value string) {
	if len(b.text) > 0 {
		b.text = append(b.text, ',')
	}
	b.text = append(b.text, quotedKey...)
	b.text = append(b.text, ':')
	b.text = append(b.text, value...)
}

func (b *rowBuilder) finish() string {
	object := "{" + string(b.text) + "}"
	b.text = b.text[:0]
	return object
}
