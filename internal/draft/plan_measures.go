package draft

import (
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/recipe"
)

// quantity is a measure of one field. One with a unit is something spent.
type quantity struct {
	key, title string
	kind       *measure.Kind
	field      *profile.Column
	of         *profile.Column // what a rate is out of, where that is not the rows
	unit       string
	scale      string // the range that a mean's values keep to, if that is known
}

func (q quantity) isSpent() bool { return q.unit != "" }

func (q quantity) isBetterLow() bool {
	return q.isSpent() || (q.kind == measure.Mean && q.field.NamesLoss())
}

// bestFirst is the `sort` that puts the best first, where key names the quantity.
func (q quantity) bestFirst(key string) string {
	if q.isBetterLow() {
		return key
	}
	return "-" + key
}

// measures lists what is measured, the main thing first.
func (p *plan) measures() (all []quantity) {
	rate := quantity{key: "pass-rate", title: "Pass rate", kind: measure.Rate, field: p.passed}
	if p.passed != nil {
		all = append(all, rate)
		rate.key, rate.title = "tests", "Share of tests passed"
	}
	if p.passes != nil {
		rate.field, rate.of = p.passes, p.outOf
		all = append(all, rate)
	}
	if p.score != nil {
		title := "Mean " + p.score.ScoreNoun()
		all = append(all, quantity{key: "score", title: title, kind: measure.Mean, field: p.score, scale: p.scale})
	}
	return append(all, p.spent...)
}

// mainMeasure is what the study's question is about, if it measures anything.
func (p *plan) mainMeasure() (main quantity, ok bool) {
	all := p.measures()
	if len(all) == 0 {
		return quantity{}, false
	}
	return all[0], true
}

// total adds up a measure over some rows, by the plan's rule for those that lack it.
func (p *plan) total(q quantity, rows []int32) (sum, count float64) {
	for _, row := range rows {
		sum += q.field.Number(row)
		if q.of != nil {
			count += q.of.Number(row)
		} else if p.counts(q, row) {
			count++
		}
	}
	return sum, count
}

// counts reports whether a row is among those that a measure is taken on.
func (p *plan) counts(q quantity, row int32) bool {
	return q.field.Has(row) || (q.kind.Traits.CountsOutcomes && p.missingRule == recipe.MissingFail)
}

// hasInterval reports whether a measure's interval would be sound and of use. That of the main mean is always shown.
func (p *plan) hasInterval(q quantity) bool {
	if p.areTotals && q.of == nil {
		return false
	}
	if q.of != nil && (!q.of.IsWhole() || !q.field.IsWhole()) {
		return false // part marks are no count of trials
	}
	if p.tasksRepeat() && !q.kind.Takes(measure.Cluster) {
		return false
	}
	isMain := q == p.measures()[0]
	return q.kind != measure.Mean || isMain || !p.hasTinySetup()
}

// hasTinySetup reports whether some setup has so few tasks that a mean's interval would run off any scale.
func (p *plan) hasTinySetup() bool {
	const fewestForInterval = 5
	return slices.ContainsFunc(p.setups(), func(rows []int32) bool {
		hasFewTasks := p.task != nil && profile.CountGroups(rows, p.task) < fewestForInterval
		return hasFewTasks || len(rows) < fewestForInterval
	})
}

// measurableSetups are the rows of each setup that a `where` can name and that has something to measure.
func (p *plan) measurableSetups(q quantity) [][]int32 {
	return lists.Where(p.setups(), func(rows []int32) bool {
		hasValue := p.missingRule == recipe.MissingFail || slices.ContainsFunc(rows, q.field.Has)
		return hasValue && lists.All(p.factors, func(c *profile.Column) bool { return c.Has(rows[0]) })
	})
}

// tasksDiffer reports whether some setup lacks over a quarter of the tasks that were run.
func (p *plan) tasksDiffer() bool {
	if p.task == nil || p.data.Sampled {
		return false
	}
	task := with(lists.Where(p.factors, (*profile.Column).IsBenchmark), p.task)
	tasks := p.count(task...)
	lacksMany := func(rows []int32) bool { return 4*profile.CountGroups(rows, task...) < 3*tasks }
	return slices.ContainsFunc(p.setups(), lacksMany)
}
