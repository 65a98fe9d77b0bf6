package pages

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"testing"
)

func TestTheStandardDecoderReadsOurPictures(t *testing.T) {
	var encoder pngEncoder
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []image.Point{{cardWidth, cardHeight}, {7, 3}} {
		picture := image.NewPaletted(image.Rectangle{Max: size}, cardPalette)
		for i := range picture.Pix {
			if isInked := i%100 < 37; isInked { // and blank between, which the checksum steps over
				picture.Pix[i] = uint8(random.IntN(len(cardPalette)))
			}
		}

		decoded, err := png.Decode(bytes.NewReader(encoder.encode(picture)))
		if err != nil {
			t.Fatal(err)
		}
		got := decoded.(*image.Paletted)
		if got.Rect != picture.Rect || !bytes.Equal(got.Pix, picture.Pix) {
			t.Errorf("a picture of %v comes back with other pixels", size)
		}
		for i, want := range cardPalette {
			if got.Palette[i] != want {
				t.Errorf("colour %d is %v, want %v", i, got.Palette[i], want)
			}
		}
	}
}
