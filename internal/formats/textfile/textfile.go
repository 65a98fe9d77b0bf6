// Package textfile takes a file as someone saved it and gives UTF-8: it undoes gzip and zstd, drops a byte
// order mark, and converts UTF-16, UTF-32, Windows-1252 and whatever an XML file declares.
package textfile

import (
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// sniffLength is how many bytes the compression and the encoding are told from.
const sniffLength = 64

// magicLength reaches past the latest mark of a kind of file, which is that of tar.
const magicLength = 272

// ZipMagic is how a zip archive starts.
const ZipMagic = "PK\x03\x04"

// The byte order marks.
const (
	markUTF8    = "\xef\xbb\xbf"
	markUTF16LE = "\xff\xfe"
	markUTF16BE = "\xfe\xff"
	markUTF32LE = "\xff\xfe\x00\x00"
	markUTF32BE = "\x00\x00\xfe\xff"
)

// ErrMixedEncoding is the error for a file of which no one encoding makes sense. The text before the fault is
// delivered first.
var ErrMixedEncoding = errors.New("the file is partly UTF-8 and partly something else")

// Reader gives a file's text as UTF-8.
type Reader struct {
	text         io.Reader
	magic        []byte
	encoding     string        // where it was told from the first bytes
	checked      *checkedUTF8  // where it was not
	decompressor *decompressor // nil if the file is not compressed
}

// Open starts to read a file. A zip archive passes through unchanged. Closing the Reader does not close r.
func Open(r io.Reader) (*Reader, error) {
	head, r, err := peek(r)
	if err != nil {
		return nil, err
	}
	reader := &Reader{magic: head}
	if hasPrefix(head, ZipMagic) {
		reader.text = r
		return reader, nil
	}

	if IsGzip(head) || IsZstd(head) {
		reader.decompressor, err = decompress(head, r)
		if err != nil {
			return nil, err
		}
		head, r, err = peek(reader.decompressor)
		if err != nil {
			reader.Close()
			return nil, err
		}
	}
	reader.magic = head
	reader.decode(head[:min(len(head), sniffLength)], r)
	return reader, nil
}

// Decode converts a whole file. The notes say what encoding it had, where that was not UTF-8.
// On an error, utf8 is the text before the fault.
func Decode(data []byte) (utf8 []byte, notes []string, err error) {
	reader, err := Open(bytes.NewReader(data))
	if err != nil {
		return nil, nil, err
	}
	defer reader.Close()
	text := bytes.NewBuffer(make([]byte, 0, len(data)+bytes.MinRead))
	_, err = text.ReadFrom(reader)
	if name := reader.Encoding(); name != "" {
		notes = []string{"read as " + name}
	}
	return text.Bytes(), notes, err
}

func (r *Reader) Read(p []byte) (int, error) { return r.text.Read(p) }

// Magic is the first bytes of the file, with compression undone but not their encoding.
func (r *Reader) Magic() []byte { return r.magic }

// Close frees the decompressor.
func (r *Reader) Close() error {
	if r.decompressor != nil {
		r.decompressor.close()
	}
	return nil
}

// Windows1252 is the one Encoding that is a guess: any bytes that are not UTF-8 can be read so.
const Windows1252 = "Windows-1252"

// Encoding names the encoding of what has been read, or is "" for UTF-8.
func (r *Reader) Encoding() string {
	if r.checked != nil && r.checked.isWindows1252 {
		return Windows1252
	}
	return r.encoding
}

func (r *Reader) decode(head []byte, source io.Reader) {
	if name, wide := wideEncoding(head); wide != nil {
		r.encoding = name
		r.text = transform.NewReader(source, wide.NewDecoder())
		return
	}

	if name, declared := declaredEncoding(head); declared != nil {
		r.encoding = name
		r.text = transform.NewReader(source, declared.NewDecoder())
		return
	}

	r.checked = &checkedUTF8{source: source}
	r.text = r.checked
	if hasPrefix(head, markUTF8) {
		_, r.checked.err = io.ReadFull(source, make([]byte, len(markUTF8)))
		r.checked.isUTF8 = true
	}
}

// wideEncoding tells UTF-16 and UTF-32 from a file's first bytes, or returns nil.
func wideEncoding(head []byte) (name string, wide encoding.Encoding) {
	switch {
	case hasPrefix(head, markUTF32LE), hasPrefix(head, markUTF32BE):
		return "UTF-32", utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case hasPrefix(head, markUTF16LE), hasPrefix(head, markUTF16BE), mostlyZero(head, 1):
		return "UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case mostlyZero(head, 0):
		return "UTF-16", unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return "", nil
}

// mostlyZero reports whether head looks like UTF-16 whose high bytes are at the given offset in each pair.
func mostlyZero(head []byte, high int) bool {
	latin := 0
	for i := 0; i+1 < len(head); i += 2 {
		if head[i+high] == 0 && head[i+1-high] != 0 {
			latin++
		}
	}
	return latin > 0 && latin*3 >= len(head)/2
}

func hasPrefix(head []byte, prefix string) bool { return bytes.HasPrefix(head, []byte(prefix)) }

// peek returns the first bytes of r, and a reader that still has them.
func peek(r io.Reader) ([]byte, io.Reader, error) {
	head := make([]byte, magicLength)
	n, err := fill(r, head)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, nil, err
	}
	return head[:n], io.MultiReader(bytes.NewReader(head[:n]), r), nil
}
