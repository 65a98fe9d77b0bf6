package secrets

import (
	"bytes"
	"slices"
	"strings"
)

// assignment is a name that is given a value, as in DB_PASSWORD=… or "apiKey": "…".
type assignment struct {
	keyword   string // the name's last word, in lower case: "key"
	qualifier string // the word before that, in lower case: "api"
	isGlued   bool   // nothing parts the two, as in APIKEY and MONKEY

	isVariable bool // it is written as the environment is: NAME=value, or SOME_NAME: value
	usesEquals bool
	isQuoted   bool
	value      []byte
	at         span // of the value
}

// parseAssignment reads the assignment whose name ends in the word that ahead starts with, if there is one.
func parseAssignment(before, ahead []byte, keywords []string) (a assignment, ok bool) {
	keyword := ahead[:countWhile(ahead, isLetter)]
	isKeyword := func(word string) bool { return len(word) == len(keyword) && bytes.EqualFold(keyword, []byte(word)) }
	known := slices.IndexFunc(keywords, isKeyword)
	if known < 0 {
		return a, false
	}

	c := cursor{text: ahead, at: len(keyword)}
	c.skipQuotes()
	spaces := c.skipSpaces()
	a.usesEquals = c.skip("=>") || c.skip(":=") || c.skip("=")
	if !a.usesEquals && !c.skip(":") {
		return a, false
	}
	spaces += c.skipSpaces()
	a.isQuoted = c.skipQuotes()
	a.at = c.value(a.isQuoted)
	a.value = a.at.of(ahead)
	if len(a.value) < shortestPassword {
		return a, false
	}

	a.keyword = keywords[known]
	a.qualifier, a.isGlued = wordBefore(before, keyword)
	isCapitals := !slices.ContainsFunc(keyword, isLower)
	a.isVariable = isCapitals && ((a.usesEquals && spaces == 0) || (!a.usesEquals && a.qualifier != ""))
	return a, true
}

// wordBefore is the word of a name that comes before its keyword: "api" in OPENAI_API_KEY, myApiKey and x-api-key.
func wordBefore(before, keyword []byte) (word string, isGlued bool) {
	name := bytes.TrimRight(before, "_-.")
	isParted := len(name) < len(before)

	start := len(name)
	for !startsWord(name[:start]) {
		start--
		startsHump := start > 0 && isLower(name[start-1]) && !isLower(name[start]) && isLetter(name[start])
		if startsHump {
			break
		}
	}
	if start == len(name) {
		return "", false
	}
	keywordIsHump := !isLower(keyword[0]) && isLower(keyword[1])
	return string(bytes.ToLower(name[start:])), !isParted && !keywordIsHump
}

func isLower(b byte) bool { return 'a' <= b && b <= 'z' }

func countWhile(text []byte, holds func(byte) bool) int {
	count := 0
	for count < len(text) && holds(text[count]) {
		count++
	}
	return count
}

// cursor steps through the text after a name.
type cursor struct {
	text []byte
	at   int
}

func (c *cursor) skip(prefix string) bool {
	has := bytes.HasPrefix(c.text[c.at:], []byte(prefix))
	if has {
		c.at += len(prefix)
	}
	return has
}

func (c *cursor) skipSpaces() int {
	count := countWhile(c.text[c.at:], func(b byte) bool { return b == ' ' })
	c.at += count
	return count
}

// skipQuotes passes quotes however they are escaped: \" in JSON, \\\" in JSON within that, and "" in CSV.
func (c *cursor) skipQuotes() (skipped bool) {
	for {
		quote := c.at + countWhile(c.text[c.at:], func(b byte) bool { return b == '\\' })
		if quote == len(c.text) || !isQuote(c.text[quote]) {
			return skipped
		}
		c.at = quote + 1
		skipped = true
	}
}

func isQuote(b byte) bool { return b == '"' || b == '\'' }

// value runs to a quote, an escape or the end of the line, and without quotes to whatever parts two values.
func (c *cursor) value(isQuoted bool) span {
	const longestValue = 256 // enough to judge it by
	ahead := c.text[c.at:min(len(c.text), c.at+longestValue)]
	ends := "\"'\\` ,;&|)]}>"
	if isQuoted {
		ends = `"'\`
	}
	isInside := func(b byte) bool { return b >= ' ' && strings.IndexByte(ends, b) < 0 }
	return span{start: c.at, end: c.at + countWhile(ahead, isInside)}
}
