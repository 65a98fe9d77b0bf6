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
	if p.repeat == nil && p.said[Repeat] == nil {
		p.repeat = lists.Find(p.data.table.columns, p.numbersRepeats)
		p.renameCapture(p.repeat, "repeat")
	}
	key := p.designFields()
	if lists.All(key, func(c *column) bool { return c.missingIn(p.rows) == 0 }) {
		p.settleKey(key)
	}
	p.countRepeats()
}

// numbersRepeats reports whether a field is the place in a list such as "runs", with one list for each task and setup.
func (p *plan) numbersRepeats(c *column) bool {
	if c.origin != innerPosition || c.nameLeaning()[asRepeat] <= 0 {
		return false
	}
	isFirst := func(row int32) bool { return c.number(row) == 0 }
	return p.count(c) > 1 && lists.Count(p.rows, isFirst) == p.count(p.designFields()...) && p.identifies(with(p.designFields(), c))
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
		p.advise("Some tasks were run again in another file, and those count as more repeats. " +
			"If the files differ in their settings, compare by `run`.")
		if len(p.factors) == 0 && p.data.table.get("model") == nil && p.said[By] == nil {
			p.doubtFields(By, [][]*column{nil, {run}}, "Nothing says whether the runs are of one system.")
		}
	case p.areReruns(key):
		p.key = key
		p.reruns = surplus
		p.keepLatest()
	case p.repeat != nil:
		p.repeat = nil
		p.advise("%s have the same %s as an earlier one. "+
			"They are all counted and there is no `key`: find the field that tells them apart.",
			units.Plural(surplus, "row"), nameList(key))
	default:
		p.advise("Tasks occur several times with no repeat number. " +
			"Each row is taken for a repeat, so a row written twice would count twice.")
	}
}

// areReruns reports whether the rows that repeat a key are few, or else exact copies: of numbered attempts, or of
// ones that no two tries would match.
func (p *plan) areReruns(key []*column) bool {
	surplus := len(p.rows) - p.count(key...)
	return surplus*mostRerunsOneIn <= len(p.rows) || p.areCopies(key, p.areRepeatsKnown())
}

// areCopies reports whether the rows that share a key agree on all that was measured. Outcomes alone can agree by
// chance, so unless the attempts are numbered it takes some amount too, such as a cost.
func (p *plan) areCopies(key []*column, areNumbered bool) bool {
	const fewestTelling = 10 // values
	measured := p.columns(func(c *column) bool { return c.origin == own && c.formula == "" })
	isTelling := func(c *column) bool {
		return c.isNumber() && len(c.values()) >= fewestTelling && (!c.isWhole() || c.isAftermath())
	}
	return (areNumbered || slices.ContainsFunc(measured, isTelling)) && p.determines(key, measured...)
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
	all := p.rows
	p.rows = attempts.KeepLast(all, cellsOf(p.key), inTime)
	p.advise("%s the same %s as another row. `dedupe` keeps %s, which gives %s; all rows would give %s. "+
		"If it is right, delete its `guessed`.",
		units.PluralAs(p.reruns, "row has", "rows have"), nameList(p.key), kept, p.preview(p.rows), p.preview(all))
}

func (p *plan) countRepeats() {
	withTask := lists.Where(p.rows, p.task.has)
	sizes := lists.Map(split(withTask, with(p.factors, p.task)...), func(rows []int32) int { return len(rows) })
	if len(sizes) == 0 {
		return
	}
	p.fewestRepeats, p.mostRepeats = slices.Min(sizes), slices.Max(sizes)
	if p.tasksRepeat() {
		p.guess("Tasks repeat, so intervals are clustered by %s", p.task.name)
	}
}

// doubtRepeats marks numbered attempts in which a task that has passed never fails again. Those are rounds that build
// on each other, and to pool them would hide the last.
func (p *plan) doubtRepeats() {
	const fewestTelling = 12 // changes; by chance, so many all go one way in 1 of 4,000 studies
	if p.task == nil || p.repeat == nil || p.passed == nil || p.said[By] != nil || p.said[Repeat] != nil {
		return
	}
	type change struct{ from, to bool }
	changes := map[change]int{}
	for _, rows := range split(p.rows, with(p.factors, p.task)...) {
		slices.SortFunc(rows, func(a, b int32) int {
			textA, textB := p.repeat.text(a), p.repeat.text(b)
			return cmp.Or(len(textA)-len(textB), cmp.Compare(textA, textB)) // 9 before 10
		})
		for i := 1; i < len(rows); i++ {
			changes[change{p.passed.isTrueAt(rows[i-1]), p.passed.isTrueAt(rows[i])}]++
		}
	}
	rose, fell, held := changes[change{false, true}], changes[change{true, false}], changes[change{true, true}]
	if rose >= fewestTelling && fell == 0 && held > 0 {
		p.areRounds = true
		p.doubtFields(By, [][]*column{p.factors, with(p.factors, p.repeat)},
			"No task fails after it has passed, so the repeats look like rounds that build on each other.")
	}
}

// areRepeatsKnown reports whether a field says that the rows of a task are repeats. They could be its parts, or copies.
func (p *plan) areRepeatsKnown() bool {
	return p.repeat != nil && !p.areRounds && (p.repeat.leaning()[asRepeat] > clearLead || p.said[Repeat] != nil)
}

func (p *plan) tasksRepeat() bool { return p.mostRepeats > 1 }
