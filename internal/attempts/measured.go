package attempts

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

// readMeasuredWords gives the words of a measured field their meaning, if all of them have one: NA is missing, and
// PASS and FAIL are true and false. A field with any other word is left as it is, for the measure to refuse.
func (l *loader) readMeasuredWords(name string) {
	if !slices.Contains(l.data.Measured, name) {
		return
	}
	column := &l.read.columns[l.plan.fields[name]]
	words, spellsValues := column.wordsInUse(l.counted)
	if len(words) == 0 || len(words) > scalar.MostVerdicts {
		return
	}

	isNA := func(word string) bool { return scalar.SpellsNA(strings.TrimSpace(word)) }
	meanings := map[string]expression.Value{}
	if others := lists.Without(words, isNA); len(others) > 0 {
		verdicts := scalar.SortVerdicts(others)
		isAllPasses := len(verdicts.Passes) == len(others) && !verdicts.MayOnlyHaveRun()
		census := column.census(l.counted)
		isMixed := spellsValues || census.hasBools || census.hasNumbers
		if isMixed || (!verdicts.IsPair() && !isAllPasses) {
			return
		}
		for _, word := range others {
			truth := scalar.OfBool(slices.Contains(verdicts.Passes, word))
			meanings[word] = expression.OfText(truth.String())
		}
		l.note("The words of %s were read as passes and failures.", name)
	}
	if absent := lists.Where(words, isNA); len(absent) > 0 {
		for _, word := range absent {
			meanings[word] = expression.Value{Kind: expression.Null}
		}
		l.note("In %s, NA or a spreadsheet's error was read as missing.", name)
	}
	column.replaceTexts(meanings)
	l.set.ReadWords = true
}

// wordsInUse lists the texts of some rows that are neither numbers nor truth values, and stops once they are too many
// for an outcome. It reports whether there are other texts.
func (c *cells) wordsInUse(rows selection) (words []string, spellsValues bool) {
	if len(c.entries) == 0 {
		return nil, false
	}
	used := c.codesInUse(rows)
	for i, entry := range c.entries {
		if !used[firstEntry+i] || entry.Kind != expression.Text {
			continue
		}
		if _, isValue := entry.AsNumber(); isValue {
			spellsValues = true
		} else if len(words) <= scalar.MostVerdicts {
			words = append(words, entry.Text)
		}
	}
	return words, spellsValues
}

func (c *cells) replaceTexts(meanings map[string]expression.Value) {
	for text, meaning := range meanings {
		c.entries[c.texts[text]-firstEntry] = meaning
		delete(c.texts, text)
	}
}
