package draft

import (
	"fmt"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/scalar"
)

const (
	mostComparisons   = 2 // each fills a screen, above the charts
	fewestSharedTasks = 3
)

// writeComparisons tests each condition against the baseline, where one can be told. It claims nothing.
func (doc *document) writeComparisons(p *plan) {
	condition, within := p.roles()
	if condition == nil || p.task == nil || !p.isJudged() {
		return
	}
	baseline, ok := findBaseline(condition)
	if !ok {
		return
	}
	sides := p.comparableSetups(baseline)
	// A board tests every pair, and so leaves none for the author to pick with the scores in view.
	if len(sides) == 0 || (len(sides) > mostComparisons && p.isAllRanked()) {
		return
	}

	margin := ""
	doc.line("")
	if len(sides) > mostComparisons {
		doc.line("# To test a difference, uncomment this and name the sides that you set out to compare.")
		margin = "# "
		sides = sides[:1]
	}
	line := func(format string, args ...any) { doc.line(margin+format, args...) }
	line("comparisons: # paired over tasks; add `claim: higher` and the build fails unless the data supports it")
	main, _ := p.mainMeasure()
	for _, rows := range sides {
		row := rows[0]
		title := fmt.Sprintf("%s: %s against %s", main.title, condition.At(row), baseline)
		if len(within) > 0 {
			title += " (" + profile.ValuesAt(row, within, ", ") + ")"
		}
		line("  - id: %s", doc.id("versus", p.shortName(row)))
		line("    title: %s", label(title))
		line("    measure: %s", main.key)
		line("    where: %s", where(row, p.factors))
		line("    versus: {%s: %s}", word(condition.Name), literal(baseline))
	}
}

// findBaseline is the condition that is named like a baseline, or else the first of two.
func findBaseline(condition *profile.Column) (baseline scalar.Value, ok bool) {
	for _, value := range condition.Values() {
		if profile.IsBaseline(value) {
			return value, true
		}
	}
	return condition.Values()[0], len(condition.Values()) == 2
}

// comparableSetups are the rows of each other setup that shares enough tasks with the baseline of its experiment.
func (p *plan) comparableSetups(baseline scalar.Value) [][]int32 {
	condition, within := p.roles()
	taskOf := profile.KeyOf(with(within, p.task))
	isOfBaseline := func(row int32) bool { return condition.At(row) == baseline }
	inBaseline := lists.Set(lists.Map(lists.Where(p.rows, isOfBaseline), taskOf))
	isShared := func(task string) bool { return inBaseline[task] }

	main, _ := p.mainMeasure()
	return lists.Where(p.measurableSetups(main), func(rows []int32) bool {
		tasks := lists.Distinct(lists.Map(rows, taskOf))
		return !isOfBaseline(rows[0]) && lists.Count(tasks, isShared) >= fewestSharedTasks
	})
}
