package draft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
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
		p.repeat = p.column(p.numbersRepeats)
		p.data.RenameCapture(p.repeat, "repeat")
	}
	key := p.designFields()
	if lists.All(key, p.isFull) {
		p.settleKey(key)
	}
	p.countRepeats()
}

// numbersRepeats reports whether a field is the place in a list such as "runs", with one list for each task and setup.
func (p *plan) numbersRepeats(c *profile.Column) bool {
	if c.Origin != profile.InnerPosition || c.NameLeaning()[profile.AsRepeat] <= 0 {
		return false
	}
	isFirst := func(row int32) bool { return c.Number(row) == 0 }
	fields := p.designFields()
	return p.count(c) > 1 && lists.Count(p.rows, isFirst) == p.count(fields...) && p.identifies(with(fields, c))
}

// settleKey takes the fields for the key, or decides what it means that some rows share them.
func (p *plan) settleKey(key []*profile.Column) {
	surplus := len(p.rows) - p.count(key...)
	run := p.data.Table.Get(formats.RunField)
	switch {
	case surplus == 0:
		p.key = key
	case p.data.IsHarness() && run != nil && p.identifies(with(key, run)):
		p.key = with(key, run)
		p.repeat = nil
		p.Advise("Some tasks were run again in another file, and those count as more repeats. " +
			"If the files differ in their settings, compare by `run`.")
		if len(p.factors) == 0 && p.data.Table.Get("model") == nil && p.said[By] == nil {
			p.doubtFields(By, [][]*profile.Column{nil, {run}}, "Nothing says whether the runs are of one system.")
		}
	case p.areReruns(key, surplus):
		p.key = key
		p.reruns = surplus
		p.keepLatest()
	case p.repeat != nil:
		p.repeat = nil
		p.Advise("%s have the same %s as an earlier one. "+
			"They are all counted and there is no `key`: find the field that tells them apart.",
			units.Plural(surplus, "row"), nameList(key))
	default:
		p.Advise("Tasks occur several times with no repeat number. " +
			"Each row is taken for a repeat, so a row written twice would count twice.")
	}
}

func nameList(fields []*profile.Column) string { return strings.Join(profile.Names(fields), ", ") }

// areReruns reports whether the rows that repeat a key are few, or else exact copies: of numbered attempts, or of
// ones that no two tries would match.
func (p *plan) areReruns(key []*profile.Column, surplus int) bool {
	areFew := surplus*mostRerunsOneIn <= len(p.rows)
	areNumberedCopies := p.areRepeatsKnown() && p.determines(key, p.columns(isInFiles)...)
	return areFew || areNumberedCopies || p.areCopies(key)
}

// areCopies reports whether the rows that share a key agree on all that was measured. Outcomes alone can agree by
// chance, so it takes some amount too, such as a cost.
func (p *plan) areCopies(key []*profile.Column) bool {
	const fewestTelling = 10 // values
	measured := p.columns(isInFiles)
	isTelling := func(c *profile.Column) bool {
		return c.IsNumber() && len(c.Values()) >= fewestTelling && (!c.IsWhole() || c.IsAftermath())
	}
	return slices.ContainsFunc(measured, isTelling) && p.determines(key, measured...)
}

// keepLatest drops the rows that `dedupe` will drop, so that later guesses rest on those that count.
func (p *plan) keepLatest() {
	kept := "the last one read"
	var inTime func(a, b int32) int
	if p.time != nil {
		kept = "the latest by " + p.time.Name
		inTime = func(a, b int32) int {
			timeA, timeB := p.time.At(a), p.time.At(b)
			return cmp.Or(cmp.Compare(timeA.Num, timeB.Num), cmp.Compare(timeA.Text, timeB.Text))
		}
	}
	all := p.rows
	p.rows = attempts.KeepLast(all, profile.CellsOf(p.key), inTime)
	isKept := lists.Set(p.rows)
	dropped := lists.Without(all, func(row int32) bool { return isKept[row] })
	changed := lists.Set(lists.Map(dropped, p.setupName))
	previewChanged := func(rows []int32) string {
		return p.preview(lists.Where(rows, func(row int32) bool { return changed[p.setupName(row)] }))
	}
	p.Advise("%s the same %s as another row. `dedupe` keeps %s, which gives %s; all rows would give %s. "+
		"If it is right, delete its `guessed`.",
		units.PluralAs(p.reruns, "row has", "rows have"), nameList(p.key), kept,
		previewChanged(p.rows), previewChanged(all))
}

func (p *plan) countRepeats() {
	withTask := lists.Where(p.rows, p.task.Has)
	cells := profile.Split(withTask, with(p.factors, p.task)...)
	sizes := lists.Map(cells, func(rows []int32) int { return len(rows) })
	if len(sizes) == 0 {
		return
	}
	p.fewestRepeats, p.mostRepeats = slices.Min(sizes), slices.Max(sizes)
	if p.tasksRepeat() {
		p.Guess("Tasks repeat, so intervals are clustered by %s", p.task.Name)
	}
}

func (p *plan) tasksRepeat() bool { return p.mostRepeats > 1 }

// doubtRepeats marks numbered attempts in which a task that has passed never fails again. Those are rounds that build
// on each other, and to pool them would hide the last.
func (p *plan) doubtRepeats() {
	const fewestTelling = 12 // changes; by chance, so many all go one way in 1 of 4,000 studies
	if p.task == nil || p.repeat == nil || p.passed == nil || p.said[By] != nil || p.said[Repeat] != nil {
		return
	}
	type change struct{ from, to bool }
	changes := map[change]int{}
	for _, rows := range profile.Split(p.rows, with(p.factors, p.task)...) {
		slices.SortFunc(rows, func(a, b int32) int {
			textA, textB := p.repeat.Text(a), p.repeat.Text(b)
			return cmp.Or(len(textA)-len(textB), cmp.Compare(textA, textB)) // 9 before 10
		})
		for i := 1; i < len(rows); i++ {
			changes[change{p.passed.IsTrueAt(rows[i-1]), p.passed.IsTrueAt(rows[i])}]++
		}
	}
	rose := changes[change{from: false, to: true}]
	fell := changes[change{from: true, to: false}]
	held := changes[change{from: true, to: true}]
	if rose >= fewestTelling && fell == 0 && held > 0 {
		p.areRounds = true
		p.doubtFields(By, [][]*profile.Column{p.factors, with(p.factors, p.repeat)},
			"No task fails after it has passed, so the repeats look like rounds that build on each other.")
	}
}

// areRepeatsKnown reports whether a field says that the rows of a task are repeats. They could be its parts, or copies.
func (p *plan) areRepeatsKnown() bool {
	if p.repeat == nil || p.areRounds {
		return false
	}
	return p.said[Repeat] != nil || p.repeat.Leaning()[profile.AsRepeat] > profile.ClearLead
}
