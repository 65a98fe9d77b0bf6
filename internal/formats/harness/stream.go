package harness

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/recount/recount/internal/diag"
)

// Python writes a lone surrogate where a model's output ends inside a character.
var lenient = jsontext.AllowInvalidUTF8(true)

// stream walks JSON values, one after another or nested, and knows the line of each.
type stream struct {
	file    *file
	source  *strictSource
	decoder *jsontext.Decoder
}

func newStream(f *file, text io.Reader) *stream {
	source := newStrictSource(text)
	return &stream{file: f, source: source, decoder: jsontext.NewDecoder(source, lenient)}
}

func (s *stream) line() int { return s.source.lineAt(s.decoder.InputOffset()) }

// value reads the next value whole. Its bytes are valid until the next read.
func (s *stream) value() (line int, raw []byte, err error) {
	if err := s.file.reading.ctx.Err(); err != nil {
		return 0, nil, err
	}
	raw, err = s.decoder.ReadValue()
	if err != nil {
		return 0, nil, err
	}
	start := s.decoder.InputOffset() - int64(len(raw))
	return s.source.lineAt(start), raw, nil
}

// decodeInto decodes the next value.
func (s *stream) decodeInto(target any) error {
	line, raw, err := s.value()
	if err != nil {
		return err
	}
	return decode(line, raw, target)
}

// skip passes over the next value without holding it in memory.
func (s *stream) skip() error { return s.decoder.SkipValue() }

// values visits all the values that are left.
func (s *stream) values(visit visitor) error {
	for count := 0; ; count++ {
		line, raw, err := s.value()
		if errors.Is(err, io.EOF) {
			return s.refuseEmpty()
		}
		if err != nil && count > 0 {
			return s.forgiveTornLine(s.explain(err))
		}
		if err != nil {
			return s.explain(err)
		}
		if err := visit(line, raw); err != nil {
			return err
		}
	}
}

// listsThenValues visits the elements of any lists that come first, and then the values that are left.
func (s *stream) listsThenValues(visit visitor) error {
	for s.decoder.PeekKind() == '[' {
		if err := s.elements(visit); err != nil {
			return err
		}
	}
	return s.values(visit)
}

// refuseEmpty is for a stream that has ended. It fails if the stream held nothing at all.
func (s *stream) refuseEmpty() error {
	if s.decoder.InputOffset() > 0 || s.source.noiseLines > 0 {
		return nil
	}
	return emptyFile()
}

func emptyFile() error {
	return &fault{
		line:    1,
		code:    diag.CodeEmptyFile,
		message: "the file is empty",
		hint:    "remove it, or narrow `files`",
	}
}

// forgiveTornLine is for an error that follows whole values. On request, it forgives half a last line.
func (s *stream) forgiveTornLine(err error) error {
	torn, ok := errors.AsType[*fault](err)
	if !ok || torn.code != diag.CodeCutShort {
		return err
	}

	reading := s.file.reading
	if !reading.job.SkipsTornLine() {
		torn.hint = "if the run was killed, `cutShort: skip` drops the torn line and says so on the page"
		return torn
	}
	reading.notes.add(fmt.Sprintf("%s is cut short: its torn last line (%d) was skipped.", s.file.name, torn.line))
	return nil
}

// members calls read with each name of the next object; read must consume its value.
func (s *stream) members(read func(name string) error) error {
	return s.inside(jsonObject, func() error {
		name, err := s.decoder.ReadToken()
		if err != nil {
			return err
		}
		return read(name.String())
	})
}

// document is members for a file that is one object and nothing more.
func (s *stream) document(read func(name string) error) error {
	if err := s.members(read); err != nil {
		return err
	}
	if _, err := s.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return moreAfterObject(s.line())
	}
	return nil
}

func moreAfterObject(line int) error {
	return &fault{
		line:    line,
		code:    diag.CodeBadJSON,
		message: "there is more after the end of the JSON object",
		hint:    "keep each run in a file of its own",
	}
}

// recordsAndHeader reads the members of an object that has a long list of records among a few small parts. It visits
// the elements of the list, decodes each part into its target, and skips all else.
func (s *stream) recordsAndHeader(list string, visit visitor, targets map[string]any) func(name string) error {
	return func(name string) error {
		if name == list {
			return s.elements(visit)
		}
		if target, ok := targets[name]; ok {
			return s.decodeInto(target)
		}
		return s.skip()
	}
}

// elements visits the elements of the next list.
func (s *stream) elements(visit visitor) error {
	return s.inside(jsonList, func() error {
		line, raw, err := s.value()
		if err != nil {
			return err
		}
		return visit(line, raw)
	})
}

type container struct {
	name             string
	opening, closing jsontext.Kind
}

var (
	jsonObject = container{name: "an object", opening: '{', closing: '}'}
	jsonList   = container{name: "a list", opening: '[', closing: ']'}
)

// inside calls readChild until the next container ends. A null passes for an empty one.
func (s *stream) inside(expected container, readChild func() error) error {
	token, err := s.decoder.ReadToken()
	if errors.Is(err, io.EOF) {
		return s.refuseEmpty()
	}
	if err != nil || token.Kind() == 'n' {
		return err
	}
	if token.Kind() != expected.opening {
		return s.file.wrongFormat(s.line(), "expected "+expected.name+" here")
	}

	for s.decoder.PeekKind() != expected.closing {
		if err := readChild(); err != nil {
			return err
		}
	}
	_, err = s.decoder.ReadToken()
	return err
}

// explain turns a syntax error into a fault with its line, and leaves any other error as it is.
func (s *stream) explain(err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return err
	}

	if errors.Is(err, io.ErrUnexpectedEOF) || s.isBlankFrom(syntax.ByteOffset) {
		return &fault{
			line:    s.source.lineAt(s.source.lastText),
			code:    diag.CodeCutShort,
			message: "the file looks cut short: it ends in the middle of a value",
			hint:    "copy it again, or rerun the harness",
		}
	}
	line := s.source.lineAt(syntax.ByteOffset)
	if errors.Is(err, jsontext.ErrDuplicateName) {
		return &fault{
			line:    line,
			code:    diag.CodeRepeatedJSONKey,
			message: fmt.Sprintf("the key %q occurs twice in one object", syntax.JSONPointer.LastToken()),
			hint:    "remove the one that is wrong",
		}
	}
	return &fault{
		line:    line,
		code:    diag.CodeBadJSON,
		message: "this is not valid JSON: " + syntax.Err.Error(),
		hint:    "the harness does not write this; was the file edited, or appended to after a crash?",
	}
}

// isBlankFrom reports whether the file holds nothing but white space from an offset on.
func (s *stream) isBlankFrom(offset int64) bool {
	unread := s.decoder.UnreadBuffer()
	start := max(0, min(int64(len(unread)), offset-s.decoder.InputOffset()))
	return len(bytes.TrimSpace(unread[start:])) == 0 && s.source.atEnd()
}
