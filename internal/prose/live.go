package prose

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
)

// reference matches {{name}} and {{"text"}}. The quoted form may hold braces.
const reference = `\{\{\s*(?:"([^"]*)"|([^{}]*?))\s*\}\}`

var (
	anyReference     = regexp.MustCompile(reference)
	leadingReference = regexp.MustCompile(`^` + reference)
	parts            = []string{evidence.PartValue, evidence.PartSize, evidence.PartFraction, evidence.PartN, evidence.PartCI, evidence.PartP, evidence.PartMargin}
)

// Live fills in the {{references}} of one study's text, and keeps the numbers that were typed instead.
type Live struct {
	Figures        map[string]*evidence.Figure // by the name that text gives them
	Charts, Tables []string                    // the ids that Markdown can place
	Failed         []string                    // the ids of figures whose faults are reported already

	Typed []Typed
	Diags diag.List

	placed map[Block]diag.Pos
}

// Text fills in plain text.
func (l *Live) Text(word recipe.Word) Text {
	var text Text
	rest := word.Text
	for rest != "" {
		at := anyReference.FindStringSubmatchIndex(rest)
		if at == nil {
			at = []int{len(rest), len(rest)}
		}
		if typed := rest[:at[0]]; typed != "" {
			l.noteTyped(typed, word.Pos)
			text = append(text, Span{Text: typed})
		}
		if at[1] > at[0] {
			span, _ := l.resolve(rest[at[0]:at[1]], word.Pos)
			text = append(text, span)
		}
		rest = rest[at[1]:]
	}
	return text
}

// History fills in text about the past, in which typed numbers are old ones and equal no figure.
func (l *Live) History(word recipe.Word) string {
	typed := len(l.Typed)
	text := l.Text(word)
	l.Typed = l.Typed[:typed]
	return text.String()
}

// resolve turns one whole {{reference}} into what it stands for.
func (l *Live) resolve(whole string, pos diag.Pos) (Span, *evidence.Figure) {
	groups := leadingReference.FindStringSubmatch(whole)
	name, part := groups[2], evidence.PartDisplay
	if strings.HasPrefix(strings.TrimSpace(whole[2:]), `"`) && name == "" {
		return Span{Text: groups[1]}, nil
	}
	if kind, _, _ := strings.Cut(name, " "); kind != name && (kind == "chart" || kind == "table") {
		l.Diags.Error(pos, diag.CodeBadReference, whole+" cannot stand here", "a figure is placed in notes.md, in a paragraph of its own")
		return Span{Text: whole}, nil
	}
	if dot := strings.LastIndex(name, "."); l.Figures[name] == nil && dot >= 0 && l.Figures[name[:dot]] != nil {
		name, part = name[:dot], name[dot+1:]
	}
	figure := l.Figures[name]
	if figure == nil {
		if id, _, _ := strings.Cut(name, "."); !slices.Contains(l.Failed, id) {
			l.Diags.Error(pos, diag.CodeUnknownStat, fmt.Sprintf("%.80s names no stat or comparison", whole),
				diag.Suggest(name, slices.Sorted(maps.Keys(l.Figures)))+`; to show the braces themselves, write {{"{{text}}"}}`)
		}
		return Span{Text: whole}, nil
	}
	if part != evidence.PartDisplay && !slices.Contains(parts, part) {
		l.Diags.Error(pos, diag.CodeBadReference, fmt.Sprintf("%s has no part %q", name, part), diag.Suggest(part, l.partsOf(name)))
		return Span{Text: whole}, nil
	}
	if part == evidence.PartDisplay && figure.Show != "" {
		part = figure.Show
	}
	text, ok := figure.Part(part)
	if !ok {
		l.Diags.Error(pos, diag.CodeBadReference, fmt.Sprintf("%s has no %s", name, part), "it is "+figure.Display+"; "+diag.Suggest("", l.partsOf(name)))
	}
	return Span{Text: text, Figure: figure.ID, Part: part}, figure
}

func (l *Live) partsOf(name string) []string {
	known := slices.DeleteFunc(slices.Clone(parts), func(part string) bool {
		_, ok := l.Figures[name].Part(part)
		return !ok
	})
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
