package charts

// Marks are what a kind draws with. They take positions and a paint, and know nothing of scales.

// symbolAdvance is the room that a symbol takes before numbers.
const symbolAdvance = symbolWidth + 3

func lineMark(from, to position, with paint) shape {
	return shape{element: lineElement, paint: with, at: from, to: to}
}

// rectMark is centred on y.
func rectMark(left, right length, y, height float64, with paint) shape {
	return shape{
		element: rectElement,
		paint:   with,
		at:      position{left, y - height/2},
		to:      position{right, y + height/2},
	}
}

// whiskerTip is the short upright line that ends a whisker.
func whiskerTip(at position, with paint) shape {
	const reach = 3.5
	return lineMark(position{at.x, at.y - reach}, position{at.x, at.y + reach}, with)
}

func symbolMark(at position, style seriesStyle) shape {
	return shape{element: pathElement, paint: paint{fillRole, style.colour}, at: at, path: symbols[style.symbol]}
}

func textMark(at position, with paint, spans ...span) shape {
	return shape{element: textElement, paint: with, at: at, spans: spans}
}

// tickMark is a label on an axis.
func tickMark(at position, anchor anchor, text string) shape {
	label := textMark(at, paint{role: tickRole}, span{text: text})
	label.anchor = anchor
	return label
}

// numbersMark prints a point's value and n.
func numbersMark(at position, pt point) shape {
	text := textMark(at, paint{valueRole, pt.style.colour}, pt.numberSpans()...)
	text.bold = pt.Highlight
	return text
}

// numbersWidth is the room that numbersMark takes.
func numbersWidth(pt point) float64 {
	width := textWidth(pt.flaggedValue(), valueFont)
	if pt.Highlight {
		width *= boldWidening
	}
	if pt.printed.n != "" {
		width += spanGap + textWidth(pt.printed.n, smallFont)
	}
	return width
}

// keyedNumbers prints a point's numbers after the symbol of its series.
func keyedNumbers(at position, pt point) (symbol, numbers shape) {
	return symbolMark(at.right(symbolWidth/2), pt.style), numbersMark(at.right(symbolAdvance), pt)
}

// keyedNumbersWidth is the room that keyedNumbers takes.
func keyedNumbersWidth(pt point) float64 { return symbolAdvance + numbersWidth(pt) }

func (pt point) valueSpans() []span {
	spans := make([]span, 0, 2) // with room for an n
	spans = append(spans, span{text: printable(pt.printed.value), figure: pt.figure, part: valuePart})
	if pt.signs != "" {
		spans = append(spans, span{text: pt.signs})
	}
	return spans
}

func (pt point) numberSpans() []span {
	spans := pt.valueSpans()
	if pt.printed.n != "" {
		spans = append(spans, pt.nSpan())
	}
	return spans
}

func (pt point) nSpan() span { return span{text: pt.printed.n, figure: pt.figure, part: nPart} }
