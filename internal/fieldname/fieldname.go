// Package fieldname splits the name of a field into words, from which a draft and the audit tell what it holds.
package fieldname

import (
	"slices"
	"strings"
	"unicode"

	"github.com/recount/recount/internal/lazy"
)

// Words are those of a name, in lower case.
type Words []string

var (
	wordStart     = lazy.Compile(`([a-z0-9])([A-Z])`)
	afterCapitals = lazy.Compile(`([A-Z])([A-Z][a-z]{2})`) // in NPassed and LLMName, but not in taskIDs
	wordBreak     = lazy.Compile(`[^\pL\pN]+`)
)

// Split turns "usage.totalCost" into usage, total and cost.
func Split(path ...string) Words {
	spaced := wordStart.ReplaceAllString(strings.Join(path, " "), "$1 $2")
	spaced = afterCapitals.ReplaceAllString(spaced, "$1 $2")
	return strings.Fields(strings.ToLower(wordBreak.ReplaceAllString(spaced, " ")))
}

// Has reports whether any of these words is in the name.
func (w Words) Has(anyOf ...string) bool {
	return slices.ContainsFunc(w, func(word string) bool { return slices.Contains(anyOf, word) })
}

// Without is the rest of the name once these words are left out.
func (w Words) Without(unwanted ...string) Words {
	return slices.DeleteFunc(slices.Clone(w), func(word string) bool { return slices.Contains(unwanted, word) })
}

// String is the name as a phrase: "input tokens".
func (w Words) String() string { return strings.Join(w, " ") }

// Last splits the last part of a path: "usage.totalCost" gives total and cost.
func Last(path string) Words { return Split(lastPart(path)) }

// Plain is the last part of a path in lower case and without punctuation: "runid" for meta.run_id, runId or runid.
func Plain(path string) string {
	keepLetters := func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}
	return strings.Map(keepLetters, lastPart(path))
}

func lastPart(path string) string { return path[strings.LastIndex(path, ".")+1:] }
