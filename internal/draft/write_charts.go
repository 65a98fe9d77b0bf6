package draft

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/schema"
)

const (
	mostCharted = 3 // measures; the table has them all
	mostK       = 10
)

func (doc *document) writeCharts(p *plan) {
	charts := doc.boardCharts(p)
	if !p.isAllRanked() {
		charts = append(charts, doc.measureCharts(p)...)
	} else if main, _ := p.mainMeasure(); p.by.IsNumber() { // a board does not show the trend
		charts = append(charts, measureChart(p, main, doc.id(main.key, "chart")))
	}
	if p.chartsEndings() {
		charts = slices.Insert(charts, min(len(charts), 1), endingsChart(p))
	}
	if len(charts) == 0 && !p.isAllRanked() {
		title := "title: " + label("Attempts"+p.byFactors())
		by := fieldEntry("by", p.by)
		charts = append(charts, mapping("id: attempts-chart", title, "kind: "+schema.Bar, "measure: {count: rows}", by))
	}
	for _, chart := range charts {
		doc.item("charts", chart)
	}

	if p.k() > 0 && len(p.factors) == 0 {
		doc.line("  - id: reliability")
		doc.line("    title: Chance that every one of several attempts at a task passes")
		doc.line("    kind: %s", schema.DotRange)
		doc.line("    series: [{name: All pass}]")
		doc.line("    points:")
		for k := 1; k <= p.k(); k++ {
			doc.line("      - {label: pass^%d, measure: %s}", k, passMeasure(p, measure.PassAll, k))
		}
	}
}

func (p *plan) chartsEndings() bool {
	if p.status == nil || p.series != nil {
		return false
	}
	if p.missingRule != "" {
		return true
	}
	repeatsBoard := p.isAllRanked() && p.follows(p.status, p.passed)
	return p.count(p.status) > 1 && !repeatsBoard
}

func endingsChart(p *plan) string {
	entries := []string{
		"id: endings", "title: How the attempts ended", "kind: " + schema.StackedBar,
		"measure: {count: rows}", fieldEntry("by", p.by), fieldEntry("series", p.status),
	}
	if p.isAllRanked() && p.passEnding != "" { // much as the board has them
		entries = append(entries, "sort: "+word("-"+p.passEnding))
	}
	return block(entries...)
}

// measureCharts has a chart for each of the first measures. One system is charted by category, if there is one.
func (doc *document) measureCharts(p *plan) (charts []string) {
	main, ok := p.mainMeasure()
	if ok && len(p.factors) == 0 && p.category() != nil {
		byCategory := *p
		byCategory.by = p.category()
		byCategory.factors = lists.Given(p.category())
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
	if q.isSpent() {
		kind = schema.Bar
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
		entries = append(entries, "sort: "+q.bestFirst("value"))
	}
	return mapping(entries...)
}

// isRanking reports whether the setups are so many, on one footing, that their order should be by result.
func (p *plan) isRanking() bool {
	return len(p.factors) == 1 && len(p.by.Values()) > mostHeadlines && !p.by.IsNumber()
}

// k is the number of attempts that every task has, for pass@k and pass^k; 0 where those do not apply.
func (p *plan) k() int {
	hasKnownRepeats := p.areRepeatsKnown() && p.fewestRepeats > 1
	if !p.depth.hasDesign() || p.passed == nil || !hasKnownRepeats || p.missingRule == recipe.MissingSkip {
		return 0
	}
	return min(p.fewestRepeats, mostK)
}

// passMeasure writes pass@k or pass^k.
func passMeasure(p *plan, kind *measure.Kind, k int) string {
	entries := []string{fieldEntry(kind.Name, p.passed), fmt.Sprint("k: ", k)}
	if p.missingRule == "" && len(p.factors) > 0 { // a later setup with fewer repeats gets an empty cell
		entries = append(entries, "missing: "+recipe.MissingSkip)
	}
	return outcomeMeasure(p, entries...)
}

// outcomeMeasure writes a measure of passes, with the rule for attempts that have no outcome.
func outcomeMeasure(p *plan, entries ...string) string {
	if p.missingRule != "" {
		entries = append(entries, "missing: "+p.missingRule)
	}
	return mapping(entries...)
}
