package study

import (
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/yamldoc"
)

// limits reads the `upTo` of a measure.
func (p *parser) limits(n *yamldoc.Node) recipe.Limits {
	if n.IsNull() {
		return nil
	}
	if !n.Is(yamldoc.Map) || len(n.Entries) == 0 {
		p.read.Mismatch(n, "a field with its limit", "for example `upTo: {steps: 50}`")
		return nil
	}

	var limits recipe.Limits
	for _, entry := range n.Entries {
		most, isNumber := scalar.ParseNumber(entry.Value.Text)
		if !isNumber {
			hint := "for example `upTo: {steps: 50}`; a list of limits is for the `upTo` of a `line` chart"
			p.read.Mismatch(entry.Value, "a number", hint)
		}
		limits = append(limits, recipe.Limit{Field: p.name(entry.Key), Most: most})
	}
	return limits
}
