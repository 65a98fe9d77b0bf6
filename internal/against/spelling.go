package against

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/recount/recount/internal/lazy"
)

var (
	// ornament is an emoji by its name, a digit as an emoji, or a note's number.
	ornament = lazy.Compile(`(^|\s):[a-z0-9_+]+:|\d\x{FE0F}?\x{20E3}|\[\d\]$`)
	// leadingPlace numbers a row or a heading: "1. " or "#1 ".
	leadingPlace = lazy.Compile(`^(\d+[.)]|#\d+)\s+`)
	// clauseBreak ends one part of a title or a label. A hyphen or a slash within a word does not.
	clauseBreak = lazy.Compile(`[,:;()\[\]|·—–]|\s[-/+]\s`)
)

// spellingKey is equal for two spellings of one name. It drops case, spaces, pictures and most punctuation, and keeps
// whatever tells names apart: gpt-4.1 is not gpt-41, and C++ is not C.
func spellingKey(name string) string {
	name = withoutNamedOrnaments(norm.NFC.String(name))
	runes := []rune(strings.ToLower(strings.ReplaceAll(name, "×", "x")))

	var key []rune
	for i, r := range runes {
		switch {
		case unicode.IsDigit(r):
			key = append(key, markBeforeDigit(key, runes[:i])...)
			key = append(key, r)
		case unicode.IsLetter(r), strings.ContainsRune("+<>≤≥@^", r):
			key = append(key, r)
		case unicode.IsMark(r) && !unicode.Is(unicode.Variation_Selector, r):
			key = append(key, r)
		case r == '#' && i > 0 && unicode.IsLetter(runes[i-1]):
			key = append(key, r)
		}
	}
	return string(key)
}

func withoutNamedOrnaments(text string) string {
	if !strings.ContainsAny(text, ":]\u20e3") { // the pattern is slow, and most texts are plain
		return text
	}
	return ornament.ReplaceAllString(text, " ")
}

// markBeforeDigit keeps a minus sign, and any gap between two numbers as a point.
func markBeforeDigit(key, before []rune) []rune {
	if len(before) == 0 || unicode.IsDigit(before[len(before)-1]) {
		return nil
	}
	if len(key) == 0 && before[len(before)-1] == '-' {
		return []rune{'-'}
	}
	if len(key) > 0 && unicode.IsDigit(key[len(key)-1]) {
		return []rune{'.'}
	}
	return nil
}

// sameName reports whether two texts spell one name.
func sameName(a, b string) bool {
	key := spellingKey(a)
	return a == b || (key != "" && key == spellingKey(b))
}

// word is a run of text between spaces.
type word struct {
	text         string
	startsClause bool
}

func splitWords(text string) []word {
	var words []word
	for _, clause := range clauseBreak.Split(leadingPlace.ReplaceAllString(text, ""), -1) {
		for i, field := range strings.Fields(clause) {
			words = append(words, word{text: field, startsClause: i == 0})
		}
	}
	return words
}

// wordSet holds words by their spellingKey.
type wordSet map[string]bool

func wordsOf(list string) wordSet {
	set := wordSet{}
	for _, text := range strings.Fields(list) {
		set[text] = true
	}
	return set
}

func (s wordSet) has(text string) bool { return s[spellingKey(text)] }

// makeUp reports whether a text has no other words. Pictures and punctuation are no words.
func (s wordSet) makeUp(text string) bool {
	for _, w := range splitWords(text) {
		if spellingKey(w.text) != "" && !s.has(w.text) {
			return false
		}
	}
	return true
}
