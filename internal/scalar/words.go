package scalar

import (
	"slices"
	"strings"
)

// wordsForNothing are what Python, R, JavaScript, databases and spreadsheets write for a missing value.
var wordsForNothing = []string{
	"null", "none", "nil", "nan", "na", "n/a", "<na>", "#n/a", "(null)", "<nil>", `\n`, "undefined", "-",
}

// SpellsNothing reports whether text is empty, or a word such as null or N/A.
func SpellsNothing(text string) bool {
	text = strings.TrimSpace(text)
	for _, word := range wordsForNothing {
		if len(word) == len(text) && strings.EqualFold(word, text) {
			return true
		}
	}
	return text == ""
}

var (
	passWords = []string{
		"success", "pass", "passed", "ok", "correct", "resolved", "solved", "succeeded", "accepted", "y", "✅", "✓", "✔",
	}
	failWords = []string{
		"fail", "failed", "failure", "incorrect", "wrong", "unresolved", "unsolved", "rejected", "n", "❌", "✗", "✘",
	}
)

// SpellsPass reports whether text is a verdict such as PASS or solved.
func SpellsPass(text string) bool { return slices.Contains(passWords, plainWord(text)) }

// SpellsFailure reports whether text is a verdict such as FAIL or wrong.
func SpellsFailure(text string) bool { return slices.Contains(failWords, plainWord(text)) }

func plainWord(text string) string { return strings.ToLower(strings.TrimSpace(text)) }
