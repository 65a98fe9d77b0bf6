package draft

import (
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
)

const mostTasksListed = 30

func (doc *document) writeSummaryTable(p *plan) {
	by := p.factors
	if len(by) == 0 {
		by = lists.Given(p.by)
	}
	// A measure's column must not have the key of a field's.
	columnKey := func(q quantity) string {
		if slices.Contains(profile.Names(by), q.key) {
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
			doc.writeOtherReadings(p)
		}
	}
}

// startColumns gives a heading to each field whose name would make a poor one. The others get theirs unasked.
func (doc *document) startColumns(p *plan, by []*profile.Column) {
	doc.line("    columns:")
	for _, c := range by {
		heading := study.Heading(c.Noun())
		if heading != study.Heading(c.Name) || len(p.factors) > 1 {
			doc.line("      - {label: %s, field: %s}", label(heading), word(c.Name))
		}
	}
}

// writeOtherReadings follows a pass rate with the rate by the other rule for missing outcomes, and with pass@k.
func (doc *document) writeOtherReadings(p *plan) {
	const otherReading = "      - {key: other-reading, label: %s, measure: {rate: %s, missing: %s, interval: none}}"
	switch p.missingRule {
	case recipe.MissingFail:
		doc.line(otherReading, "Of those with an outcome", word(p.passed.Name), recipe.MissingSkip)
	case recipe.MissingSkip:
		doc.line(otherReading, "With ungraded as failures", word(p.passed.Name), recipe.MissingFail)
	}
	if k := p.k(); k > 0 {
		doc.line("      - {label: pass@%d (any), measure: %s}", k, passMeasure(p, measure.PassAt, k))
		doc.line("      - {label: pass^%d (all), measure: %s}", k, passMeasure(p, measure.PassAll, k))
	}
}

// writeCategoryTable gives the main measure for each kind of task, where the table would be narrow.
func (doc *document) writeCategoryTable(p *plan) {
	main, _ := p.mainMeasure()
	if p.category == nil || !p.isJudged() || p.series != nil || len(p.setups()) > mostSeries {
		return
	}
	doc.line("  - id: by-category")
	doc.line("    title: %s", label(main.title+" by "+p.category.Noun()))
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
	if rows < 2 || rows > mostTasksListed || (condition != nil && len(condition.Values()) > mostSeries) {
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
