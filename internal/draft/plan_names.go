package draft

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

const (
	mostSeries     = 6
	mostCategories = 30
)

// nameDesign gives the fields of the design the names and values that may be published, and tells the author of them.
func (p *plan) nameDesign() {
	p.mentionRole("Task", p.task)
	p.mentionRole("Compared by", p.factors...)
	p.mentionRole("Repeat", p.repeat)
	if !p.isInDoubt(By) && !p.isInDoubt(Task) { // a question names the fields as the flags take them
		p.renameCaptures()
	}

	p.task = p.shortened(p.task)
	p.factors = lists.Map(p.factors, p.shortened)
	p.time = p.column(func(c *profile.Column) bool { return c.Origin != profile.Captured && p.isFull(c) && c.IsTime() })
	p.categories = p.findCategories()
	p.mentionRole("Category", p.category())
	if p.task == nil {
		p.adviseOnTask()
	}
}

// renameCaptures calls the fields that come from paths after their parts.
func (p *plan) renameCaptures() {
	p.data.RenameCapture(p.task, "task")
	p.data.RenameCapture(p.repeat, "repeat")
	hasModel := p.column(func(c *profile.Column) bool { return c.Subject() == "model" }) != nil
	for _, c := range p.factors {
		name := cmp.Or(c.Subject(), "condition")
		if !hasModel && c.HoldsModels() {
			name, hasModel = "model", true
		}
		p.data.RenameCapture(c, name)
	}
}

// shortened puts a short id in the place of free text, which stays private.
func (p *plan) shortened(c *profile.Column) *profile.Column {
	if c == nil || !c.IsFreeText() {
		return c
	}
	p.Guess("%s is free text, so only a short id of it is published", c.Name)
	return p.data.Table.Derive(c.Subject()+"_id", "shortId("+c.Expression()+")", func(row int32) scalar.Value {
		if !c.Has(row) {
			return scalar.Value{}
		}
		return scalar.OfText(expression.ShortID(c.Text(row)))
	}, c)
}

// category is the first of the categories, or nil.
func (p *plan) category() *profile.Column { return cmp.Or(p.categories...) }

// findCategories lists the fields that sort the tasks into a few kinds, each in another way.
func (p *plan) findCategories() (categories []*profile.Column) {
	tasks := len(p.rows)
	if p.task != nil {
		tasks = p.count(p.task)
	}
	isCategory := func(c *profile.Column) bool {
		isNamed := guess.IsCategory(c.Subject()) || c.Subject() == "task" || c.Origin == profile.Captured
		hasFewKinds := len(c.Values()) >= 2 && len(c.Values()) <= min(mostCategories, tasks/2)
		if !isNamed || !hasFewKinds || p.isTaken(c) || c.IsAftermath() || c.IsFreeText() {
			return false
		}
		followsTask := p.task == nil || p.follows(c, p.task)
		return followsTask && p.isFull(c) && !p.determines(p.factors, c)
	}
	for _, c := range p.columns(isCategory) {
		isAlike := func(known *profile.Column) bool { return p.follows(c, known) && p.follows(known, c) }
		if !slices.ContainsFunc(categories, isAlike) {
			categories = append(categories, c)
		}
	}
	return categories
}

func (p *plan) mentionRole(role string, fields ...*profile.Column) {
	fields = lists.Given(fields...)
	if len(fields) == 0 {
		return
	}
	p.Guess("%s: %s", role, lists.Join(fields, ", ", func(c *profile.Column) string {
		return fmt.Sprintf("%s (%s)", c.Name, units.Plural(p.count(c), "value"))
	}))
}

// adviseOnTask says what follows from finding no task.
func (p *plan) adviseOnTask() {
	incomplete := p.column(func(c *profile.Column) bool { return namedAsTask(c) > profile.ClearLead && !p.isFull(c) })
	if incomplete != nil {
		p.Advise("%s looks like the task, but is missing in %s, so every attempt counts as independent. "+
			"If tasks repeat, the intervals are too narrow: mend those rows and draft again.",
			incomplete.Name, units.Plural(incomplete.MissingIn(p.rows), "row"))
	} else if p.isJudged() && !p.areTotals {
		p.Advise("No field looks like a task, so every attempt counts as independent. " +
			"If tasks repeat, the intervals are too narrow: draft again with --task.")
	}
}

// chooseAxes lays the factors over a chart's categories and series, so that no chart pools any of them.
func (p *plan) chooseAxes() {
	isGrid := len(p.factors) == 2 && p.isCrossed(p.factors[0], p.factors[1])
	switch {
	case len(p.factors) == 0:
		p.by = p.soleLabel()
	case len(p.factors) == 1:
		p.by = p.factors[0]
	case isGrid && len(p.factors[1].Values()) <= mostSeries:
		p.by, p.series = p.factors[0], p.factors[1]
	case isGrid && len(p.factors[0].Values()) <= mostSeries:
		p.by, p.series = p.factors[1], p.factors[0]
	case p.ranking.entrant != nil && slices.Equal(p.ranking.entrant.Reads, p.factors):
		p.by = p.ranking.entrant
	default:
		p.by = p.data.Table.DeriveJoined("setup", ", ", p.factors...)
	}
}

// soleLabel names the one system of a study that compares none: by its model or the like, else by its file.
func (p *plan) soleLabel() *profile.Column {
	labels := p.columns(func(c *profile.Column) bool {
		isSingle := len(c.Values()) == 1 && p.isFull(c)
		isName := c.IsText() && !c.IsFreeText() && !c.Says("prompt")
		return isSingle && isName && namedAsFactor(c) > profile.ClearLead
	})
	if len(labels) > 0 {
		return lists.Best(labels, namedAsFactor)
	}
	const everyone = "All attempts"
	all := p.data.Table.DeriveText("group", expression.Quote(everyone), func(int32) string { return everyone })
	return cmp.Or(p.data.FileLabel(), all)
}
