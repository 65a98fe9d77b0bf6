package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/profile"
)

// wideRange is how many times the cheapest entrant's cost the dearest has, where a linear axis would crowd the rest.
const wideRange = 10

// name gives the name of a board's experiment, or "" where there is only one.
func (r ranking) name(b board) string { return profile.ValuesAt(b.rows[0], r.apart, ", ") }

// opening is the entries that a board and its charts start with.
func (r ranking) opening(b board, id, title string) []string {
	if len(r.apart) == 0 {
		return []string{"id: " + id, "title: " + label(title), fieldEntry("by", r.entrant)}
	}
	title += " (" + r.name(b) + ")"
	rows := "where: " + where(b.rows[0], r.apart)
	return []string{"id: " + id, "title: " + label(title), rows, fieldEntry("by", r.entrant)}
}

// boardsAnswer gives each board an id, and the answer that sums them up.
func (doc *document) boardsAnswer(r ranking) string {
	var sentences []string
	for _, b := range r.boards {
		id := doc.id("board", r.name(b))
		doc.boardIDs = append(doc.boardIDs, id)
		sentence := "{{" + id + "." + evidence.PhraseSummary + "}}"
		if len(r.apart) > 0 {
			sentence = "For " + r.name(b) + ": " + sentence // after a comma, it would read as one of the entrants
		}
		sentences = append(sentences, sentence)
	}
	if !lists.All(lists.Map(r.boards, r.name), plainPhrase.MatchString) {
		return expression.Quote("Each experiment is ranked on its own below.")
	}
	return expression.Quote(strings.Join(sentences, " "))
}

func (doc *document) writeBoards(p *plan) {
	r := p.ranking
	for i, b := range r.boards {
		entries := r.opening(b, doc.boardIDs[i], p.rankedTitle()+" by "+r.entrant.Noun())
		entries = append(entries, "rank: "+p.rankedMeasure(), "label: "+label(p.rankedTitle()))
		if b.isPatchy {
			const why = "most entrants lack too many tasks for the default"
			entries = append(entries, fmt.Sprint("coverage: ", peersShare, " # ", why))
		}
		if len(r.filters) > 0 {
			entries = append(entries, "filters: "+fieldList(r.filters))
		}
		if len(r.breakdown) > 0 {
			entries = append(entries, "breakdown: "+fieldList(r.breakdown))
		}
		doc.item("leaderboards", block(entries...))
		doc.writeBoardColumns(p, i)
	}
}

// macroKey names the mean of each benchmark's pass rate.
const macroKey = "average"

// rankedMeasure is the name of the boards' score.
func (p *plan) rankedMeasure() string {
	if p.ranking.macro != nil {
		return macroKey
	}
	return p.measures()[0].key
}

func (p *plan) rankedTitle() string {
	if p.ranking.macro != nil {
		return "Mean pass rate"
	}
	return p.measures()[0].title
}

// writeBoardColumns lists what is measured beside the score. Later boards have the columns of the first.
func (doc *document) writeBoardColumns(p *plan, index int) {
	r := p.ranking
	main, _ := p.mainMeasure()
	var columns []string
	if hasPoorName(r.entrant) {
		columns = append(columns, fieldColumn(r.entrant))
	}
	// A reader should see what a filter goes by. The factors are in the entrant's name already.
	columns = append(columns, lists.Map(lists.Except(r.filters, p.factors...), fieldColumn)...)
	if r.macro != nil {
		columns = append(columns, mapping(fieldEntry("across", r.macro), "measure: "+main.key))
	}
	if main.kind == measure.Mean && p.attemptsDiffer() { // a rate shows its own count
		columns = append(columns, countColumn(p))
	}
	columns = append(columns, otherReadings(p)...)
	for _, q := range p.measures()[1:] {
		columns = append(columns, measureColumn(q, r.entrant.Name, evidence.ScoreColumn))
	}

	switch {
	case len(columns) == 0:
	case len(r.boards) == 1:
		doc.writeColumns("", columns)
	case index == 0:
		doc.writeColumns(" &columns", columns)
	default:
		doc.writeColumns(" *columns", nil)
	}
}

// attemptsDiffer reports whether some setups have more rows than others.
func (p *plan) attemptsDiffer() bool {
	sizes := lists.Map(p.setups(), func(rows []int32) int { return len(rows) })
	return p.data.Sampled || slices.Min(sizes) < slices.Max(sizes)
}

// boardCharts sets each board's scores against their costs, and against the kinds of task.
func (doc *document) boardCharts(p *plan) (charts []string) {
	r := p.ranking
	main, _ := p.mainMeasure()
	for _, b := range r.boards {
		if axis, ok := p.costAxis(b); ok {
			entries := r.opening(b, doc.id("value", r.name(b)), p.rankedTitle()+" against cost")
			score := mapping("measure: "+p.rankedMeasure(), "label: "+label(p.rankedTitle()))
			entries = append(entries, "kind: scatter", "x: "+axis, "y: "+score, "frontier: true")
			hasFewKinds := func(c *profile.Column) bool { return len(c.Values()) <= mostSeries }
			if series := lists.Find(r.filters, hasFewKinds); series != nil {
				entries = append(entries, fieldEntry("series", series))
			}
			charts = append(charts, block(entries...))
		}
		if category := p.category(); category != nil && fillsCells(b.rows, r.entrant, category) {
			entries := r.opening(b, doc.id("kinds", r.name(b)), main.title+" by "+category.Noun())
			entries = append(entries, "kind: heatmap", fieldEntry("across", category), "measure: "+main.key)
			charts = append(charts, block(append(entries, "sort: "+main.bestFirst("value"))...))
		}
	}
	return charts
}

// fillsCells reports whether every cell of a heat map would rest on enough rows to be read.
func fillsCells(rows []int32, by, across *profile.Column) bool {
	const fewestInCell = 3
	return lists.All(profile.Split(rows, by, across), func(cell []int32) bool { return len(cell) >= fewestInCell })
}

// costAxis is false unless at least two entrants cost something.
func (p *plan) costAxis(b board) (axis string, ok bool) {
	i := slices.IndexFunc(p.spent, func(q quantity) bool { return q.key == costKey })
	if i < 0 {
		return "", false
	}
	cost := p.spent[i]

	var costs []float64
	for _, rows := range profile.Split(b.rows, p.ranking.entrant) {
		if sum, count := p.total(cost, rows); sum > 0 {
			costs = append(costs, sum/count)
		}
	}
	if len(costs) < 2 {
		return "", false
	}
	entries := []string{"measure: " + cost.key, "label: " + label(cost.title)}
	if slices.Max(costs) >= wideRange*slices.Min(costs) {
		entries = append(entries, "scale: "+evidence.LogScale)
	}
	return mapping(entries...), true
}
