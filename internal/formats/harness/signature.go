package harness

import (
	"bytes"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/formats/textfile"
	"github.com/recount/recount/internal/lazy"
)

const byteOrderMark = "\ufeff"

func isZip(start []byte) bool { return bytes.HasPrefix(start, []byte(textfile.ZipMagic)) }

// signature is a set of paths that only one harness's files have in their first JSON value. "/eval/task" is task
// inside eval, "/*/id" is id inside any element of a list, and "/type=result" also gives the text of a type.
type signature []string

// outline is the shallow paths of a file's first JSON value, as far as its head goes.
type outline struct {
	paths      map[string]bool
	afterNoise bool // the file starts with something other than JSON
}

func (o *outline) has(paths signature) bool {
	for _, path := range paths {
		if !o.paths[path] {
			return false
		}
	}
	return true
}

// outlineOf parses a head once for all the harnesses.
func outlineOf(head *formats.Head) *outline {
	if parsed, ok := head.Parsed.(*outline); ok {
		return parsed
	}

	parsed := &outline{}
	if !isZip(head.Bytes) {
		parsed.paths = shallowPaths(head.Bytes)
		parsed.afterNoise = startsWithNoise(head.Bytes)
	}
	head.Parsed = parsed
	return parsed
}

var listIndexes = lazy.Compile(`/\d+\b`)

func shallowPaths(head []byte) map[string]bool {
	const deepest = 4
	source := newStrictSource(bytes.NewReader(bytes.TrimPrefix(head, []byte(byteOrderMark))))
	source.skipNoise = true
	decoder := jsontext.NewDecoder(source, lenient, jsontext.AllowDuplicateNames(true))

	paths := map[string]bool{}
	for {
		token, err := decoder.ReadToken()
		if err != nil || decoder.StackDepth() == 0 {
			return paths
		}
		if token.Kind() != '"' || decoder.StackDepth() > deepest {
			continue
		}

		path := listIndexes.ReplaceAllString(string(decoder.StackPointer()), "/*")
		paths[path] = true
		if strings.HasSuffix(path, "/type") {
			paths[path+"="+token.String()] = true
		}
	}
}

func startsWithNoise(head []byte) bool {
	text := bytes.TrimLeft(head, byteOrderMark+whiteSpace)
	return len(text) > 0 && isNoise(text)
}
