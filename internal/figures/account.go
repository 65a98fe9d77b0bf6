package figures

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
)

// account puts a recipe into words: "The mean of “cost”, over the rows of “runs” where model is “Sonnet”."
func (b *builder) account(data *study.DataSet, r recipe.Figure) string {
	measured := measure.Describe(r.Measure)
	rows := b.describeRows(r.Data, r.Where)
	versus := ""
	if r.As != "" {
		versus = describeVersus(r, b.describeBaseline(r))
	}
	definitions := describeDefinitions(data, r.Measure)
	return strings.ToUpper(measured[:1]) + measured[1:] + ", over " + rows + versus + "." + definitions
}

func (b *builder) describeRows(data string, where recipe.Filter) string {
	if len(where) == 0 {
		return "all counted rows of “" + data + "”"
	}
	return "the rows of “" + data + "” where " + b.describeFilter(where)
}

func (b *builder) describeFilter(filter recipe.Filter) string {
	return lists.Join(filter.Fields(), ", and ", func(field string) string {
		if values := filter[field]; len(values) == 1 {
			return b.describeOnly(fieldValue{field, values[0]})
		}
		return b.describeAllowed(field, filter[field])
	})
}

// describeOnly is describeAllowed for one value, worked out once for the many figures that select it.
func (b *builder) describeOnly(selected fieldValue) string {
	clause, isKnown := b.clauses[selected]
	if !isKnown {
		clause = b.describeAllowed(selected.field, []scalar.Value{selected.value})
		b.clauses[selected] = clause
	}
	return clause
}

func (b *builder) describeAllowed(field string, values []scalar.Value) string {
	if len(values) == 0 {
		return field + " has none of its values"
	}
	describe := func(value scalar.Value) string { return b.describeValue(field, value) }
	return field + " is " + lists.Join(values, " or ", describe)
}

// describeValue gives a label with the value that a reader must look for in the download: “No memory” (“without” in
// the rows).
func (b *builder) describeValue(field string, value scalar.Value) string {
	label := b.labels.Name(field, value)
	if label == value.String() {
		return "“" + label + "”"
	}
	return "“" + label + "” (“" + value.String() + "” in the rows)"
}

// describeBaseline names only what sets the baseline's rows apart from the figure's own.
func (b *builder) describeBaseline(r recipe.Figure) string {
	changed := recipe.Filter{}
	for field, values := range r.Baseline {
		if !slices.Equal(values, r.Where[field]) {
			changed[field] = values
		}
	}
	if len(changed) == 0 {
		return "the same again"
	}
	return "the same where " + b.describeFilter(changed)
}

// describeVersus says how a figure is set against its baseline.
func describeVersus(r recipe.Figure, baseline string) string {
	switch r.As {
	case recipe.AsRatio:
		return ", divided by " + baseline
	case recipe.AsChange:
		return ", as a change from " + baseline
	case recipe.AsLower, recipe.AsHigher:
		const text = ", against %s. Attempts are paired by %s, and this counts the pairs in which the first side is %s"
		return fmt.Sprintf(text, baseline, diag.Enumerate(r.PairBy, len(r.PairBy)), r.As)
	case recipe.AsDifference:
		text := ", minus " + baseline
		if !r.TestedOver().IsZero() && !measure.TraitsOf(r.Measure).LeavesOneOut {
			text += fmt.Sprintf(". That difference is taken for each %s, and this is their mean", r.Test.Task.Text)
		}
		return text
	}
	return ""
}

// describeDefinitions has a sentence for each field that the measure reads and the study defines.
func describeDefinitions(data *study.DataSet, m recipe.Measure) string {
	var text string
	if data.Group != nil {
		read := recipe.Texts(m.ValueFields())
		for _, field := range data.Group.Fields {
			if slices.Contains(read, field.Name) {
				measured := measure.Describe(field.Measure)
				text += fmt.Sprintf(" Each row is a group, and “%s” is %s in it.", field.Name, measured)
			}
		}
		return text
	}

	read := recipe.Texts(m.Fields())
	for _, formula := range data.Fields {
		if slices.Contains(read, formula.Name) {
			text += " “" + formula.Name + "” is defined as: " + formula.Expr.Text + "."
		}
	}
	return text
}
