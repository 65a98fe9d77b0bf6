package audit

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

// name shows a value of a field to the reader. One that is not public is only hinted at: "one model", or
// "an excluded model".
func (d *dataSet) name(field string, value scalar.Value) string {
	switch {
	case d.canName(field, value):
		return d.labels.Name(field, value)
	case d.publishes(field):
		return "an excluded " + field
	}
	return "one " + field
}

// names is name for one value of each of some fields: "Sonnet, No memory".
func (d *dataSet) names(fields []string, values []scalar.Value) string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = d.name(field, values[i])
	}
	return strings.Join(names, ", ")
}

// canName reports whether a value is in the published rows. A missing value gives nothing away.
func (d *dataSet) canName(field string, value scalar.Value) bool {
	if !d.publishes(field) {
		return false
	}
	if value.Kind == scalar.Missing {
		return true
	}
	_, isCounted := d.set.Frame.Column(field).Match(value.String(), value)
	return isCounted
}

// publishes reports whether a field is a column of the published rows.
func (d *dataSet) publishes(field string) bool {
	return !d.isWithheld() && slices.Contains(recipe.Texts(d.def.Named), field)
}
