package against

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

const (
	mostWordsInName = 12
	longestSearched = 300 // bytes of a label or a heading
)

var (
	makerPrefix = lazy.Compile(`(?i)^(.*/|(openai|anthropic|google|meta|mistralai|x-?ai)[-_:.])`)
	// optionalParts are those of a model's id that people leave out: its date, and the family of "Sonnet 4.5".
	optionalParts = []*lazy.Regexp{
		lazy.Compile(`[-_@]20\d\d-?\d\d-?\d\d$`),
		lazy.Compile(`(?i)^claude[- ](opus|sonnet|haiku)`),
	}
	// decoratedNumber is "v1.2" for 1.2, or "1.0" for 1. Other last zeros count, since version 1.10 is not 1.1.
	decoratedNumber = lazy.Compile(`^[vV](\d[\d.]*)$|^(\d+)\.0$`)
	// isNoun matches a value that a heading may have in the plural.
	isNoun = lazy.Compile(`^\pL[\pL _-]{2,}\pL$`)
)

// vocabulary has a study's names for the groups of its rows.
type vocabulary struct {
	fields []*groupField // those that the study groups by come first
}

// groupField is a field by whose values a table may sort its numbers.
type groupField struct {
	name     string
	headings []string // of the study's columns that show it
	isUsed   bool     // by the study, and not only there in the rows
	labels   map[scalar.Value]string

	// From the strictest way to find a value to the loosest. The last has gpt-4o for openai/gpt-4o.
	byText, byKey, byShortKey map[string][]scalar.Value
}

func (v *vocabulary) field(name string) *groupField {
	return lists.Find(v.fields, func(f *groupField) bool { return f.name == name })
}

// add makes a field known, if it is not.
func (v *vocabulary) add(name string, isUsed bool) *groupField {
	if known := v.field(name); known != nil {
		return known
	}
	field := &groupField{
		name:       name,
		isUsed:     isUsed,
		labels:     map[scalar.Value]string{},
		byText:     map[string][]scalar.Value{},
		byKey:      map[string][]scalar.Value{},
		byShortKey: map[string][]scalar.Value{},
	}
	v.fields = append(v.fields, field)
	return field
}

// add makes a value known by a label, which is how messages name it if it is the first.
func (f *groupField) add(value scalar.Value, label string) {
	if value.Kind == scalar.Missing || slices.Contains(f.byText[label], value) {
		return
	}
	if f.labels[value] == "" {
		f.labels[value] = label
	}
	file := func(index map[string][]scalar.Value, key string) {
		if key != "" {
			index[key] = lists.AppendOnce(index[key], value)
		}
	}
	file(f.byText, label)
	file(f.byKey, spellingKey(label))
	for _, name := range shortNames(label) {
		file(f.byShortKey, spellingKey(name))
	}
	if isNoun.MatchString(label) {
		file(f.byShortKey, spellingKey(label+"s"))
	}
	if noun := f.noun(); noun != "" {
		file(f.byShortKey, spellingKey(noun+" "+label))
	}
}

func shortNames(label string) []string {
	names := []string{label, withoutMaker(label)}
	for _, part := range optionalParts {
		shorter := lists.Map(names, func(name string) string { return part.ReplaceAllString(name, "$1") })
		names = lists.Distinct(append(names, shorter...))
	}
	return names
}

func withoutMaker(name string) string {
	if strings.Contains(name, " ") {
		return name
	}
	return makerPrefix.ReplaceAllString(name, "")
}

// noun is "task" for task_id.
func (f *groupField) noun() string {
	return fieldname.Last(f.name).Without("id", "name", "idx", "index").String()
}

// isHeaded reports whether a column's heading names the field.
func (f *groupField) isHeaded(heading string) bool {
	names := append([]string{f.name, fieldname.Plain(f.name), f.noun()}, f.headings...)
	return heading != "" && slices.ContainsFunc(names, func(name string) bool { return sameName(name, heading) })
}

// find gives the value that a whole text names. One that could be either of two is not found.
func (f *groupField) find(text string) (value scalar.Value, ok bool) {
	return f.findSpelled(spell(text))
}

// spelling is the forms of a text by which a value is found.
type spelling struct{ text, key, short string }

func spell(text string) spelling {
	short := decoratedNumber.ReplaceAllString(withoutMaker(text), "$1$2")
	return spelling{text, spellingKey(text), short}
}

func (f *groupField) findSpelled(s spelling) (value scalar.Value, ok bool) {
	for _, values := range [][]scalar.Value{f.byText[s.text], f.byKey[s.key], f.byShortKey[s.key]} {
		if len(values) > 0 {
			return values[0], len(values) == 1
		}
	}
	// A maker may be left off one side, but two makers must not be taken for one.
	values := f.byText[s.short]
	if len(values) != 1 {
		return scalar.Value{}, false
	}
	return values[0], true
}

// isBare reports whether a text is a number or a truth value, which names a group only where the field is known.
func isBare(text string) bool {
	_, isNumber := scalar.OfText(text).AsNumber()
	return isNumber
}

// find gives the group that a whole text names, in the first field that has it, or nil.
func (v *vocabulary) find(text string) address {
	spelled := spell(text)
	for _, field := range v.fields {
		if value, ok := field.findSpelled(spelled); ok && field.name != seriesField && (field.isUsed || !isBare(text)) {
			return address{field.name: value}
		}
	}
	return nil
}

// name is how a message names an address.
func (v *vocabulary) name(at address) string {
	var names []string
	for _, field := range v.fields {
		if at.has(field.name) {
			names = append(names, field.labels[at[field.name]])
		}
	}
	return strings.Join(names, " / ")
}

// mention is the name of a group within a longer text.
type mention struct {
	field string
	value scalar.Value
	// neighbours are the words beside it in its clause, which may be part of another name: "GPT-4 Turbo".
	neighbours []string
}

// search finds the groups that a text names in whole words, and gives the rest of the text.
func (v *vocabulary) search(text string) (mentions []mention, rest string) {
	if len(text) > longestSearched {
		return nil, text
	}
	words := splitWords(text)
	isTaken := make([]bool, len(words))
	var spans [][2]int
	for start := 0; start < len(words); start++ {
		found, end := v.longestName(words, start)
		for field, value := range found {
			mentions = append(mentions, mention{field: field, value: value})
			spans = append(spans, [2]int{start, end})
			copy(isTaken[start:], slices.Repeat([]bool{true}, end-start))
			start = end - 1
		}
	}

	for i, span := range spans {
		start, end := span[0], span[1]
		if !words[start].startsClause && !isTaken[start-1] {
			mentions[i].neighbours = append(mentions[i].neighbours, words[start-1].text)
		}
		if end < len(words) && !words[end].startsClause && !isTaken[end] {
			mentions[i].neighbours = append(mentions[i].neighbours, words[end].text)
		}
	}
	var others []string
	for i, w := range words {
		if !isTaken[i] {
			others = append(others, w.text)
		}
	}
	return mentions, strings.Join(others, " ")
}

// longestName finds the name that starts at a word and takes in the most after it.
func (v *vocabulary) longestName(words []word, start int) (found address, end int) {
	isBlank := func(w word) bool { return spellingKey(w.text) == "" }
	for end = min(len(words), start+mostWordsInName); end > start; end-- {
		text := lists.Join(words[start:end], " ", func(w word) string { return w.text })
		if isBlank(words[start]) || isBlank(words[end-1]) || isBare(text) {
			continue
		}
		if at := v.find(text); at != nil {
			return at, end
		}
	}
	return nil, start
}

// addressOf joins mentions. ok is false where two are of one field, as in "cli against axi".
func addressOf(mentions []mention) (at address, ok bool) {
	at = address{}
	for _, m := range mentions {
		if at.has(m.field) && at[m.field] != m.value {
			return nil, false
		}
		at[m.field] = m.value
	}
	return at, true
}
