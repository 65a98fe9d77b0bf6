package attempts

import (
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/bulk"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/lists"
)

// The codes of a cell. Up to firstEntry, codePadded+n is a number that was written with n decimals. From there on, a
// code stands for one of the entries.
const (
	codePlain = iota // a number, or missing
	codeFalse
	codeTrue
	codePadded
	firstEntry = 32
)

// cells is a column as read, with values of any type. Each slice stops after the last row that needed it,
// so a column of numbers has no codes, and one of text has no numbers.
type cells struct {
	count   int
	numbers []float64 // NaN where there is none
	codes   []uint32
	entries []expression.Value // text, arrays, objects and faults, each once
	texts   map[string]uint32
	others  map[expression.Value]uint32
	recent  [32]uint32 // codes of texts, by a cheap hash, as most columns have few

	dictionary *[]string // the last that addPlaces was given
	byPlace    []uint32  // the codes of its texts, or 0 for one that no row has had
}

func (c *cells) reset() {
	c.count = 0
	c.numbers = c.numbers[:0]
	c.codes = c.codes[:0]
	c.entries = c.entries[:0]
	clear(c.texts)
	clear(c.others)
	clear(c.recent[:])
	c.dictionary = nil
}

func (c *cells) add(v expression.Value) {
	code := uint32(codePlain)
	switch v.Kind {
	case expression.Bool:
		code = codeFalse + uint32(v.Num)
	case expression.Number:
		c.numbers = append(lists.Pad(c.numbers, c.count, math.NaN()), v.Num)
		if v.Places > 0 {
			code = codePadded + uint32(v.Places)
		}
	case expression.Text:
		code = c.internText(v.Text)
	case expression.List, expression.Object, expression.Fault:
		code = c.intern(v)
	}
	if code != codePlain {
		c.codes = append(lists.Pad(c.codes, c.count, codePlain), code)
	}
	c.count++
}

func (c *cells) internText(text string) uint32 {
	slot := uint(len(text))
	if len(text) > 0 {
		slot += uint(text[len(text)-1]) + 3*uint(text[0])
	}
	recent := &c.recent[slot%uint(len(c.recent))]
	if *recent == 0 || c.entries[*recent-firstEntry].Text != text {
		*recent = c.intern(expression.OfText(text))
	}
	return *recent
}

// intern gives the code of an entry, which it adds if it is new.
func (c *cells) intern(v expression.Value) uint32 {
	var code uint32
	if v.Kind == expression.Text {
		code = c.texts[v.Text]
	} else {
		code = c.others[v]
	}
	if code != 0 {
		return code
	}

	if c.texts == nil {
		c.texts = map[string]uint32{}
		c.others = map[expression.Value]uint32{}
	}
	v.Text = strings.Clone(v.Text)
	code = uint32(firstEntry + len(c.entries))
	c.entries = append(c.entries, v)
	if v.Kind == expression.Text {
		c.texts[v.Text] = code
	} else {
		c.others[v] = code
	}
	return code
}

// mayHaveFaults is false for most columns, which spares a look at each row.
func (c *cells) mayHaveFaults() bool { return len(c.others) > 0 }

func (c *cells) code(row int) uint32 {
	if row < len(c.codes) {
		return c.codes[row]
	}
	return codePlain
}

func (c *cells) value(row int) expression.Value {
	code := c.code(row)
	switch {
	case code >= firstEntry:
		return c.entries[code-firstEntry]
	case code >= codePadded:
		return expression.Value{Kind: expression.Number, Num: c.numbers[row], Places: uint8(code - codePadded)}
	case code != codePlain:
		return expression.OfBool(code == codeTrue)
	case row < len(c.numbers):
		return expression.OfNumber(c.numbers[row])
	}
	return expression.Value{}
}

// extend appends the rows of other. expected is a guess at the final number of rows.
func (c *cells) extend(other *cells, expected int) {
	total := c.count + other.count
	if len(other.numbers) > 0 {
		c.numbers = reserve(c.numbers, total, expected)
		c.numbers = lists.Pad(c.numbers, c.count, math.NaN())
		c.numbers = append(c.numbers, other.numbers...)
	}
	if len(other.codes) > 0 {
		recoded := make([]uint32, firstEntry, firstEntry+len(other.entries))
		for code := range recoded {
			recoded[code] = uint32(code)
		}
		for _, entry := range other.entries {
			recoded = append(recoded, c.intern(entry))
		}
		c.codes = reserve(c.codes, total, expected)
		codes := c.nextCodes(len(other.codes))
		for i, code := range other.codes {
			codes[i] = recoded[code]
		}
	}
	c.count = total
}

// nextCodes appends codes for the n rows after count, which the caller must set.
func (c *cells) nextCodes(n int) []uint32 {
	c.codes = slices.Grow(lists.Pad(c.codes, c.count, codePlain), n)[:c.count+n]
	return c.codes[c.count:]
}

// reserve makes room for n values, and at once for all that are expected: growing by steps would leave
// several times a column's size behind as garbage.
func reserve[T any](values []T, n, expected int) []T {
	if n <= cap(values) {
		return values
	}
	larger := bulk.Make[T](0, max(n, expected, cap(values)+cap(values)/4))
	return append(larger, values...)
}
