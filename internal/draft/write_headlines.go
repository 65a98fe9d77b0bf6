package draft

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/leaders"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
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
	setups := p.measurableSetups(main)
	isTiny := func(rows []int32) bool {
		return len(rows) < fewestForHeadline && 10*len(rows)*len(setups) < len(p.rows)
	}
	setups = lists.Without(setups, isTiny) // such as a smoke test beside a full run
	add := func(rows []int32) (name, figure string) {
		h := headline{id: doc.id(main.key, p.shortName(rows[0])), name: p.setupName(rows[0]), row: rows[0]}
		headlines = append(headlines, h)
		return p.spokenName(h.row), "{{" + h.id + "}}"
	}

	comment := ""
	if len(setups) > mostHeadlines && p.isJudged() && !p.tasksDiffer() && !p.data.sampled {
		top := leaders.Find(lists.Map(setups, func(rows []int32) leaders.Setup { return p.contender(main, rows) }))
		answer = top.Sentence(measured, func(i int) (name, figure string) { return add(setups[i]) })
		comment = " # reread this if the rows change"
	} else {
		largest := best(setups, mostHeadlines, func(rows []int32) float64 { return float64(len(rows)) })
		stated := lists.Where(setups, func(rows []int32) bool {
			return slices.ContainsFunc(largest, func(other []int32) bool { return other[0] == rows[0] })
		})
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
		return headlines, quote("The " + measured + " of each is charted below.")
	}
	return headlines, quote(answer) + comment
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
			setup.Tasks = append(setup.Tasks, p.task.text(row))
		}
	}
	return setup
}

// spokenName is a setup's name for a list, in which "gpt-5, terse" would read as two.
func (p *plan) spokenName(row int32) string {
	if len(p.factors) < 2 {
		return p.setupName(row)
	}
	return p.factors[0].text(row) + " (" + valuesAt(row, p.factors[1:], ", ") + ")"
}

// shortName is a setup's name for an id, without a provider's prefix.
func (p *plan) shortName(row int32) string {
	return lists.Join(p.factors, "-", func(c *column) string { return path.Base(c.text(row)) })
}

// measurableSetups are the rows of each setup that a `where` can name and that has something to measure.
func (p *plan) measurableSetups(q quantity) [][]int32 {
	return lists.Where(p.setups(), func(rows []int32) bool {
		hasValue := p.missingRule == recipe.MissingFail || slices.ContainsFunc(rows, q.field.has)
		return hasValue && lists.All(p.factors, func(c *column) bool { return c.has(rows[0]) })
	})
}

// tasksDiffer reports whether some setup lacks over a quarter of the tasks that were run.
func (p *plan) tasksDiffer() bool {
	if p.task == nil || p.data.sampled {
		return false
	}
	task := with(lists.Where(p.factors, (*column).isBenchmark), p.task)
	tasks := p.count(task...)
	return slices.ContainsFunc(p.setups(), func(rows []int32) bool { return 4*countGroups(rows, task...) < 3*tasks })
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
	if p.task != nil && !slices.ContainsFunc(p.factors, (*column).isBenchmark) {
		doc.line("  - {id: tasks, label: Tasks, measure: {distinct: %s}}", word(p.task.name))
	}
}
