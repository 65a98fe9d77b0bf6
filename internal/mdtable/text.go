package mdtable

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/recount/recount/internal/lazy"
)

// undefinedFootnote is a mark that the parser left as text, for want of its note.
var undefinedFootnote = lazy.Compile(`\[\^[^\]\s]+\]`)

// signedNumber is no footnote's mark, even where it is raised: ±2.1 or (+3).
var signedNumber = lazy.Compile(`^[\s(]*[-+±−] ?\d`)

// plainText gathers the words of a cell, a heading or a paragraph.
type plainText struct {
	line     int // of the first words, or else of the tag
	words    strings.Builder
	hasWords bool
	pictures []string // the alt text of each
	hiddenBy string   // the open tag whose content is no part of the text
}

func (t *plainText) add(token html.Token, line int) {
	isTag := token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken
	switch {
	case t.hiddenBy == "sup" && token.Type == html.TextToken && signedNumber.MatchString(token.Data):
		t.hiddenBy = ""
		t.addWords(" "+token.Data, line)
	case t.hiddenBy != "":
		if token.Type == html.EndTagToken && token.Data == t.hiddenBy {
			t.hiddenBy = ""
		}
	case token.Type == html.TextToken:
		t.addWords(token.Data, line)
	case isTag:
		t.addTag(token)
	}
}

func (t *plainText) addWords(words string, line int) {
	if !t.hasWords && strings.TrimSpace(words) != "" {
		t.hasWords = true
		t.line = line + strings.Count(strings.TrimSuffix(words, strings.TrimLeft(words, " \t\n")), "\n")
	}
	t.words.WriteString(words)
}

func (t *plainText) addTag(tag html.Token) {
	switch tag.Data {
	case "br", "p", "div", "li":
		t.words.WriteString(" ")
	case "img":
		t.pictures = append(t.pictures, attribute(tag, "alt"))
	case "del", "s", "strike":
		t.hiddenBy = tag.Data
	case "sup":
		t.startSuperscript()
	}
}

// startSuperscript takes what is raised for a footnote's mark, but for the k of pass^k.
func (t *plainText) startSuperscript() {
	const pass = "pass"
	words := t.words.String()
	if strings.EqualFold(words[max(0, len(words)-len(pass)):], pass) {
		t.words.WriteString("^")
	} else {
		t.hiddenBy = "sup"
	}
}

// String is the words with single spaces. Pictures speak only where there are no words.
func (t *plainText) String() string {
	text := undefinedFootnote.ReplaceAllString(t.words.String(), "")
	if !t.hasWords {
		text = strings.Join(t.pictures, " ")
	}
	return strings.Join(strings.Fields(text), " ")
}
