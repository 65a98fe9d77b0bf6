package harness

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats/textfile"
)

// visitor is given a valid JSON value and the line on which it starts. The bytes are valid only during the call.
type visitor func(line int, raw []byte) error

// open streams the file's text to read, and turns a syntax error into a fault with its line.
func (f *file) open(read func(s *stream) error) error {
	text, err := textfile.Open(io.NewSectionReader(f.source.ReaderAt, 0, f.source.Size))
	if err != nil {
		return err
	}
	defer text.Close()

	s := newStream(f, text)
	err = s.explain(read(s))
	if text.Encoding() == textfile.Windows1252 {
		f.reading.notes.add(f.name + " is not UTF-8, and was read as Windows-1252.")
	}
	return err
}

// visitValues visits the top-level values of the file, however they are laid out over lines.
func (f *file) visitValues(visit visitor) error {
	return f.open(func(s *stream) error { return s.values(visit) })
}

// visitEvents visits the events of captured output, which may be in a list, and may have lines of stderr mixed in.
func (f *file) visitEvents(visit visitor) error {
	return f.open(func(s *stream) error {
		s.source.skipNoise = true
		err := s.listsThenValues(visit)
		if s.source.noiseLines > 0 {
			f.reading.notes.add("Lines that are not JSON events, such as warnings from stderr, were passed over.")
		}
		return err
	})
}

// errFound ends a search early.
var errFound = errors.New("found")

// firstObjectHas looks for a member without reading further. A fault is left for the reading that follows to report.
func (f *file) firstObjectHas(wanted string) bool {
	err := f.open(func(s *stream) error {
		return s.members(func(name string) error {
			if name == wanted {
				return errFound
			}
			return s.skip()
		})
	})
	return errors.Is(err, errFound)
}

// decodeObject decodes a file that is one small object.
func (f *file) decodeObject(target any) error {
	decoded := false
	return f.visitValues(func(line int, raw []byte) error {
		if decoded {
			return moreAfterObject(line)
		}
		decoded = true
		return decode(line, raw, target)
	})
}

// decode reads a valid JSON value that starts at line into target, and names the field that does not fit.
func decode(line int, raw []byte, target any) error {
	err := json.Unmarshal(raw, target, lenient)
	mismatch, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}

	field := strings.ReplaceAll(strings.TrimPrefix(string(mismatch.JSONPointer), "/"), "/", ".")
	if field == "" {
		field = "this value"
	}
	before := raw[:min(int(mismatch.ByteOffset), len(raw))]
	return &fault{
		line:    line + bytes.Count(before, []byte("\n")),
		code:    diag.CodeWrongType,
		message: fmt.Sprintf("%s should be %s", field, describeType(mismatch.GoType)),
		hint:    "check `format`; a layout that this reader does not know can be read with `format: json` and `rows`",
	}
}

func describeType(t reflect.Type) string {
	if t == nil {
		return "of another type"
	}
	switch t.Kind() {
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	case reflect.Int:
		return "a whole number"
	case reflect.String:
		return "text"
	case reflect.Slice:
		return "a list"
	case reflect.Map, reflect.Struct:
		return "an object"
	}
	return "a single value"
}
