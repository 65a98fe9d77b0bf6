package pages

import (
	"image"
	"image/color"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/templates/view"
)

// The layout of a card, in pixels. Each Y is a baseline.
const (
	cardWidth     = 1200
	cardHeight    = 630
	cardMargin    = 72
	cardTextWidth = cardWidth - 2*cardMargin
	cardBand      = 14 // the height of the coloured band along the top
	cardGutter    = 24 // between stats

	cardSiteY  = 92
	cardTitleY = 176
	cardValueY = 420
	cardLabelY = 464
	cardFootY  = 588
)

const statsOnCard = 2

// ink is a colour on a card: the place in cardPalette where its tints begin, from the paper's colour to its own.
type ink uint8

const tints = 16

const (
	inkText ink = iota * tints
	inkMuted
	inkAccent
	inkCaution
)

var cardPalette = slices.Concat(
	tintsOf(0x1b, 0x24, 0x30), // inkText
	tintsOf(0x56, 0x61, 0x70), // inkMuted
	tintsOf(0x1a, 0x55, 0x99), // inkAccent
	tintsOf(0x8a, 0x4b, 0x00), // inkCaution
)

func tintsOf(red, green, blue int) color.Palette {
	palette := make(color.Palette, tints)
	for tint := range tints {
		mix := func(channel int) uint8 { return uint8(255 - (255-channel)*tint/(tints-1)) }
		palette[tint] = color.RGBA{R: mix(red), G: mix(green), B: mix(blue), A: 255}
	}
	return palette
}

// card is the picture that other sites show with a link.
type card struct {
	site, title, lead string
	fallback          string // for a title that the fonts cannot write
	stats             []view.Stat
	top               *view.TopEntrants
	foot              string
	footInk           ink
}

func (r *Renderer) siteCard() card {
	return card{title: r.site.Title, lead: r.site.Description, fallback: "Benchmark results"}
}

func (s *studyPages) writeCard(w io.Writer) error {
	study := &s.report.Document.Study
	c := card{
		site:     s.renderer.site.Title,
		title:    study.Title,
		lead:     study.Description,
		fallback: s.report.Slug,
		stats:    s.numbers.hero(),
		top:      s.numbers.topEntrants(entrantsOnCard),
		footInk:  inkMuted,
	}

	foot := []string{dateOf(study.Date).Text}
	if s.report.Evidence.IsUnconfirmed() {
		c.footInk = inkCaution
		foot = append(foot, unconfirmedLabel.Text)
	}
	if s.report.Evidence.Notice != "" {
		c.footInk = inkCaution
		foot = append(foot, "Reconstruction: rows made up to agree with published totals")
	} else {
		for _, label := range tallyWithCopies(s.report).labels(shortLabel) {
			foot = append(foot, label.Text)
		}
	}
	c.foot = strings.Join(foot, " · ")
	return c.write(w)
}

// canvas is reused, as clearing one costs far less than making one and its compressor.
type canvas struct {
	picture *image.Paletted
	encoder pngEncoder
}

var canvases = sync.Pool{New: func() any {
	return &canvas{picture: image.NewPaletted(image.Rect(0, 0, cardWidth, cardHeight), cardPalette)}
}}

func (c card) write(w io.Writer) error {
	fonts, err := cardFonts()
	if err != nil {
		return err
	}
	reused := canvases.Get().(*canvas)
	defer canvases.Put(reused)

	c.draw(reused.picture, fonts)
	_, err = w.Write(reused.encoder.encode(reused.picture))
	return err
}

func (c card) draw(picture *image.Paletted, fonts *typefaces) {
	clear(picture.Pix)
	fill(picture, image.Rect(0, 0, cardWidth, cardBand), inkAccent+tints-1)

	across := func(y, lines int) textBox { return textBox{x: cardMargin, y: y, width: cardTextWidth, lines: lines} }
	fonts.small.paragraph(picture, c.site, inkAccent, across(cardSiteY, 1))

	title := c.title
	if !fonts.title.covers(title) {
		title = c.fallback
	}
	fonts.small.paragraph(picture, c.foot, c.footInk, across(cardFootY, 1))
	if c.top != nil && fonts.small.coversEntrants(c.top) {
		fonts.title.paragraph(picture, title, inkText, across(cardTitleY, 2))
		drawTopEntrants(picture, fonts.small, c.top)
		return
	}
	belowTitle := fonts.title.paragraph(picture, title, inkText, across(cardTitleY, 3))

	if len(c.stats) == 0 {
		fonts.small.paragraph(picture, c.lead, inkMuted, across(belowTitle, 3))
	}
	for i, stat := range lists.First(c.stats, statsOnCard) {
		drawStat(picture, fonts, stat, i)
	}
}

func drawStat(picture *image.Paletted, fonts *typefaces, stat view.Stat, column int) {
	const columnWidth = cardTextWidth / statsOnCard
	const width = columnWidth - cardGutter
	x := cardMargin + column*columnWidth

	value := stat.Value.Text
	if stat.Fraction.Text != "" {
		value += " (" + stat.Fraction.Text + ")"
	}
	label := joined(": ", stat.Value.Flag, stat.Label)
	fonts.title.paragraph(picture, value, inkAccent, textBox{x: x, y: cardValueY, width: width, lines: 1})
	fonts.small.paragraph(picture, label, inkMuted, textBox{x: x, y: cardLabelY, width: width, lines: 3})
}
