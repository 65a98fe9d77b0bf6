package yamldoc

import (
	"fmt"
	"strings"

	"github.com/goccy/go-yaml/token"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
)

var (
	// numberSign matches a # that stands for "number", as in "run #2" and "the # of tasks".
	numberSign = lazy.Compile(`^#(?:\d| of )`)
	// hashtag and unfinished together match "posted in #general".
	hashtag    = lazy.Compile(`^#\pL`)
	unfinished = lazy.Compile(`\S (?:an|the|and|or|of|in|on|at|to|by|as|is|for|from|with|see)$`)
)

// adviseOfCutTexts reports each comment that reads as the rest of the value before it.
func (b *builder) adviseOfCutTexts(lines []string, tokens token.Tokens) {
	for _, t := range tokens {
		if t.Type != token.CommentType || t.Prev == nil || t.Position.Line > len(lines) {
			continue
		}
		comment := "#" + t.Value
		before, _ := strings.CutSuffix(lines[t.Position.Line-1], " "+comment)
		isSetApart := before == "" || strings.HasSuffix(before, " ") || strings.HasSuffix(before, comment)
		readsOn := numberSign.MatchString(comment) || (hashtag.MatchString(comment) && unfinished.MatchString(before))
		if !isSetApart && readsOn && (t.Prev.Type == token.StringType || standsForValue(t, before)) {
			message := fmt.Sprintf("YAML takes %.60q for a comment, so it is left out of the text", comment)
			hint := "put the whole text in double quotes; if it is a comment, put two spaces before the #"
			b.diags.Advise(b.pos(t), diag.CodeCutShort, message, hint)
		}
	}
}

// standsForValue reports whether a comment is all that a key or a list's item has. before is the rest of its line.
func standsForValue(comment *token.Token, before string) bool {
	isOpen := comment.Prev.Type == token.MappingValueType || comment.Prev.Type == token.SequenceEntryType
	next := comment.Next
	if !isOpen || next == nil {
		return isOpen
	}
	startsList := next.Type == token.SequenceEntryType && comment.Prev.Type == token.MappingValueType
	return !startsList && next.Position.Column-1 <= ownerIndent(before)
}
