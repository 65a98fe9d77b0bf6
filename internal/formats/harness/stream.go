package harness

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats/textfile"
)

// Python writes a lone surrogate where a model's output ends inside a character.
var lenient = jsontext.AllowInvalidUTF8(true)

// stream walks JSON values, one after another or nested, and knows the line of each.
type stream struct {
	*file
	source  *strictSource
	decoder *jsontext.Decoder
}

func (f *file) newStream(r io.Reader) *stream {
	source := newStrictSource(r)
	return &stream{file: f, source: source, decoder: jsontext.NewDecoder(source, lenient)}
}

// open streams the file's text to read, and turns a syntax error into a fault with its line.
func (f *file) open(read func(*stream) error) error {
	text, err := textfile.Open(io.NewSectionReader(f.ReaderAt, 0, f.Size))
	if err != nil {
		return err
	}
	defer text.Close()
	s := f.newStream(text)
	err = s.explain(read(s))
	if text.Encoding() == textfile.Windows1252 {
		f.note(f.name + " is not UTF-8, and was read as Windows-1252.")
	}
	return err
}

// values are the top-level values of the file, however they are laid out over lines.
func (f *file) values(visit func(line int, raw []byte) error) error {
	return f.open(func(s *stream) error { return s.values(visit) })
}

// events are the values of a captured stream, in which the lines of stderr may be mixed.
func (f *file) events(visit func(line int, raw []byte) error) error {
	return f.open(func(s *stream) error {
		s.source.skipNoise = true
		err := s.listsThenValues(visit)
		if s.source.noise > 0 {
			f.note("Lines that are not JSON events, such as warnings from stderr, were passed over.")
		}
		return err
	})
}

func (s *stream) listsThenValues(visit func(line int, raw []byte) error) error {
	for s.decoder.PeekKind() == '[' {
		if err := s.elements(visit); err != nil {
			return err
		}
	}
	return s.values(visit)
}

func (s *stream) values(visit func(line int, raw []byte) error) error {
	for count := 0; ; count++ {
		line, raw, err := s.value()
		if errors.Is(err, io.EOF) {
			return s.ended()
		}
		if err != nil {
			return s.tornOr(err, count)
		}
		if err := visit(line, raw); err != nil {
			return err
		}
	}
}

func (s *stream) ended() error {
	if s.decoder.InputOffset() == 0 && s.source.noise == 0 {
		return &fault{line: 1, code: diag.CodeEmptyFile, message: "the file is empty", hint: "remove it, or narrow `files`"}
	}
	return nil
}

// tornOr forgives half a last line, on request, where whole values stand before it.
func (s *stream) tornOr(err error, whole int) error {
	err = s.explain(err)
	var torn *fault
	if whole == 0 || !errors.As(err, &torn) || torn.code != diag.CodeCutShort {
		return err
	}
	if !s.SkipTorn {
		torn.hint = "if the run was killed, `cutShort: skip` drops the torn line and says so on the page"
		return torn
	}
	s.note(fmt.Sprintf("%s is cut short: its torn last line (%d) was skipped.", s.name, torn.line))
	return nil
}

func (s *stream) value() (line int, raw []byte, err error) {
	if err := s.ctx.Err(); err != nil {
		return 0, nil, err
	}
	raw, err = s.decoder.ReadValue()
	if err != nil {
		return 0, nil, err
	}
	return s.source.lineAt(s.decoder.InputOffset() - int64(len(raw))), raw, nil
}

// into decodes the next value.
func (s *stream) into(target any) error {
	line, raw, err := s.value()
	if err != nil {
		return err
	}
	return decode(line, raw, target)
}

// skip passes over the next value without holding it in memory.
func (s *stream) skip() error { return s.decoder.SkipValue() }

// members calls visit with each name of the next object; visit must consume its value.
func (s *stream) members(visit func(name string) error) error {
	return s.inside('{', '}', func() error {
		name, err := s.decoder.ReadToken()
		if err != nil {
			return err
		}
		return visit(name.String())
	})
}

func (s *stream) elements(visit func(line int, raw []byte) error) error {
	return s.inside('[', ']', func() error {
		line, raw, err := s.value()
		if err != nil {
			return err
		}
		return visit(line, raw)
	})
}

func (s *stream) inside(opening, closing jsontext.Kind, each func() error) error {
	token, err := s.decoder.ReadToken()
	if errors.Is(err, io.EOF) {
		return s.ended()
	}
	if err != nil || token.Kind() == 'n' {
		return err
	}
	if token.Kind() != opening {
		return s.foreign(s.line(), fmt.Sprintf("expected %s here", map[jsontext.Kind]string{'{': "an object", '[': "a list"}[opening]))
	}
	for s.decoder.PeekKind() != closing {
		if err := each(); err != nil {
			return err
		}
	}
	_, err = s.decoder.ReadToken()
	return err
}

// document is members for a file that is one object and nothing more.
func (s *stream) document(visit func(name string) error) error {
	if err := s.members(visit); err != nil {
		return err
	}
	if _, err := s.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return &fault{line: s.line(), code: diag.CodeBadJSON, message: "there is more after the end of the JSON object", hint: "keep each run in a file of its own"}
	}
	return nil
}

func (s *stream) line() int { return s.source.lineAt(s.decoder.InputOffset()) }

func (s *stream) explain(err error) error {
	var syntax *jsontext.SyntacticError
	if !errors.As(err, &syntax) {
		return err
	}
	rest := s.decoder.UnreadBuffer()
	rest = rest[max(0, min(int64(len(rest)), syntax.ByteOffset-s.decoder.InputOffset())):]
	if errors.Is(err, io.ErrUnexpectedEOF) || (len(bytes.TrimSpace(rest)) == 0 && s.source.atEnd()) {
		return &fault{line: s.source.lineAt(s.source.lastText), code: diag.CodeCutShort,
			message: "the file looks cut short: it ends in the middle of a value", hint: "copy it again, or rerun the harness"}
	}
	line := s.source.lineAt(syntax.ByteOffset)
	if errors.Is(err, jsontext.ErrDuplicateName) {
		return &fault{line: line, code: diag.CodeRepeatedJSONKey, message: fmt.Sprintf("the key %q occurs twice in one object", syntax.JSONPointer.LastToken()),
			hint: "remove the one that is wrong"}
	}
	return &fault{line: line, code: diag.CodeBadJSON, message: "this is not valid JSON: " + syntax.Err.Error(), hint: "the harness does not write this; was the file edited, or appended to after a crash?"}
}

// decode reads a valid JSON value that starts at line into target, and names the field that does not fit.
func decode(line int, raw []byte, target any) error {
	err := json.Unmarshal(raw, target, lenient)
	var misfit *json.SemanticError
	if !errors.As(err, &misfit) {
		return err
	}
	field := strings.ReplaceAll(strings.TrimPrefix(string(misfit.JSONPointer), "/"), "/", ".")
	if field == "" {
		field = "this value"
	}
	return &fault{line: line + bytes.Count(raw[:min(int(misfit.ByteOffset), len(raw))], []byte("\n")), code: diag.CodeWrongType,
		message: fmt.Sprintf("%s should be %s", field, describe(misfit.GoType)),
		hint:    "check `format`; a layout that this reader does not know can be read with `format: json` and `rows`"}
}

func describe(t reflect.Type) string {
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

// firstObjectHas looks for a member without reading further. A fault is left for the reading that follows to report.
func (f *file) firstObjectHas(wanted string) bool {
	found := errors.New("found")
	return errors.Is(f.open(func(s *stream) error {
		return s.members(func(name string) error {
			if name == wanted {
				return found
			}
			return s.skip()
		})
	}), found)
}

// object decodes a file that is one small object.
func (f *file) object(target any) error {
	seen := false
	return f.values(func(line int, value []byte) error {
		if seen {
			return &fault{line: line, code: diag.CodeBadJSON, message: "there is more after the end of the JSON object", hint: "keep each run in a file of its own"}
		}
		seen = true
		return decode(line, value, target)
	})
}
