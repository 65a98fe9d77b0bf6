package figures

import (
	"fmt"
	"maps"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
)

const checkWhereHint = "check that `where` selects the rows you mean"

// selection is a figure's definition with its conditions matched to the values that the rows have.
type selection struct {
	def           *study.Figure
	frame         *measure.Frame // nil for a quoted figure
	where, versus recipe.Filter
}

func (b *builder) selectRows(def *study.Figure) (selection, bool) {
	if def.Data == nil {
		return selection{def: def}, true
	}
	set := b.sets[def.Data.Name]
	if set == nil {
		return selection{def: def}, false
	}

	where, whereOK := b.filter(def.Data, def.Where)
	versus, versusOK := b.filter(def.Data, def.Versus)
	if whereOK {
		b.warnOfLostAbsences(def, where)
	}
	return selection{def: def, frame: set.Frame, where: where, versus: versus}, whereOK && versusOK
}

// filter matches conditions to the rows' values, and reports each value that no row has.
func (b *builder) filter(data *study.DataSet, conditions []study.Condition) (recipe.Filter, bool) {
	frame := b.frameOf(data)
	filter := recipe.Filter{}
	allKnown := true
	for _, condition := range conditions {
		field := condition.Field.Text
		for _, literal := range condition.Values {
			value, known := matchLiteral(frame, field, literal)
			if !known {
				allKnown = false
				b.refuseValue(data, field, literal)
			} else if !slices.Contains(filter[field], value) {
				filter[field] = append(filter[field], value)
			}
		}
	}
	return filter, allKnown
}

// matchLiteral finds the value of a field that the author's literal names.
func matchLiteral(frame *measure.Frame, field string, literal study.Literal) (scalar.Value, bool) {
	column := frame.Column(field)
	if literal.Value.Kind == scalar.Missing {
		_, values := column.Levels()
		return scalar.Value{}, slices.Contains(values, scalar.Value{})
	}
	return column.Match(literal.Text, literal.Value)
}

func (b *builder) refuseValue(data *study.DataSet, field string, literal study.Literal) {
	_, values := b.frameOf(data).Column(field).Levels()
	known := make([]string, len(values))
	for i, value := range values {
		known[i] = value.String()
	}

	hint := diag.Suggest(literal.Text, known)
	if i := slices.Index(b.labels.Names(field, values), literal.Text); i >= 0 {
		hint = fmt.Sprintf("that is its label; the value is %q", known[i])
	}
	message := fmt.Sprintf("no counted row of %q has %s = %q", data.Name, field, literal.Text)
	b.diags.Error(literal.Pos, diag.CodeUnknownValue, message, hint)
}

// rows lists the rows that `where` selects.
func (s selection) rows() []int32 {
	return s.frame.Select(s.where)
}

// valueOf gives a category's value as this data set writes it. The category may come from another data set.
func (s selection) valueOf(c category) scalar.Value {
	if c.value.Kind == scalar.Missing {
		return c.value
	}
	if value, ok := s.frame.Column(c.field).Match(c.value.String(), c.value); ok {
		return value
	}
	return c.value
}

// within narrows a copy of the selection to one value of each of some fields.
func (s selection) within(categories ...category) selection {
	if s.frame == nil {
		return s
	}
	s.where = maps.Clone(s.where)
	for _, c := range categories {
		if c.total {
			continue
		}
		value := s.valueOf(c)
		allowed, limited := s.where[c.field]
		if limited && !slices.Contains(allowed, value) {
			s.where[c.field] = []scalar.Value{}
		} else {
			s.where[c.field] = []scalar.Value{value}
		}
	}
	return s
}

// recipe makes the definition's number from the selected rows. A quoted figure has an empty one.
func (s selection) recipe() recipe.Figure {
	if s.frame == nil {
		return recipe.Figure{}
	}
	r := recipe.Figure{Data: s.def.Data.Name, Where: s.where, Measure: s.def.Measure, As: s.def.As}
	if r.As != "" {
		r.Baseline = maps.Clone(s.where)
		maps.Copy(r.Baseline, s.versus)
	}
	return r
}
