package pages

import (
	"image"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/templates/view"
)

// The layout of a leaderboard on a card, in pixels. Each X is where a column starts, and each Y a baseline.
const (
	entrantsOnCard = 4

	cardEntrantY = 312
	cardRowGap   = 44
	cardSummaryY = 504

	cardRangeX = cardMargin + 36
	cardNameX  = cardMargin + 140
	cardScoreX = 690
	cardBarX   = 860

	cardBarHeight = 14
	cardBarLift   = 9 // of its middle, above the baseline
	cardBarTint   = 5
	cardDotWidth  = 6
)

// coversEntrants reports whether the font can write all the names. A ranking with a gap in it would mislead.
func (t *typeface) coversEntrants(top *view.TopEntrants) bool {
	isCovered := func(e view.Entrant) bool { return t.covers(e.Name) }
	return t.covers(top.Summary.Text) && lists.All(top.Board.Entrants, isCovered)
}

func drawTopEntrants(picture *image.Paletted, font *typeface, top *view.TopEntrants) {
	for i, e := range top.Board.Entrants {
		y := cardEntrantY + i*cardRowGap
		write := func(text string, colour ink, x, nextX int) {
			font.paragraph(picture, text, colour, textBox{x: x, y: y, width: nextX - x, lines: 1})
		}
		write(e.Rank, inkText, cardMargin, cardRangeX)
		write(e.Range, inkMuted, cardRangeX, cardNameX)
		write(joined(": ", e.Score.Flag, e.Name), inkText, cardNameX, cardScoreX-cardGutter)
		write(e.Score.Text, inkAccent, cardScoreX, cardBarX)
		drawBar(picture, e.Bar, y-cardBarLift)
	}
	box := textBox{x: cardMargin, y: cardSummaryY, width: cardTextWidth, lines: 2}
	font.paragraph(picture, top.Summary.Text, inkMuted, box)
}

func drawBar(picture *image.Paletted, bar *view.Bar, y int) {
	x := func(percent float64) int { return cardBarX + int(percent/100*(cardWidth-cardMargin-cardBarX)) }
	if bar.HasInterval {
		fill(picture, image.Rect(x(bar.From), y-cardBarHeight/2, x(bar.To), y+cardBarHeight/2), inkAccent+cardBarTint)
	}
	dot := image.Rect(x(bar.At)-cardDotWidth/2, y-cardBarHeight, x(bar.At)+cardDotWidth/2, y+cardBarHeight)
	fill(picture, dot, inkAccent+tints-1)
}

func fill(picture *image.Paletted, area image.Rectangle, colour ink) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			picture.SetColorIndex(x, y, uint8(colour))
		}
	}
}
