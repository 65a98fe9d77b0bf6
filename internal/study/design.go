package study

import (
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/yamldoc"
)

// fill reads `fill`, given the design as written, which is that of the rows before any grouping.
func (p *parser) fill(n *yamldoc.Node, design recipe.Design) *recipe.Fill {
	if !p.read.Bool(n) {
		return nil
	}
	statesRepeats := design.Repeats > 0 || design.RepeatsBy != nil
	countsRepeats := statesRepeats || !design.Repeat.IsZero()
	isCrossed := !design.Task.IsZero() && !design.Condition.IsZero()
	if len(design.Fields()) == 0 || (!isCrossed && !countsRepeats) {
		message := "`fill` needs a `design` that says which attempts were planned"
		hint := "for example `design: {task: task, condition: model, repeats: 3}`"
		p.diags.Error(n.Pos, diag.CodeMissingKey, message, hint)
	}
	return &recipe.Fill{Pos: n.Pos, Design: design}
}

// addOutcomes records what a measure takes for the result of an attempt. A weight, and the number of checks in `of`,
// belong to the task, and an absent attempt needs them to count as a failure.
func (d *DataSet) addOutcomes(m recipe.Measure) {
	if d.Fill == nil {
		return
	}
	for _, leaf := range m.Leaves() {
		leaf.Weight, leaf.Of = recipe.Word{}, recipe.Word{}
		for _, field := range leaf.ValueFields() {
			d.Fill.Outcomes = lists.AppendOnce(d.Fill.Outcomes, field.Text)
		}
	}
}

// implyKey takes a design that numbers its repeats to identify each attempt. It is for before any grouping, so it
// leaves alone a design that names a field which only grouping makes.
func (d *DataSet) implyKey() {
	isMadeByGroup := func(made recipe.GroupField) bool { return hasField(d.Design.Fields(), made.Name) }
	if d.Design.Repeat.IsZero() || (d.Group != nil && slices.ContainsFunc(d.Group.Fields, isMadeByGroup)) {
		return
	}
	d.Key = d.Design.Fields()
	d.KeyIsImplied = true
}
