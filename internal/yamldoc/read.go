package yamldoc

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/scalar"
)

// Reader takes typed values from nodes. A null node gives the zero value; a wrong one gives that and a diagnostic.
type Reader struct{ Diags *diag.List }

var kindNames = map[Kind]string{Null: "nothing", List: "a list", Map: "a mapping"}

// Mismatch reports that a node is not the wanted thing.
func (r Reader) Mismatch(n *Node, wanted, hint string) {
	found := kindNames[n.Kind]
	if n.Kind == Scalar {
		found = fmt.Sprintf("%.60q", n.Text)
	}
	r.Diags.Error(n.Pos, diag.CodeWrongType, fmt.Sprintf("expected %s, found %s", wanted, found), hint)
}

// Object checks that n is a mapping with known keys alone. what names it in messages: "a chart".
func (r Reader) Object(n *Node, what string, known ...string) bool {
	const mostKeysNamed = 8
	if n == nil {
		return false
	}
	if n.Kind != Map {
		r.Mismatch(n, what, "write it as keys and values; its keys are "+diag.Enumerate(known, mostKeysNamed))
		return false
	}

	for _, entry := range n.Entries {
		key := entry.Key.Text
		if slices.Contains(known, key) {
			continue
		}
		hint := diag.Suggest(key, known)
		if entry.Value.IsNull() && diag.Nearest(key, known) == "" {
			hint = "inside { } a comma ends a value, so put text or a number that holds one in quotes"
		}
		r.Diags.Error(entry.Key.Pos, diag.CodeUnknownKey, fmt.Sprintf("unknown key %q in %s", key, what), hint)
	}
	return true
}

// Required returns the value of a key that must be given.
func (r Reader) Required(n *Node, key, what string) *Node {
	value := n.Get(key)
	if value == nil || (value.Kind == Scalar && strings.TrimSpace(value.Text) == "") {
		message := fmt.Sprintf("%s needs `%s`", what, key)
		r.Diags.Error(n.Pos, diag.CodeMissingKey, message, fmt.Sprintf("add `%s: ...`", key))
		return nil
	}
	return value
}

// Entries reads a mapping whose keys are the author's own.
func (r Reader) Entries(n *Node, wanted string) []Entry {
	if n.IsNull() {
		return nil
	}
	if n.Kind != Map {
		r.Mismatch(n, wanted, "write each entry as `name: value`")
	}
	return n.Entries
}

// Items reads a list. Anything else stands for a list of one.
func (r Reader) Items(n *Node) []*Node {
	switch {
	case n.IsNull():
		return nil
	case n.Kind == List:
		return n.Items
	}
	return []*Node{n}
}

// Text reads a scalar as it was typed.
func (r Reader) Text(n *Node) string {
	if n.IsNull() {
		return ""
	}
	if n.Kind != Scalar {
		r.Mismatch(n, "text", "put text in double quotes if it holds \": \" or starts with { or [")
		return ""
	}
	return strings.TrimRight(n.Text, "\n")
}

// Choice reads one of a few words.
func (r Reader) Choice(n *Node, what string, choices ...string) string {
	text := r.Text(n)
	if n.Is(Scalar) && !slices.Contains(choices, text) {
		message := fmt.Sprintf("unknown %s %q", what, text)
		r.Diags.Error(n.Pos, diag.CodeUnknownValue, message, diag.Suggest(text, choices))
		return ""
	}
	return text
}

// Int reads a whole number from least to most.
func (r Reader) Int(n *Node, least, most int) int {
	if n.IsNull() {
		return 0
	}
	number, ok := scalar.ParseNumber(n.Text)
	if !ok || number != math.Trunc(number) || number < float64(least) || number > float64(most) {
		r.Mismatch(n, "a whole number", fmt.Sprintf("write one from %d to %d", least, most))
		return 0
	}
	return int(number)
}

// Between reads a number strictly between two others.
func (r Reader) Between(n *Node, low, high float64, example string) float64 {
	if n.IsNull() {
		return 0
	}
	number, ok := scalar.ParseNumber(n.Text)
	if !ok || number <= low || number >= high {
		r.Mismatch(n, fmt.Sprintf("a number between %g and %g", low, high), "for example "+example)
		return 0
	}
	return number
}

// Bool reads true or false.
func (r Reader) Bool(n *Node) bool {
	if n.IsNull() {
		return false
	}
	truth, ok := scalar.ParseTruth(n.Text)
	if !ok {
		r.Mismatch(n, "true or false", "write `true` or `false`")
	}
	return truth
}

// Date reads a day of the calendar.
func (r Reader) Date(n *Node) string {
	text := r.Text(n)
	if !n.Is(Scalar) {
		return ""
	}
	if _, err := time.Parse(time.DateOnly, text); err != nil {
		r.Mismatch(n, "a real date", "write it as year-month-day, such as 2026-12-01")
		return ""
	}
	return text
}
