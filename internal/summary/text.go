package summary

import (
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/export"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/secrets"
)

// The most characters shown of a task's name, and of any other text.
const (
	longestName = 120
	longestText = 1500
)

// GitHub finds @names and #numbers after it has read the Markdown, so a backslash does not stop it. A word joiner does.
var unlinker = strings.NewReplacer(`\@`, `\@&#8288;`, `\#`, `\#&#8288;`)

// plain is any text as Markdown that shows it, on one line and without secrets.
func plain(text string) string {
	return unlinker.Replace(export.EscapeMarkdown(shortened(text, longestText)))
}

// escapedKey matches what plain makes of `claim: not-worse`, and of nothing that needs an escape of its own.
var escapedKey = lazy.Compile("\\\\`([a-zA-Z-][a-zA-Z0-9 :-]*)\\\\`")

// withKeys is plain for a diagnostic, which puts keys and commands between backticks.
func withKeys(text string) string { return escapedKey.ReplaceAllString(plain(text), "`$1`") }

// asCode shows a path so that it can be searched for as it is. One that could end the code is only escaped.
func asCode(path string) string {
	if strings.ContainsAny(path, "`<") {
		return plain(path)
	}
	return "`" + diag.Printable(shortened(path, longestText)) + "`"
}

// shortened masks secrets before it cuts, since half of one would not be known.
func shortened(text string, most int) string {
	letters := []rune(secrets.Mask(text))
	if len(letters) <= most {
		return string(letters)
	}
	return string(letters[:most-1]) + "…"
}
