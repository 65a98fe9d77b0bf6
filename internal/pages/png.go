package pages

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"

	"github.com/klauspost/compress/flate"
)

// pngEncoder writes a picture with a palette of opaque colours. image/png cannot be given a faster compressor, and
// takes three times as long on a card. An encoder keeps its buffers from one picture to the next.
type pngEncoder struct {
	packer *flate.Writer
	pixels bytes.Buffer
}

func (e *pngEncoder) encode(picture *image.Paletted) []byte {
	const signature = "\x89PNG\r\n\x1a\n"
	const bitsPerPixel, withPalette = 8, 3
	size := picture.Rect.Size()
	header := binary.BigEndian.AppendUint32(nil, uint32(size.X))
	header = binary.BigEndian.AppendUint32(header, uint32(size.Y))
	header = append(header, bitsPerPixel, withPalette, 0, 0, 0) // the usual compression and filters, not interlaced

	var palette []byte
	for _, colour := range picture.Palette {
		red, green, blue, _ := colour.RGBA()
		palette = append(palette, byte(red>>8), byte(green>>8), byte(blue>>8))
	}

	file := appendChunk([]byte(signature), "IHDR", header)
	file = appendChunk(file, "PLTE", palette)
	file = appendChunk(file, "IDAT", e.pack(picture))
	return appendChunk(file, "IEND", nil)
}

// pack compresses the rows of pixels as a zlib stream. It writes to memory, so nothing fails.
func (e *pngEncoder) pack(picture *image.Paletted) []byte {
	const zlibHeader = "\x78\x01" // a window of 32 KiB, and the fastest level
	e.pixels.Reset()
	e.pixels.WriteString(zlibHeader)
	if e.packer == nil {
		e.packer, _ = flate.NewWriter(nil, flate.BestSpeed)
	}
	e.packer.Reset(&e.pixels)

	unfiltered := []byte{0}
	checksum := adler{sum: 1}
	for y := range picture.Rect.Dy() {
		for _, part := range [][]byte{unfiltered, picture.Pix[y*picture.Stride:][:picture.Rect.Dx()]} {
			_, _ = e.packer.Write(part)
			checksum.add(part)
		}
	}
	_ = e.packer.Close()
	return binary.BigEndian.AppendUint32(e.pixels.Bytes(), checksum.value())
}

// adler is the checksum of RFC 1950. Unlike hash/adler32 it steps over blank paper, which is most of a card.
type adler struct{ sum, sumOfSums uint64 }

// add takes up to a row at a time, so that the sums cannot overflow.
func (a *adler) add(pixels []byte) {
	const stride, modulus = 16, 65521
	sum, sumOfSums := a.sum, a.sumOfSums
	for len(pixels) > 0 {
		some := pixels[:min(stride, len(pixels))]
		pixels = pixels[len(some):]
		if len(some) == stride && [stride]byte(some) == [stride]byte{} {
			sumOfSums += stride * sum
			continue
		}
		for _, pixel := range some {
			sum += uint64(pixel)
			sumOfSums += sum
		}
	}
	a.sum, a.sumOfSums = sum%modulus, sumOfSums%modulus
}

func (a *adler) value() uint32 { return uint32(a.sumOfSums<<16 | a.sum) }

func appendChunk(file []byte, name string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(file, name...)
	file = append(file, data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
