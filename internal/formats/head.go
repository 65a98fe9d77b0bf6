package formats

import (
	"bytes"
	"io"
	"strings"

	"github.com/recount/recount/internal/formats/textfile"
	"github.com/recount/recount/internal/formats/unreadable"
)

// HeadSize is how much of a file its format is told from.
const HeadSize = 64 << 10

// Head is the start of a file, with compression and encoding undone.
type Head struct {
	Name  string // the file's path, with slashes
	Bytes []byte
	Magic []byte // the first of them before any decoding

	// Parsed is a place for related formats to share what they made of Bytes, so that they parse it once.
	Parsed any
}

// ReadHead reads as much of a file's head as can be read. It has no error, since reading the rows will say what is
// wrong with the file.
func ReadHead(name string, file io.Reader, size int64) *Head {
	head := &Head{Name: name}
	text, err := textfile.Open(file)
	if err != nil {
		return head
	}
	defer text.Close()

	head.Magic = text.Magic()
	head.Bytes, _ = textfile.ReadStart(text, nil, size, HeadSize)
	return head
}

// ReadHead opens one of the Job's files to read its head.
func (j *Job) ReadHead(file *File) *Head {
	opened, err := j.Open(file)
	if err != nil {
		return &Head{Name: file.Path}
	}
	defer opened.Close()
	return ReadHead(file.Path, opened, file.Size)
}

// Unreadable says what a file is that no format has recognised, or gives nil if it may be rows in text.
func (h *Head) Unreadable() *unreadable.Kind {
	return unreadable.Identify(h.Name, AsText(h.Magic), AsText(h.Bytes))
}

// IsArray reports whether the file starts as a JSON array does.
func (h *Head) IsArray() bool {
	return bytes.HasPrefix(bytes.TrimSpace(h.Bytes), []byte("["))
}

// TrimStart drops the white space and byte order marks at the start of a file's text.
func TrimStart(text string) string { return strings.TrimLeft(text, " \t\r\n\ufeff") }
