package draft

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/scalar"
)

var (
	plainWord    = lazy.Compile(`^[A-Za-z_][A-Za-z0-9_./-]*( [A-Za-z0-9_./()^@-]+)*$`)
	notInID      = lazy.Compile(`[^a-z0-9]+`)
	yamlKeywords = strings.Fields("true false yes no on off null y n nan inf")
)

// document is YAML being written.
type document struct {
	text     bytes.Buffer
	ids      map[string]bool // in use
	boardIDs []string
	openList string // the key of the last item
}

func (doc *document) line(format string, args ...any) { fmt.Fprintf(&doc.text, format+"\n", args...) }

// list writes a top-level key with its items, unless there are none.
func (doc *document) list(key string, items []string) {
	if len(items) > 0 {
		doc.line("%s:", key)
	}
	for _, item := range items {
		doc.line("  - %s", item)
	}
}

// item starts an item of a top-level list, and before its first the list.
func (doc *document) item(key, text string) {
	if doc.openList != key {
		doc.line("\n%s:", key)
		doc.openList = key
	}
	doc.line("  - %s", text)
}

// id makes an id of names, unlike any before it.
func (doc *document) id(names ...string) string {
	const longest = 32
	base := notInID.ReplaceAllString(strings.ToLower(strings.Join(names, "-")), "-")
	base = strings.Trim(base[:min(len(base), longest)], "-")
	id := base
	for n := 2; doc.ids[id]; n++ {
		id = fmt.Sprint(base, "-", n)
	}
	doc.ids[id] = true
	return id
}

// word writes text as a YAML scalar that is safe anywhere, in a flow mapping too.
func word(text string) string {
	if plainWord.MatchString(text) && !slices.Contains(yamlKeywords, strings.ToLower(text)) {
		return text
	}
	return expression.Quote(text)
}

// label writes a title that holds names from the data, in which braces must not be taken for a figure's.
func label(text string) string {
	for strings.Contains(text, "{{") {
		text = strings.ReplaceAll(text, "{{", "{ {")
	}
	return word(text)
}

// formulaText keeps an expression readable: single quotes leave its own quotes alone.
func formulaText(formula string) string {
	if plainWord.MatchString(formula) {
		return word(formula)
	}
	return "'" + strings.ReplaceAll(formula, "'", "''") + "'"
}

func literal(value scalar.Value) string {
	switch value.Kind {
	case scalar.Missing:
		return "null"
	case scalar.Text:
		return word(value.Text)
	}
	return value.String()
}

// mapping writes entries such as "by: model" on one line.
func mapping(entries ...string) string { return "{" + strings.Join(entries, ", ") + "}" }

// block writes entries each on its own line, as an item of a top-level list.
func block(entries ...string) string { return strings.Join(entries, "\n    ") }

// fieldEntry writes a key whose value is a field.
func fieldEntry(key string, field *profile.Column) string { return key + ": " + word(field.Name) }

func fieldList(fields []*profile.Column) string {
	return "[" + lists.Join(profile.Names(fields), ", ", word) + "]"
}

// where writes a filter for the values that some fields have in one row.
func where(row int32, fields []*profile.Column) string {
	entry := func(c *profile.Column) string { return word(c.Name) + ": " + literal(c.At(row)) }
	return mapping(lists.Map(fields, entry)...)
}
