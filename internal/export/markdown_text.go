package export

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/recount/recount/internal/lazy"
)

var (
	entity     = lazy.Compile(`^&#?\w+;`)
	listNumber = lazy.Compile(`^\d+$`)
	domain     = lazy.Compile(`^[\w-]*\.`)
)

// EscapeMarkdown makes any text one line that Markdown shows as it is, in a cell, a paragraph or the text of a link.
// Spaces at its ends are dropped. Text that cannot be taken for markup is left readable: "$0.12", "pass@1", "a_b".
func EscapeMarkdown(text string) string {
	text = oneLine(text)

	var out strings.Builder
	for i, r := range text {
		before, after := text[:i], text[i+utf8.RuneLen(r):]
		switch {
		// Entities, so that not even a plain search finds a tag or the end of a comment.
		case r == '<' && !startsWithAny(after, " "+digits):
			out.WriteString("&lt;")
		case r == '>':
			out.WriteString("&gt;")
		case r == '&' && entity.MatchString(text[i:]):
			out.WriteString("&amp;")
		case isMarkup(before, r, after):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

const digits = "0123456789"

// isMarkup reports whether a character could mean something between two texts.
func isMarkup(before string, r rune, after string) bool {
	endsWord := after == "" || after[0] == ' '
	switch r {
	case '\\', '`', '*', '[', ']', '|', '~', '#', '{', '}':
		return true
	case '_':
		return !endsInLetter(before) || !startsWithLetter(after)
	case '$': // one before a digit cannot close a formula
		return !startsWithAny(after, digits)
	case '@': // an e-mail address, or a mention, which may follow any letter outside ASCII
		return !endsInLetter(before) || before[len(before)-1] >= utf8.RuneSelf || domain.MatchString(after)
	case ':': // an emoji, a web address or the rule under headings
		return !endsWord
	case '.', ')': // a web address or a numbered list
		return strings.HasSuffix(strings.ToLower(before[max(0, len(before)-len("www")):]), "www") ||
			(endsWord && listNumber.MatchString(before))
	case '-', '+', '=': // a list, a rule or the line under a heading
		return before == "" && !startsWithAny(after, "$"+digits)
	case '!': // a picture, if a link follows
		return after == ""
	case '(': // a link, if a bracket stands before
		return before == ""
	}
	return false
}

func startsWithAny(text, characters string) bool {
	return text != "" && strings.IndexByte(characters, text[0]) >= 0
}

func startsWithLetter(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

func endsInLetter(text string) bool {
	r, _ := utf8.DecodeLastRuneInString(text)
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}
