package textfile

import (
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// A compressed file may grow to freeExpansion bytes, and past that to mostExpansion times its own size.
const (
	freeExpansion = 256 << 20
	mostExpansion = 500
	mostWindow    = 128 << 20
)

// ErrTooLarge is the error for a compressed file that expands beyond all use.
var ErrTooLarge = fmt.Errorf("the file expands past %d MiB and to more than %d times its size",
	freeExpansion>>20, mostExpansion)

// HasExpandedTooFar reports whether so many packed bytes have given more than they may.
func HasExpandedTooFar(packed, unpacked int64) bool {
	return unpacked > max(freeExpansion, packed*mostExpansion)
}

// ZstdOptions bound the threads and memory of a zstd decoder.
func ZstdOptions() []zstd.DOption {
	return []zstd.DOption{zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(mostWindow)}
}

// IsGzip reports whether a file starts as gzip does.
func IsGzip(head []byte) bool { return hasPrefix(head, "\x1f\x8b") }

// IsZstd knows a frame, and the skippable frame that pzstd puts first.
func IsZstd(head []byte) bool {
	isSkippable := len(head) > 0 && head[0]&0xf0 == 0x50 && hasPrefix(head[1:], "\x2a\x4d\x18")
	return isSkippable || hasPrefix(head, "\x28\xb5\x2f\xfd")
}

// decompressor undoes gzip or zstd, within the bounds on expansion.
type decompressor struct {
	packed, unpacked counter
	close            func()
}

func decompress(head []byte, r io.Reader) (*decompressor, error) {
	d := &decompressor{packed: counter{reader: r}, close: func() {}}
	if IsGzip(head) {
		unpacked, err := gzip.NewReader(&d.packed)
		if err != nil {
			return nil, err
		}
		d.unpacked.reader = unpacked
		return d, nil
	}

	unpacked, err := zstd.NewReader(&d.packed, ZstdOptions()...)
	if err != nil {
		return nil, err
	}
	d.unpacked.reader = unpacked
	d.close = unpacked.Close
	return d, nil
}

func (d *decompressor) Read(p []byte) (int, error) {
	if HasExpandedTooFar(d.packed.bytes, d.unpacked.bytes) {
		return 0, ErrTooLarge
	}
	return d.unpacked.Read(p)
}

// counter counts the bytes that are read through it.
type counter struct {
	reader io.Reader
	bytes  int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.reader.Read(p)
	c.bytes += int64(n)
	return n, err
}
