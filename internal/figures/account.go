package figures

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

// account puts a recipe into words.
func (b *builder) account(data *study.DataSet, r recipe.Figure) string {
	measured := describe(r.Measure)
	text := fmt.Sprintf("%s%s, over %s", strings.ToUpper(measured[:1]), measured[1:], b.describeRows(r.Data, r.Where))
	if r.As != "" {
		changed := maps.Clone(r.Baseline)
		maps.DeleteFunc(changed, func(field string, _ []scalar.Value) bool { return slices.Equal(r.Baseline[field], r.Where[field]) })
		baseline := "the same again"
		if len(changed) > 0 {
			baseline = "the same where " + b.describeFilter(changed)
		}
		text += describeVersus(r, baseline)
	}
	text += "."
	for _, formula := range data.Fields {
		if data.Group == nil && slices.Contains(recipe.Texts(r.Measure.Fields()), formula.Name) {
			text += fmt.Sprintf(" “%s” is defined as: %s.", formula.Name, formula.Expr.Text)
		}
	}
	if data.Group != nil {
		for _, field := range data.Group.Fields {
			if field.Name == r.Measure.Field.Text {
				text += fmt.Sprintf(" Each row is a group, and “%s” is %s in it.", field.Name, describe(field.Measure))
			}
		}
	}
	return text
}

func describeVersus(r recipe.Figure, baseline string) string {
	switch {
	case r.As == recipe.AsRatio:
		return ", divided by " + baseline
	case r.As == recipe.AsChange:
		return ", as a change from " + baseline
	case r.As != recipe.AsDifference:
		return fmt.Sprintf(", against %s. Attempts are paired by %s, and this counts the pairs in which the first side is %s", baseline, diag.Enumerate(r.PairBy, len(r.PairBy)), r.As)
	case r.Test != nil && !r.Test.Task.IsZero():
		return fmt.Sprintf(", less %s. That difference is taken for each %s, and this is their mean", baseline, r.Test.Task.Text)
	}
	return ", less " + baseline
}

func describe(m recipe.Measure) string {
	f := "“" + m.Field.Text + "”"
	switch {
	case m.Field.IsZero():
		return "the number of rows"
	case m.Kind == recipe.Count:
		return "the number of rows in which " + f + " is true"
	case m.Kind == recipe.Distinct:
		return "the number of different values of " + f
	case !m.Of.IsZero() || !m.Per.IsZero():
		return fmt.Sprintf("the sum of %s divided by the sum of “%s%s”", f, m.Of.Text, m.Per.Text)
	case !m.Any.IsZero():
		return fmt.Sprintf("the share of the values of “%s” that have a row in which %s is true", m.Any.Text, f)
	case m.Kind == recipe.Rate:
		return "the share of rows in which " + f + " is true"
	case m.Kind == recipe.Share:
		return fmt.Sprintf("the part of the sum of %s that falls on the %d values of “%s” with the largest sums", f, m.Top, m.By.Text)
	case m.Kind == recipe.PassAt:
		return fmt.Sprintf("the chance that %s is true in at least one of %s at a task, averaged by “%s”", f, units.Plural(m.K, "attempt"), m.Task.Text)
	case m.Kind == recipe.PassAll:
		return fmt.Sprintf("the chance that %s is true in each of %s at a task, averaged by “%s”", f, units.Plural(m.K, "attempt"), m.Task.Text)
	case m.Kind == recipe.Quantile:
		return fmt.Sprintf("the %g quantile of %s", m.Q, f)
	case m.Kind == recipe.Min:
		return "the smallest value of " + f
	case m.Kind == recipe.Max:
		return "the largest value of " + f
	}
	return "the " + m.Kind + " of " + f
}

func (b *builder) describeRows(data string, where recipe.Filter) string {
	if len(where) == 0 {
		return "all counted rows of “" + data + "”"
	}
	return "the rows of “" + data + "” where " + b.describeFilter(where)
}

func (b *builder) describeFilter(filter recipe.Filter) string {
	var clauses []string
	for _, field := range slices.Sorted(maps.Keys(filter)) {
		names := b.Labels.Names(field, filter[field])
		if len(names) == 0 {
			clauses = append(clauses, field+" has none of its values")
			continue
		}
		clauses = append(clauses, field+" is “"+strings.Join(names, "” or “")+"”")
	}
	return strings.Join(clauses, ", and ")
}
