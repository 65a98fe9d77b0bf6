package draft

import (
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/leaders"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/study"
)

const (
	mostHeadlines     = 3
	fewestForHeadline = 3 // rows
)

// plainPhrase is a name that can stand in a sentence as it is.
var plainPhrase = regexp.MustCompile(`^([\pL\pN][\pL\pN_./:,()+@ #-]*)?$`)

// headline is the main measure for the attempts of one setup.
type headline struct {
	id, name string
	row      int32 // one of the setup's
}

// headlines gives an id to each figure that the answer states, and the answer as YAML. Of a few setups it states all
// and ranks none, so that it stays true when the rows change. Of many it names the leaders.
func (doc *document) headlines(p *plan) (headlines []headline, answer string) {
	main, ok := p.mainMeasure()
	if !ok {
		return nil, ""
	}
	measured := strings.ToLower(main.title)
	setups := p.headlineSetups(main)
	add := func(rows []int32) (name, figure string) {
		h := headline{id: doc.id(main.key, p.shortName(rows[0])), name: p.setupName(rows[0]), row: rows[0]}
		headlines = append(headlines, h)
		return p.spokenName(h.row), "{{" + h.id + "}}"
	}

	comment := ""
	canRank := p.isJudged() && !p.tasksDiffer() && !p.data.Sampled
	if canRank && len(setups) > mostHeadlines {
		top := leaders.Find(lists.Map(setups, func(rows []int32) leaders.Setup { return p.contender(main, rows) }))
		answer = top.Sentence(measured, func(i int) (name, figure string) { return add(setups[i]) })
		comment = " # reread this if the rows change"
	} else {
		stated := largest(setups, mostHeadlines)
		figures := lists.Map(stated, func(rows []int32) string {
			name, figure := add(rows)
			return strings.TrimSuffix(figure+" for "+name, " for ")
		})
		answer = "The " + measured + " was " + diag.Enumerate(figures, mostHeadlines) + "."
		if len(p.setups()) > len(stated) {
			answer += " The chart has the others."
		}
	}

	if len(setups) == 0 || !lists.All(headlines, func(h headline) bool { return plainPhrase.MatchString(h.name) }) {
		return headlines, expression.Quote("The " + measured + " of each is charted below.")
	}
	return headlines, expression.Quote(answer) + comment
}

// headlineSetups leaves out a setup with under a tenth of the usual rows, such as a smoke test beside a full run.
func (p *plan) headlineSetups(main quantity) [][]int32 {
	setups := p.measurableSetups(main)
	return lists.Without(setups, func(rows []int32) bool {
		return len(rows) < fewestForHeadline && 10*len(rows)*len(setups) < len(p.rows)
	})
}

// largest is the n setups that have the most rows, in the order that they had.
func largest(setups [][]int32, n int) [][]int32 {
	bySize := lists.Ranked(setups, func(rows []int32) float64 { return float64(len(rows)) })
	firstRows := lists.Map(lists.First(bySize, n), func(rows []int32) int32 { return rows[0] })
	return lists.Where(setups, func(rows []int32) bool { return slices.Contains(firstRows, rows[0]) })
}

func (p *plan) contender(main quantity, rows []int32) leaders.Setup {
	sum, count := p.total(main, rows)
	setup := leaders.Setup{Value: sum / count}
	for _, row := range rows {
		score, weight := p.total(main, []int32{row})
		if weight > 0 {
			setup.Scores = append(setup.Scores, score/weight)
		}
		if weight > 0 && p.task != nil {
			setup.Tasks = append(setup.Tasks, p.task.Text(row))
		}
	}
	return setup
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
	if p.task != nil && !slices.ContainsFunc(p.factors, (*profile.Column).IsBenchmark) {
		doc.line("  - {id: tasks, label: Tasks, measure: {distinct: %s}}", word(p.task.Name))
	}
}
