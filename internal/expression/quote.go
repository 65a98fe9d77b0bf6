package expression

import (
	"slices"
	"strconv"
	"strings"

	"github.com/recount/recount/internal/lazy"
)

var (
	bareName      = lazy.Compile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	reservedNames = strings.Fields("true false nil in not and or let if else " +
		"matches contains startsWith endsWith outer")
)

// Quote writes a string that YAML and expressions both read back as it is.
func Quote(text string) string { return strconv.Quote(strings.ToValidUTF8(text, "\ufffd")) }

// Field writes an expression that reads the field at a path, whatever it is called: usage.cost, or $env["a b"].
func Field(path []string) string { return strings.TrimPrefix(Member(wholeRow, path), wholeRow+".") }

// Member writes an expression that reads what an object has at a path.
func Member(object string, path []string) string {
	for _, step := range path {
		if bareName.MatchString(step) && !slices.Contains(reservedNames, step) {
			object += "." + step
		} else {
			object += "[" + Quote(step) + "]"
		}
	}
	return object
}
