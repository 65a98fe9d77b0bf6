package pages

import (
	"image"
	"image/color"
	"image/png"
	"io"
	"strings"
	"sync"

	"github.com/recount/recount/templates/view"
)

const (
	cardWidth, cardHeight = 1200, 630
	cardMargin            = 72
	cardMeasure           = cardWidth - 2*cardMargin
	cardStats             = 2
)

// An ink is the place in cardPalette where its tints begin, from the paper's colour to its own.
const (
	tints = 16

	inkText    = 0 * tints
	inkMuted   = 1 * tints
	inkAccent  = 2 * tints
	inkCaution = 3 * tints
)

var cardPalette = func() color.Palette {
	var palette color.Palette
	for _, ink := range [][3]int{{0x1b, 0x24, 0x30}, {0x56, 0x61, 0x70}, {0x1a, 0x55, 0x99}, {0x8a, 0x4b, 0x00}} {
		for tint := range tints {
			mix := func(channel int) uint8 { return uint8(255 - (255-ink[channel])*tint/(tints-1)) }
			palette = append(palette, color.RGBA{mix(0), mix(1), mix(2), 255})
		}
	}
	return palette
}()

// card is the picture that other sites show with a link.
type card struct {
	site, title, lead string
	fallback          string // for a title that the fonts cannot write
	stats             []view.Stat
	foot              string
	caution           bool
}

func (r *Renderer) siteCard() card {
	return card{title: r.site.Title, lead: r.site.Description, fallback: "Benchmark results"}
}

func (s *studyPages) writeCard(w io.Writer) error {
	study := &s.Document.Study
	c := card{site: s.renderer.site.Title, title: study.Title, lead: study.Description, fallback: s.Slug, stats: s.hero(), caution: s.notice != ""}
	foot := []string{dateOf(study.Date).Text}
	if c.caution {
		foot = append(foot, "Reconstruction: rows made up to agree with published totals")
	} else {
		for _, label := range tallyOf(s.Report).labels(false) {
			foot = append(foot, label.Text)
		}
	}
	c.foot = strings.Join(foot, " · ")
	return c.write(w)
}

// canvas is reused, as clearing one costs far less than making one and its compressor.
type canvas struct {
	*image.Paletted
	buffer *png.EncoderBuffer
}

func (c *canvas) Get() *png.EncoderBuffer       { return c.buffer }
func (c *canvas) Put(buffer *png.EncoderBuffer) { c.buffer = buffer }

var canvases = sync.Pool{New: func() any {
	return &canvas{Paletted: image.NewPaletted(image.Rect(0, 0, cardWidth, cardHeight), cardPalette)}
}}

func (c card) write(w io.Writer) error {
	fonts, err := cardFonts()
	if err != nil {
		return err
	}
	picture := canvases.Get().(*canvas)
	defer canvases.Put(picture)
	clear(picture.Pix)
	for i := range 14 * cardWidth {
		picture.Pix[i] = inkAccent + tints - 1
	}
	c.draw(picture.Paletted, fonts)
	return (&png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: picture}).Encode(w, picture.Paletted)
}

func (c card) draw(picture *image.Paletted, fonts *typefaces) {
	fonts.small.paragraph(picture, c.site, inkAccent, cardMargin, 92, cardMeasure, 1)
	if !fonts.title.covers(c.title) {
		c.title = c.fallback
	}
	y := fonts.title.paragraph(picture, c.title, inkText, cardMargin, 176, cardMeasure, 3)
	if len(c.stats) == 0 {
		fonts.small.paragraph(picture, c.lead, inkMuted, cardMargin, y, cardMeasure, 3)
	}
	const column = cardMeasure / cardStats
	for i, stat := range c.stats[:min(len(c.stats), cardStats)] {
		x, value := cardMargin+i*column, stat.Value.Text
		if stat.Fraction.Text != "" {
			value += " (" + stat.Fraction.Text + ")"
		}
		fonts.title.paragraph(picture, value, inkAccent, x, 420, column-24, 1)
		fonts.small.paragraph(picture, joined(": ", stat.Value.Flag, stat.Label), inkMuted, x, 464, column-24, 3)
	}
	footInk := uint8(inkMuted)
	if c.caution {
		footInk = inkCaution
	}
	fonts.small.paragraph(picture, c.foot, footInk, cardMargin, 588, cardMeasure, 1)
}
