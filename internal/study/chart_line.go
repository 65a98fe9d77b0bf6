package study

import (
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/yamldoc"
)

// NumberAxis is the axis of a line whose categories are numbers.
type NumberAxis struct {
	Scale recipe.Word // zero where the author chose none
}

// numberAxis is nil for a chart whose categories are evenly spaced.
func (p *parser) numberAxis(n *yamldoc.Node) *NumberAxis {
	if n.Get("scale") == nil {
		return nil
	}
	if sort := n.Get("sort"); sort != nil {
		p.diags.Error(sort.Pos, diag.CodeBadFigure, "points on an axis of numbers cannot be sorted", "remove `sort`")
	}
	return &NumberAxis{Scale: p.scale(n.Get("scale"))}
}
