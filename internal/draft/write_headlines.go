package draft

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/study"
)

const (
	mostHeadlines     = 3
	fewestForHeadline = 3 // rows
)

// plainPhrase is a name that can stand in a sentence as it is.
var plainPhrase = lazy.Compile(`^([\pL\pN][\pL\pN_./:,()+@ #-]*)?$`)

// headline is the main measure for the attempts of one setup.
type headline struct {
	id, name string
	row      int32 // one of the setup's
}

// headlines gives an id to each figure that the answer states, and the answer as YAML. Only a board ranks, so that the
// answer stays true when the rows change.
func (doc *document) headlines(p *plan) (headlines []headline, answer string) {
	main, ok := p.mainMeasure()
	if !ok {
		return nil, ""
	}
	if len(p.ranking.boards) > 0 {
		return nil, doc.boardsAnswer(p.ranking)
	}

	var figures []string
	for _, rows := range p.headlineSetups(main) {
		h := headline{id: doc.id(main.key, p.shortName(rows[0])), name: p.setupName(rows[0]), row: rows[0]}
		headlines = append(headlines, h)
		figures = append(figures, strings.TrimSuffix("{{"+h.id+"}} for "+p.spokenName(h.row), " for "))
	}

	measured := strings.ToLower(main.title)
	if len(headlines) == 0 || !lists.All(headlines, func(h headline) bool { return plainPhrase.MatchString(h.name) }) {
		return headlines, expression.Quote("The " + measured + " of each is charted below.")
	}
	answer = "The " + measured + " was " + diag.Enumerate(figures, mostHeadlines) + "."
	if len(p.setups()) > len(headlines) {
		answer += " The chart has the others."
	}
	return headlines, expression.Quote(answer)
}

// headlineSetups are the best of many setups on the same tasks, and otherwise the largest. It passes over a smoke test
// beside a full run: one with a row or two, and under a tenth of the usual number.
func (p *plan) headlineSetups(main quantity) [][]int32 {
	measurable := p.measurableSetups(main)
	setups := lists.Without(measurable, func(rows []int32) bool {
		return len(rows) < fewestForHeadline && 10*len(rows)*len(measurable) < len(p.rows)
	})
	if len(setups) <= mostHeadlines || !p.isJudged() || p.tasksDiffer() || p.data.Sampled {
		return largest(setups, mostHeadlines)
	}

	merit := func(rows []int32) float64 {
		sum, count := p.total(main, rows)
		if main.isBetterLow() {
			return -sum / count
		}
		return sum / count
	}
	return lists.First(lists.Ranked(setups, merit), mostHeadlines)
}

// largest is the n setups that have the most rows, in the order that they had.
func largest(setups [][]int32, n int) [][]int32 {
	bySize := lists.Ranked(setups, func(rows []int32) float64 { return float64(len(rows)) })
	firstRows := lists.Map(lists.First(bySize, n), func(rows []int32) int32 { return rows[0] })
	return lists.Where(setups, func(rows []int32) bool { return slices.Contains(firstRows, rows[0]) })
}

func (doc *document) writeStats(p *plan, headlines []headline) {
	doc.line("\nstats:")
	main, _ := p.mainMeasure()
	for _, h := range headlines {
		title := strings.TrimSuffix(main.title+": "+h.name, ": ")
		entries := []string{"id: " + h.id, "label: " + label(title), "measure: " + main.key}
		if len(p.factors) > 0 {
			entries = append(entries, "where: "+where(h.row, p.factors))
		}
		doc.line("  - %s", mapping(entries...))
	}
	doc.line("  - {id: attempts, label: %ss, measure: {count: rows}}", study.Heading(p.rowNoun()))
	// Two benchmarks can number their tasks alike.
	mayClash := p.ranking.macro == nil && slices.ContainsFunc(p.factors, (*profile.Column).IsBenchmark)
	if p.task != nil && !mayClash {
		doc.line("  - {id: tasks, label: Tasks, measure: {distinct: %s}}", word(p.task.Name))
	}
}
