package pages

import (
	"errors"
	"image"
	"image/draw"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

type typefaces struct{ title, small *typeface }

var cardFonts = sync.OnceValues(func() (*typefaces, error) {
	const titleSize, titleLeading = 56, 68
	const smallSize, smallLeading = 26, 34
	title, titleErr := newTypeface(gomedium.TTF, titleSize, titleLeading)
	small, smallErr := newTypeface(goregular.TTF, smallSize, smallLeading)
	return &typefaces{title: title, small: small}, errors.Join(titleErr, smallErr)
})

// typeface writes on a card. It rasterizes each character once, which font.Drawer does for every use.
type typeface struct {
	leading int // pixels from one baseline to the next

	mu     sync.Mutex
	face   font.Face
	glyphs map[rune]*glyph // nil for one that the font lacks
}

type glyph struct {
	mask    *image.Alpha // with the pen at (0, 0)
	advance fixed.Int26_6
}

// textBox is the room for a paragraph, whose first baseline starts at x and y.
type textBox struct {
	x, y, width int
	lines       int
}

func newTypeface(ttf []byte, size float64, leading int) (*typeface, error) {
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72}) // so a point is a pixel
	return &typeface{leading: leading, face: face, glyphs: map[rune]*glyph{}}, err
}

func (t *typeface) glyph(r rune) *glyph {
	t.mu.Lock()
	defer t.mu.Unlock()
	g, known := t.glyphs[r]
	if !known {
		g = rasterize(t.face, r)
		t.glyphs[r] = g
	}
	return g
}

func rasterize(face font.Face, r rune) *glyph {
	bounds, mask, from, advance, ok := face.Glyph(fixed.Point26_6{}, r)
	if !ok {
		return nil
	}
	g := &glyph{mask: image.NewAlpha(bounds), advance: advance}
	draw.Draw(g.mask, bounds, mask, from, draw.Src)
	return g
}

// covers reports whether the font has every character of text, but for white space.
func (t *typeface) covers(text string) bool {
	for _, r := range text {
		if !unicode.IsSpace(r) && t.glyph(r) == nil {
			return false
		}
	}
	return true
}

// paragraph writes as much text as the box holds, and returns the baseline after it.
// Text that the font cannot write whole is left out.
func (t *typeface) paragraph(picture *image.Paletted, text string, colour ink, box textBox) int {
	if !t.covers(text) {
		return box.y
	}
	y := box.y
	for _, line := range t.wrap(text, box) {
		t.writeLine(picture, line, colour, box.x, y)
		y += t.leading
	}
	return y
}

// wrap breaks text into the lines of a box, and ends the last with an ellipsis where there is more.
func (t *typeface) wrap(text string, box textBox) []string {
	width := fixed.I(box.width)
	rest := []rune(strings.Join(strings.Fields(text), " "))
	var lines []string
	for len(rest) > 0 {
		end := t.lineEnd(rest, width)
		isLast := len(lines) == box.lines-1
		if isLast && end < len(rest) {
			end = t.lineEnd(rest, width-t.glyph('…').advance)
			return append(lines, strings.TrimSpace(string(rest[:end]))+"…")
		}
		lines = append(lines, string(rest[:end]))
		rest = rest[end:]
	}
	return lines
}

// lineEnd is how much of text fits, ending after a space where it can.
func (t *typeface) lineEnd(text []rune, width fixed.Int26_6) int {
	afterSpace := 0
	for i, r := range text {
		if r == ' ' {
			afterSpace = i + 1
		}
		width -= t.glyph(r).advance
		if width >= 0 {
			continue
		}
		if afterSpace > 0 {
			return afterSpace
		}
		return max(i, 1)
	}
	return len(text)
}

func (t *typeface) writeLine(picture *image.Paletted, text string, colour ink, x, y int) {
	pen := fixed.I(x)
	for _, r := range text {
		g := t.glyph(r)
		g.stamp(picture, colour, image.Pt(pen.Round(), y))
		pen += g.advance
	}
}

// stamp draws a glyph with the pen at a point. What would fall outside the picture is left out.
func (g *glyph) stamp(picture *image.Paletted, colour ink, pen image.Point) {
	area := g.mask.Rect.Add(pen).Intersect(picture.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		pixels := picture.Pix[picture.PixOffset(area.Min.X, y):][:area.Dx()]
		alphas := g.mask.Pix[g.mask.PixOffset(area.Min.X-pen.X, y-pen.Y):][:area.Dx()]
		for x, alpha := range alphas {
			if tint := alpha / (256 / tints); tint > 0 {
				pixels[x] = uint8(colour) + tint
			}
		}
	}
}
