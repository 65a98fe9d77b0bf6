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

// selection is a figure's definition with its conditions matched to the values that the rows have.
type selection struct {
	def           *study.Figure
	frame         *measure.Frame // nil for a quoted figure
	where, versus recipe.Filter
}

func (b *builder) selection(def *study.Figure) (s selection, ok bool) {
	if s.def = def; def.Data == nil {
		return s, true
	}
	set := b.sets[def.Data.Name]
	if set == nil {
		return s, false
	}
	s.frame = set.Frame
	s.where, ok = b.filter(def.Data, def.Where)
	var versusOK bool
	s.versus, versusOK = b.filter(def.Data, def.Versus)
	return s, ok && versusOK
}

func (b *builder) filter(data *study.DataSet, conditions []study.Condition) (recipe.Filter, bool) {
	frame, filter, sound := b.sets[data.Name].Frame, recipe.Filter{}, true
	for _, condition := range conditions {
		field := condition.Field.Text
		for _, literal := range condition.Values {
			level, ok := match(frame, field, literal)
			if !ok {
				sound = false
				b.refuseValue(data, field, literal)
			} else if !slices.Contains(filter[field], level) {
				filter[field] = append(filter[field], level)
			}
		}
	}
	return filter, sound
}

func (b *builder) refuseValue(data *study.DataSet, field string, literal study.Literal) {
	_, levels := b.sets[data.Name].Frame.Column(field).Levels()
	known := make([]string, len(levels))
	for i, level := range levels {
		known[i] = level.String()
	}
	hint := diag.Suggest(literal.Text, known)
	if i := slices.Index(b.Labels.Names(field, levels), literal.Text); i >= 0 {
		hint = fmt.Sprintf("that is its label; the value is %q", known[i])
	}
	b.diags.Error(literal.Pos, diag.CodeUnknownValue, fmt.Sprintf("no counted row of %q has %s = %q", data.Name, field, literal.Text), hint)
}

// level spells a category, which may come from another data set, as this one does.
func (s selection) level(c category) scalar.Value {
	if c.value.Kind != scalar.Missing {
		if level, ok := s.frame.Column(c.field).Match(c.value.String(), c.value); ok {
			return level
		}
	}
	return c.value
}

// within narrows the selection to one value of each of some fields.
func (s selection) within(categories ...category) selection {
	if s.frame == nil {
		return s
	}
	s.where = maps.Clone(s.where)
	for _, c := range categories {
		if c.total {
			continue
		}
		level := s.level(c)
		if allowed, limited := s.where[c.field]; limited && !slices.Contains(allowed, level) {
			s.where[c.field] = []scalar.Value{}
		} else {
			s.where[c.field] = []scalar.Value{level}
		}
	}
	return s
}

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
