package figures

import (
	"cmp"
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

// Labels names and orders the values of fields, as the rows spell them.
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
	rank int
}

func matchLabels(s *study.Study, sets map[string]*measure.Set, diags *diag.List) *Labels {
	labels := &Labels{ByField: map[string][]evidence.Label{}, known: map[fieldValue]label{}}
	var named []string
	for _, data := range s.Data {
		named = append(named, recipe.Texts(data.Named)...)
	}
	for _, def := range s.Labels {
		field := def.Field.Text
		if nearest := diag.Nearest(field, named); nearest != "" && !slices.Contains(named, field) {
			diags.Warn(def.Field.Pos, diag.CodeUnusedLabels, fmt.Sprintf("no figure uses the field %q, so these labels show nowhere", field), diag.Suggest(field, named))
		}
		for rank, literal := range def.Values {
			for _, data := range s.Data {
				if set := sets[data.Name]; set != nil && set.Frame.Column(field) != nil {
					level, ok := match(set.Frame, field, literal)
					// "4.1" is no label for the rows of "4.10" if that has its own.
					spelledOut := literal.Text != level.String() && slices.ContainsFunc(def.Values, func(other study.Literal) bool { return other.Text == level.String() })
					if _, seen := labels.known[fieldValue{field, level}]; ok && !seen && !spelledOut {
						labels.known[fieldValue{field, level}] = label{def.Names[rank], rank}
						labels.ByField[field] = append(labels.ByField[field], evidence.Label{Value: level, Label: def.Names[rank]})
					}
				}
			}
		}
	}
	return labels
}

// match finds the value of a field that the author's literal names.
func match(frame *measure.Frame, field string, literal study.Literal) (scalar.Value, bool) {
	if literal.Value.Kind == scalar.Missing {
		_, levels := frame.Column(field).Levels()
		return scalar.Value{}, slices.Contains(levels, scalar.Value{})
	}
	return frame.Column(field).Match(literal.Text, literal.Value)
}

// Name is how a value is shown.
func (l *Labels) Name(field string, value scalar.Value) string {
	if label, ok := l.known[fieldValue{field, value}]; ok {
		return label.name
	}
	if value.Kind == scalar.Text && strings.TrimSpace(value.Text) == "" {
		return "(empty)"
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

// category is one value of a grouping field.
type category struct {
	field string
	value scalar.Value
	name  string
	rank  int
	total bool
}

// ranks gives a function that orders the values of a field: as labelled, then as first read, and missing last.
func (l *Labels) ranks(frame *measure.Frame, field string) func(scalar.Value) category {
	const unlabelled, missing = 1 << 24, 1 << 30
	_, levels := frame.Column(field).Levels()
	firstRead := make(map[scalar.Value]int, len(levels))
	for i, level := range levels {
		firstRead[level] = i
	}
	return func(value scalar.Value) category {
		c := category{field: field, value: value, name: l.Name(field, value), rank: unlabelled + firstRead[value]}
		if label, ok := l.known[fieldValue{field, value}]; ok {
			c.rank = label.rank
		} else if value.Kind == scalar.Missing {
			c.rank = missing
		}
		return c
	}
}

func byRank(a, b category) int { return cmp.Compare(a.rank, b.rank) }

// categories lists the values that a field has in any of the selections, in order.
func (b *builder) categories(field recipe.Word, selections ...selection) ([]category, bool) {
	var all []category
	named := map[string]category{}
	for _, s := range selections {
		rank := b.Labels.ranks(s.frame, field.Text)
		for _, value := range s.frame.Distinct(s.frame.Select(s.where), field.Text) {
			c := rank(value)
			twin, seen := named[c.name]
			if !seen {
				named[c.name], all = c, append(all, c)
			} else if s.level(twin) != value {
				b.refuseTwins(field, twin, c)
				return nil, false
			}
		}
	}
	slices.SortStableFunc(all, byRank)
	return all, true
}

func (b *builder) refuseTwins(field recipe.Word, first, second category) {
	b.diags.Error(field.Pos, diag.CodeDuplicateLabel, fmt.Sprintf("the values %q and %q of %q would both be shown as %q", first.value, second.value, field.Text, first.name),
		"give them different labels; to count them together, define a field that maps both to one value")
}
