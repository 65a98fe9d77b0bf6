package schema

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/recount/recount/internal/diag"
)

// Byte order marks, which some editors put at the start of a file.
var (
	utf8Mark              = []byte("\ufeff")
	utf16LittleEndianMark = []byte{0xff, 0xfe}
	utf16BigEndianMark    = []byte{0xfe, 0xff}
)

// Parse reads a document and checks it against the JSON Schema and against itself. file names it in diagnostics.
//
// The document is nil where the text is not JSON, or where a key is absent or of the wrong type. A document that
// merely contradicts itself is returned beside its errors.
func Parse(file string, data []byte, opts Options) (*Document, Diagnostics) {
	data = bytes.TrimPrefix(data, utf8Mark)
	d := newDecoder(file, data)
	doc := &Document{positions: d.positions}
	if err := d.value(reflect.ValueOf(doc).Elem(), rootPath, rootPath); err != nil {
		return nil, d.notJSON(err)
	}

	end := d.nextPos()
	if d.offset < len(data) {
		d.found.Error(end, diag.CodeInvalidJSON, "there is more text after the document", "a file holds one document")
		return nil, d.found
	}
	// In some other kind of file, a fault for each of its keys would help nobody.
	if doc.Schema != Version && d.malformed[rootPath] {
		return nil, notADocument(d.positions[rootPath])
	}

	c := checker{file: file, doc: doc, opts: opts, malformed: d.malformed, found: d.found}
	c.document()
	if !c.found.HasErrors() {
		c.againstJSONSchema(data, d.mayHideExcess)
	}
	if len(d.malformed) > 0 {
		return nil, c.found.Sorted()
	}
	return doc, c.found.Sorted()
}

func notADocument(pos Pos) Diagnostics {
	var found Diagnostics
	hint := fmt.Sprintf(`a document is an object that opens with "schema": %q`, Version)
	found.Error(pos, diag.CodeWrongSchema, "this is not an "+Version+" document", hint)
	return found
}

// notJSON explains the error that stopped the decoder.
func (d *decoder) notJSON(err error) Diagnostics {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		d.advance(int(syntax.ByteOffset))
		err = syntax.Err
	}

	var found Diagnostics
	message, hint := explainSyntax(err, d.data)
	found.Error(d.pos, diag.CodeInvalidJSON, message, hint)
	return found
}

func explainSyntax(err error, data []byte) (message, hint string) {
	switch {
	case errors.Is(err, io.EOF):
		return "the file is empty", "it should hold one " + Version + " document"
	case errors.Is(err, io.ErrUnexpectedEOF):
		return "the JSON stops short", "the file may have been cut off; copy it again"
	case errors.Is(err, jsontext.ErrDuplicateName):
		return "this key is in its object twice", "keep one: programs differ on which counts"
	case bytes.HasPrefix(data, utf16LittleEndianMark), bytes.HasPrefix(data, utf16BigEndianMark):
		return "the file is in UTF-16", "save it as UTF-8"
	}
	return "the text is not JSON: " + err.Error(), "mend the JSON here; it allows no comments, trailing commas or NaN"
}
