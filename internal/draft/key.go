package draft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/units"
)

// Repeated keys above this share of the rows are a factor or a repeat that was not found, not reruns.
const mostRerunsOneIn = 5

// guessKey finds what identifies an attempt, and deals with keys that occur twice.
func (p *plan) guessKey() {
	if p.task == nil {
		return
	}
	p.separateByPath()
	key := append(slices.Clone(p.factors), given(p.task, p.repeat)...)
	surplus := len(p.rows) - len(split(p.rows, key...))
	run := p.table.get("run")
	switch {
	case slices.ContainsFunc(key, func(c *column) bool { return missing(c, p.rows) > 0 }):
	case surplus == 0:
		p.key = key
	case p.format != "" && run != nil && len(split(p.rows, append(slices.Clip(key), run)...)) == len(p.rows):
		p.key, p.repeat = append(key, run), nil
		p.decide("Some tasks were run again in another file, and those count as more repeats. If the files differ in their settings, compare by `run`.")
	case surplus*mostRerunsOneIn <= len(p.rows), p.repeat != nil && len(split(p.rows, p.table.columns...)) == len(p.rows)-surplus: // a few reruns, or exact copies
		p.key, p.reruns = key, surplus
		p.keepLatest()
	case p.repeat != nil:
		p.decide("%s have the same %s as an earlier one. They are all counted and there is no `key`: find the field that tells them apart.", units.Plural(surplus, "row"), strings.Join(names(key), ", "))
		p.repeat = nil
	default:
		p.decide("Tasks occur several times with no repeat number. Each row is taken for a repeat, so a row written twice would count twice.")
	}
	p.countRepeats()
}

// separateByPath keeps rows apart that differ only in their file, which are two experiments rather than a rerun.
func (p *plan) separateByPath() {
	key := append(slices.Clone(p.factors), given(p.task, p.repeat)...)
	if len(split(p.rows, key...)) == len(p.rows) {
		return
	}
	for _, c := range p.table.columns {
		if !c.captured || p.isTaken(c) || len(c.values()) > mostLevels || len(split(p.rows, append(slices.Clip(key), c)...)) < len(p.rows) {
			continue
		}
		p.decide("Some attempts differ only in their %s, so each is kept apart as an experiment. If one is a rerun of another, use `dedupe` instead.", c.name)
		p.factors = append(slices.DeleteFunc(p.factors, func(other *column) bool { return determines(p.rows, given(c), other) && other != key[0] }), c)
		return
	}
}

func (p *plan) keepLatest() {
	order := "the last one read"
	if p.time != nil {
		order = "the latest by " + p.time.name
	}
	p.decide("%s the same %s as another row. `dedupe` keeps %s, as after a rerun; check that this is right.",
		map[bool]string{true: "1 row has", false: units.Plural(p.reruns, "row") + " have"}[p.reruns == 1], strings.Join(names(p.key), ", "), order)
	p.rows = mapped(split(p.rows, p.key...), func(rows []int) int {
		return slices.MaxFunc(rows, func(a, b int) int {
			if p.time == nil {
				return a - b
			}
			first, second := p.time.at(a), p.time.at(b)
			return cmp.Or(cmp.Compare(first.Num, second.Num), cmp.Compare(first.Text, second.Text), a-b)
		})
	})
}

func (p *plan) countRepeats() {
	known := slices.DeleteFunc(slices.Clone(p.rows), func(row int) bool { return p.task.code(row) == 0 })
	sizes := mapped(split(known, append(slices.Clone(p.factors), p.task)...), func(rows []int) int { return len(rows) })
	if len(sizes) == 0 {
		return
	}
	slices.Sort(sizes)
	p.fewestRepeats, p.repeats = sizes[0], sizes[len(sizes)-1]
	if p.repeats > 1 {
		p.guess("Tasks repeat, so intervals are clustered by %s", p.task.name)
	}
}
