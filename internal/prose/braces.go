package prose

import (
	"fmt"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/recipe"
)

const showBraces = `to show the braces themselves, write {{"{{text}}"}}`

// resolver says what {{references}} stand for: within one study, or on a page that names its studies.
type resolver interface {
	// resolve turns one whole {{reference}} into what it stands for. A faulty one stays as it was typed.
	resolve(whole string, pos diag.Pos) Span
	// knows reports whether a name, with or without a part, is that of a live number.
	knows(name string) bool
	faults() *diag.List
}

// place gives the position of a byte of some text.
type place func(offset int) diag.Pos

func always(pos diag.Pos) place { return func(int) diag.Pos { return pos } }

// fill replaces the references of plain text, and tells onTyped of each stretch between them.
func fill(r resolver, written string, at place, onTyped func(string)) Text {
	var text Text
	done := 0
	addTyped := func(end int) {
		if end > done {
			adviseOfStrayBraces(r, written[done:end], func(offset int) diag.Pos { return at(done + offset) })
			onTyped(written[done:end])
			text = append(text, Span{Text: written[done:end]})
		}
	}
	for _, match := range anyReference.FindAllStringIndex(written, -1) {
		start, end := match[0], match[1]
		addTyped(start)
		text = append(text, r.resolve(written[start:end], at(start)))
		done = end
	}
	addTyped(len(written))
	return text
}

// fillUnmarked is fill for a place without markup, in which the first release left references as they were typed. So
// a faulty one is only advised of.
func fillUnmarked(r resolver, written string, at place) Text {
	before := len(*r.faults())
	text := fill(r, written, at, func(string) {})
	(*r.faults())[before:].Soften()
	return text
}

// strayBraces matches what is left of a reference that lacks a brace. An escaped one comes first, to be passed over.
var strayBraces = lazy.Compile(`\\\{\\?\{[^{}]*|(?P<open>\{\{ *(?P<opened>[\w./-]*) *\}?)|` +
	`(?:^|[\s(])(?P<short>\{ *(?P<name>[\w./-]+) *\}\}?|(?P<name>[\w./-]+)\}\})(?:$|[^\w/{.]|\.$|\.\s)`)

// adviseOfStrayBraces looks at text that holds no whole reference. Single braces are common in paths and formulas, so
// they count only where they stand as a word, around the name of a live number.
func adviseOfStrayBraces(r resolver, typed string, at place) {
	if !strings.ContainsAny(typed, "{}") {
		return
	}
	for _, match := range strayBraces.FindAllStringSubmatchIndex(typed, -1) {
		group := func(template string) string { return string(strayBraces.ExpandString(nil, template, typed, match)) }
		stray := strings.TrimSpace(group("$open$short"))
		name := strings.TrimRight(group("$opened$name"), ".")
		if stray == "" {
			continue
		}
		pos := at(match[0] + strings.Index(typed[match[0]:], stray))
		switch {
		case r.knows(name):
			message := fmt.Sprintf("%.80s lacks a brace, so it is shown as typed", stray)
			hint := fmt.Sprintf("write {{%s}}; %s", name, showBraces)
			r.faults().Advise(pos, diag.CodeBadReference, message, hint)
		case strings.HasPrefix(stray, "{{"):
			message := fmt.Sprintf("%.80s is not closed, so it is shown as typed", stray)
			r.faults().Advise(pos, diag.CodeBadReference, message, "end it with }}; "+showBraces)
		}
	}
}

// placeIn finds the line of a brace in a text that its file spreads over several. It counts braces, since quotes,
// escapes and folding change the other characters. A brace in the text's first line has the text's own position.
func placeIn(lines []string, word recipe.Word) place {
	start := word.Pos
	if start.Line < 1 || start.Line > len(lines) {
		return always(start)
	}
	first := []rune(lines[start.Line-1])
	inFirstLine := countBraces(string(first[min(max(start.Col-1, 0), len(first)):]))

	// Offsets come in rising order, so each search goes on from the last.
	line, upToLine := start.Line, inFirstLine
	counted, upToOffset := 0, 0
	return func(offset int) diag.Pos {
		upToOffset += countBraces(word.Text[counted:offset])
		counted = offset
		for upToLine <= upToOffset && line < len(lines) {
			upToLine += countBraces(lines[line])
			line++
		}
		if line == start.Line || upToLine <= upToOffset {
			return start
		}
		return diag.Pos{File: start.File, Line: line}
	}
}

func countBraces(text string) int { return strings.Count(text, "{") + strings.Count(text, "}") }
