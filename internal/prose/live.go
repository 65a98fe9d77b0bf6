package prose

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
)

// reference matches {{name}} and {{"text"}}. The quoted form may hold braces.
const reference = `\{\{\s*(?:"([^"]*)"|([^{}]*?))\s*\}\}`

var (
	anyReference     = lazy.Compile(reference)
	leadingReference = lazy.Compile(`^` + reference)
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
	Lines          []string                    // of the file that plain texts come from, or nil

	Typed []Typed
	Diags diag.List

	placed map[Block]diag.Pos
}

// Text fills in plain text.
func (l *Live) Text(word recipe.Word) Text {
	noteTyped := func(typed string) { l.noteTyped(typed, word.Pos) }
	return fill(l, word.Text, placeIn(l.Lines, word), noteTyped)
}

// Unmarked fills in a text that the first release showed as it was typed. Its faults are advisory.
func (l *Live) Unmarked(word recipe.Word) string {
	return fillUnmarked(l, word.Text, placeIn(l.Lines, word)).withSigns()
}

// History fills in text about the past, in which typed numbers are old ones and equal no figure.
func (l *Live) History(word recipe.Word) string {
	typed := len(l.Typed)
	text := l.Text(word)
	l.Typed = l.Typed[:typed]
	return text.String()
}

// readReference gives the name in one whole {{reference}}, or else its quoted text.
func readReference(whole string) (name, literal string, isLiteral bool) {
	groups := leadingReference.FindStringSubmatch(whole)
	literal, name = groups[1], groups[2]
	return name, literal, name == "" && strings.Contains(whole, `"`)
}

func placesFigure(name string) bool {
	kind, _, hasID := strings.Cut(name, " ")
	return hasID && isPlaceable(kind)
}

func (l *Live) faults() *diag.List { return &l.Diags }

func (l *Live) knows(name string) bool {
	_, isPhrase := l.Phrases[name]
	name, _ = l.splitPart(name)
	return isPhrase || l.Figures[name] != nil || slices.Contains(l.Failed, name)
}

func (l *Live) resolve(whole string, pos diag.Pos) Span {
	name, literal, isLiteral := readReference(whole)
	if isLiteral {
		return Span{Text: literal}
	}
	if placesFigure(name) {
		hint := "a figure is placed in notes.md, in one line that is a paragraph of its own"
		l.Diags.Error(pos, diag.CodeBadReference, whole+" cannot be used here", hint)
		return Span{Text: whole}
	}
	return l.lookUp(name, whole, pos)
}

// Named gives what a name stands for, where it is written without braces.
func (l *Live) Named(name string, pos diag.Pos) Span { return l.lookUp(name, name, pos) }

// lookUp gives what a name stands for, or else the whole reference as it was typed.
func (l *Live) lookUp(name, whole string, pos diag.Pos) Span {
	if phrase, isPhrase := l.Phrases[name]; isPhrase {
		return phrase
	}

	name, part := l.splitPart(name)
	figure := l.Figures[name]
	if figure == nil {
		l.reportUnknown(whole, name, pos)
		return Span{Text: whole}
	}
	if part != evidence.PartDisplay && !slices.Contains(parts, part) {
		message := fmt.Sprintf("%s has no part %q", name, part)
		l.Diags.Error(pos, diag.CodeBadReference, message, diag.Suggest(part, l.partsOf(name)))
		return Span{Text: whole}
	}

	if part == evidence.PartDisplay && figure.Show != "" {
		part = figure.Show
	}
	text, hasPart := figure.Part(part)
	if !hasPart {
		hint := "it is " + figure.Display + "; " + diag.Suggest("", l.partsOf(name))
		l.Diags.Error(pos, diag.CodeBadReference, fmt.Sprintf("%s has no %s", name, part), hint)
	}
	return Span{Text: text, Figure: figure.ID, Part: part, Flag: figure.Flag(part)}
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
	hint := diag.Suggest(name, known)
	if strings.HasPrefix(whole, "{{") {
		hint += "; " + showBraces
	}
	if strings.Contains(name, "/") {
		hint = "a study's text takes only its own numbers, and names them without a slug"
	}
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
