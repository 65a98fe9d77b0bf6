package draft

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/edition"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/starter"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/survey"
)

// writeStudy writes a plan as study.yaml.
func writeStudy(req Request, p *plan) []byte {
	doc := &document{ids: map[string]bool{"attempts": true, "tasks": true}}
	headlines, answer := doc.headlines(p)

	// Editors are pointed at the schema, where the site has one.
	if _, err := os.Stat(filepath.Join(req.Content, "..", starter.SchemaFile)); err == nil {
		doc.line("# yaml-language-server: $schema=../../../%s", starter.SchemaFile)
	}
	doc.line("# Drafted by `site new`. " +
		"Every number comes from the rows; a {{stat}} in the text is filled in at each build.")
	doc.line("edition: %d", edition.Latest)
	doc.line("title: %s", word(study.Heading(req.Slug)))
	doc.line("date: %s", req.Date)
	doc.writeText(p, headlines, answer)
	doc.writeDoubts(p)
	doc.writeSource(p.data)
	doc.writeData(p)
	doc.writeMeasures(p)
	doc.writeGrowth(p)
	doc.writeBoards(p)
	doc.writeStats(p, headlines)
	if p.depth != countOnly {
		doc.writeCharts(p)
		doc.writeSummaryTable(p)
	}
	if p.depth.hasDesign() {
		doc.writeCategoryTable(p)
		doc.writeTaskTable(p)
		doc.writeComparisons(p)
	}
	return doc.text.Bytes()
}

func (doc *document) writeText(p *plan, headlines []headline, answer string) {
	subject := "Results"
	if main, ok := p.mainMeasure(); ok {
		measured := strings.ToLower(main.title)
		subject = main.title
		question := "What is the " + measured + "?"
		if len(p.factors) > 0 {
			subject += p.byFactors()
			question = "How does the " + measured + " differ" + p.byFactors() + "?"
		}
		if entrant := p.ranking.entrant; entrant != nil {
			question = "Which " + entrant.Noun() + " has the best " + measured + "?"
		}
		doc.line("question: %s", expression.Quote(question))
		doc.line("answer: %s", answer)
	}

	rows := p.rowNoun()
	if len(p.rows) != 1 {
		rows += "s"
	}
	doc.line("description: %s", expression.Quote(subject+", recounted from {{attempts}} "+rows+"."))
	if len(headlines) > 0 {
		doc.line("hero: [%s]", lists.Join(headlines, ", ", func(h headline) string { return h.id }))
	}
	doc.list("method", lists.Map(method(p), expression.Quote))
	doc.list("caveats", lists.Map(caveats(p), expression.Quote))
}

// writeDoubts lists each guess that the author has yet to confirm.
func (doc *document) writeDoubts(p *plan) {
	if len(p.doubts) > 0 {
		doc.line("\nunconfirmed: " +
			"# The page shows a banner until you have checked these guesses and deleted this block.")
	}
	for _, d := range p.doubts {
		rivals := lists.Join(d.answers[1:], ", ", func(a answer) string { return word(a.String()) })
		choice := word(d.answers[0].String())
		doc.line("  %s: {choice: %s, rivals: [%s], why: %s}", d.part, choice, rivals, expression.Quote(d.why))
	}
}

func (doc *document) writeSource(d *survey.DataSet) {
	origin := "Benchmark"
	if d.IsHarness() {
		origin = d.Harness.Title
	}
	doc.line("\nsources:")
	doc.line("  - {id: runs, kind: run, title: %s} # add its url and license", word(origin+" runs"))
}

// rowNoun is what one row is.
func (p *plan) rowNoun() string {
	if p.areTotals || (p.passes != nil && p.passed == nil) {
		return "row"
	}
	return "attempt"
}

// byFactors ends a title, as " by model and prompt" does.
func (p *plan) byFactors() string {
	if len(p.factors) == 0 {
		return ""
	}
	return " by " + diag.Enumerate(lists.Map(p.factors, (*profile.Column).Noun), mostAxes)
}

func method(p *plan) (steps []string) {
	if p.exclusion.when != "" {
		steps = append(steps, "Figures are of the attempts that were made, not of the whole benchmark.")
	}
	if p.passed != nil && p.score != nil && p.data.IsHarness() && p.data.Grades == nil {
		steps = append(steps, "An attempt passes only with a full score. "+
			"The mean score gives partial credit, over the attempts that have a score.")
	}
	isOfTwoCounts := p.passed != nil && len(p.passed.Reads) > 1 && p.passed.Reads[0].Origin != profile.Merged
	if isOfTwoCounts && !p.data.IsOfHarness(p.passed) {
		steps = append(steps, "An attempt passes only if all of its tests do.")
	}
	if p.tasksRepeat() && p.isJudged() {
		steps = append(steps, "Tasks were attempted more than once. "+
			"Repeats of a task are not independent, so intervals are clustered by task.")
	}
	if macro := p.ranking.macro; macro != nil {
		steps = append(steps, "The score is the mean of each "+macro.Noun()+"'s pass rate, whatever its size.")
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
	if len(p.data.Disputes) > 0 {
		caveats = append(caveats, disputeReason(p.data)+" The numbers here come from the rows.")
	}
	if p.tasksDiffer() && p.ranking.macro == nil {
		caveats = append(caveats, "The results are on different tasks, so not all of them can be set side by side.")
	}
	return caveats
}

func disputeReason(d *survey.DataSet) string {
	if d.RowsMissing {
		return "Rows are missing: the files hold fewer than the harness ran."
	}
	return "The harness reports totals that its rows do not give, for a cause not yet known."
}
