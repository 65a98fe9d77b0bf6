package pages

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"

	"github.com/klauspost/compress/zlib"
)

// pngEncoder writes a picture with a palette of opaque colours. image/png cannot be given a faster compressor, and
// takes three times as long on a card. An encoder keeps its buffers from one picture to the next.
type pngEncoder struct {
	packer *zlib.Writer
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

// pack compresses the rows of pixels. It writes to memory, so nothing fails.
func (e *pngEncoder) pack(picture *image.Paletted) []byte {
	e.pixels.Reset()
	if e.packer == nil {
		e.packer, _ = zlib.NewWriterLevel(nil, zlib.BestSpeed)
	}
	e.packer.Reset(&e.pixels)

	unfiltered := []byte{0}
	for y := range picture.Rect.Dy() {
		_, _ = e.packer.Write(unfiltered)
		_, _ = e.packer.Write(picture.Pix[y*picture.Stride:][:picture.Rect.Dx()])
	}
	_ = e.packer.Close()
	return e.pixels.Bytes()
}

func appendChunk(file []byte, name string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(file, name...)
	file = append(file, data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
