// Package textfile takes a file as someone saved it and gives UTF-8: it undoes gzip and zstd, drops a byte
// order mark, and converts UTF-16, UTF-32 and Windows-1252.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// A compressed file may grow to freeExpansion bytes, and past that to mostExpansion times its own size.
const (
	freeExpansion = 256 << 20
	mostExpansion = 500
	mostWindow    = 128 << 20
	sniffLength   = 64
)

// ZipMagic is how a zip archive starts.
const ZipMagic = "PK\x03\x04"

var (
	// ErrTooLarge is the error for a compressed file that expands beyond all use.
	ErrTooLarge = fmt.Errorf("the file expands past %d MiB and to more than %d times its size", freeExpansion>>20, mostExpansion)
	// ErrMixedEncoding is the error for a file of which no one encoding makes sense. The text before the fault is delivered first.
	ErrMixedEncoding = errors.New("the file is partly UTF-8 and partly something else")
)

// Reader gives a file's text as UTF-8.
type Reader struct {
	text    io.Reader
	checked *checkedUTF8 // nil where the encoding was told from the first bytes
	name    string
	close   func()
}

// Open starts to read a file. A zip archive passes through unchanged. Closing the Reader does not close r.
func Open(r io.Reader) (*Reader, error) {
	head, r, err := peek(r)
	if err != nil {
		return nil, err
	}
	reader := &Reader{close: func() {}}
	packed := &counter{r: r}
	var unpacked io.Reader
	switch {
	case bytes.HasPrefix(head, []byte(ZipMagic)):
		reader.text = r
		return reader, nil
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		if unpacked, err = gzip.NewReader(packed); err != nil {
			return nil, err
		}
	case isZstd(head):
		decoder, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(mostWindow))
		if err != nil {
			return nil, err
		}
		unpacked, reader.close = decoder, decoder.Close
	}
	if unpacked != nil {
		if head, r, err = peek(&boundedExpansion{unpacked: counter{r: unpacked}, packed: packed}); err != nil {
			reader.close()
			return nil, err
		}
	}
	reader.decode(head, r)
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

// Close frees the decompressor.
func (r *Reader) Close() error {
	r.close()
	return nil
}

// Windows1252 is the one Encoding that is a guess: any bytes that are not UTF-8 can be read so.
const Windows1252 = "Windows-1252"

// Encoding names the encoding of what has been read, or is "" for UTF-8.
func (r *Reader) Encoding() string {
	if r.checked != nil && r.checked.legacy {
		return Windows1252
	}
	return r.name
}

func (r *Reader) decode(head []byte, source io.Reader) {
	var wide encoding.Encoding
	switch {
	case bytes.HasPrefix(head, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(head, []byte("\x00\x00\xfe\xff")):
		r.name, wide = "UTF-32", utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case bytes.HasPrefix(head, []byte("\xff\xfe")), bytes.HasPrefix(head, []byte("\xfe\xff")), mostlyZero(head, 1):
		r.name, wide = "UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case mostlyZero(head, 0):
		r.name, wide = "UTF-16", unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	default:
		r.checked = &checkedUTF8{source: source}
		r.text = r.checked
		if mark := "\xef\xbb\xbf"; bytes.HasPrefix(head, []byte(mark)) {
			_, r.checked.err = io.ReadFull(source, make([]byte, len(mark)))
			r.checked.proven = true
		}
		return
	}
	r.text = transform.NewReader(source, wide.NewDecoder())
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

// isZstd knows a frame, and the skippable frame that pzstd puts first.
func isZstd(head []byte) bool {
	return bytes.HasPrefix(head, []byte("\x28\xb5\x2f\xfd")) || (len(head) >= 4 && head[0]&0xf0 == 0x50 && string(head[1:4]) == "\x2a\x4d\x18")
}

// peek returns the first bytes of r, and a reader that still has them.
func peek(r io.Reader) ([]byte, io.Reader, error) {
	head := make([]byte, sniffLength)
	n, err := Fill(r, head)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, nil, err
	}
	return head[:n], io.MultiReader(bytes.NewReader(head[:n]), r), nil
}

type counter struct {
	r io.Reader
	n int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.n += int64(n)
	return n, err
}

type boundedExpansion struct {
	unpacked counter
	packed   *counter
}

func (b *boundedExpansion) Read(p []byte) (int, error) {
	if b.unpacked.n > max(freeExpansion, b.packed.n*mostExpansion) {
		return 0, ErrTooLarge
	}
	return b.unpacked.Read(p)
}
