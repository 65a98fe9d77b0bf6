package report

import (
	"bytes"

	"github.com/klauspost/compress/gzip"
)

// gzipWhenLarge keeps what is written to it, and starts to gzip it once it is large.
type gzipWhenLarge struct {
	data    bytes.Buffer
	packer  *gzip.Writer
	written int64
}

func (b *gzipWhenLarge) Write(p []byte) (int, error) {
	b.written += int64(len(p))
	if b.packer == nil && b.data.Len()+len(p) > largestPlainRows {
		plain := b.data.Bytes()
		b.data = bytes.Buffer{}
		b.packer = gzip.NewWriter(&b.data)
		if _, err := b.packer.Write(plain); err != nil {
			return 0, err
		}
		b.data = *bytes.NewBuffer(append(plain[:0], b.data.Bytes()...)) // in the room that the plain rows took
	}
	if b.packer != nil {
		return b.packer.Write(p)
	}
	return b.data.Write(p)
}

// finish gives the file's name, with .gz where it was gzipped, and its bytes.
func (b *gzipWhenLarge) finish(name string) (string, []byte) {
	if b.packer == nil {
		return name, b.data.Bytes()
	}
	_ = b.packer.Close() // it writes to memory
	return rowFileName(name, true), b.data.Bytes()
}
