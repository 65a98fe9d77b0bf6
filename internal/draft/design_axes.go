package draft

import (
	"math"
	"slices"

	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
)

// axis is a way to sort the rows that a design may use, with every field that sorts them so: a task's id, its title
// and its prompt are one axis.
type axis struct {
	fields     []*column
	leanings   []leaning // of each field
	points     leaning   // for each role, those of its best field
	levels     int
	isComplete bool
}

func (a *axis) name() string          { return a.fields[0].name }
func (a *axis) size() float64         { return math.Log2(float64(a.levels)) / 2 }
func (a *axis) isCertain(r role) bool { return a.points[r] > certain/2 }

func fieldsOf(axes []*axis) []*column {
	return lists.Map(axes, func(a *axis) *column { return a.fields[0] })
}

// field is the one that serves best in a role, or nil for no axis. A display name comes before an id or a folder.
func (a *axis) field(r role) *column {
	if a == nil {
		return nil
	}
	return best(a.fields, 1, func(c *column) float64 {
		points := a.leanings[slices.Index(a.fields, c)][r]
		if r == asFactor && c.origin != captured && c.says("name", "display", "label", "short") {
			points += 2
		}
		if c.isFreeText() {
			points -= 3
		}
		if r == asFactor && (c.isNumber() || c.isFreeText()) {
			points -= 4
		}
		if c.origin >= outerPosition {
			points -= 12
		}
		return points
	})[0]
}

// listAxes gathers the fields that could be part of a design.
func (p *plan) listAxes() (axes []*axis) {
	p.deriveNumberedTasks()
	said := p.saidRoles()
	place := lists.Find(p.data.table.columns, func(c *column) bool { return c.origin == innerPosition })
	outcomes := lists.Where(p.data.table.listOutcomes(), func(o *outcome) bool { return o.points > unnamed && o.kind != wide })
	for _, c := range p.data.table.columns {
		l := c.leaning()
		if 5*c.missingIn(p.rows) > len(p.rows) { // only the grid can speak for a field that many rows lack
			l[asFactor] = min(l[asFactor], 0)
		}
		if place != nil && c.isCounter() && p.areAlike(lists.Given(c), lists.Given(place)) { // an index under "samples"
			l[asRepeat] += max(place.nameLeaning()[asRepeat], 0)
		}
		for r, fields := range said {
			if slices.Contains(fields, c) {
				l[r] += certain
			} else {
				l[r] -= certain
			}
		}
		if p.isOfHarnessDesign(c) && p.said[By] == nil {
			l[asFactor] += certain
		}

		levels := p.count(c)
		isSaid := slices.Max(l[:]) > certain/2
		isOutcome := slices.ContainsFunc(outcomes, func(o *outcome) bool { return o.reads(c) })
		if isSaid || (levels > 1 && !isOutcome && p.couldBeAxis(c)) {
			l[asTask] += p.weighAsTask(c, levels)
			axes = p.addToAxes(axes, c, levels, l)
		}
	}
	return lists.Without(axes, func(a *axis) bool { return p.isNamedPlace(a, axes) })
}

// isNamedPlace reports whether an axis is only a place in a list, whose entries other fields tell apart as well.
func (p *plan) isNamedPlace(a *axis, axes []*axis) bool {
	isPlace := func(a *axis) bool {
		return lists.All(a.fields, func(c *column) bool { return c.origin == outerPosition })
	}
	if !isPlace(a) || a.isCertain(asTask) || a.isCertain(asFactor) || a.isCertain(asRepeat) {
		return false
	}
	ofEntry := lists.Where(axes, func(other *axis) bool { return !isPlace(other) && p.determines(a.fields[:1], other.fields[0]) })
	return p.determines(fieldsOf(ofEntry), a.fields[0])
}

// saidRoles has the fields for each role that the author or a harness has settled.
func (p *plan) saidRoles() map[role][]*column {
	said := map[role][]*column{}
	for r, part := range []Part{asTask: Task, asFactor: By, asRepeat: Repeat} {
		if p.said[part] != nil {
			said[role(r)] = p.saidFields(part)
		}
	}
	task := p.data.table.get(string(Task))
	if p.data.isOfHarness(task) && p.said[Task] == nil && task.missingIn(p.rows) == 0 {
		said[asTask] = []*column{task}
	}
	return said
}

// isOfHarnessDesign reports whether a harness itself says that a field sets its runs apart.
func (p *plan) isOfHarnessDesign(c *column) bool {
	isSetup := c.nameLeaning()[asFactor] > 0 || (c.name == formats.RunField && p.data.hints().RunNamesBenchmark)
	return p.data.isOfHarness(c) && isSetup && p.count(c) > 1
}

func (p *plan) couldBeAxis(c *column) bool {
	if p.data.isOfHarness(c) {
		return c.name == string(Repeat)
	}
	// Temperatures are few, and scores many.
	const mostSettings = 12
	isMeasured := c.isNumber() && !c.isWhole() && len(c.values()) > mostSettings && c.nameLeaning()[asTask] <= 0
	isTotal := c.origin == inherited && c.isNumber() && (!c.isWhole() || c.isAftermath()) && c.nameLeaning()[asFactor] <= 0
	return c.origin != innerPosition && !isMeasured && !isTotal && !slices.Contains(p.saidFields(Outcome), c)
}

// weighAsTask holds that tasks are usually many, and that any row's own id could pass for one.
func (p *plan) weighAsTask(c *column, levels int) float64 {
	const mostForSize, fewestLikely = 3, 4
	points := min(math.Log2(float64(levels))/2, mostForSize)
	if 5*levels >= 4*len(p.rows) && c.reads == nil {
		points -= 2.5
	}
	if levels == len(p.rows) && c.mostlyMatches(hashValue) && c.nameLeaning()[asTask] < convincing {
		points -= 2
	}
	if levels < fewestLikely && levels < len(p.rows) {
		points -= 1.5
	}
	return points
}

func (p *plan) addToAxes(axes []*axis, c *column, levels int, l leaning) []*axis {
	isComplete := p.isComplete(c)
	a := lists.Find(axes, func(a *axis) bool {
		isSame := a.levels == levels && a.isComplete == isComplete && p.count(a.fields[0], c) == levels
		// Where each model made one attempt, the model is no task.
		return isSame && (levels < len(p.rows) || (a.points[asFactor] > 0) == (l[asFactor] > 0))
	})
	if a == nil {
		a = &axis{points: l, levels: levels, isComplete: isComplete}
		axes = append(axes, a)
	}
	a.fields = append(a.fields, c)
	a.leanings = append(a.leanings, l)
	for r := range l {
		a.points[r] = max(a.points[r], l[r])
	}
	// Runs that each had another prompt are no repeats.
	isSetting := func(c *column) bool { return c.nameLeaning()[asFactor] >= clearLead }
	if slices.ContainsFunc(a.fields, isSetting) && !a.isCertain(asRepeat) {
		a.points[asRepeat] = min(a.points[asRepeat], 0)
	}
	isSetup := func(c *column) bool { return c.nameLeaning()[asFactor] >= convincing }
	if slices.ContainsFunc(a.fields, isSetup) && !a.isCertain(asTask) {
		a.points[asTask] = min(a.points[asTask], -1)
	}
	return axes
}

// deriveNumberedTasks joins a category and an id that starts anew in each, as question 3 of "law" does.
func (p *plan) deriveNumberedTasks() {
	isCategory := func(c *column) bool { return guess.IsCategory(c.subject()) && !c.isBenchmark() && p.isComplete(c) }
	isNumbered := func(c *column) bool {
		return c.origin < captured && c.nameLeaning()[asTask] > 1 && !c.isFreeText() && p.isComplete(c)
	}
	for _, id := range p.columns(isNumbered) {
		for _, category := range p.columns(isCategory) {
			ids, pairs := p.count(id), p.count(id, category)
			isAnew := 10*pairs >= 11*ids && (id.isCounter() || !p.isCrossed(id, category))
			isOfSetup := slices.ContainsFunc(p.data.table.columns, func(c *column) bool {
				return c.leaning()[asFactor] > clearLead && c.origin != captured && len(c.values()) < ids && p.determines(lists.Given(c), category)
			})
			if isAnew && !isOfSetup && !category.isFreeText() && !p.data.isHarness() {
				task := p.data.table.deriveJoined(category.noun()+"_"+id.name, "/", category, id)
				task.words = id.words
			}
		}
	}
}
