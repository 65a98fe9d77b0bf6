package audit

import (
	"math"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

// amount is a numeric field, with the figures that measure it.
type amount struct {
	guess.Amount
	figures []*figures.Figure
}

// measuredAmounts lists the fields of which some figure takes a mean, a sum or the like. Of grouped rows, those are
// the fields that `group` summarised.
func measuredAmounts(data *dataSet) []*amount {
	measureOf := func(m recipe.Measure) recipe.Measure { return measureOfAttempts(data, m) }
	return amountsBehind(data.figures, measureOf, func(field string) *amount { return newAmount(data, field) })
}

// amountsAsCounted is measuredAmounts for the rows after any grouping. It goes by the figures' units, and by no name.
func amountsAsCounted(data *dataSet) []*amount {
	measureOf := func(m recipe.Measure) recipe.Measure { return m }
	return amountsBehind(data.figures, measureOf, func(field string) *amount {
		return &amount{Amount: guess.Amount{Field: field, Unit: units.Count, Values: data.numbers(field)}}
	})
}

// amountsBehind lists each measured field once. Where figures show it in several units, that of a resource wins.
func amountsBehind(
	all []*figures.Figure, measureOf func(recipe.Measure) recipe.Measure, load func(field string) *amount,
) (amounts []*amount) {
	byField := map[string]*amount{}
	for f, leaf := range leavesOf(all) {
		measured := measureOf(leaf)
		if !measure.TraitsOf(measured).Quantity {
			continue
		}
		m := byField[measured.Field.Text]
		if m == nil {
			m = load(measured.Field.Text)
			byField[measured.Field.Text] = m
			amounts = append(amounts, m)
		}

		if len(m.figures) == 0 || m.figures[len(m.figures)-1] != f {
			m.figures = append(m.figures, f)
		}
		if guess.IsResource(f.Unit) && len(f.Recipe.Measure.Terms) == 0 {
			m.Unit = f.Unit
		}
	}
	return amounts
}

// measureOfAttempts is the measure by which `group` made the field of another, or else that other one.
func measureOfAttempts(data *dataSet, m recipe.Measure) recipe.Measure {
	if data.def.Group == nil {
		return m
	}
	for _, made := range data.def.Group.Fields {
		if made.Name == m.Field.Text {
			return made.Measure
		}
	}
	return m
}

// amountsLike lists the loaded fields that a check's `wants` picks, whether or not a figure measures them.
func amountsLike(data *dataSet, wants func(attempts.Sampled) bool) []*amount {
	var amounts []*amount
	for _, field := range data.fieldsLike(wants) {
		amounts = append(amounts, newAmount(data, field))
	}
	return amounts
}

// newAmount takes a field of the rows before any grouping, and goes by its name. A computed field whose name says
// nothing, as `paid: bill.cost ?? 0`, goes by its first input's.
func newAmount(data *dataSet, field string) *amount {
	m := &amount{Amount: guess.Amount{Field: field, Name: fieldname.Split(field)}}
	m.Values, _ = data.set.Attempts.Column(field).Numbers()
	m.Unit = guess.Unit(m.Name)
	if inputs := pathsBehind(data.def.Fields, field); m.Unit == units.Score && len(inputs) > 0 {
		m.Unit = guess.Unit(fieldname.Split(inputs[0]))
	}
	return m
}

// pathsBehind lists the paths of a raw row that a field rests on. One that is not computed rests on itself.
func pathsBehind(formulas []recipe.Formula, field string) []string {
	program := programOf(formulas)
	var paths []string
	for _, input := range program.Field(recipe.Word{Text: field}).Inputs {
		paths = append(paths, program.Inputs[input].Text)
	}
	return paths
}

func programOf(formulas []recipe.Formula) *expression.Program {
	program := &expression.Program{}
	for _, formula := range formulas {
		program.Define(formula.Name, formula.Expr)
	}
	return program
}

// nounsOf lists some amounts: "cost and input tokens".
func nounsOf(amounts []*amount) string {
	var nouns []string
	for _, m := range amounts {
		nouns = lists.AppendOnce(nouns, m.Noun())
	}
	return listAll(nouns)
}

// countsTokens picks a count of tokens that any attempt has.
func countsTokens(field attempts.Sampled) bool { return isWholeAmount(field, units.Tokens) }

// isWholeCost picks the cost of an attempt, and no part of it.
func isWholeCost(field attempts.Sampled) bool { return isWholeAmount(field, units.USD) }

func isWholeAmount(field attempts.Sampled, unit string) bool {
	name := fieldname.Split(field.Path)
	isNumeric := field.Truths == 0 && field.Texts <= field.Numbers
	return isNumeric && guess.Unit(name) == unit && !guess.IsExtra(name) && !guess.IsSigned(name)
}

// mostTokens gives each row's largest count of tokens, since a total and its parts cannot be added. It is NaN for a
// row that has none.
func mostTokens(tokens []*amount, rows int) []float64 {
	most := slices.Repeat([]float64{math.NaN()}, rows)
	for _, m := range tokens {
		for row, value := range m.Values {
			if value > most[row] || math.IsNaN(most[row]) {
				most[row] = value
			}
		}
	}
	return most
}
