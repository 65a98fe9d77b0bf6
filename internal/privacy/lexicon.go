package privacy

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// reach is where a private term is replaced. A condition may be called "a" or "2", and to replace each of those
// would garble sentences and falsify numbers.
type reach int

const (
	inQuotes   reach = iota // only as the whole of a quotation
	inNames                 // also as a word of a file's or a claim's name
	everywhere              // also as a word of a sentence
)

// reachOf goes by how surely a text is a name: "gpt-5" is, "pilot" may be, and "0.7" is not.
func reachOf(text string) reach {
	if !strings.ContainsFunc(text, unicode.IsLetter) {
		return inQuotes
	}
	_, first := utf8.DecodeRuneInString(text)
	isUnusual := func(r rune) bool { return !unicode.IsLower(r) && r != ' ' }
	if strings.ContainsFunc(text[first:], isUnusual) {
		return everywhere
	}
	return inNames
}

// term is what a lexicon knows of one text.
type term struct {
	isPublic   bool
	isExcluded bool // it names rows that `exclude` dropped
	reach      reach
	shownAs    string
}

// lexicon finds terms in text, the longest first. So a public "gpt-5-mini" is not taken for a private "gpt-5".
type lexicon struct {
	terms   map[string]term
	lengths []int // of the terms, ascending
}

// hide adds a private term, unless its text is known already.
func (l *lexicon) hide(text string, t term) {
	if _, isKnown := l.terms[text]; !isKnown {
		l.put(text, t)
	}
}

// keep makes a text public, whatever else has it.
func (l *lexicon) keep(text string) { l.put(text, term{isPublic: true}) }

func (l *lexicon) put(text string, t term) {
	if strings.TrimSpace(text) == "" {
		return
	}
	if l.terms == nil {
		l.terms = map[string]term{}
	}
	l.terms[text] = t
	if at, isKnown := slices.BinarySearch(l.lengths, len(text)); !isKnown {
		l.lengths = slices.Insert(l.lengths, at, len(text))
	}
}

func (l *lexicon) isEmpty() bool { return len(l.terms) == 0 }

func (l *lexicon) isPrivate(text string) bool {
	t, isKnown := l.terms[text]
	return isKnown && !t.isPublic
}

// inProse replaces the private terms in a sentence.
func (l *lexicon) inProse(text string) string { return l.replace(text, everywhere) }

// inName replaces the private terms in a name that is put together from others.
func (l *lexicon) inName(text string) string { return l.replace(text, inNames) }

// namesExcluded reports whether a name surely speaks of excluded rows.
func (l *lexicon) namesExcluded(text string) bool {
	for found := range l.mentions(text, everywhere) {
		if found.term.isExcluded {
			return true
		}
	}
	return false
}

func (l *lexicon) replace(text string, least reach) string {
	var out strings.Builder
	done := 0
	for found := range l.mentions(text, least) {
		out.WriteString(text[done:found.start] + found.term.shownAs)
		done = found.end
	}
	return out.String() + text[done:]
}

// mention is a term in a text.
type mention struct {
	start, end int
	term       term
}

// mentions lists the private terms in a text that have at least some reach, or are quoted.
func (l *lexicon) mentions(text string, least reach) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		for start := 0; start < len(text); {
			found, ok := l.longestAt(text, start, least)
			if !ok {
				start++
				continue
			}
			if !found.term.isPublic && !yield(found) {
				return
			}
			start = found.end
		}
	}
}

func (l *lexicon) longestAt(text string, start int, least reach) (mention, bool) {
	if splitsWord(text, start) {
		return mention{}, false
	}
	fitting, _ := slices.BinarySearch(l.lengths, len(text)-start+1)
	for _, length := range slices.Backward(l.lengths[:fitting]) {
		end := start + length
		if splitsWord(text, end) {
			continue
		}
		t, isKnown := l.terms[text[start:end]]
		if isKnown && (t.isPublic || t.reach >= least || isQuoted(text, start, end)) {
			return mention{start: start, end: end, term: t}, true
		}
	}
	return mention{}, false
}

// splitsWord reports whether an offset is inside a word. Only ASCII counts, since some scripts put no space between
// words.
func splitsWord(text string, at int) bool {
	isWordByte := func(b byte) bool {
		return b < utf8.RuneSelf && (unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b)))
	}
	return at > 0 && at < len(text) && isWordByte(text[at-1]) && isWordByte(text[at])
}

func isQuoted(text string, start, end int) bool {
	opening, _ := utf8.DecodeLastRuneInString(text[:start])
	closing, _ := utf8.DecodeRuneInString(text[end:])
	return strings.ContainsRune(`"'“`, opening) && strings.ContainsRune(`"'”`, closing)
}
