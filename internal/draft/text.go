package draft

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/scalar"
)

var (
	plainWord    = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_./-]*( [A-Za-z0-9_./()^@-]+)*$`)
	plainPhrase  = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_./:, #-]*$`)
	notInID      = regexp.MustCompile(`[^a-z0-9]+`)
	yamlKeywords = []string{"true", "false", "yes", "no", "on", "off", "null", "y", "n", "nan", "inf"}
	exprKeywords = []string{"true", "false", "nil", "in", "not", "and", "or", "let", "if", "else", "matches", "contains", "startsWith", "endsWith", "outer"}
)

// quote writes a string that YAML and expressions both read back as it is.
func quote(text string) string { return strconv.Quote(strings.ToValidUTF8(text, "\ufffd")) }

// word writes text as a YAML scalar that is safe anywhere, in a flow mapping too.
func word(text string) string {
	if plainWord.MatchString(text) && !slices.Contains(yamlKeywords, strings.ToLower(text)) {
		return text
	}
	return quote(text)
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

// label writes a title that holds names from the data, in which braces must not be taken for a figure's.
func label(format string, args ...any) string {
	text := fmt.Sprintf(format, args...)
	for strings.Contains(text, "{{") {
		text = strings.ReplaceAll(text, "{{", "{ {")
	}
	return word(text)
}

func list(columns []*column) string {
	return "[" + strings.Join(mapped(names(columns), word), ", ") + "]"
}

// expression reads the field in a formula, whatever it is called.
func (c *column) expression() string {
	text := "$env"
	for i, step := range c.path {
		switch plain := identifier.MatchString(step) && !slices.Contains(exprKeywords, step); {
		case plain && i == 0:
			text = step
		case plain:
			text += "." + step
		default:
			text += "[" + quote(step) + "]"
		}
	}
	return text
}

func (c *column) textExpression() string {
	if c.isNumber() || c.isTruth() {
		return "string(" + c.expression() + ")"
	}
	return c.expression()
}

// noun is a field's name for a sentence: "model" for llmConfig.model.
func (c *column) noun() string {
	own := words(c.path[len(c.path)-1])
	if len(own) > 1 && slices.Contains([]string{"id", "name"}, own[len(own)-1]) {
		own = own[:len(own)-1]
	}
	if len(own) == 0 || (c.captured && !slices.Contains([]string{"model", "task", "repeat"}, c.name)) {
		return "group"
	}
	return strings.Join(own, " ")
}

// document is YAML being written.
type document struct {
	strings.Builder
	ids map[string]bool
}

func (d *document) line(format string, args ...any) { fmt.Fprintf(d, format+"\n", args...) }

// id makes an id of names, unlike any before it.
func (d *document) id(parts ...string) string {
	const longest = 48
	base := notInID.ReplaceAllString(strings.ToLower(strings.Join(parts, "-")), "-")
	base = strings.Trim(base[:min(len(base), longest)], "-")
	id := base
	for n := 2; d.ids[id]; n++ {
		id = fmt.Sprint(base, "-", n)
	}
	d.ids[id] = true
	return id
}
