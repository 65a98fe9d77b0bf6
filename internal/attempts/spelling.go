package attempts

import (
	"math"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/scalar"
)

var (
	numberLike   = lazy.Compile(`^-?(0|[1-9]\d*)?(\.\d+)?([eE][-+]\d+)?$`) // not 007, nor a commit such as 12e4
	plainDecimal = lazy.Compile(`^(0|[1-9]\d*)\.\d+$`)
	versionLike  = lazy.Compile(`^([1-9]\d*\.[1-9]|0\.[12])0$`)
)

// spellingMayMatter reports whether text spells a number in a way that may matter to it as a label.
func spellingMayMatter(text string) bool {
	text = strings.TrimSpace(text)
	n, ok := scalar.ParseNumber(text)
	return ok && (!isPlainNumber(text, n) || versionLike.MatchString(text))
}

func isPlainNumber(text string, n float64) bool {
	return numberLike.MatchString(text) && (math.Abs(n) < largestExact || strings.ContainsAny(text, ".eE"))
}

func isZeroOrOne(n float64) bool { return n == 0 || n == 1 }

// canonical is the same for all the spellings that are surely one number or truth value.
func canonical(text string) string {
	if strings.EqualFold(text, "true") || strings.EqualFold(text, "false") {
		return strings.ToLower(text)
	}
	if strings.Trim(text, "0123456789") == "" {
		return text
	}
	n, isNumber := scalar.ParseNumber(text)
	if isNumber && !spellingMayMatter(text) {
		return scalar.OfNumber(n).String()
	}
	return text
}

// respellings folds, in a column of text, the spellings of one number or truth value: 1.0 and 1.00 both become 1.
// A spelling that stands alone is kept. Where all are truth values and both words and digits occur, all become words.
func (c *cells) respellings() map[string]string {
	groups, onlyTruth := c.spellingGroups()
	hasWords := groups["true"] != nil || groups["false"] != nil
	hasDigits := groups["0"] != nil || groups["1"] != nil
	digitsAreWords := onlyTruth && hasWords && hasDigits

	respellings := map[string]string{}
	for spelling, texts := range groups {
		if digitsAreWords && (spelling == "0" || spelling == "1") {
			spelling = strconv.FormatBool(spelling == "1")
		}
		if len(texts) > 1 || digitsAreWords {
			for text := range texts {
				respellings[text] = spelling
			}
		}
	}
	return respellings
}

// spellingGroups gives the texts that are numbers or truth values, by their canonical spelling, and whether each of
// them is 0 or 1.
func (c *cells) spellingGroups() (groups map[string]map[string]bool, onlyTruth bool) {
	groups = map[string]map[string]bool{}
	onlyTruth = true
	for text := range c.spellings {
		n, isValue := scalar.OfText(text).AsNumber()
		if !isValue {
			continue
		}
		onlyTruth = onlyTruth && isZeroOrOne(n)
		spelling := canonical(text)
		if groups[spelling] == nil {
			groups[spelling] = map[string]bool{}
		}
		groups[spelling][text] = true
	}
	return groups, onlyTruth
}

// spellings yields how each different text, number and truth value is written.
func (c *cells) spellings(yield func(string) bool) {
	for _, entry := range c.entries {
		if entry.Kind == expression.Text && !yield(entry.Text) {
			return
		}
	}
	met := map[expression.Value]bool{}
	for row := c.pastEntries(0); row < c.count; row = c.pastEntries(row + 1) {
		value := c.value(row)
		if value.IsMissing() || met[value] {
			continue
		}
		met[value] = true
		if !yield(value.Spelling()) {
			return
		}
	}
}

// pastEntries is the first row, from one on, whose value is none of the entries.
func (c *cells) pastEntries(row int) int {
	codes := c.codes
	for row < len(codes) && codes[row] >= firstEntry {
		row++
	}
	return row
}
