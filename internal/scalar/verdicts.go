package scalar

import (
	"slices"
	"strings"
)

// MostVerdicts is how many different words a field can hold and still be passes and failures.
const MostVerdicts = 12

// Verdicts are the texts of one field, sorted by what they say of an attempt. Each keeps its spelling and its order.
type Verdicts struct {
	Passes, Failures []string
	// Others are neither, such as "timeout", "partially correct" or Inspect's P.
	Others []string
}

// A code is a pair of letters or signs that is a verdict only as a pair: F is also a grade, and C an answer.
type code struct {
	pass, failure string
	// others may stand beside the pair.
	others []string
}

var codes = []code{
	{pass: "t", failure: "f"},
	{pass: "y", failure: "n"},
	{pass: "j", failure: "n"},
	{pass: "p", failure: "f", others: []string{"e", "s"}}, // error, skipped
	{pass: "c", failure: "i", others: []string{"p", "n"}}, // Inspect's partial and no answer
	{pass: "+", failure: "-"},
	{pass: "○", failure: "×", others: []string{"△"}},
	{pass: "o", failure: "x"},   // as in Korea and Japan
	{pass: "ac", failure: "wa"}, // programming judges: accepted, wrong answer
}

// SortVerdicts judges the distinct texts of a field together. C and I are a pass and a failure, but the grades A, C
// and F are neither, and nor is "right" beside "left".
func SortVerdicts(texts []string) Verdicts {
	words := make([]string, len(texts))
	for i, text := range texts {
		words[i] = plainWord(text)
	}

	var sorted Verdicts
	pair := codeOf(words)
	for i, text := range texts {
		switch pair.verdictAmong(words, words[i], text) {
		case passVerdict:
			sorted.Passes = append(sorted.Passes, text)
		case failVerdict:
			sorted.Failures = append(sorted.Failures, text)
		case noVerdict:
			sorted.Others = append(sorted.Others, text)
		}
	}
	return sorted
}

// IsPair reports whether there are passes and failures, and nothing else.
func (v Verdicts) IsPair() bool {
	return len(v.Passes) > 0 && len(v.Failures) > 0 && len(v.Others) == 0
}

// MayOnlyHaveRun reports whether every pass is a word such as "done" or "ok", which a status also says of an attempt
// that ran to its end and was wrong.
func (v Verdicts) MayOnlyHaveRun() bool {
	isGrade := func(text string) bool { return !slices.Contains(endingWords, plainWord(text)) }
	return len(v.Passes) > 0 && !slices.ContainsFunc(v.Passes, isGrade)
}

// codeOf finds the code whose two sides are among words, with no letter of another alphabet. It may be nil.
func codeOf(words []string) *code {
	for i, c := range codes {
		isForeign := func(word string) bool {
			return isLetter(word) && word != c.pass && word != c.failure && !slices.Contains(c.others, word)
		}
		hasBoth := slices.Contains(words, c.pass) && slices.Contains(words, c.failure)
		if hasBoth && !slices.ContainsFunc(words, isForeign) {
			return &codes[i]
		}
	}
	return nil
}

// verdictAmong judges one text, whose plain form is word, in the light of all the field's words.
func (c *code) verdictAmong(words []string, word, text string) verdict {
	if c != nil && word == c.pass {
		return passVerdict
	}
	if c != nil && word == c.failure {
		return failVerdict
	}

	isOtherLetter := func(other string) bool { return isLetter(other) && other != word }
	if isLetter(word) && slices.ContainsFunc(words, isOtherLetter) {
		return noVerdict
	}
	if word == "right" && slices.Contains(words, "left") {
		return noVerdict
	}
	return verdictOf(text)
}

func isLetter(word string) bool { return len(word) == 1 && 'a' <= word[0] && word[0] <= 'z' }

func plainWord(text string) string { return strings.ToLower(strings.TrimSpace(text)) }
