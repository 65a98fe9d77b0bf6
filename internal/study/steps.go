package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/yamldoc"
)

var (
	joinKeys    = []string{"data", "on"}
	dedupeKeys  = []string{"by", "keep", "within", "order", "guessed"}
	excludeKeys = []string{"when", "reason"}
	groupKeys   = []string{"by", "fields"}
	designKeys  = []string{"task", "condition", "repeat", "within", "repeats"}
)

// steps reads what is done to a data set's rows once they are read.
func (p *parser) steps(n *yamldoc.Node, set *DataSet) {
	set.NAIsMissing = p.study.Rules.ReadsNAAsMissing
	set.Join = p.join(n.Get("join"))
	set.Fields = p.formulas(n.Get("fields"))
	set.Time = p.name(n.Get("time"))
	set.Dedupe = p.dedupe(n.Get("dedupe"), set)
	set.Exclude = each(p, n.Get("exclude"), p.exclusion)
	set.Key = p.names(n.Get("key"))
	set.Require = p.names(n.Get("require"))
	set.Design = p.design(n.Get("design"))
	set.Fill = p.fill(n.Get("fill"), set.Design)

	set.Group = p.group(n.Get("group"), set)
	if p.study.Rules.DesignImpliesKey && n.Get("key").IsNull() {
		set.implyKey()
	}
	if set.Group != nil {
		set.Design = designAfterGrouping(set.Design, set.Group)
	}
	set.useAsIDs(set.Design.Fields()...)
	set.addStepIDs()
}

func (p *parser) join(n *yamldoc.Node) *recipe.Join {
	const what = "a join"
	if !p.read.Object(n, what, joinKeys...) {
		return nil
	}
	return &recipe.Join{
		Data: p.word(p.read.Required(n, "data", what)),
		On:   p.fieldList(n, "on", what),
	}
}

// fieldList reads a required list of at least one field.
func (p *parser) fieldList(n *yamldoc.Node, key, what string) []recipe.Word {
	list := p.read.Required(n, key, what)
	if isEmptyList(list) {
		p.read.Mismatch(list, "at least one field", fmt.Sprintf("for example `%s: [task, repeat]`", key))
	}
	return p.names(list)
}

func (p *parser) formulas(n *yamldoc.Node) []recipe.Formula {
	var formulas []recipe.Formula
	for _, entry := range p.read.Entries(n, "an expression for each field") {
		if !entry.Value.IsNull() {
			formulas = append(formulas, recipe.Formula{Name: p.name(entry.Key).Text, Expr: p.name(entry.Value)})
		}
	}
	return formulas
}

func (p *parser) dedupe(n *yamldoc.Node, set *DataSet) *recipe.Dedupe {
	const what = "`dedupe`"
	if !p.read.Object(n, what, dedupeKeys...) {
		return nil
	}
	by := p.fieldList(n, "by", what)
	keep := p.read.Choice(n.Get("keep"), "row to keep", recipe.KeepFirst, recipe.KeepLast)
	dedupe := &recipe.Dedupe{By: by, Keep: cmp.Or(keep, recipe.KeepFirst)}
	dedupe.Order = p.read.Choice(n.Get("order"), "order of files", recipe.OrderName, recipe.OrderNatural)
	if dedupe.Order == "" && p.study.Rules.OrdersFilesNaturally {
		dedupe.Order = recipe.OrderNatural
	}
	set.DedupeIsGuessed = p.read.Bool(n.Get("guessed"))

	within := n.Get("within")
	if within == nil {
		return dedupe
	}

	window, err := time.ParseDuration(within.Text)
	if err != nil || window <= 0 {
		p.read.Mismatch(within, "a length of time", "for example 500ms, 2s, 5m or 1h")
	} else if set.Time.IsZero() {
		hint := "add `time: <field>` to the data set"
		p.diags.Error(within.Pos, diag.CodeMissingKey, "`within` needs to know each row's time", hint)
	}
	dedupe.WithinSeconds = window.Seconds()
	return dedupe
}

func (p *parser) exclusion(n *yamldoc.Node) (recipe.Exclusion, bool) {
	const what = "an exclusion"
	if !p.read.Object(n, what, excludeKeys...) {
		return recipe.Exclusion{}, false
	}
	return recipe.Exclusion{
		When:   p.word(p.read.Required(n, "when", what)),
		Reason: p.read.Text(p.read.Required(n, "reason", what)),
	}, true
}

func (p *parser) design(n *yamldoc.Node) recipe.Design {
	if !p.read.Object(n, "a design", designKeys...) {
		return recipe.Design{}
	}
	design := recipe.Design{
		Task:      p.name(n.Get("task")),
		Condition: p.name(n.Get("condition")),
		Repeat:    p.name(n.Get("repeat")),
		Within:    p.names(n.Get("within")),
	}

	// `repeats` is one number, or a number for each experiment.
	repeats := n.Get("repeats")
	if !repeats.Is(yamldoc.Map) {
		design.Repeats = p.read.Int(repeats, 1, math.MaxInt32)
		return design
	}
	if len(design.Within) == 0 {
		hint := "to plan repeats for each experiment, name its field first in `within`"
		p.read.Mismatch(repeats, "a whole number", hint)
	}
	design.RepeatsBy = map[string]int{}
	for _, entry := range repeats.Entries {
		design.RepeatsBy[entry.Key.Text] = p.read.Int(entry.Value, 1, math.MaxInt32)
	}
	return design
}

func (p *parser) group(n *yamldoc.Node, set *DataSet) *recipe.Group {
	const what = "a grouping"
	if !p.read.Object(n, what, groupKeys...) {
		return nil
	}

	group := &recipe.Group{By: p.fieldList(n, "by", what)}
	fields := p.read.Required(n, "fields", what)
	for _, entry := range p.read.Entries(fields, "a measure for each field") {
		name := entry.Key.Text
		if hasField(group.By, name) {
			message := fmt.Sprintf("%q is both a field of `by` and a measure", name)
			p.diags.Error(entry.Key.Pos, diag.CodeDuplicateID, message, "give the measure another name")
		}
		if def := p.measure(entry.Value); def != nil {
			group.Fields = append(group.Fields, recipe.GroupField{Name: name, Measure: p.bind(def, set)})
		}
	}
	return group
}

// designAfterGrouping drops the parts of a design that the grouped rows no longer have.
func designAfterGrouping(design recipe.Design, group *recipe.Group) recipe.Design {
	// A measure such as pass@k averages over the tasks, which leaves none unless the rows are grouped by them.
	hasTask := func(m recipe.Measure) bool { return m.Task.Text == design.Task.Text }
	averagesTasks := func(field recipe.GroupField) bool { return slices.ContainsFunc(field.Measure.Leaves(), hasTask) }
	if !hasField(group.By, design.Task.Text) && slices.ContainsFunc(group.Fields, averagesTasks) {
		design.Task = recipe.Word{}
	}

	// Grouping folds the repeats into one row, so a design inherited from the ungrouped set has none.
	if !hasField(group.By, design.Repeat.Text) {
		design.Repeat = recipe.Word{}
		design.Repeats = 0
		design.RepeatsBy = nil
	}
	return design
}
