package pages

import (
	"errors"
	"image"
	"image/draw"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

type typefaces struct{ title, small *typeface }

var cardFonts = sync.OnceValues(func() (*typefaces, error) {
	title, titleErr := newTypeface(gomedium.TTF, 56, 68)
	small, smallErr := newTypeface(goregular.TTF, 26, 34)
	return &typefaces{title, small}, errors.Join(titleErr, smallErr)
})

// typeface writes on a card. It rasterizes each character once, which font.Drawer does for every use.
type typeface struct {
	leading int

	mu     sync.Mutex
	face   font.Face
	glyphs map[rune]*glyph // nil for one that the font lacks
}

type glyph struct {
	mask    *image.Alpha // with the pen at (0, 0)
	advance fixed.Int26_6
}

func newTypeface(ttf []byte, size float64, leading int) (*typeface, error) {
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
	return &typeface{leading: leading, face: face, glyphs: map[rune]*glyph{}}, err
}

func (t *typeface) glyph(r rune) *glyph {
	t.mu.Lock()
	defer t.mu.Unlock()
	g, known := t.glyphs[r]
	if !known {
		if bounds, mask, from, advance, ok := t.face.Glyph(fixed.Point26_6{}, r); ok {
			g = &glyph{image.NewAlpha(bounds), advance}
			draw.Draw(g.mask, bounds, mask, from, draw.Src)
		}
		t.glyphs[r] = g
	}
	return g
}

func (t *typeface) covers(text string) bool {
	return !strings.ContainsFunc(strings.Join(strings.Fields(text), ""), func(r rune) bool { return t.glyph(r) == nil })
}

// paragraph writes at most so many lines from the baseline y, and returns the baseline after them.
// Text that the font cannot write whole is left out.
func (t *typeface) paragraph(picture *image.Paletted, text string, ink uint8, x, y, width, lines int) int {
	if !t.covers(text) {
		return y
	}
	rest := []rune(strings.Join(strings.Fields(text), " "))
	for ; lines > 0 && len(rest) > 0; lines, y = lines-1, y+t.leading {
		end := t.lineEnd(rest, fixed.I(width))
		line := string(rest[:end])
		if lines == 1 && end < len(rest) {
			line = strings.TrimSpace(string(rest[:t.lineEnd(rest, fixed.I(width)-t.glyph('…').advance)])) + "…"
		}
		t.line(picture, line, ink, x, y)
		rest = rest[end:]
	}
	return y
}

// lineEnd is how much of text fits, ending after a space where it can.
func (t *typeface) lineEnd(text []rune, width fixed.Int26_6) int {
	afterSpace := 0
	for i, r := range text {
		if r == ' ' {
			afterSpace = i + 1
		}
		if width -= t.glyph(r).advance; width < 0 && afterSpace > 0 {
			return afterSpace
		} else if width < 0 {
			return max(i, 1)
		}
	}
	return len(text)
}

func (t *typeface) line(picture *image.Paletted, text string, ink uint8, x, y int) {
	pen := fixed.I(x)
	for _, r := range text {
		g := t.glyph(r)
		for row := g.mask.Rect.Min.Y; row < g.mask.Rect.Max.Y; row++ {
			for column := g.mask.Rect.Min.X; column < g.mask.Rect.Max.X; column++ {
				if tint := g.mask.AlphaAt(column, row).A / (256 / tints); tint > 0 {
					picture.SetColorIndex(pen.Round()+column, y+row, ink+tint)
				}
			}
		}
		pen += g.advance
	}
}
