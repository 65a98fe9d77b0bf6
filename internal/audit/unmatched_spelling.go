package audit

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/scalar"
)

// isMissed reports whether a value that a test did not match is likely what it meant by a text. A text that some rows
// do have is no slip of the pen.
func isMissed(test expression.TextTest, text, value string, isFound bool) bool {
	if test.Operator != "" {
		return !isFound && test.HoldsInAnyCase(value)
	}
	if strings.EqualFold(strings.TrimSpace(text), strings.TrimSpace(value)) {
		return true
	}
	if scalar.SpellsPass(text) && scalar.SpellsPass(value) {
		return true
	}
	return !isFound && isNearSpelling(text, value)
}

// isNearSpelling holds for "time_out" and "Timed out", but not for "model-a" and "model-b", nor "gpt-4" and "gpt-4o".
func isNearSpelling(a, b string) bool {
	aWords, bWords := spellingParts(a), spellingParts(b)
	aLetters, bLetters := strings.Join(aWords, ""), strings.Join(bWords, "")
	isNumber := func(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) }
	if aLetters == "" || slices.Equal(aWords, bWords) {
		return aLetters != ""
	}
	if !isNumber(aLetters) && (aLetters == bLetters || isSameWord(aLetters, bLetters) && len(aWords) != len(bWords)) {
		return true
	}
	return slices.EqualFunc(aWords, bWords, func(x, y string) bool {
		return x == y || (!isNumber(x+y) && isSameWord(x, y))
	})
}

// spellingParts splits text into its words and numbers, in small letters and without accents.
func spellingParts(text string) []string {
	unaccented := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
	return strings.FieldsFunc(unaccented, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

var wordEndings = []string{"s", "es", "d", "ed", "led", "ped", "ing", "ure", "ful"}

// isSameWord allows another ending, or a slip in a word of some length. The first letter must agree, since
// "unsolved" is not "resolved".
func isSameWord(a, b string) bool {
	const (
		shortestWord    = 4
		shortestForSlip = 5
	)
	if min(len(a), len(b)) < shortestWord || a[0] != b[0] {
		return false
	}
	for _, aEnding := range append([]string{""}, wordEndings...) {
		stem, hasEnding := strings.CutSuffix(a, aEnding)
		bEnding, hasStem := strings.CutPrefix(b, stem)
		if hasEnding && hasStem && (bEnding == "" || slices.Contains(wordEndings, bEnding)) {
			return true
		}
	}

	edits := levenshtein.ComputeDistance(a, b)
	hasSameLetters := slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b))))
	return (edits == 1 && max(len(a), len(b)) >= shortestForSlip) || (edits == 2 && hasSameLetters)
}
