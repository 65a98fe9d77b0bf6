package draft

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

const mostSeries = 6

// guessDesign finds the task, the repeat and the factors, which are the fields that attempts are compared by.
func (p *plan) guessDesign() {
	s := &search{rows: p.rows, axes: p.listAxes(), grids: map[string]grid{}}
	designs := s.rank()
	for {
		listing := lists.Find(designs[0].axes(), func(a *axis) bool { return p.onlyListsAgain(designs[0], a) })
		if listing == nil {
			break
		}
		s.axes = lists.Except(s.axes, listing)
		designs = s.rank()
	}

	chosen := designs[0]
	p.task, p.repeat, p.factors = chosen.task.field(asTask), chosen.repeat.field(asRepeat), p.factorsOf(chosen)
	if p.task == nil && len(p.factors) == 0 && p.said[Task] == nil && len(p.rows) > fewestForHeadline { // one system met each task once
		p.task = lists.Find(s.axes, func(a *axis) bool { return a.levels == len(p.rows) && a.points[asTask] > -convincing }).field(asTask)
	}
	isNear := func(d design) bool { return d.points > chosen.points-clearLead }
	p.doubtDesign(lists.Where(designs, isNear))
}

// onlyListsAgain reports whether an axis is a place where the same attempts are listed once more, as a second
// leaderboard is: the rows that it tells apart agree on everything measured, down to their costs.
func (p *plan) onlyListsAgain(d design, a *axis) bool {
	others := fieldsOf(append(lists.Except(d.axes(), a), lists.Given(d.task)...))
	isPlace := lists.All(a.fields, func(c *column) bool { return c.origin != own }) && !a.isCertain(asFactor)
	return isPlace && d.task != nil && len(others) > 1 && !p.determines(others, a.fields[0]) && p.areCopies(others, false)
}

// factorsOf leaves out a factor that the others imply, as a model does its provider. It puts first what is tried on
// the models, and last the benchmark, which stays so that unlike results do not look alike.
func (p *plan) factorsOf(d design) []*column {
	factors := lists.Map(d.factors, func(a *axis) *column { return a.field(asFactor) })
	for _, c := range slices.Backward(slices.Clone(factors)) {
		rest := lists.Except(factors, c)
		if len(rest) > 0 && p.determines(rest, c) && !c.isBenchmark() && p.said[By] == nil {
			factors = rest
		}
	}
	if p.said[By] != nil {
		return p.saidFields(By)
	}
	return best(factors, len(factors), func(c *column) float64 {
		switch {
		case c.isBenchmark():
			return -certain
		case c.says("model", "llm", "agent", "system") || c.mostlyMatches(modelValue):
			return clearLead
		}
		return c.nameLeaning()[asFactor]
	})
}

// doubtDesign takes the designs that are about as good as the first, and notes where they would give other figures.
func (p *plan) doubtDesign(designs []design) {
	var groupings, tasks [][]*column
	for _, d := range designs {
		factors := p.factorsOf(d)
		groupings = p.appendUnlike(groupings, factors)
		if !p.areAlike(factors, p.factors) {
			continue
		}
		// A task that no two rows share pairs nothing, and so is as good as none.
		task := lists.Given(d.task.field(asTask))
		if d.task != nil && d.task.levels == len(p.rows) {
			task = nil
		}
		const fewestPoints = 1.5 // an unnamed field of eight values has them
		isLikely := task == nil || d.task.points[asTask] >= convincing ||
			(d.task.points[asTask] >= fewestPoints && 3*d.task.levels <= 2*len(p.rows))
		if len(tasks) == 0 || (isLikely && !p.isNearAlias(task)) {
			tasks = p.appendUnlike(tasks, task)
		}
	}
	p.doubtFields(By, groupings, "The rows fit more than one way to group them, and each gives other figures.")
	p.doubtFields(Task, tasks, "The rows fit more than one task, which decides the pairing and the intervals.")
}

// isNearAlias holds for a question's text, which a few tasks share, beside its id.
func (p *plan) isNearAlias(fields []*column) bool {
	return p.task != nil && fields != nil && p.determines(lists.Given(p.task), fields...) && 10*p.count(fields...) >= 9*p.count(p.task)
}

func (p *plan) appendUnlike(choices [][]*column, fields []*column) [][]*column {
	if slices.ContainsFunc(choices, func(known []*column) bool { return p.areAlike(known, fields) }) {
		return choices
	}
	return append(choices, fields)
}

// areAlike reports whether two lists of fields group the rows in the same way.
func (p *plan) areAlike(a, b []*column) bool { return p.determines(a, b...) && p.determines(b, a...) }

func (p *plan) doubtFields(part Part, choices [][]*column, why string) {
	if len(choices) < 2 {
		return
	}
	p.doubt(part, why, lists.Map(choices, func(fields []*column) answer {
		return answer{words: names(fields), values: lists.Join(fields, "; ", (*column).describe)}
	}))
}

// nameDesign gives the fields of the design the names and values that may be published, and tells the author of them.
func (p *plan) nameDesign() {
	p.mentionRole("Task", lists.Given(p.task))
	p.mentionRole("Compared by", p.factors)
	p.mentionRole("Repeat", lists.Given(p.repeat))
	if !slices.ContainsFunc(p.doubts, func(d doubt) bool { return d.part == By || d.part == Task }) { // a question names the fields as the flags take them
		p.renameCapture(p.task, "task")
		p.renameCapture(p.repeat, "repeat")
		hasModel := slices.ContainsFunc(p.data.table.columns, func(c *column) bool { return c.subject() == "model" })
		for _, c := range p.factors {
			name := cmp.Or(c.subject(), "condition")
			if !hasModel && c.mostlyMatches(modelValue) {
				name, hasModel = "model", true
			}
			p.renameCapture(c, name)
		}
	}

	p.task = p.shortened(p.task)
	p.factors = lists.Map(p.factors, p.shortened)
	p.time = lists.Find(p.data.table.columns, func(c *column) bool {
		return c.origin != captured && c.missingIn(p.rows) == 0 && c.isTime()
	})
	p.category = p.findCategory()
	p.mentionRole("Category", lists.Given(p.category))
	if p.task == nil {
		p.adviseOnTask()
	}
}

// shortened puts a short id in the place of free text, which stays private.
func (p *plan) shortened(c *column) *column {
	if c == nil || !c.isFreeText() {
		return c
	}
	p.guess("%s is free text, so only a short id of it is published", c.name)
	return p.data.table.derive(c.subject()+"_id", "shortId("+c.expression()+")", func(row int32) scalar.Value {
		if !c.has(row) {
			return scalar.Value{}
		}
		return scalar.OfText(expression.ShortID(c.text(row)))
	}, c)
}

// findCategory finds a field that sorts the tasks into a few kinds, or returns nil.
func (p *plan) findCategory() *column {
	const mostCategories = 30
	tasks := len(p.rows)
	if p.task != nil {
		tasks = p.count(p.task)
	}
	return lists.Find(p.data.table.columns, func(c *column) bool {
		isNamed := guess.IsCategory(c.subject()) || c.subject() == "task" || c.origin == captured
		levels := len(c.values())
		if !isNamed || levels < 2 || levels > min(mostCategories, tasks/2) || p.isTaken(c) || c.isAftermath() {
			return false
		}
		followsTask := p.task == nil || p.determines(lists.Given(p.task), c)
		return followsTask && c.missingIn(p.rows) == 0 && !c.isFreeText() && !p.determines(p.factors, c)
	})
}

func (p *plan) mentionRole(role string, fields []*column) {
	if len(fields) == 0 {
		return
	}
	p.guess("%s: %s", role, lists.Join(fields, ", ", func(c *column) string {
		return fmt.Sprintf("%s (%s)", c.name, units.Plural(p.count(c), "value"))
	}))
}

// adviseOnTask says what follows from finding no task.
func (p *plan) adviseOnTask() {
	incomplete := lists.Find(p.data.table.columns, func(c *column) bool {
		return c.nameLeaning()[asTask] > clearLead && c.missingIn(p.rows) > 0
	})
	if incomplete != nil {
		p.advise("%s looks like the task, but is missing in %s, so every attempt counts as independent. "+
			"If tasks repeat, the intervals are too narrow: mend those rows and draft again.",
			incomplete.name, units.Plural(incomplete.missingIn(p.rows), "row"))
	} else if p.isJudged() && !p.areTotals {
		p.advise("No field looks like a task, so every attempt counts as independent. " +
			"If tasks repeat, the intervals are too narrow: draft again with --task.")
	}
}

// designFields are the factors, the task and the repeat.
func (p *plan) designFields() []*column { return with(p.factors, p.task, p.repeat) }

// roles splits the factors into what is compared and what keeps experiments apart.
func (p *plan) roles() (condition *column, within []*column) {
	if len(p.factors) == 0 {
		return nil, nil
	}
	first := p.factors[0]
	followsTask := p.task != nil && p.determines(lists.Given(p.task), first)
	if followsTask || first.isBenchmark() {
		return nil, p.factors
	}
	return first, p.factors[1:]
}

// chooseAxes lays the factors over a chart's categories and series, so that no chart pools any of them.
func (p *plan) chooseAxes() {
	isGrid := len(p.factors) == 2 && p.isCrossed(p.factors[0], p.factors[1])
	switch {
	case len(p.factors) == 0:
		p.by = p.soleLabel()
	case len(p.factors) == 1:
		p.by = p.factors[0]
	case isGrid && len(p.factors[1].values()) <= mostSeries:
		p.by, p.series = p.factors[0], p.factors[1]
	case isGrid && len(p.factors[0].values()) <= mostSeries:
		p.by, p.series = p.factors[1], p.factors[0]
	default:
		p.by = p.data.table.deriveJoined("setup", ", ", p.factors...)
	}
}

// isCrossed reports whether two thirds of the pairs of two fields' values occur.
func (p *plan) isCrossed(a, b *column) bool { return 3*p.count(a, b) >= 2*p.count(a)*p.count(b) }

// soleLabel names the one system of a study that compares none: by its model or the like, else by its file.
func (p *plan) soleLabel() *column {
	labels := p.columns(func(c *column) bool {
		isSingle := len(c.values()) == 1 && c.missingIn(p.rows) == 0
		return isSingle && c.nameLeaning()[asFactor] > clearLead && c.isText() && !c.isFreeText() && !c.says("prompt")
	})
	if len(labels) > 0 {
		return best(labels, 1, func(c *column) float64 { return c.nameLeaning()[asFactor] })[0]
	}
	const everyone = "All attempts"
	all := p.data.table.deriveText("group", quote(everyone), func(int32) string { return everyone })
	return cmp.Or(p.fileLabel(), all)
}

func (p *plan) setupName(row int32) string { return valuesAt(row, p.factors, ", ") }
