package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/audit/mishap"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// isMishapWord reports whether a value says that an attempt did not run its course, as TIMEOUT does.
func isMishapWord(v scalar.Value) bool {
	const mostWords = 4 // more make a message
	return len(fieldname.Split(v.Text)) > mostWords || scalar.SpellsNothing(v.String()) || mishap.IsMarker(v.Text)
}

// classifyEndings keeps error messages out of the chart of how attempts ended: each becomes its class.
func (p *plan) classifyEndings() {
	if p.status == nil || p.passed == nil || p.data.isOfHarness(p.status) {
		return
	}
	isMessage := func(v scalar.Value) bool { return strings.ContainsAny(v.Text, ":/@") || strings.Count(v.Text, " ") > 2 }
	if len(p.status.values()) > 2*mostSeries || p.status.hasLongText || slices.ContainsFunc(p.status.values(), isMessage) {
		formula := fmt.Sprintf(`%[1]s == nil ? (errorClass(%[2]s) ?? "no outcome") : (%[1]s ? "passed" : "failed")`,
			p.passed.expression(), p.status.expression())
		p.status = p.data.table.deriveText("ending", formula, p.status.text, p.passed, p.status)
	}
}

// guessMissingRule decides how attempts with no outcome count.
func (p *plan) guessMissingRule() {
	main, ok := p.mainMeasure()
	if !ok || main.isSpent() {
		p.adviseOnOutcome()
		return
	}
	unjudged := lists.Without(p.rows, main.field.has)
	if len(unjudged) == 0 {
		return
	}
	lack := fmt.Sprintf("%d of %s have no outcome", len(unjudged), units.Plural(len(p.rows), "attempt"))
	if p.status != nil && !p.status.isFreeText() {
		endings := lists.Map(split(unjudged, p.status), func(rows []int32) string { return p.status.text(rows[0]) })
		lack += fmt.Sprintf(" (%s: %s)", p.status.name, diag.Enumerate(endings, mostNamed))
	}

	isUnjudged := func(rows []int32) bool { return !slices.ContainsFunc(rows, main.field.has) }
	if !p.data.isHarness() && p.status == nil && p.said[Outcome] == nil && slices.ContainsFunc(p.setups(), isUnjudged) {
		p.doubt(Outcome, "Some of what is compared has it for no attempt.", []answer{{words: []string{p.outcomeName}}})
	}

	switch {
	case !main.kind.Traits.CountsOutcomes:
		p.advise("%s, and the mean leaves them out. If those are failures, define a field such as `%s ?? 0`.",
			lack, main.field.expression())
	case p.data.grades != nil || main.of != nil || p.areSkippedByHarness(unjudged) || p.appliesToSomeTasks(main.field):
		p.missingRule = recipe.MissingSkip
		p.advise("%s, for want of a grade. `missing: skip` leaves them out; "+
			"`missing: fail` would count them as failures. The page shows both readings.", lack)
	default:
		p.missingRule = recipe.MissingFail
		p.advise("%s. `missing: fail` counts them as failures; "+
			"`missing: skip` would leave them out. The page shows both readings.", lack)
	}
}

func (p *plan) areSkippedByHarness(rows []int32) bool {
	skipped := p.data.hints().SkippedStatus
	return skipped != "" && p.status != nil && lists.All(rows, func(row int32) bool { return p.status.text(row) == skipped })
}

// appliesToSomeTasks reports whether a field is absent from every attempt at a quarter of the tasks or more, as one
// for coding tasks is among others. It takes several attempts at each to tell that from errors.
func (p *plan) appliesToSomeTasks(c *column) bool {
	if p.task == nil || p.status != nil || 3*p.count(p.task) > len(p.rows) {
		return false
	}
	tasks := split(p.rows, p.task)
	return 4*lists.Count(tasks, func(rows []int32) bool { return !slices.ContainsFunc(rows, c.has) }) >= len(tasks)
}

// adviseOnOutcome says why there is no pass rate, and how to get one.
func (p *plan) adviseOnOutcome() {
	if p.data.isHarness() && p.data.table.get(formats.SessionField) != nil {
		p.advise("This output holds no grade, so the draft has no pass rate. Write a CSV file with the columns " +
			"run (each log's name), task and passed, and give it to `site new` with the logs.")
	} else if p.said[Outcome] == nil {
		p.advise("No field looks like the result of an attempt, so the draft has no pass rate. " +
			"If one is, draft again with --outcome or --score.")
		if !p.areTotals && !p.data.isHarness() {
			p.doubt(Outcome, "So the page only counts the rows.", []answer{{}})
		}
	}
}
