package draft

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

const (
	mostLevels  = 40  // of a field that sets attempts apart
	mostRanked  = 500 // of one that plainly names what is compared, as on a leaderboard
	mostFactors = 4
	mostSeries  = 6
)

// guessDesign finds the time, the task, the repeat and the factors, which are the fields that attempts are compared by.
func (p *plan) guessDesign() {
	t := p.data.table
	p.time = t.bestNamed(timeNames, func(c *column) bool { return p.isComplete(c) && isTime(c) })
	p.task = t.bestNamed(taskNames, p.couldBeTask)
	if p.task == nil {
		p.task = p.capturedTask()
	}
	if p.task == nil {
		p.task = first(t.columns, p.isSharedID)
	}
	p.repeat = t.bestNamed(repeatNames, p.couldBeRepeat)
	if p.repeat == nil {
		p.repeat = p.capturedRepeat()
	}
	p.renameCapture(p.task, "task")
	p.renameCapture(p.repeat, "repeat")
	p.guessFactors()

	oneRowEach := len(p.factors) > 0 && p.count(p.factors...) == len(p.rows)
	p.areTotals = oneRowEach && !p.data.isHarness() && p.task == nil && p.passed == nil

	p.mentionRole("Task", given(p.task))
	p.mentionRole("Compared by", p.factors)
	p.mentionRole("Repeat", given(p.repeat))
	p.mentionRole("Order in time", given(p.time))
	if p.task == nil {
		p.adviseOnTask()
	}
}

func (p *plan) mentionRole(role string, fields []*column) {
	if len(fields) == 0 {
		return
	}
	p.draft.guess("%s: %s", role, joined(fields, ", ", func(c *column) string {
		return fmt.Sprintf("%s (%s)", c.name, units.Plural(p.count(c), "value"))
	}))
}

// adviseOnTask says what follows from finding no task.
func (p *plan) adviseOnTask() {
	incomplete := p.data.table.bestNamed(clearTaskNames, func(c *column) bool {
		return !c.hasLongText && c.missingIn(p.rows) > 0
	})
	switch {
	case p.areTotals:
		p.draft.advise("There is one row for each %s, so these look like totals, not attempts. "+
			"A row for each attempt would let every figure be recounted, and the sides be paired.", p.factorNouns())
	case incomplete != nil:
		p.draft.advise("%s looks like the task, but is missing in %s, so every attempt counts as independent. "+
			"If tasks repeat, the intervals are too narrow: mend those rows and draft again.",
			incomplete.name, units.Plural(incomplete.missingIn(p.rows), "row"))
	case p.isJudged():
		p.draft.advise("No field looks like a task, so every attempt counts as independent. " +
			"If tasks repeat, the intervals are too narrow: set `design.task` and `cluster`.")
	}
}

var isoTime = regexp.MustCompile(`^\d{4}-\d\d-\d\d[T ]\d\d:\d\d`)

// isTime reports whether a field holds moments: ISO 8601, or epoch seconds or milliseconds.
func isTime(c *column) bool {
	const epoch2001 = 1e9
	return c.every(func(v scalar.Value) bool {
		n, _ := v.AsNumber()
		return n > epoch2001 || isoTime.MatchString(v.Text)
	})
}

// couldBeTask judges a field that is named like a task. Where the name says little, as "name" does, few values
// with many rows each are conditions.
func (p *plan) couldBeTask(c *column) bool {
	if p.isTaken(c) || !p.isComplete(c) || c.says("count", "num", "n", "total", "per") {
		return false
	}
	values := len(c.values())
	switch {
	case c.isNamed(clearTaskNames):
		return true
	case c.captured: // capturedTask judges these
		return false
	case c.formula != "":
		return values*values > len(p.rows) && !p.data.isHarness()
	}
	return values > mostSeries || values*values >= len(p.rows)
}

// isSharedID reports whether a field is the id of something that each model or condition met, as puzzleId is.
func (p *plan) isSharedID(c *column) bool {
	hasOtherPart := c.isNamed(factorNames) || c.isNamed(repeatNames) || c.says(aftermathWords...)
	if c.lastWord() != "id" || hasOtherPart || !p.couldBeTask(c) {
		return false
	}
	return slices.ContainsFunc(p.data.table.named(factorNames), func(factor *column) bool {
		return p.count(factor) > 1 && p.isCrossed(c, factor)
	})
}

func (p *plan) couldBeRepeat(c *column) bool {
	namesFile := p.data.isHarness() && c.name == "run"
	values := len(c.values())
	return !namesFile && !p.isTaken(c) && p.isComplete(c) && values > 1 && 2*values <= len(p.rows)
}

// guessFactors tries the fields with known names first, then the parts of paths, then the rest.
func (p *plan) guessFactors() {
	t := p.data.table
	captured := p.columns(func(c *column) bool { return !c.isNamed(factorNames) && c.captured })
	others := p.columns(func(c *column) bool { return !c.isNamed(factorNames) && !c.captured })
	for _, c := range slices.Concat(t.named(factorNames), captured, others) {
		if len(p.factors) < mostFactors && p.couldBeFactor(c) && p.addsToFactors(c) {
			p.factors = append(p.factors, c)
		}
	}

	run := t.get(formats.RunField)
	if p.data.hints().RunNamesBenchmark && run != nil && !p.determines(p.factors, run) {
		p.factors = []*column{run}
	}
}

// couldBeFactor rules out a field that has too few or too many values, or that only renames the task or the repeat.
func (p *plan) couldBeFactor(c *column) bool {
	if p.isTaken(c) || c.hasLongText || len(c.values()) < 2 {
		return false
	}
	levels := p.count(c)
	if levels < 2 || levels > mostRanked {
		return false
	}
	if c.says("model", "agent") {
		return true
	}
	isLikely := c.captured || c.isNamed(factorNames)
	if levels > mostLevels && (!isLikely || p.task == nil || !p.separates(c)) {
		return false
	}
	if p.data.isHarness() {
		return true
	}
	return !p.isAlias(c, p.task) && (!c.captured || !p.isAlias(c, p.repeat))
}

// addsToFactors reports whether a field says something of how attempts were set up that the factors so far do not.
func (p *plan) addsToFactors(c *column) bool {
	// The benchmark is shown even where the model implies it, or unlike results would look alike.
	if p.data.isHarness() && c.name == "benchmark" {
		return true
	}
	namesEachRow := c.captured && !c.isNamed(factorNames) && p.count(c) == len(p.rows)
	if namesEachRow || c.says(aftermathWords...) || p.determines(p.factors, c) {
		return false
	}
	if p.looksLikeFactor(c) {
		return true
	}
	return !p.data.isHarness() && !c.isNumber() && p.isComplete(c) && p.separates(c)
}

// looksLikeFactor judges a field by its name or its place in a path. A name that only ends like a factor's, as
// "judge.model" does, counts for less than a whole one.
func (p *plan) looksLikeFactor(c *column) bool {
	if c.captured {
		return p.task == nil || len(p.factors) == 0 || p.separates(c)
	}
	if _, whole := matchName(c.path, factorNames); whole {
		return true
	}
	return c.isNamed(factorNames) && c.missingIn(p.rows) == 0 && (!c.isNumber() || c.says("temperature"))
}

// isAlias reports whether c is another name for the field, as a task's prompt is for its id.
func (p *plan) isAlias(c, field *column) bool {
	return field != nil && p.determines(given(c), field) && p.determines(given(field), c)
}

// separates reports whether a field with an unknown name is part of the design: it tells apart attempts that
// would otherwise be the same, and about evenly, so that nine in ten of the combinations occur.
func (p *plan) separates(c *column) bool {
	if p.task == nil {
		return len(p.factors) == 0 && 2*len(c.values()) <= len(p.rows) && !c.isTruth()
	}
	known := p.designFields()
	possible := p.count(known...) * len(c.values())
	return 10*p.count(with(known, c)...) >= 9*possible
}

// designFields are the factors, the task and the repeat.
func (p *plan) designFields() []*column { return with(p.factors, p.task, p.repeat) }

// roles splits the factors into what is compared and what keeps experiments apart.
func (p *plan) roles() (condition *column, within []*column) {
	if len(p.factors) == 0 {
		return nil, nil
	}
	first := p.factors[0]
	followsTask := p.task != nil && p.determines(given(p.task), first)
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
		p.by = p.soleCategory()
	case len(p.factors) == 1:
		p.by = p.factors[0]
	case isGrid && len(p.factors[1].values()) <= mostSeries:
		p.by, p.series = p.factors[0], p.factors[1]
	case isGrid && len(p.factors[0].values()) <= mostSeries:
		p.by, p.series = p.factors[1], p.factors[0]
	default:
		p.by = p.deriveSetup()
	}
}

// isCrossed reports whether two thirds of the pairs of two fields' values occur.
func (p *plan) isCrossed(a, b *column) bool { return 3*p.count(a, b) >= 2*p.count(a)*p.count(b) }

// soleCategory labels the one category of a chart where every attempt is alike: by their model or the like, else
// by their file.
func (p *plan) soleCategory() *column {
	t := p.data.table
	label := t.bestNamed(factorNames, func(c *column) bool {
		return !c.hasLongText && c.missingIn(p.rows) == 0 && len(c.values()) == 1 && !c.isNumber() && c.name != "prompt"
	})
	if label == nil && len(p.data.files) == 1 && !p.isWide() {
		label = p.fileLabel()
	}
	if label != nil {
		return label
	}
	const everyone = "All attempts"
	return t.deriveText("group", quote(everyone), func(int32) string { return everyone })
}

// deriveSetup defines one field that names the values of all the factors.
func (p *plan) deriveSetup() *column {
	var parts []string
	for _, c := range p.factors {
		part := c.textExpression()
		if c.missingIn(p.rows) > 0 {
			part = "string(" + c.expression() + ` ?? "(missing)")`
		}
		parts = append(parts, part)
	}
	return p.data.table.deriveText("setup", strings.Join(parts, ` + ", " + `), p.setupName)
}

func (p *plan) setupName(row int32) string { return valuesAt(row, p.factors, ", ") }
