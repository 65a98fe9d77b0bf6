package audit

import (
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

// amount is a numeric field of the rows before any grouping.
type amount struct {
	quantity // its unit is that of a resource, or units.Score, or for anything else units.Count

	name    fieldname.Words
	values  []float64 // by row, with NaN for missing
	figures []*figures.Figure
}

// What the name of a field says of its numbers.
var (
	costWords   = []string{"cost", "costs", "usd", "dollars", "cents", "spend", "spent"}
	tokenWords  = []string{"tokens", "token", "toks", "tok"}
	outputWords = []string{"output", "completion", "out"}
	millisWords = []string{"ms", "millis", "milliseconds"}
	timeWords   = []string{"seconds", "secs", "sec", "duration", "latency", "elapsed", "runtime", "time", "wall"}
	// limitWords mark a setting or a ratio, which no attempt used up.
	limitWords = []string{"max", "min", "limit", "budget", "per", "rate", "ratio", "id", "ids", "index", "config"}
	// signedWords mark a difference, which is properly negative.
	signedWords = []string{
		"delta", "diff", "difference", "change", "gain", "margin", "saved", "savings", "net", "advantage", "lift",
	}
	// unboundedWords mark a number that has no full marks.
	unboundedWords = []string{
		"count", "n", "num", "turns", "steps", "calls", "lines", "files", "bytes", "size", "length", "memory", "mb",
		"gb", "kb", "loss", "perplexity", "error", "errors", "mse", "rmse", "mae", "distance", "speedup", "throughput",
		"minutes", "hours", "price", "retries", "violations", "temperature", "elo", "rank",
	}
)

// unitByName tells what a field holds where no figure says.
func unitByName(name fieldname.Words) string {
	isUsage := name.Has("usage") && name.Has("input", "output", "prompt", "completion")
	switch {
	case name.Has(limitWords...):
		return units.Count
	case name.Has(costWords...):
		return units.USD
	case name.Has(millisWords...):
		return units.Millis
	case name.Has(timeWords...):
		return units.Seconds
	case name.Has("price"):
		return units.Count
	case name.Has(tokenWords...), isUsage:
		return units.Tokens
	case name.Has(unboundedWords...):
		return units.Count
	}
	return units.Score
}

// isSpent reports whether an attempt uses the amount up, so that it is never negative.
func (m *amount) isSpent() bool { return m.isResource() && !m.name.Has(signedWords...) }

// noun is the amount in a sentence: "cost", "input tokens".
func (m *amount) noun() string {
	switch {
	case m.unit == units.USD:
		return "cost"
	case m.isTime():
		return "time"
	case m.unit == units.Tokens:
		return tokenNoun(m.name)
	}
	return keyWords(m.field).String()
}

func tokenNoun(name fieldname.Words) string {
	switch {
	case name.Has("cache", "cached"):
		return "cached tokens"
	case name.Has("input", "prompt", "in"):
		return "input tokens"
	case name.Has(outputWords...):
		return "output tokens"
	}
	return "tokens"
}

// keyWords are those of the last part of a path.
func keyWords(path string) fieldname.Words {
	return fieldname.Split(attempts.Sampled{Path: path}.Key())
}

// showWithNoun is "$0.500", or "1,000 input tokens".
func (m *amount) showWithNoun(value float64) string {
	shown := m.show(value)
	if m.unit == units.Tokens {
		return shown + " " + m.noun()
	}
	return shown
}

// nounsOf lists some amounts: "cost and input tokens".
func nounsOf(amounts []*amount) string {
	var nouns []string
	for _, m := range amounts {
		nouns = appendOnce(nouns, m.noun())
	}
	return diag.Enumerate(nouns, len(nouns))
}

// measuredAmounts lists the fields of which some figure takes a mean, a sum or the like.
func measuredAmounts(data *dataSet) []*amount {
	var amounts []*amount
	byField := map[string]*amount{}
	for _, f := range data.figures {
		field, isAmount := amountBehind(data, f.Recipe.Measure)
		if !isAmount {
			continue
		}
		if byField[field] == nil {
			byField[field] = newAmount(data, field)
			amounts = append(amounts, byField[field])
		}
		m := byField[field]
		m.figures = append(m.figures, f)
		if shown := (quantity{field: field, unit: f.Unit}); shown.isResource() {
			m.quantity = shown
		}
	}
	return amounts
}

// amountBehind is the field that a measure summarises. Of grouped rows, that is the one that `group` summarised.
func amountBehind(data *dataSet, m recipe.Measure) (field string, ok bool) {
	if group := data.def.Group; group != nil {
		at := slices.IndexFunc(group.Fields, func(f recipe.GroupField) bool { return f.Name == m.Field.Text })
		if at >= 0 {
			m = group.Fields[at].Measure
		}
	}
	return m.Field.Text, measure.TraitsOf(m).Quantity
}

// newAmount goes by the field's name. A computed field whose name says nothing, as `paid: bill.cost ?? 0`, goes by
// its first input's.
func newAmount(data *dataSet, field string) *amount {
	m := &amount{quantity: quantity{field: field}, name: fieldname.Split(field)}
	m.values, _ = data.set.Attempts.Column(field).Numbers()
	m.unit = unitByName(m.name)
	if inputs := pathsBehind(data.def.Fields, field); m.unit == units.Score && len(inputs) > 0 {
		m.unit = unitByName(fieldname.Split(inputs[0]))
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

// amountsLike lists the loaded fields that a check's `wants` picks, whether or not a figure measures them.
func amountsLike(data *dataSet, wants func(attempts.Sampled) bool) []*amount {
	var amounts []*amount
	for _, field := range data.fieldsLike(wants) {
		amounts = append(amounts, newAmount(data, field))
	}
	return amounts
}

// amountsWhere leaves the list that it is given as it was.
func amountsWhere(amounts []*amount, keep func(*amount) bool) []*amount {
	return slices.DeleteFunc(slices.Clone(amounts), func(m *amount) bool { return !keep(m) })
}
