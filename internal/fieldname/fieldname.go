// Package fieldname splits the name of a field into words, from which a draft and the audit tell what it holds.
package fieldname

import (
	"regexp"
	"slices"
	"strings"
)

// Words are those of a name, in lower case.
type Words []string

var (
	wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	wordBreak = regexp.MustCompile(`[^\pL\pN]+`)
)

// Split turns "usage.totalCost" into usage, total and cost.
func Split(path ...string) Words {
	spaced := wordStart.ReplaceAllString(strings.Join(path, " "), "$1 $2")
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
