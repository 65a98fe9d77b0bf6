package charts

import "slices"

// addNumbersList lists the numbers of each category in columns, for a kind that has no room to print them on its marks.
func (pic *picture) addNumbersList(categories []category) {
	widest := float64(widestBandLabel)
	for _, c := range categories {
		for _, pt := range c.points {
			widest = max(widest, keyedNumbersWidth(pt)+itemGap)
		}
	}
	columns := max(1, min(len(categories), int(pictureContent/widest)))
	columnWidth := pictureContent / float64(columns)

	for row := range slices.Chunk(categories, columns) {
		pic.height += sectionGap
		tallest := 0.0
		for i, c := range row {
			shapes, height := listedCategory(c, length{px: float64(i) * columnWidth}, columnWidth-itemGap)
			pic.add(textPanel(pic.height, shapes...))
			tallest = max(tallest, height)
		}
		pic.height += tallest
	}
}

// listedCategory is a category's label, with a line under it for each of its points.
func listedCategory(c category, left length, width float64) (shapes []shape, height float64) {
	shapes, height = boldText.block(c.label, left, width)
	for _, pt := range c.points {
		symbol, numbers := keyedNumbers(position{left, height + labelLeading/2 + 1}, pt)
		shapes = append(shapes, symbol, numbers)
		height += labelLeading
	}
	return shapes, height
}

// seriesAttribute has the name that charts.css sets after a point's numbers, where the list has room.
func (p *plot) seriesAttribute(pt point) attributes {
	if !p.hasSeveralSeries() {
		return nil
	}
	return attrs("data-series", printable(p.chart.Series[pt.series].Name))
}
