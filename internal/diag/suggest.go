package diag

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	longestCompared = 200 // edit distance is quadratic, and no misspelt name is longer
	mostListed      = 12
)

// Nearest returns the known word that word is probably a misspelling of, or "".
func Nearest(word string, known []string) string {
	if len(word) > longestCompared {
		return ""
	}
	// A third of a word may be wrong, or two letters of a short one, but never all of it.
	mostEdits := min(max(2, len(word)/3), len(word)-1)

	nearest := ""
	for _, candidate := range known {
		if len(candidate) > longestCompared {
			continue
		}
		edits := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate))
		if edits <= mostEdits {
			nearest = candidate
			mostEdits = edits - 1 // a later word must be nearer still
		}
	}
	return nearest
}

// Suggest is the hint for an unknown word: the nearest known one, or else a list of them.
func Suggest(word string, known []string) string {
	if nearest := Nearest(word, known); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	if len(known) == 0 {
		return "none is defined"
	}
	return "choose from " + Enumerate(known, mostListed)
}

// Enumerate joins items for a sentence ("a, b and c"), naming at most limit and counting the rest.
func Enumerate(items []string, limit int) string {
	switch {
	case len(items) > limit:
		return fmt.Sprintf("%s and %d more", strings.Join(items[:limit], ", "), len(items)-limit)
	case len(items) > 1:
		return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
	}
	return strings.Join(items, "")
}
