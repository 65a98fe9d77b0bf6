package evidence

import (
	"strings"

	"github.com/recount/recount/internal/scalar"
)

// BlankName is how a value of no text, or only spaces, is shown.
const BlankName = "(empty)"

// Names has the label of each value that has one, by field.
type Names map[string]map[scalar.Value]string

// Names indexes the labels.
func (e *Evidence) Names() Names {
	n := Names{}
	for field, labels := range e.Labels {
		n[field] = map[scalar.Value]string{}
		for _, label := range labels {
			n[field][label.Value] = label.Label
		}
	}
	return n
}

// Of is the name that a chart or table shows for a value of a field.
func (n Names) Of(field string, value scalar.Value) string {
	if label, ok := n[field][value]; ok {
		return label
	}
	if strings.TrimSpace(value.String()) == "" {
		return BlankName
	}
	return value.String()
}

// Selection is the name of the one value that a recipe holds a field to.
type Selection struct{ Field, Name string }

// Selections lists those of a figure that has a recipe, in the order of their fields.
func (n Names) Selections(figure *Figure) []Selection {
	all := make([]Selection, 0, len(figure.Recipe.Where))
	for _, field := range figure.Recipe.Where.Fields() {
		if values := figure.Recipe.Where[field]; len(values) == 1 {
			all = append(all, Selection{field, n.Of(field, values[0])})
		}
	}
	return all
}
