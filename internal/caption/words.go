package caption

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sentence ends a text with a full stop, unless it is empty or has an end already.
func Sentence(text string) string {
	text = strings.TrimSpace(text)
	if text == "" {
		return ""
	}
	return text + StopAfter(text)
}

// StopAfter is the full stop of a sentence whose last words are these, or nothing if they have an end already.
func StopAfter(words string) string {
	if strings.TrimRight(words, ".!?…。！？") != words {
		return ""
	}
	return "."
}

// Capital starts a text with a capital letter.
func Capital(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
