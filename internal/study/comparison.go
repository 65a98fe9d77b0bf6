package study

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/yamldoc"
)

var comparisonKeys = []string{
	"id", "title", "data", "where", "versus", "measure", "unit", "source", "decimals", "polarity",
	"over", "claim", "margin", "failIf", "expect", "disputed",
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
		ID:     p.figureID(n, what, tableIDs),
		Title:  p.word(p.read.Required(n, "title", what)),
		Claim:  p.choice(n.Get("claim"), "claim", evidence.Claims...),
		FailIf: p.choice(n.Get("failIf"), "reason to fail", failIfWorse),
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
	p.checkPolarity(&c)
	c.Margin = p.margin(n, &c)
	return c, true
}

func (p *parser) checkNoStatHasID(id string, pos diag.Pos) {
	stat, taken := p.ids[statIDs.key(id)]
	if !taken {
		return
	}
	message := fmt.Sprintf("a stat has the id %q too", id)
	hint := "{{id}} in text could mean either, so give each its own id"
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
	if gate := cmp.Or(c.Claim, c.FailIf); !c.Measure.Of.IsZero() && !gate.IsZero() {
		message := "the trials that `of` counts in one row are not independent, " +
			"so a test over them cannot support a claim or a gate"
		hint := useTasks + ", or compare the mean of each row's share"
		p.diags.Error(gate.Pos, diag.CodeBadComparison, message, hint)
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
