package draft

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/edition"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/study"
)

// writeStudy writes a plan as study.yaml.
func writeStudy(req Request, p *plan) []byte {
	doc := &document{ids: map[string]bool{"attempts": true, "tasks": true}}
	headlines := doc.headlines(p)

	// Editors are pointed at the schema, where the site has one.
	if _, err := os.Stat(filepath.Join(req.Content, "..", SchemaFile)); err == nil {
		doc.line("# yaml-language-server: $schema=../../../%s", SchemaFile)
	}
	doc.line("# Drafted by `site new`. " +
		"Every number comes from the rows; a {{stat}} in the text is filled in at each build.")
	doc.line("edition: %d", edition.Latest)
	doc.line("title: %s", word(study.Heading(req.Slug)))
	doc.line("date: %s", req.Date)
	doc.writeText(p, headlines)
	doc.writeSource(p.data)
	doc.writeData(p)
	doc.writeMeasures(p)
	doc.writeStats(p, headlines)
	if p.depth != countOnly {
		doc.writeCharts(p)
		doc.writeSummaryTable(p)
	}
	if p.depth == everything {
		doc.writeTaskTable(p)
		doc.writeComparisons(p)
	}
	return doc.text.Bytes()
}

func (doc *document) writeText(p *plan, headlines []headline) {
	subject := "Results"
	if main, ok := p.mainMeasure(); ok {
		measured := strings.ToLower(main.title)
		subject = main.title
		question := "What is the " + measured + "?"
		if p.isWide() {
			question = "How does the " + measured + " differ?"
		} else if len(p.factors) > 0 {
			subject += p.byFactors()
			question = "How does the " + measured + " differ" + p.byFactors() + "?"
		}
		doc.line("question: %s", quote(question))
		doc.line("answer: %s", quote("The "+measured+" "+answer(p, headlines)))
	}

	rows := p.rowNoun()
	if len(p.rows) != 1 {
		rows += "s"
	}
	doc.line("description: %s", quote(subject+", recounted from {{attempts}} "+rows+"."))
	if len(headlines) > 0 {
		doc.line("hero: [%s]", joined(headlines, ", ", func(h headline) string { return h.id }))
	}
	doc.list("method", mapped(method(p), quote))
	doc.list("caveats", mapped(caveats(p), quote))
}

func (doc *document) writeSource(d *dataSet) {
	origin := "Benchmark"
	if d.isHarness() {
		origin = d.harness.Title
	}
	doc.line("\nsources:")
	doc.line("  - {id: runs, kind: run, title: %s} # add its url and license", word(origin+" runs"))
}

// rowNoun is what one row is.
func (p *plan) rowNoun() string {
	if p.areTotals || p.isWide() {
		return "row"
	}
	return "attempt"
}

func (p *plan) factorNouns() string {
	return diag.Enumerate(mapped(p.factors, (*column).noun), mostFactors)
}

// byFactors ends a title, as " by model and prompt" does.
func (p *plan) byFactors() string {
	if len(p.factors) == 0 {
		return ""
	}
	return " by " + p.factorNouns()
}

// plainPhrase is a name that can stand in a sentence as it is.
var plainPhrase = regexp.MustCompile(`^([A-Za-z0-9][A-Za-z0-9_./:, #-]*)?$`)

// answer follows the name of the main measure. It states the headline figures and ranks nothing, so that it stays
// true when the rows change.
func answer(p *plan, headlines []headline) string {
	namesArePlain := all(headlines, func(h headline) bool { return plainPhrase.MatchString(h.name) })
	if len(headlines) == 0 || !namesArePlain {
		return "of each is charted below."
	}
	if len(p.factors) == 0 && !p.isWide() {
		return "was {{" + headlines[0].id + "}}."
	}

	figures := mapped(headlines, func(h headline) string {
		name := h.name
		// In a list, "gpt-5, terse" would read as two setups.
		if head, rest, ok := strings.Cut(name, ", "); ok && len(p.factors) > 1 {
			name = head + " (" + rest + ")"
		}
		return "{{" + h.id + "}} for " + name
	})
	text := "was " + diag.Enumerate(figures, mostHeadlines) + "."
	if !p.isWide() && p.count(p.factors...) > len(headlines) {
		text += " The chart has the others."
	}
	return text
}

func method(p *plan) (steps []string) {
	if p.unsubmitted > 0 {
		steps = append(steps, "Rates are of the instances that had a prediction, not of the whole benchmark.")
	}
	if p.passed != nil && p.score != nil && p.data.isHarness() && p.data.grades == nil {
		steps = append(steps, "An attempt passes only with a full score. "+
			"The mean score gives partial credit, over the attempts that have a score.")
	}
	if p.tasksRepeat() && p.isJudged() {
		steps = append(steps, "Tasks were attempted more than once. "+
			"Repeats of a task are not independent, so intervals are clustered by task.")
	}
	if p.reruns > 0 {
		steps = append(steps, "Where an attempt was recorded more than once, the last record counts.")
	}
	switch p.missingRule {
	case recipe.MissingFail:
		steps = append(steps, "An attempt with no outcome counts as a failure.")
	case recipe.MissingSkip:
		steps = append(steps, "An attempt with no grade is left out of the pass rate.")
	}
	return steps
}

func caveats(p *plan) (caveats []string) {
	if len(p.data.disputes) > 0 {
		caveats = append(caveats, disputeReason(p.data)+" The figures here are those of the rows.")
	}
	if p.tasksDiffer() {
		caveats = append(caveats, "The results are on different tasks, so not all of them can be set side by side.")
	}
	return caveats
}

func disputeReason(d *dataSet) string {
	if d.rowsMissing {
		return "Rows are missing: the files hold fewer than the harness ran."
	}
	return "The harness reports totals that its rows do not give, for a cause not yet known."
}

const (
	mostHeadlines     = 3
	fewestForHeadline = 3 // rows
)

// headline is the main measure for the attempts of one setup, or for one column of a wide table.
type headline struct {
	id, name, measure string
	where             string // "" for all the rows
}

// headlines gives an id to each figure that the answer states.
func (doc *document) headlines(p *plan) []headline {
	main, ok := p.mainMeasure()
	if !ok || len(p.shares) > mostHeadlines {
		return nil
	}
	if p.isWide() {
		return mapped(p.shares, func(q quantity) headline { return headline{id: q.key, name: q.title, measure: q.key} })
	}
	return mapped(p.headlineSetups(main), func(rows []int32) headline {
		name := p.setupName(rows[0])
		h := headline{id: doc.id(main.key, name), name: name, measure: main.key}
		if len(p.factors) > 0 {
			h.where = where(rows[0], p.factors)
		}
		return h
	})
}

// headlineSetups takes every setup where they are few, and else the two ends of their range. Setups that ran
// different tasks have no range, so of those it takes the two largest.
func (p *plan) headlineSetups(main quantity) [][]int32 {
	setups := p.measurableSetups(main)
	large := lists.Where(setups, func(rows []int32) bool { return len(rows) >= fewestForHeadline || main.of != nil })
	if len(large) > 0 {
		setups = large
	}
	if len(setups) <= mostHeadlines {
		return setups
	}
	if p.tasksDiffer() {
		slices.SortStableFunc(setups, func(a, b []int32) int { return len(b) - len(a) })
		return setups[:2]
	}
	slices.SortStableFunc(setups, func(a, b []int32) int { return cmp.Compare(p.mean(main, b), p.mean(main, a)) })
	return [][]int32{setups[0], setups[len(setups)-1]}
}

// measurableSetups are the rows of each setup that a `where` can name and that has something to measure.
func (p *plan) measurableSetups(q quantity) [][]int32 {
	return lists.Where(p.setups(), func(rows []int32) bool {
		hasValue := p.missingRule == recipe.MissingFail || slices.ContainsFunc(rows, q.field.has)
		return hasValue && all(p.factors, func(c *column) bool { return c.has(rows[0]) })
	})
}

// mean is near enough to a measure's value to put setups in order.
func (p *plan) mean(q quantity, rows []int32) float64 {
	sum := 0.0
	count := float64(len(rows))
	for _, row := range rows {
		value, _ := q.field.at(row).AsNumber()
		sum += value
		if q.of != nil {
			whole, _ := q.of.at(row).AsNumber()
			count += whole - 1 // in the place of the row
		}
	}
	if p.missingRule != recipe.MissingFail {
		count -= float64(q.field.missingIn(rows))
	}
	return sum / count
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
		title := main.title
		if h.name != "" {
			title += ": " + h.name
		}
		entries := []string{"id: " + h.id, "label: " + label(title), "measure: " + h.measure}
		if h.where != "" {
			entries = append(entries, "where: "+h.where)
		}
		doc.line("  - %s", mapping(entries...))
	}
	doc.line("  - {id: attempts, label: %ss, measure: {count: rows}}", study.Heading(p.rowNoun()))
	// Two benchmarks can number their tasks alike.
	if p.task != nil && !slices.ContainsFunc(p.factors, (*column).isBenchmark) {
		doc.line("  - {id: tasks, label: Tasks, measure: {distinct: %s}}", word(p.task.name))
	}
}
