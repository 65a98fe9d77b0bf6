package study

import (
	"fmt"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/internal/yamldoc"
)

var comparisonKeys = []string{
	"id", "title", "data", "where", "versus", "measure", "unit", "source", "decimals", "polarity",
	"over", "claim", "margin", "expect", "disputed",
}

// The values of `over`.
const (
	overTasks    = "tasks"
	overAttempts = "attempts"
)

func (p *parser) comparison(n *yamldoc.Node) (Comparison, bool) {
	const what = "a comparison"
	if !p.read.Object(n, what, comparisonKeys...) {
		return Comparison{}, false
	}

	c := Comparison{
		ID:    p.figureID(n, what, tableIDs),
		Title: p.word(p.read.Required(n, "title", what)),
		Claim: p.choice(n.Get("claim"), "claim", evidence.Higher, evidence.Lower, evidence.Equivalent),
	}
	p.checkNoStatHasID(c.ID, n.Pos)
	over := p.choice(n.Get("over"), "kind of evidence", overTasks, overAttempts)

	s := p.enter(scope{}, n)
	s.figure.As = recipe.AsDifference
	if p.read.Required(n, "versus", what) == nil {
		return c, false
	}
	figure, ok := p.figure(s, n.Get("expect"), what)
	if !ok {
		return c, false
	}
	c.Figure = figure
	c.Unit = measuredUnit(s.figure, s.measure)

	c.Test = p.test(over, c.Data)
	if c.Test.Task.IsZero() && !s.measure.choosesCluster() {
		c.Measure.Cluster = recipe.Word{} // `over: attempts` overrides the edition's default
	}
	p.checkTestable(&c, s.measure.kind)
	c.Margin = p.margin(n, &c)
	return c, true
}

func (p *parser) checkNoStatHasID(id string, pos diag.Pos) {
	stat, taken := p.ids[statIDs.key(id)]
	if !taken {
		return
	}
	message := fmt.Sprintf("a stat has the id %q too", id)
	hint := "text names both by {{id}}, so give each its own"
	p.diags.Error(pos, diag.CodeDuplicateID, message, hint, diag.Related{Pos: stat, Message: "the stat"})
}

// test settles what the evidence is: the tasks, if the design names them and the author does not ask for attempts.
func (p *parser) test(over recipe.Word, data *DataSet) recipe.Test {
	if over.Text == overAttempts {
		return recipe.Test{}
	}
	if over.Text == overTasks && data.Design.Task.IsZero() {
		message := "the data set does not say which field is the task"
		p.diags.Error(over.Pos, diag.CodeMissingKey, message, "add `design: {task: <field>}` to it")
	}
	return recipe.Test{Task: data.Design.Task}
}

// checkTestable refuses a comparison for which there is no sound test.
func (p *parser) checkTestable(c *Comparison, kind *measure.Kind) {
	if cluster := c.Measure.Cluster.Text; cluster != "" && cluster != c.Test.Task.Text {
		const format = "the measure is clustered by %q, and this test would treat those clusters as independent"
		hint := fmt.Sprintf("compare over tasks with `design: {task: %s}`, or use a measure without `cluster`", cluster)
		p.diags.Error(c.Pos, diag.CodeBadComparison, fmt.Sprintf(format, cluster), hint)
		return
	}
	if !c.Test.Task.IsZero() || measure.TraitsOf(c.Measure).LeavesOneOut {
		return
	}

	const useTasks = "compare over tasks with `design: {task: <field>}`"
	if !c.Measure.Of.IsZero() && !c.Claim.IsZero() {
		message := "the checks of one row are not independent, so a test over them cannot carry a claim"
		hint := useTasks + ", or compare the mean of each row's share"
		p.diags.Error(c.Claim.Pos, diag.CodeBadComparison, message, hint)
		return
	}
	if !kind.HasTest() {
		message := fmt.Sprintf("there is no test over attempts for `%s`", kind.Name)
		testable := measure.KindNamesWhere((*measure.Kind).HasTest)
		p.diags.Error(c.Pos, diag.CodeBadComparison, message, useTasks+", or use a "+alternatives(testable))
	}
}

// alternatives joins two or more words for a sentence: "a, b or c".
func alternatives(words []string) string {
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// margin reads how far apart the sides of a claim of equivalence may be. Any other comparison has none.
func (p *parser) margin(n *yamldoc.Node, c *Comparison) float64 {
	if c.Claim.Text != evidence.Equivalent {
		if margin := n.Get("margin"); margin != nil {
			hint := "add that claim, or remove the margin"
			p.diags.Error(margin.Pos, diag.CodeBadComparison, "`margin` goes with `claim: equivalent`", hint)
		}
		return 0
	}

	margin := p.read.Required(n, "margin", "a claim of equivalence")
	if margin == nil {
		return 0
	}
	printed := p.printed(margin)
	if printed == nil {
		return 0
	}
	if unit := DifferenceUnit(c.Unit); !isMargin(printed, unit) {
		hint := "write it in the measure's own unit; for a rate, 0.1 or 10 points"
		p.read.Mismatch(margin, "a positive difference in "+unit, hint)
	}
	return printed.Value
}

// isMargin reports whether a printed figure is a positive difference in unit.
func isMargin(printed *units.Printed, unit string) bool {
	if !printed.HasNumber || printed.Value <= 0 {
		return false
	}
	isInUnit := printed.Unit == "" || printed.Unit == unit
	if unit != units.Points {
		return isInUnit
	}
	// A bare 10 for a rate would be 1,000 points, and any data would meet it.
	return (isInUnit || printed.Unit == units.Rate) && printed.Value < 1
}
