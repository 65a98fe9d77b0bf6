package csvscan

import (
	"math/bits"

	"github.com/recount/recount/internal/formats/jsonscan"
)

// appendPlain is the short way through a record. From i on, it appends the cells that have no quote, padding or line
// break and end at a delimiter, as most do. It returns the offset of the first other cell.
//
// It tests eight bytes at once: subtracting n from each sets the high bit of those that were below n.
func appendPlain(cells []string, text string, i int, delimiter byte) (_ []string, next int) {
	const (
		eachByte = 0x0101010101010101
		highBits = 0x8080808080808080
	)
	delimiters := eachByte * uint64(delimiter)
	start := i
	for i+8 <= len(text) {
		w := jsonscan.Word(text[i : i+8])
		others := w ^ delimiters
		upToQuotes := (w - eachByte*('"'+1)) &^ w // white space is below the quote
		hits := ((others-eachByte)&^others | upToQuotes) & highBits
		if hits == 0 {
			i += 8
			continue
		}

		i += bits.TrailingZeros64(hits) / 8
		if text[i] != delimiter {
			break
		}
		cells = append(cells, text[start:i])
		i++
		start = i
	}
	return cells, start
}
