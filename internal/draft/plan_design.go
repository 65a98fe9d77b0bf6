package draft

import (
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
)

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
	p.task = chosen.task.field(profile.AsTask)
	p.repeat = chosen.repeat.field(profile.AsRepeat)
	p.factors = p.factorsOf(chosen)
	if p.task == nil && len(p.factors) == 0 && p.said[Task] == nil {
		p.task = s.rowNames().field(profile.AsTask)
	}
	isNear := func(d design) bool { return d.points > chosen.points-profile.ClearLead }
	p.doubtDesign(lists.Where(designs, isNear))
}

// onlyListsAgain reports whether an axis is a place where the same attempts are listed once more, as a second
// leaderboard is: the rows that it tells apart agree on everything measured, down to their costs.
func (p *plan) onlyListsAgain(d design, a *axis) bool {
	isPlace := lists.All(a.fields, func(c *profile.Column) bool { return c.Origin != profile.Own })
	if !isPlace || a.isCertain(profile.AsFactor) || d.task == nil {
		return false
	}
	others := fieldsOf(append(lists.Except(d.axes(), a), d.task))
	return len(others) > 1 && !p.determines(others, a.fields[0]) && p.areCopies(others)
}

// factorsOf leaves out a factor that the others imply, as a model does its provider. A benchmark stays, so that
// unlike results do not look alike.
func (p *plan) factorsOf(d design) []*profile.Column {
	if p.said[By] != nil {
		return p.saidFields(By)
	}
	factors := lists.Map(d.factors, func(a *axis) *profile.Column { return a.field(profile.AsFactor) })
	for _, c := range slices.Backward(slices.Clone(factors)) {
		rest := lists.Except(factors, c)
		if len(rest) > 0 && p.determines(rest, c) && !c.IsBenchmark() {
			factors = rest
		}
	}
	return lists.Ranked(factors, precedence)
}

// precedence puts first what is tried on the models, then the models, and last the benchmark.
func precedence(factor *profile.Column) float64 {
	switch {
	case factor.IsBenchmark():
		return -certain
	case factor.Says("model", "llm", "agent", "system") || factor.HoldsModels():
		return modelPrecedence
	}
	return namedAsFactor(factor)
}

// doubtDesign takes the designs that are about as good as the first, and notes where they would give other figures.
func (p *plan) doubtDesign(designs []design) {
	var groupings, tasks [][]*profile.Column
	for _, d := range designs {
		factors := p.factorsOf(d)
		groupings = p.appendUnlike(groupings, factors)
		if !p.areAlike(factors, p.factors) {
			continue
		}
		// A task that no two rows share pairs nothing, and so is as good as none.
		task := lists.Given(d.task.field(profile.AsTask))
		if d.task != nil && d.task.levels == len(p.rows) {
			task = nil
		}
		if len(tasks) == 0 || task == nil || p.isRivalTask(d.task) {
			tasks = p.appendUnlike(tasks, task)
		}
	}
	p.doubtFields(By, groupings, "The rows can be grouped in more than one way, and each gives different numbers.")
	const manyTasks = "More than one field could be the task. The choice decides the pairing and the intervals."
	p.doubtFields(Task, tasks, manyTasks)
}

// isRivalTask reports whether an axis is likely enough as the task to be offered beside the one that was taken.
func (p *plan) isRivalTask(a *axis) bool {
	points := a.points[profile.AsTask]
	isOftenShared := 3*a.levels <= 2*len(p.rows)
	isLikely := points >= profile.Convincing || (points >= rivalTask && isOftenShared)
	// Beside its id stands a question's text, which a few tasks share.
	isNearAlias := p.follows(a.fields[0], p.task) && 10*a.levels >= 9*p.count(p.task)
	return isLikely && !isNearAlias
}

func (p *plan) appendUnlike(choices [][]*profile.Column, fields []*profile.Column) [][]*profile.Column {
	if slices.ContainsFunc(choices, func(known []*profile.Column) bool { return p.areAlike(known, fields) }) {
		return choices
	}
	return append(choices, fields)
}

func (p *plan) doubtFields(part Part, choices [][]*profile.Column, why string) {
	if len(choices) < 2 {
		return
	}
	asAnswer := func(fields []*profile.Column) answer {
		return answer{words: profile.Names(fields), values: lists.Join(fields, "; ", (*profile.Column).Describe)}
	}
	p.doubt(part, why, lists.Map(choices, asAnswer)...)
}

// roles splits the factors into what is compared and what keeps experiments apart.
func (p *plan) roles() (condition *profile.Column, within []*profile.Column) {
	if len(p.factors) == 0 {
		return nil, nil
	}
	first := p.factors[0]
	if p.follows(first, p.task) || first.IsBenchmark() {
		return nil, p.factors
	}
	return first, p.factors[1:]
}
