package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/internal/yamldoc"
)

var comparisonKeys = []string{
	"id", "title", "data", "where", "versus", "measure", "unit", "source", "decimals", "polarity", "over", "claim", "margin", "expect", "disputed",
}

func (p *parser) comparison(n *yamldoc.Node) (Comparison, bool) {
	const what = "a comparison"
	if !p.Object(n, what, comparisonKeys...) {
		return Comparison{}, false
	}
	c := Comparison{ID: p.id(p.Required(n, "id", what), "table or comparison"), Title: p.word(p.Required(n, "title", what))}
	if first, taken := p.ids["stat/"+strings.ToLower(c.ID)]; taken {
		p.Diags.Error(n.Pos, diag.CodeDuplicateID, fmt.Sprintf("a stat has the id %q too", c.ID), "text names both by {{id}}, so give each its own", diag.Related{Pos: first, Message: "the stat"})
	}
	if claim := n.Get("claim"); claim != nil {
		c.Claim = recipe.Word{Text: p.Choice(claim, "claim", evidence.Higher, evidence.Lower, evidence.Equivalent), Pos: claim.Pos}
	}
	over := p.Choice(n.Get("over"), "kind of evidence", "tasks", "attempts")
	s := p.enter(scope{}, n)
	if p.Required(n, "versus", what) == nil {
		return c, false
	}
	s.As = recipe.AsDifference
	var ok bool
	if c.Figure, ok = p.figure(s, n.Get("expect"), what); !ok {
		return c, false
	}
	c.Unit = cmp.Or(s.Unit, s.measure.defaultUnit())
	if over != "attempts" {
		c.Test.Task = c.Data.Design.Task
	}
	if over == "tasks" && c.Test.Task.IsZero() {
		p.Diags.Error(n.Get("over").Pos, diag.CodeMissingKey, "the data set does not say which field is the task", "add `design: {task: <field>}` to it")
	}
	p.checkTestable(&c)
	c.Margin = p.margin(n, &c)
	return c, true
}

func (p *parser) checkTestable(c *Comparison) {
	m := c.Measure
	switch {
	case !m.Cluster.IsZero() && m.Cluster.Text != c.Test.Task.Text:
		p.Diags.Error(c.Pos, diag.CodeBadComparison, fmt.Sprintf("the measure is clustered by %q, and this test would treat those clusters as independent", m.Cluster.Text),
			fmt.Sprintf("compare over tasks with `design: {task: %s}`, or use a measure without `cluster`", m.Cluster.Text))
	case c.Test.Task.IsZero() && !m.Of.IsZero() && !c.Claim.IsZero():
		p.Diags.Error(c.Claim.Pos, diag.CodeBadComparison, "the checks of one row are not independent, so a test over them cannot carry a claim",
			"compare over tasks with `design: {task: <field>}`, or compare the mean of each row's share")
	case c.Test.Task.IsZero() && !slices.Contains([]string{recipe.Rate, recipe.Mean, recipe.Median, recipe.Quantile}, m.Kind):
		p.Diags.Error(c.Pos, diag.CodeBadComparison, fmt.Sprintf("there is no test over attempts for `%s`", m.Kind), "compare over tasks with `design: {task: <field>}`, or use a rate, mean, median or quantile")
	}
}

func (p *parser) margin(n *yamldoc.Node, c *Comparison) float64 {
	margin := n.Get("margin")
	if c.Claim.Text != evidence.Equivalent {
		if margin != nil {
			p.Diags.Error(margin.Pos, diag.CodeBadComparison, "`margin` goes with `claim: equivalent`", "add that claim, or remove the margin")
		}
		return 0
	}
	if p.Required(n, "margin", "a claim of equivalence") == nil {
		return 0
	}
	printed, unit := p.printed(margin), DifferenceUnit(c.Unit)
	if printed == nil {
		return 0
	}
	// A bare 10 for a rate would be 1,000 points, and any data would meet it.
	sameUnit := printed.Unit == "" || printed.Unit == unit || (printed.Unit == units.Rate && unit == units.Points)
	if !printed.HasNumber || printed.Value <= 0 || !sameUnit || (unit == units.Points && printed.Value >= 1) {
		p.Mismatch(margin, "a positive difference in "+unit, "write it in the measure's own unit; for a rate, 0.1 or 10 points")
	}
	return printed.Value
}
