package draft

import (
	"cmp"
	"slices"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
)

// Repeated keys above this share of the rows are a factor or a repeat that was not found, not reruns.
const mostRerunsOneIn = 5

// guessKey finds what identifies an attempt, and how often each task was attempted.
func (p *plan) guessKey() {
	if p.task == nil {
		return
	}
	p.separateByPath()
	key := p.designFields()
	if all(key, func(c *column) bool { return c.missingIn(p.rows) == 0 }) {
		p.settleKey(key)
	}
	p.countRepeats()
}

// separateByPath keeps rows apart that differ only in their file, which are two experiments rather than a rerun.
func (p *plan) separateByPath() {
	key := p.designFields()
	if p.identifies(key) {
		return
	}
	part := first(p.data.table.columns, func(c *column) bool {
		return c.captured && !p.isTaken(c) && len(c.values()) <= mostLevels && p.identifies(with(key, c))
	})
	if part == nil {
		return
	}
	p.draft.advise("Some attempts differ only in their %s, so each is kept apart as an experiment. "+
		"If one is a rerun of another, use `dedupe` instead.", part.name)
	isNeeded := func(c *column) bool { return c == p.factors[0] || !p.determines(given(part), c) }
	stillNeeded := lists.Where(p.factors, isNeeded)
	p.factors = with(stillNeeded, part)
}

// identifies reports whether no two counted rows agree on all these fields.
func (p *plan) identifies(fields []*column) bool { return p.count(fields...) == len(p.rows) }

// settleKey takes the fields for the key, or decides what it means that some rows share them.
func (p *plan) settleKey(key []*column) {
	surplus := len(p.rows) - p.count(key...)
	run := p.data.table.get(formats.RunField)
	switch {
	case surplus == 0:
		p.key = key
	case p.data.isHarness() && run != nil && p.identifies(with(key, run)):
		p.key = with(key, run)
		p.repeat = nil
		p.draft.advise("Some tasks were run again in another file, and those count as more repeats. " +
			"If the files differ in their settings, compare by `run`.")
	case p.areReruns(surplus):
		p.key = key
		p.reruns = surplus
		p.keepLatest()
	case p.repeat != nil:
		p.repeat = nil
		p.draft.advise("%s have the same %s as an earlier one. "+
			"They are all counted and there is no `key`: find the field that tells them apart.",
			units.Plural(surplus, "row"), nameList(key))
	default:
		p.draft.advise("Tasks occur several times with no repeat number. " +
			"Each row is taken for a repeat, so a row written twice would count twice.")
	}
}

// areReruns reports whether the rows that repeat a key are few, or else exact copies of numbered attempts.
func (p *plan) areReruns(surplus int) bool {
	if surplus*mostRerunsOneIn <= len(p.rows) {
		return true
	}
	return p.repeat != nil && len(p.rows)-p.count(p.data.table.columns...) == surplus
}

// keepLatest drops the rows that `dedupe` will drop, so that later guesses rest on those that count.
func (p *plan) keepLatest() {
	kept := "the last one read"
	var inTime func(a, b int32) int
	if p.time != nil {
		kept = "the latest by " + p.time.name
		inTime = func(a, b int32) int {
			timeA, timeB := p.time.at(a), p.time.at(b)
			return cmp.Or(cmp.Compare(timeA.Num, timeB.Num), cmp.Compare(timeA.Text, timeB.Text))
		}
	}
	p.rows = attempts.KeepLast(p.rows, cellsOf(p.key), inTime)
	p.draft.advise("%s the same %s as another row. `dedupe` keeps %s, as after a rerun; "+
		"if that is right, delete its `guessed`.",
		units.PluralAs(p.reruns, "row has", "rows have"), nameList(p.key), kept)
}

func (p *plan) countRepeats() {
	withTask := lists.Where(p.rows, p.task.has)
	sizes := mapped(split(withTask, with(p.factors, p.task)...), func(rows []int32) int { return len(rows) })
	if len(sizes) == 0 {
		return
	}
	p.fewestRepeats, p.mostRepeats = slices.Min(sizes), slices.Max(sizes)
	if p.tasksRepeat() {
		p.draft.guess("Tasks repeat, so intervals are clustered by %s", p.task.name)
	}
}

func (p *plan) tasksRepeat() bool { return p.mostRepeats > 1 }
