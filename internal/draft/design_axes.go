package draft

import (
	"math"
	"slices"

	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
)

// axis is a way to sort the rows that a design may use, with every field that sorts them so: a task's id, its title
// and its prompt are one axis.
type axis struct {
	fields     []*profile.Column
	leanings   []profile.Leaning // of each field
	points     profile.Leaning   // for each role, those of its best field
	levels     int
	isComplete bool
}

func (a *axis) doublings() float64            { return math.Log2(float64(a.levels)) }
func (a *axis) isCertain(r profile.Role) bool { return a.points[r] > certain/2 }
func (a *axis) mustBeKept() bool {
	return a.isCertain(profile.AsFactor) || a.isCertain(profile.AsRepeat)
}

func fieldsOf(axes []*axis) []*profile.Column {
	return lists.Map(axes, func(a *axis) *profile.Column { return a.fields[0] })
}

// field is the one that serves best in a role, or nil for no axis.
func (a *axis) field(r profile.Role) *profile.Column {
	if a == nil {
		return nil
	}
	return lists.Best(a.fields, func(c *profile.Column) float64 {
		points := a.leanings[slices.Index(a.fields, c)][r]
		isLabel := r == profile.AsFactor
		if isLabel && c.Origin != profile.Captured && c.Says("name", "display", "label", "short") {
			points += forDisplayName
		}
		if c.IsFreeText() {
			points += forFreeText
		}
		if r == profile.AsTask && c.HoldsHashes() && namedAsTask(c) < profile.ClearLead {
			points += forHash
		}
		if isLabel && (c.IsNumber() || c.IsFreeText()) {
			points += forUnreadableLabel
		}
		if c.Origin.IsPosition() {
			points += forPosition
		}
		return points
	})
}

// add takes in one more field that sorts the rows in the same way.
func (a *axis) add(c *profile.Column, l profile.Leaning) {
	a.fields = append(a.fields, c)
	a.leanings = append(a.leanings, l)
	for r := range l {
		a.points[r] = max(a.points[r], l[r])
	}
	named := slices.Max(lists.Map(a.fields, namedAsFactor))
	if named >= profile.ClearLead { // runs that each had another prompt are no repeats
		a.limit(profile.AsRepeat, 0)
	}
	if named >= profile.Convincing {
		a.limit(profile.AsTask, setupAsTask)
	}
}

func (a *axis) limit(r profile.Role, most float64) {
	if !a.isCertain(r) {
		a.points[r] = min(a.points[r], most)
	}
}

// namedAsFactor and namedAsTask are the points that a field has for its name alone.
func namedAsFactor(c *profile.Column) float64 { return c.NameLeaning()[profile.AsFactor] }
func namedAsTask(c *profile.Column) float64   { return c.NameLeaning()[profile.AsTask] }

// listAxes gathers the fields that could be part of a design.
func (p *plan) listAxes() (axes []*axis) {
	p.deriveNumberedTasks()
	said := p.saidRoles()
	outcomes := lists.Where(p.data.Table.ListOutcomes(), func(o *profile.Outcome) bool {
		return o.Points > profile.Unnamed && o.Kind != profile.Wide
	})
	for _, c := range p.data.Table.Columns {
		l := p.leaningOf(c, said)
		levels := p.count(c)
		isSaid := slices.Max(l[:]) > certain/2
		isOutcome := slices.ContainsFunc(outcomes, func(o *profile.Outcome) bool { return o.Reads(c) })
		if isSaid || (levels > 1 && !isOutcome && p.couldBeAxis(c)) {
			l[profile.AsTask] += p.weighAsTask(c, levels)
			axes = p.addToAxes(axes, c, levels, l)
		}
	}
	return lists.Without(axes, func(a *axis) bool { return p.isNamedPlace(a, axes) })
}

// leaningOf is a field's own leaning, in the light of the rows and of what has been said.
func (p *plan) leaningOf(c *profile.Column, said map[profile.Role][]*profile.Column) profile.Leaning {
	l := c.Leaning()
	if 5*c.MissingIn(p.rows) > len(p.rows) { // only the grid can speak for a field that a fifth of the rows lack
		l[profile.AsFactor] = min(l[profile.AsFactor], 0)
	} else if !p.isComplete(c) {
		l[profile.AsFactor] += forGaps
	}
	place := p.column(func(c *profile.Column) bool { return c.Origin == profile.InnerPosition })
	if place != nil && c.IsCounter() && p.numbersPlaces(c, place) { // an index under "samples"
		l[profile.AsRepeat] += max(place.NameLeaning()[profile.AsRepeat], 0)
	}
	for r, fields := range said {
		if slices.Contains(fields, c) {
			l[r] += certain
		} else {
			l[r] -= certain
		}
	}
	if p.isOfHarnessDesign(c) && p.said[By] == nil {
		l[profile.AsFactor] += certain
	}
	return l
}

// numbersPlaces reports whether a field is the place in a list, but for a few lists that lost an entry.
func (p *plan) numbersPlaces(c, place *profile.Column) bool {
	if p.follows(c, place) && p.follows(place, c) {
		return true
	}
	countsFrom := func(first float64) bool {
		isInPlace := func(row int32) bool { return c.Has(row) && c.Number(row) == first+place.Number(row) }
		return 4*lists.Count(p.rows, isInPlace) >= 3*len(p.rows)
	}
	return p.count(c) == p.count(place) && (countsFrom(0) || countsFrom(1))
}

// saidRoles has the fields for each role that the author or a harness has settled.
func (p *plan) saidRoles() map[profile.Role][]*profile.Column {
	said := map[profile.Role][]*profile.Column{}
	for r, part := range []Part{profile.AsTask: Task, profile.AsFactor: By, profile.AsRepeat: Repeat} {
		if p.said[part] != nil {
			said[profile.Role(r)] = p.saidFields(part)
		}
	}
	task := p.data.Table.Get(string(Task))
	if p.data.IsOfHarness(task) && p.said[Task] == nil && p.isFull(task) {
		said[profile.AsTask] = []*profile.Column{task}
	}
	return said
}

// isOfHarnessDesign reports whether a harness itself says that a field sets its runs apart.
func (p *plan) isOfHarnessDesign(c *profile.Column) bool {
	namesBenchmark := c.Name == formats.RunField && p.data.Hints().RunNamesBenchmark
	isSetup := namesBenchmark || namedAsFactor(c) > 0
	return p.data.IsOfHarness(c) && isSetup && p.count(c) > 1
}

func (p *plan) couldBeAxis(c *profile.Column) bool {
	const mostSettings = 12 // temperatures are few, and scores many
	if p.data.IsOfHarness(c) {
		return c.Name == string(Repeat)
	}
	if c.Origin == profile.InnerPosition || slices.Contains(p.saidFields(Outcome), c) {
		return false
	}
	if !c.IsNumber() {
		return true
	}
	isMeasured := !c.IsWhole() && len(c.Values()) > mostSettings && namedAsTask(c) <= 0
	isAside := c.Origin == profile.Inherited || c.Origin == profile.Merged
	isTotal := isAside && (!c.IsWhole() || c.IsAftermath()) && namedAsFactor(c) <= 0
	return !isMeasured && !isTotal
}

func (p *plan) weighAsTask(c *profile.Column, levels int) float64 {
	const fewestLikely = 4
	points := min(forDoubledTasks*math.Log2(float64(levels)), mostForTasks)
	isUnique, isNearlyUnique := levels == len(p.rows), 5*levels >= 4*len(p.rows)
	if slices.ContainsFunc(c.Reads, (*profile.Column).IsCounter) {
		points += forJoinedTask
	}
	if isNearlyUnique && c.Reads == nil {
		points += forNearlyUnique
	}
	if isUnique && c.HoldsHashes() && namedAsTask(c) < profile.Convincing {
		points += forRowHash
	}
	if !isUnique && levels < fewestLikely {
		points += forFewTasks
	}
	return points
}

func (p *plan) addToAxes(axes []*axis, c *profile.Column, levels int, l profile.Leaning) []*axis {
	isComplete := p.isComplete(c)
	a := lists.Find(axes, func(a *axis) bool {
		isSame := a.levels == levels && a.isComplete == isComplete && p.count(a.fields[0], c) == levels
		// Where each model made one attempt, the model is no task.
		leansAlike := (a.points[profile.AsFactor] > 0) == (l[profile.AsFactor] > 0)
		return isSame && (levels < len(p.rows) || leansAlike)
	})
	if a == nil {
		a = &axis{points: l, levels: levels, isComplete: isComplete}
		axes = append(axes, a)
	}
	a.add(c, l)
	return axes
}

// isNamedPlace reports whether an axis is only a place in a list, whose entries other fields tell apart as well.
func (p *plan) isNamedPlace(a *axis, axes []*axis) bool {
	isPlace := func(a *axis) bool {
		return lists.All(a.fields, func(c *profile.Column) bool { return c.Origin == profile.OuterPosition })
	}
	if !isPlace(a) || a.isCertain(profile.AsTask) || a.mustBeKept() {
		return false
	}
	ofEntry := lists.Where(axes, func(other *axis) bool {
		return !isPlace(other) && p.follows(other.fields[0], a.fields[0])
	})
	return p.determines(fieldsOf(ofEntry), a.fields[0])
}

// deriveNumberedTasks joins a category and an id that starts anew in each, as question 3 of "law" does.
func (p *plan) deriveNumberedTasks() {
	if p.data.IsHarness() {
		return
	}
	isUsable := func(c *profile.Column) bool { return !c.IsFreeText() && p.isComplete(c) }
	isID := func(c *profile.Column) bool { return !c.Origin.IsPath() && c.MayNameTask() && isUsable(c) }
	isCategory := func(c *profile.Column) bool {
		return guess.IsCategory(c.Subject()) && !c.IsBenchmark() && isUsable(c)
	}
	for _, id := range p.columns(isID) {
		for _, category := range p.columns(isCategory) {
			if p.startsAnew(id, category) {
				task := p.data.Table.DeriveJoined(category.Noun()+"_"+id.Name, "/", category, id)
				task.Words = id.Words
			}
		}
	}
}

// startsAnew reports whether a tenth or more of the ids recur in another category, and that is not of some setup.
func (p *plan) startsAnew(id, category *profile.Column) bool {
	ids := p.count(id)
	recurs := 10*p.count(id, category) >= 11*ids && (id.IsCounter() || !p.isCrossed(id, category))
	isItsSetup := func(c *profile.Column) bool {
		isSetup := c.Origin != profile.Captured && c.Leaning()[profile.AsFactor] > profile.ClearLead
		return isSetup && len(c.Values()) < ids && p.follows(category, c)
	}
	return recurs && p.column(isItsSetup) == nil
}
