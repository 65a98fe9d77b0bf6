package draft

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/schema"
)

const (
	mostCharted     = 3 // measures; the table has them all
	mostK           = 10
	mostTasksListed = 30
)

func (doc *document) writeCharts(p *plan) {
	charts := doc.measureCharts(p)
	by := fieldEntry("by", p.by)
	if p.status != nil && (p.count(p.status) > 1 || p.missingRule != "") && p.series == nil {
		endings := mapping("id: endings", "title: How the attempts ended", "kind: "+schema.StackedBar,
			"measure: {count: rows}", by, fieldEntry("series", p.status))
		charts = slices.Insert(charts, min(len(charts), 1), endings)
	}
	if len(charts) == 0 {
		title := "title: " + label("Attempts"+p.byFactors())
		charts = append(charts, mapping("id: attempts-chart", title, "kind: "+schema.Bar, "measure: {count: rows}", by))
	}
	doc.line("")
	doc.list("charts", charts)

	if p.k() > 0 && len(p.factors) == 0 {
		doc.line("  - id: reliability")
		doc.line("    title: Chance that every one of several attempts at a task passes")
		doc.line("    kind: %s", schema.DotRange)
		doc.line("    series: [{name: All pass}]")
		doc.line("    points:")
		for k := 1; k <= p.k(); k++ {
			doc.line("      - {label: pass^%d, measure: %s}", k, passMeasure(p, measure.PassAll, p.passed, k))
		}
	}
}

// measureCharts has a chart for each of the first measures. One system is charted by category, if there is one.
func (doc *document) measureCharts(p *plan) (charts []string) {
	main, ok := p.mainMeasure()
	if ok && len(p.factors) == 0 && p.category != nil {
		byCategory := *p
		byCategory.by = p.category
		byCategory.factors = []*column{p.category}
		return []string{measureChart(&byCategory, main, doc.id(main.key, "chart"))}
	}
	most := mostCharted
	if len(p.factors) == 0 { // one dot says no more than the table does
		most = 1
	}
	for _, q := range lists.First(p.measures(), most) {
		charts = append(charts, measureChart(p, q, doc.id(q.key, "chart")))
	}
	return charts
}

func measureChart(p *plan, q quantity, id string) string {
	kind := schema.DotRange
	bestFirst := "-value"
	if q.isSpent() {
		kind = schema.Bar
		bestFirst = "value"
	}
	if q.isSpent() && p.series != nil {
		kind = schema.GroupedBar
	}
	title := label(q.title + p.byFactors())
	entries := []string{"id: " + id, "title: " + title, "kind: " + kind, "measure: " + q.key, fieldEntry("by", p.by)}
	if p.series != nil {
		entries = append(entries, fieldEntry("series", p.series))
	}
	if p.isRanking() {
		entries = append(entries, "sort: "+bestFirst)
	}
	return mapping(entries...)
}

// isRanking reports whether the setups are so many, on one footing, that their order should be by result.
func (p *plan) isRanking() bool {
	return len(p.factors) == 1 && len(p.by.values()) > mostHeadlines && !p.by.isNumber()
}

// k is the number of attempts that every task has, for pass@k and pass^k; 0 where those do not apply.
func (p *plan) k() int {
	if p.depth != everything || p.passed == nil || !p.areRepeatsKnown() || p.fewestRepeats < 2 || p.missingRule == recipe.MissingSkip {
		return 0
	}
	return min(p.fewestRepeats, mostK)
}

// passMeasure writes pass@k or pass^k.
func passMeasure(p *plan, kind *measure.Kind, passed *column, k int) string {
	return outcomeMeasure(p, fieldEntry(kind.Name, passed), fmt.Sprint("k: ", k))
}

// outcomeMeasure writes a measure of passes, with the rule for attempts that have no outcome.
func outcomeMeasure(p *plan, entries ...string) string {
	if p.missingRule != "" {
		entries = append(entries, "missing: "+p.missingRule)
	}
	return mapping(entries...)
}

func (doc *document) writeSummaryTable(p *plan) {
	by := p.factors
	if len(by) == 0 {
		by = lists.Given(p.by)
	}
	// A measure's column must not have the key of a field's.
	columnKey := func(q quantity) string {
		if slices.Contains(names(by), q.key) {
			return q.key + "-figure"
		}
		return q.key
	}

	doc.line("\ntables:")
	doc.line("  - id: summary")
	doc.line("    title: %s", label("Results"+p.byFactors()))
	doc.line("    by: %s", fieldList(by))
	main, hasMeasures := p.mainMeasure()
	if hasMeasures && p.isRanking() {
		doc.line("    sort: -%s", columnKey(main))
	}
	doc.startColumns(p, by)
	if !p.areTotals || !hasMeasures {
		doc.line("      - {key: n-attempts, label: %ss, measure: {count: rows}}", study.Heading(p.rowNoun()))
	}
	for _, q := range p.measures() {
		doc.line("      - {key: %s, label: %s, measure: %s}", columnKey(q), label(q.title), q.key)
		if q.field == p.passed {
			doc.writeOtherReadings(p, q.field)
		}
	}
}

// startColumns gives a heading to each field whose name would make a poor one. The others get theirs unasked.
func (doc *document) startColumns(p *plan, by []*column) {
	doc.line("    columns:")
	for _, c := range by {
		heading := study.Heading(c.noun())
		if heading != study.Heading(c.name) || len(p.factors) > 1 {
			doc.line("      - {label: %s, field: %s}", label(heading), word(c.name))
		}
	}
}

// writeOtherReadings follows a pass rate with the rate by the other rule for missing outcomes, and with pass@k.
func (doc *document) writeOtherReadings(p *plan, passed *column) {
	const otherReading = "      - {key: other-reading, label: %s, measure: {rate: %s, missing: %s, interval: none}}"
	switch p.missingRule {
	case recipe.MissingFail:
		doc.line(otherReading, "Of those with an outcome", word(passed.name), recipe.MissingSkip)
	case recipe.MissingSkip:
		doc.line(otherReading, "With ungraded as failures", word(passed.name), recipe.MissingFail)
	}
	if k := p.k(); k > 0 {
		doc.line("      - {label: pass@%d (any), measure: %s}", k, passMeasure(p, measure.PassAt, passed, k))
		doc.line("      - {label: pass^%d (all), measure: %s}", k, passMeasure(p, measure.PassAll, passed, k))
	}
}

// writeCategoryTable gives the main measure for each kind of task, where the table would be narrow.
func (doc *document) writeCategoryTable(p *plan) {
	main, _ := p.mainMeasure()
	if p.category == nil || !p.isJudged() || p.series != nil || len(p.setups()) > mostSeries {
		return
	}
	doc.line("  - id: by-category")
	doc.line("    title: %s", label(main.title+" by "+p.category.noun()))
	doc.line("    by: %s", fieldList(lists.Given(p.category)))
	doc.startColumns(p, lists.Given(p.category))
	heading := "key: figure, label: " + label(main.title)
	if len(p.factors) > 0 {
		heading = fieldEntry("across", p.by)
	}
	doc.line("      - {%s, measure: %s}", heading, main.key)
}

// writeTaskTable lists the passes on each task, where tasks repeat and the table would be small.
func (doc *document) writeTaskTable(p *plan) {
	if p.passed == nil || !p.tasksRepeat() {
		return
	}
	condition, within := p.roles()
	by := with(within, p.task)
	rows := p.count(by...)
	if rows < 2 || rows > mostTasksListed || (condition != nil && len(condition.values()) > mostSeries) {
		return
	}

	doc.line("  - id: by-task")
	doc.line("    title: Passes on each task")
	doc.line("    by: %s", fieldList(by))
	doc.startColumns(p, by)
	heading := "key: passes, label: Passes"
	if condition != nil {
		heading = fieldEntry("across", condition)
	}
	rate := outcomeMeasure(p, fieldEntry(measure.Rate.Name, p.passed), "interval: none")
	doc.line("      - {%s, measure: %s, show: fraction}", heading, rate)
}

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
	if len(sides) == 0 {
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
		title := fmt.Sprintf("%s: %s against %s", main.title, condition.at(row), baseline)
		if len(within) > 0 {
			title += " (" + valuesAt(row, within, ", ") + ")"
		}
		line("  - id: %s", doc.id("versus", p.shortName(row)))
		line("    title: %s", label(title))
		line("    measure: %s", main.key)
		line("    where: %s", where(row, p.factors))
		line("    versus: {%s: %s}", word(condition.name), literal(baseline))
	}
}

// findBaseline is the condition that is named like a baseline, or else the first of two.
func findBaseline(condition *column) (baseline scalar.Value, ok bool) {
	for _, value := range condition.values() {
		if isBaseline(value) {
			return value, true
		}
	}
	return condition.values()[0], len(condition.values()) == 2
}

// comparableSetups are the rows of each other setup that shares enough tasks with the baseline of its experiment.
func (p *plan) comparableSetups(baseline scalar.Value) [][]int32 {
	condition, within := p.roles()
	taskOf := keyOf(with(within, p.task))
	inBaseline := map[string]bool{}
	for _, row := range p.rows {
		if condition.at(row) == baseline {
			inBaseline[taskOf(row)] = true
		}
	}

	main, _ := p.mainMeasure()
	return lists.Where(p.measurableSetups(main), func(rows []int32) bool {
		if condition.at(rows[0]) == baseline {
			return false
		}
		shared := map[string]bool{}
		for _, row := range rows {
			if task := taskOf(row); inBaseline[task] {
				shared[task] = true
			}
		}
		return len(shared) >= fewestSharedTasks
	})
}
