package attempts

import (
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/scalar"
)

// typeOf picks the type of a field for the rows that count so far.
func (l *loader) typeOf(field string) columnType {
	cells := &l.read.columns[l.plan.fields[field]]
	usual := cells.chooseType(l.counted)
	if !l.isID(field) || !cells.isNumbered() {
		return usual
	}
	return columnType{kind: scalar.Text, savesIDs: usual.kind != scalar.Text || len(usual.respellings) > 0}
}

func (l *loader) isID(field string) bool { return slices.Contains(l.data.IDs, field) }

// isNumbered reports whether a column of ids has two such as 1.1 and 1.10, which only their spelling tells apart.
// Among a few values, 0.7 and 0.70 are far likelier one temperature.
func (c *cells) isNumbered() bool {
	if !c.hasLastZero() {
		return false
	}

	spellings := map[float64]string{}
	hasSmallPair := false
	for text := range c.spellings {
		n, isNumber := scalar.ParseNumber(text)
		if !isNumber || n == math.Trunc(n) || !plainDecimal.MatchString(text) {
			continue
		}
		earlier, known := spellings[n]
		isPair := known && earlier != text
		if isPair && n > 1 {
			return true
		}
		hasSmallPair = hasSmallPair || isPair
		spellings[n] = text
	}
	return hasSmallPair && len(spellings) > mostVersions
}

// hasLastZero reports whether some value may be a number whose decimals end in 0. It spares most columns a search.
func (c *cells) hasLastZero() bool {
	isPadded := func(code uint32) bool { return code >= codePadded && code < firstEntry }
	hasPaddedNumber := len(c.numbers) > 0 && slices.ContainsFunc(c.codes, isPadded)
	return hasPaddedNumber || slices.ContainsFunc(c.entries, isPaddedText)
}

func isPaddedText(v expression.Value) bool {
	return v.Kind == expression.Text && strings.HasSuffix(v.Text, "0") && plainDecimal.MatchString(v.Text)
}

// foldedTexts finds two texts, such as "2" and "2.0", that a type makes one value, and gives a row of the second.
func (c *cells) foldedTexts(as columnType) (first, second string, row int) {
	for i, entry := range c.entries {
		if !isPaddedText(entry) {
			continue
		}
		shortest := expression.OfText(canonical(entry.Text))
		if shortest != entry && c.texts[shortest.Text] != 0 && as.convert(shortest) == as.convert(entry) {
			return shortest.Text, entry.Text, slices.Index(c.codes, uint32(firstEntry+i))
		}
	}
	return "", "", -1
}
