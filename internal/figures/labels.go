package figures

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
)

// Labels names and orders the values of fields, as the rows write them.
type Labels struct {
	ByField map[string][]evidence.Label
	known   map[fieldValue]label
}

type fieldValue struct {
	field string
	value scalar.Value
}

type label struct {
	name string
	rank int // its place among the field's labels
}

// matchLabels finds the values that a study's labels name, in each data set that was loaded.
func matchLabels(s *study.Study, sets map[string]*measure.Set) (*Labels, diag.List) {
	var usedFields []string
	var frames []*measure.Frame
	for _, data := range s.Data {
		usedFields = append(usedFields, recipe.Texts(data.Named)...)
		if set := sets[data.Name]; set != nil {
			frames = append(frames, set.Frame)
		}
	}

	labels := &Labels{ByField: map[string][]evidence.Label{}, known: map[fieldValue]label{}}
	var diags diag.List
	for _, def := range s.Labels {
		field := def.Field.Text
		misspelled := !slices.Contains(usedFields, field) && diag.Nearest(field, usedFields) != ""
		if misspelled {
			message := fmt.Sprintf("no figure uses the field %q, so these labels show nowhere", field)
			diags.Warn(def.Field.Pos, diag.CodeUnusedLabels, message, diag.Suggest(field, usedFields))
		}
		for rank := range def.Values {
			for _, frame := range frames {
				labels.add(def, rank, frame)
			}
		}
	}
	return labels, diags
}

// add gives one of a field's labels to the value that it names in a frame, if there is one.
func (l *Labels) add(def study.FieldLabels, rank int, frame *measure.Frame) {
	field := def.Field.Text
	if frame.Column(field) == nil {
		return
	}
	literal := def.Values[rank]
	value, found := matchLiteral(frame, field, literal)
	key := fieldValue{field, value}
	_, labelled := l.known[key]
	if !found || labelled {
		return
	}

	// "4.1" is no label for the rows of "4.10" if that has its own.
	isExact := func(other study.Literal) bool { return other.Text == value.String() }
	if !isExact(literal) && slices.ContainsFunc(def.Values, isExact) {
		return
	}

	name := def.Names[rank]
	l.known[key] = label{name: name, rank: rank}
	l.ByField[field] = append(l.ByField[field], evidence.Label{Value: value, Label: name})
}

// Name is how a value is shown.
func (l *Labels) Name(field string, value scalar.Value) string {
	if label, ok := l.known[fieldValue{field, value}]; ok {
		return label.name
	}
	if value.Kind == scalar.Text && strings.TrimSpace(value.Text) == "" {
		return evidence.BlankName
	}
	return value.String()
}

// Names is Name for each of some values of one field.
func (l *Labels) Names(field string, values []scalar.Value) []string {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = l.Name(field, value)
	}
	return names
}
