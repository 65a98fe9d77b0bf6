package csvscan

import (
	"math/bits"

	"github.com/recount/recount/internal/formats/jsonscan"
)

// blockBytes is how much of a record is searched at once.
const blockBytes = 32

// appendPlain is the short way through a record. From i on, it appends the cells that have no quote, padding or line
// break and end at a delimiter, as most do. It returns the offset of the first other cell.
func appendPlain(cells []string, text string, i int, delimiter byte) (_ []string, next int) {
	delimiters := eachByte * uint64(delimiter)
	start := i
	for ; i+blockBytes <= len(text); i += blockBytes {
		block := text[i : i+blockBytes]
		stops := stopsIn(jsonscan.Word(block), delimiters)
		stops |= stopsIn(jsonscan.Word(block[8:]), delimiters) << 8
		stops |= stopsIn(jsonscan.Word(block[16:]), delimiters) << 16
		stops |= stopsIn(jsonscan.Word(block[24:]), delimiters) << 24
		for ; stops != 0; stops &= stops - 1 {
			end := i + bits.TrailingZeros64(stops)
			if text[end] != delimiter {
				return cells, start
			}
			cells = append(cells, text[start:end])
			start = end + 1
		}
	}
	return cells, start
}

const (
	eachByte = 0x0101010101010101
	lowBits  = 0x7f * eachByte
)

// stopsIn has a bit for each of eight bytes, set for a delimiter, a quote or white space.
func stopsIn(w, delimiters uint64) uint64 {
	others := w ^ delimiters
	isOther := (others&lowBits + lowBits) | others
	isPastQuote := (w&lowBits + (0x7f-'"')*eachByte) | w
	return (^(isOther&isPastQuote | lowBits) * 0x0002040810204081) >> 56
}
