package parquetscan

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"

	"github.com/recount/recount/internal/bulk"
	"github.com/recount/recount/internal/formats/textfile"
)

// codec unpacks a page that says it has so many bytes, into room if that is large enough. It takes no more memory
// than the packed bytes can fill.
type codec func(room, packed []byte, size int) ([]byte, error)

var codecs = map[format.CompressionCodec]codec{
	format.Uncompressed: func(_, packed []byte, _ int) ([]byte, error) { return packed, nil },
	format.Snappy:       unpackSnappy,
	format.Gzip:         unpackGzip,
	format.Brotli:       unpackBrotli,
	format.Zstd:         unpackZstd,
	format.Lz4Raw:       unpackLZ4,
	format.Lz4:          unpackHadoopLZ4,
}

// The most that a byte can stand for.
const (
	snappyExpansion = 22
	lz4Expansion    = 255
)

var errPageSize = errors.New("not of the size that its header gives")

// sized is a slice of n items, in the memory of room if that is large enough.
func sized[T any](room []T, n int) []T {
	if n > cap(room) {
		return bulk.Make[T](n, n+n/16) // the next page is often a little larger
	}
	return room[:n]
}

func unpackSnappy(room, packed []byte, size int) ([]byte, error) {
	stated, err := snappy.DecodedLen(packed)
	if err != nil || stated != size || size > snappyExpansion*len(packed) {
		return nil, errPageSize
	}
	return snappy.Decode(sized(room, size), packed)
}

func unpackLZ4(room, packed []byte, size int) ([]byte, error) {
	if size > lz4Expansion*len(packed) {
		return nil, errPageSize
	}
	room = sized(room, size)
	n, err := lz4.UncompressBlock(packed, room)
	return room[:n], err
}

// unpackHadoopLZ4 reads blocks that each follow their two sizes. Some writers gave one bare block the same name.
func unpackHadoopLZ4(room, packed []byte, size int) ([]byte, error) {
	const sizesLength = 8
	if size > lz4Expansion*len(packed) {
		return nil, errPageSize
	}
	room = sized(room, size)
	filled := 0
	for rest := packed; len(rest) >= sizesLength; {
		length := int64(binary.BigEndian.Uint32(rest[4:]))
		rest = rest[sizesLength:]
		if length > int64(len(rest)) {
			break
		}
		n, err := lz4.UncompressBlock(rest[:length], room[filled:])
		if err != nil {
			break
		}
		filled += n
		rest = rest[length:]
		if len(rest) == 0 && filled == size {
			return room, nil
		}
	}
	return unpackLZ4(room, packed, size)
}

func unpackGzip(room, packed []byte, size int) ([]byte, error) {
	stream, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return drain(room, stream, size)
}

func unpackBrotli(room, packed []byte, size int) ([]byte, error) {
	return drain(room, brotli.NewReader(bytes.NewReader(packed)), size)
}

var zstdDecoders sync.Pool

func unpackZstd(room, packed []byte, size int) (unpacked []byte, err error) {
	stream, isKept := zstdDecoders.Get().(*zstd.Decoder)
	if !isKept {
		stream, err = zstd.NewReader(nil, textfile.ZstdOptions()...)
		if err != nil {
			return nil, err
		}
	}
	defer zstdDecoders.Put(stream)

	if err := stream.Reset(bytes.NewReader(packed)); err != nil {
		return nil, err
	}
	return drain(room, stream, size)
}

// drain reads a stream to its end, or to just past size. Its memory grows only as the bytes come.
func drain(room []byte, stream io.Reader, size int) ([]byte, error) {
	const firstStep, growth = 2 << 20, 4 // most pages are of 1 MiB
	data := room[:0]
	for len(data) <= size {
		if len(data) == cap(data) {
			data = slices.Grow(data, min(max(firstStep, growth*len(data)), size+1-len(data)))
		}
		n, err := stream.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
		if errors.Is(err, io.EOF) {
			return data, nil
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, errPageSize
}
