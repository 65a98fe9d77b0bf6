package csvscan

import (
	"unicode"
	"unicode/utf8"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

// Tally counts what the first cells of a column hold, to tell whether NA there is no value or is Namibia.
type Tally struct {
	values, words, absent int
	distinct              []string // the first few words
	hasCode               bool     // such as #N/A
}

// Add takes the text of a cell.
func (t *Tally) Add(text string) {
	_, isValue := scalar.OfText(text).AsNumber()
	switch {
	case text == "" || IsMissing(text):
	case scalar.SpellsNA(text):
		t.absent++
		t.hasCode = t.hasCode || text != scalar.NA
	case isValue || readings(text) != 0:
		t.values++
	default:
		t.words++
		if len(t.distinct) <= scalar.MostVerdicts {
			t.distinct = lists.AppendOnce(t.distinct, text)
		}
	}
}

// IsMostlyValues reports whether the column has more numbers and truth values than words.
func (t *Tally) IsMostlyValues() bool { return t.values > t.words }

// holdsResults reports whether the column is numbers, truth values or verdicts such as T and F.
func (t *Tally) holdsResults() bool {
	return t.IsMostlyValues() || (len(t.distinct) <= scalar.MostVerdicts && scalar.SortVerdicts(t.distinct).IsPair())
}

// Covers reports whether a text stands for no value in this column.
func (t *Tally) Covers(text string) bool {
	if text == scalar.NA {
		return t.holdsResults()
	}
	return scalar.SpellsNA(text) || (t.IsMostlyValues() && IsMissing(text))
}

// NARule says which of a column's cells that spell NA are missing. Each rule includes those before it.
type NARule uint8

// The rules.
const (
	NAIsText        NARule = iota
	CodesAreMissing        // #N/A and its kin
	BareNAIsMissing        // R quotes its texts, so "NA" is one and NA is none
	NAIsMissing
)

// Covers takes a cell from Split, and its text.
func (r NARule) Covers(cell, text string) bool {
	if !scalar.SpellsNA(text) {
		return false
	}
	return text != scalar.NA || r == NAIsMissing || (r == BareNAIsMissing && cell == scalar.NA)
}

// tallyCell takes a cell from Split, and its text.
func (s *sample) tallyCell(cell, text string) {
	wordsBefore := s.tally.words
	s.tally.Add(text)
	initial, _ := utf8.DecodeRuneInString(text)
	if s.tally.words == wordsBefore || !unicode.IsLetter(initial) { // R leaves a date bare
		return
	}
	s.hasQuotedWord = s.hasQuotedWord || cell[0] == '"'
	s.hasBareWord = s.hasBareWord || cell[0] != '"'
}

// naRule is the rule of a column. fileUsesNA says that another column has NA among its results.
func (s *sample) naRule(fileQuotesText, fileUsesNA bool) NARule {
	isEmpty := s.tally.words == 0
	switch {
	case s.tally.holdsResults():
		return NAIsMissing
	case fileQuotesText, isEmpty && fileUsesNA:
		return BareNAIsMissing
	case s.tally.hasCode:
		return CodesAreMissing
	}
	return NAIsText
}

func addNARules(columns []Column, samples []sample) {
	var hasQuotedWord, hasBareWord, usesNA bool
	for _, s := range samples {
		if s.tally.holdsResults() {
			usesNA = usesNA || s.tally.absent > 0
			continue
		}
		hasQuotedWord = hasQuotedWord || s.hasQuotedWord
		hasBareWord = hasBareWord || s.hasBareWord
	}
	for i := range columns {
		columns[i].NA = samples[i].naRule(hasQuotedWord && !hasBareWord, usesNA)
	}
}
