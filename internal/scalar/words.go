package scalar

import "strings"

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
