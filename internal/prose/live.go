package prose

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
)

// reference matches {{name}} and {{"text"}}. The quoted form may hold braces.
const reference = `\{\{\s*(?:"([^"]*)"|([^{}]*?))\s*\}\}`

var (
	anyReference     = regexp.MustCompile(reference)
	leadingReference = regexp.MustCompile(`^` + reference)
)

// parts can follow a figure's name, as in {{passed.ci}}.
var parts = []string{
	evidence.PartValue, evidence.PartSize, evidence.PartFraction, evidence.PartN,
	evidence.PartCI, evidence.PartSizeCI, evidence.PartSE, evidence.PartP, evidence.PartMargin,
}

// Live fills in the {{references}} of one study's text, and keeps the numbers that were typed instead.
type Live struct {
	Figures        map[string]*evidence.Figure // by the name that text gives them
	Phrases        map[string]Span             // of leaderboards, likewise
	Boards         []string                    // the ids of the leaderboards
	Charts, Tables []string                    // the ids that Markdown can place
	Failed         []string                    // the ids of figures whose faults are reported already

	Typed []Typed
	Diags diag.List

	placed map[Block]diag.Pos
}

// Text fills in plain text.
func (l *Live) Text(word recipe.Word) Text {
	var text Text
	addTyped := func(typed string) {
		if typed != "" {
			l.noteTyped(typed, word.Pos)
			text = append(text, Span{Text: typed})
		}
	}

	done := 0
	for _, match := range anyReference.FindAllStringIndex(word.Text, -1) {
		start, end := match[0], match[1]
		addTyped(word.Text[done:start])
		span, _ := l.resolve(word.Text[start:end], word.Pos)
		text = append(text, span)
		done = end
	}
	addTyped(word.Text[done:])
	return text
}

// History fills in text about the past, in which typed numbers are old ones and equal no figure.
func (l *Live) History(word recipe.Word) string {
	typed := len(l.Typed)
	text := l.Text(word)
	l.Typed = l.Typed[:typed]
	return text.String()
}

// resolve turns one whole {{reference}} into what it stands for. A faulty one stays as it was typed.
func (l *Live) resolve(whole string, pos diag.Pos) (Span, *evidence.Figure) {
	groups := leadingReference.FindStringSubmatch(whole)
	literal, name := groups[1], groups[2]
	if name == "" && strings.Contains(whole, `"`) {
		return Span{Text: literal}, nil
	}
	if kind, _, hasID := strings.Cut(name, " "); hasID && isPlaceable(kind) {
		hint := "a figure is placed in notes.md, in a paragraph of its own"
		l.Diags.Error(pos, diag.CodeBadReference, whole+" cannot stand here", hint)
		return Span{Text: whole}, nil
	}

	if phrase, isPhrase := l.Phrases[name]; isPhrase {
		return phrase, nil
	}

	name, part := l.splitPart(name)
	figure := l.Figures[name]
	if figure == nil {
		l.reportUnknown(whole, name, pos)
		return Span{Text: whole}, nil
	}
	if part != evidence.PartDisplay && !slices.Contains(parts, part) {
		message := fmt.Sprintf("%s has no part %q", name, part)
		l.Diags.Error(pos, diag.CodeBadReference, message, diag.Suggest(part, l.partsOf(name)))
		return Span{Text: whole}, nil
	}

	if part == evidence.PartDisplay && figure.Show != "" {
		part = figure.Show
	}
	text, hasPart := figure.Part(part)
	if !hasPart {
		hint := "it is " + figure.Display + "; " + diag.Suggest("", l.partsOf(name))
		l.Diags.Error(pos, diag.CodeBadReference, fmt.Sprintf("%s has no %s", name, part), hint)
	}
	return Span{Text: text, Figure: figure.ID, Part: part}, figure
}

// splitPart reads "passed.ci" as a figure and its part. A figure's own name can hold a dot too, and then it wins.
func (l *Live) splitPart(written string) (name, part string) {
	dot := strings.LastIndex(written, ".")
	if l.Figures[written] == nil && dot >= 0 && l.Figures[written[:dot]] != nil {
		return written[:dot], written[dot+1:]
	}
	return written, evidence.PartDisplay
}

func (l *Live) reportUnknown(whole, name string, pos diag.Pos) {
	id, _, _ := strings.Cut(name, ".")
	if slices.Contains(l.Failed, id) {
		return
	}
	if slices.Contains(l.Boards, id) {
		l.reportUnknownPhrase(id, whole, pos)
		return
	}
	known := slices.Sorted(maps.Keys(l.Figures))
	hint := diag.Suggest(name, known) + `; to show the braces themselves, write {{"{{text}}"}}`
	l.Diags.Error(pos, diag.CodeUnknownStat, fmt.Sprintf("%.80s names no stat or comparison", whole), hint)
}

func (l *Live) reportUnknownPhrase(board, whole string, pos diag.Pos) {
	names := slices.Concat(slices.Collect(maps.Keys(l.Phrases)), slices.Collect(maps.Keys(l.Figures)))
	known := lists.Where(names, func(name string) bool { return strings.HasPrefix(name, board+".") })
	slices.Sort(known)

	hint := "it has " + diag.Enumerate(known, len(known))
	if len(known) == 0 {
		hint = "none of its entrants is ranked, so nothing can be said of its ranks"
	} else if !slices.Contains(known, board+"."+evidence.PhraseLeaders) {
		hint += "; its measure gives no rank ranges, and so no leaders"
	}
	l.Diags.Error(pos, diag.CodeBadReference, fmt.Sprintf("leaderboard %s has no %.80s", board, whole), hint)
}

// partsOf lists what can follow a figure's name and a dot.
func (l *Live) partsOf(name string) []string {
	var known []string
	for _, part := range parts {
		if _, hasPart := l.Figures[name].Part(part); hasPart {
			known = append(known, part)
		}
	}
	for _, other := range slices.Sorted(maps.Keys(l.Figures)) {
		if part, ok := strings.CutPrefix(other, name+"."); ok {
			known = append(known, part)
		}
	}
	return known
}

// Number is a live span for one part of a figure.
func Number(figure *evidence.Figure, part string) Span {
	text, _ := figure.Part(part)
	return Span{Text: text, Figure: figure.ID, Part: part}
}
