package attempts

import (
	"math"
	"slices"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
)

// These methods store what add would of each value of a stretch, in a fraction of its time.

func (c *cells) addNumbers(numbers []float64) {
	if slices.ContainsFunc(numbers, func(n float64) bool { return !math.IsNaN(n) }) {
		c.numbers = append(lists.Pad(c.numbers, c.count, math.NaN()), numbers...)
	}
	c.count += len(numbers)
}

func (c *cells) addTruths(truths []int64) {
	if hasValue(truths) {
		byTruth := [...]uint32{codePlain, codeFalse, codeTrue}
		codes := c.nextCodes(len(truths))
		for i, truth := range truths {
			codes[i] = byTruth[truth-formats.Null]
		}
	}
	c.count += len(truths)
}

func (c *cells) addTexts(texts []string) {
	if slices.ContainsFunc(texts, func(text string) bool { return text != "" }) {
		codes := c.nextCodes(len(texts))
		for i, text := range texts {
			codes[i] = codePlain
			if text != "" {
				codes[i] = c.internText(text)
			}
		}
	}
	c.count += len(texts)
}

// addPlaces looks up each text of a dictionary once, when a row first has it.
func (c *cells) addPlaces(places []int64, dictionary *[]string) {
	if dictionary != c.dictionary {
		c.dictionary = dictionary
		c.byPlace = append(c.byPlace[:0], make([]uint32, len(*dictionary))...)
	}
	if hasValue(places) {
		codes, byPlace := c.nextCodes(len(places)), c.byPlace
		for i, place := range places {
			if place == formats.Null {
				codes[i] = codePlain
				continue
			}
			if byPlace[place] == 0 {
				byPlace[place] = c.intern(expression.OfText((*dictionary)[place]))
			}
			codes[i] = byPlace[place]
		}
	}
	c.count += len(places)
}

func hasValue(codes []int64) bool {
	return slices.ContainsFunc(codes, func(code int64) bool { return code != formats.Null })
}
