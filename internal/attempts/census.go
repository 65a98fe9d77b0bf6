package attempts

import (
	"math"
	"strings"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/scalar"
)

// mostVersions is how many different numbers a column can hold and still be taken for labels such as 3.10.
const mostVersions = 100

// census is what kinds of value a column holds.
type census struct {
	hasBools   bool
	hasNumbers bool
	hasWords   bool            // text that is neither a plain number nor a truth value
	truthWords map[string]bool // each spelling of true, false, yes and no

	hasOtherNumber  bool // than 0 and 1, as a number or as text
	hasLongSpelling bool // text that is a number, but not in its shortest form
	hasTwoSpellings bool // of one number
	hasVersion      bool // a number such as 3.10
	spellings       map[float64]string
}

func (c *cells) census(rows selection) census {
	s := census{truthWords: map[string]bool{}, spellings: map[float64]string{}}
	used := c.codesInUse(rows)
	s.hasBools = used[codeFalse] || used[codeTrue]

	for i := range rows.count {
		if rows.at(i) >= len(c.numbers) || s.hasOtherNumber {
			break
		}
		if n := c.numbers[rows.at(i)]; !math.IsNaN(n) {
			s.hasNumbers = true
			s.hasOtherNumber = !isZeroOrOne(n)
		}
	}
	for i, entry := range c.entries {
		if used[firstEntry+i] && entry.Kind == expression.Text && !s.hasWords {
			s.addText(strings.TrimSpace(entry.Text))
		}
	}

	const versionPlaces = 2 // as in 3.10
	if used[codePadded+versionPlaces] || s.hasLongSpelling {
		for i := 0; i < rows.count && !s.hasManyNumbers(); i++ {
			if value := c.value(rows.at(i)); value.Kind == expression.Number {
				s.addSpelling(value.Num, value.Spelling())
			}
		}
	}
	return s
}

func (c *cells) codesInUse(rows selection) []bool {
	used := make([]bool, firstEntry+len(c.entries))
	if len(c.codes) == 0 {
		return used
	}
	if rows.rows == nil && rows.count <= len(c.codes) {
		for _, code := range c.codes[:rows.count] {
			used[code] = true
		}
		return used
	}
	for i := range rows.count {
		used[c.code(rows.at(i))] = true
	}
	return used
}

func (s *census) hasManyNumbers() bool { return len(s.spellings) > mostVersions }

func (s *census) addText(text string) {
	if _, ok := scalar.ParseTruth(text); ok {
		s.truthWords[text] = true
		return
	}
	n, ok := scalar.ParseNumber(text)
	if !ok || !isPlainNumber(text, n) {
		s.hasWords = true
		return
	}
	s.hasOtherNumber = s.hasOtherNumber || !isZeroOrOne(n)
	s.hasLongSpelling = s.hasLongSpelling || scalar.OfNumber(n).String() != text
	s.addSpelling(n, text)
}

func (s *census) addSpelling(n float64, text string) {
	earlier, known := s.spellings[n]
	if earlier == text || s.hasManyNumbers() {
		return
	}
	s.spellings[n] = text
	s.hasTwoSpellings = s.hasTwoSpellings || known

	// Alone, 0.10 is far likelier a price than a version.
	mayBeVersion := n >= 1 || known
	s.hasVersion = s.hasVersion || (mayBeVersion && versionLike.MatchString(text)) || versionLike.MatchString(earlier)
}

// kind is the type that makes equal values equal, or text where that would damage a label.
func (s *census) kind() scalar.Kind {
	hasTruthWords := len(s.truthWords) > 0
	onlyTruthWords := hasTruthWords && !s.hasBools && !s.hasNumbers && len(s.spellings) == 0
	switch {
	case s.hasWords, hasTruthWords && s.hasOtherNumber:
		return scalar.Text
	case onlyTruthWords && isYesOrNo(s.truthWords):
		return scalar.Text
	case (s.hasBools || hasTruthWords) && !s.hasOtherNumber:
		return scalar.Bool
	case s.hasVersion && !s.hasManyNumbers():
		return scalar.Text
	case s.hasNumbers, s.hasBools, s.hasTwoSpellings, !s.hasLongSpelling, s.hasManyNumbers():
		return scalar.Number
	}
	return scalar.Text
}

// isYesOrNo reports whether the words are one spelling each of yes and no, which serve as labels and as outcomes.
func isYesOrNo(words map[string]bool) bool {
	seen := map[string]bool{}
	for word := range words {
		word = strings.ToLower(word)
		if seen[word] || (word != "yes" && word != "no") {
			return false
		}
		seen[word] = true
	}
	return true
}
