package draft

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
)

var (
	plainWord  = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_./-]*( [A-Za-z0-9_./()^@-]+)*$`)
	identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	notInID    = regexp.MustCompile(`[^a-z0-9]+`)

	yamlKeywords       = []string{"true", "false", "yes", "no", "on", "off", "null", "y", "n", "nan", "inf"}
	expressionKeywords = []string{
		"true", "false", "nil", "in", "not", "and", "or", "let", "if", "else",
		"matches", "contains", "startsWith", "endsWith", "outer",
	}
)

// document is YAML being written.
type document struct {
	text bytes.Buffer
	ids  map[string]bool // in use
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

// quote writes a string that YAML and expressions both read back as it is.
func quote(text string) string { return strconv.Quote(strings.ToValidUTF8(text, "\ufffd")) }

// word writes text as a YAML scalar that is safe anywhere, in a flow mapping too.
func word(text string) string {
	if plainWord.MatchString(text) && !slices.Contains(yamlKeywords, strings.ToLower(text)) {
		return text
	}
	return quote(text)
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

// fieldEntry writes a key whose value is a field.
func fieldEntry(key string, field *column) string { return key + ": " + word(field.name) }

func fieldList(fields []*column) string { return "[" + lists.Join(names(fields), ", ", word) + "]" }

// where writes a filter for the values that some fields have in one row.
func where(row int32, fields []*column) string {
	return mapping(lists.Map(fields, func(c *column) string { return word(c.name) + ": " + literal(c.at(row)) })...)
}

// expression reads the field in a formula, whatever it is called.
func (c *column) expression() string { return strings.TrimPrefix("$env"+memberSteps(c.path), "$env.") }

func memberSteps(path []string) string {
	return lists.Join(path, "", func(step string) string {
		if identifier.MatchString(step) && !slices.Contains(expressionKeywords, step) {
			return "." + step
		}
		return "[" + quote(step) + "]"
	})
}

// isAmong writes a test for some of the field's values.
func (c *column) isAmong(values []scalar.Value) string {
	read := c.expression()
	write := func(v scalar.Value) string { return quote(v.Text) }
	if !c.isText() {
		write = scalar.Value.String
	} else if !c.every(func(v scalar.Value) bool { return v.Kind == scalar.Text }) { // true, 0 and "error" in one field
		read = "lower(string(" + read + "))"
		write = func(v scalar.Value) string { return quote(strings.ToLower(v.String())) }
	}
	if len(values) == 1 {
		return read + " == " + write(values[0])
	}
	return read + " in [" + lists.Join(values, ", ", write) + "]"
}

func (c *column) textExpression() string {
	if c.isText() {
		return c.expression()
	}
	return "string(" + c.expression() + ")"
}
