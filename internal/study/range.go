package study

import (
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/yamldoc"
)

const rangeHint = "for example [0, 1], or [0, null] where there is no largest value"

// valueRange reads the least and the most that a field can be.
func (p *parser) valueRange(n *yamldoc.Node) recipe.Range {
	if n.IsNull() {
		return recipe.Range{}
	}
	if !n.Is(yamldoc.List) || len(n.Items) != 2 {
		p.read.Mismatch(n, "the two ends of a range", rangeHint)
		return recipe.Range{}
	}

	r := recipe.RangeBetween(p.rangeEnd(n.Items[0]), p.rangeEnd(n.Items[1]))
	if r[0] >= r[1] {
		p.diags.Error(n.Pos, diag.CodeBadMeasure, "a range must go from a smaller number to a larger", rangeHint)
	}
	return r
}

// rangeEnd is nil for an open end.
func (p *parser) rangeEnd(n *yamldoc.Node) *float64 {
	if n.IsNull() {
		return nil
	}
	end, ok := scalar.ParseNumber(n.Text)
	if !ok {
		p.read.Mismatch(n, "a number or null", rangeHint)
		return nil
	}
	return &end
}
