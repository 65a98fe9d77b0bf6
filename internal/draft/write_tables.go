package draft

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
)

const mostTasksListed = 30

// writeSummaryTable gives every measure of every setup, unless the boards have done so.
func (doc *document) writeSummaryTable(p *plan) {
	if p.isAllRanked() {
		return
	}
	by := p.factors
	if len(by) == 0 {
		by = lists.Given(p.by)
	}
	doc.startTable("summary", "Results"+p.byFactors(), by)
	main, hasMeasures := p.mainMeasure()
	if hasMeasures && p.isRanking() {
		doc.line("    sort: %s", main.bestFirst(columnKey(main, profile.Names(by)...)))
	}

	columns := headingColumns(p, by)
	if !p.areTotals || !hasMeasures {
		columns = append(columns, countColumn(p))
	}
	for _, q := range p.measures() {
		columns = append(columns, measureColumn(q, profile.Names(by)...))
		if q == main {
			columns = append(columns, otherReadings(p)...)
		}
	}
	doc.writeColumns("", columns)
}

func (doc *document) startTable(id, title string, by []*profile.Column) {
	doc.item("tables", "id: "+id)
	doc.line("    title: %s", label(title))
	doc.line("    by: %s", fieldList(by))
}

// writeColumns ends a table or a board. anchor is YAML's mark for a list that is used again, or "".
func (doc *document) writeColumns(anchor string, columns []string) {
	doc.line("    columns:%s", anchor)
	for _, column := range columns {
		doc.line("      - %s", column)
	}
}

// headingColumns gives a heading to each field whose name would make a poor one. The others get theirs unasked.
func headingColumns(p *plan, by []*profile.Column) (columns []string) {
	for _, c := range by {
		if hasPoorName(c) || len(p.factors) > 1 {
			columns = append(columns, fieldColumn(c))
		}
	}
	return columns
}

func hasPoorName(c *profile.Column) bool { return study.Heading(c.Noun()) != study.Heading(c.Name) }

func fieldColumn(c *profile.Column) string {
	return mapping("label: "+label(study.Heading(c.Noun())), fieldEntry("field", c))
}

func countColumn(p *plan) string {
	return mapping("key: n-attempts", "label: "+study.Heading(p.rowNoun())+"s", "measure: {count: rows}")
}

func measureColumn(q quantity, takenKeys ...string) string {
	return mapping("key: "+columnKey(q, takenKeys...), "label: "+label(q.title), "measure: "+q.key)
}

func columnKey(q quantity, taken ...string) string {
	if slices.Contains(taken, q.key) {
		return q.key + "-figure"
	}
	return q.key
}

// otherReadings follows a pass rate with the rate by the other rule for missing outcomes, and with pass@k.
func otherReadings(p *plan) (columns []string) {
	if p.passed == nil {
		return nil
	}
	add := func(format string, args ...any) { columns = append(columns, fmt.Sprintf(format, args...)) }
	const otherReading = "{key: other-reading, label: %s, measure: {rate: %s, missing: %s, interval: none}}"
	switch p.missingRule {
	case recipe.MissingFail:
		add(otherReading, "Of those with an outcome", word(p.passed.Name), recipe.MissingSkip)
	case recipe.MissingSkip:
		add(otherReading, "With ungraded as failures", word(p.passed.Name), recipe.MissingFail)
	}
	if k := p.k(); k > 0 {
		add("{label: pass@%d (any), measure: %s}", k, passMeasure(p, measure.PassAt, k))
		add("{label: pass^%d (all), measure: %s}", k, passMeasure(p, measure.PassAll, k))
	}
	return columns
}

// writeCategoryTable gives the main measure for each kind of task, where that table is narrow and no heat map has it.
func (doc *document) writeCategoryTable(p *plan) {
	main, _ := p.mainMeasure()
	by := lists.Given(p.category())
	isNarrow := p.series == nil && len(p.setups()) <= mostSeries
	if len(by) == 0 || !p.isJudged() || !isNarrow || p.isAllRanked() {
		return
	}
	doc.startTable("by-category", main.title+" by "+by[0].Noun(), by)
	heading := "key: figure, label: " + label(main.title)
	if len(p.factors) > 0 {
		heading = fieldEntry("across", p.by)
	}
	doc.writeColumns("", append(headingColumns(p, by), mapping(heading, "measure: "+main.key)))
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

	doc.startTable("by-task", "Passes on each task", by)
	heading := "key: passes, label: Passes"
	if condition != nil {
		heading = fieldEntry("across", condition)
	}
	rate := outcomeMeasure(p, fieldEntry(measure.Rate.Name, p.passed), "interval: none")
	doc.writeColumns("", append(headingColumns(p, by), mapping(heading, "measure: "+rate, "show: fraction")))
}
