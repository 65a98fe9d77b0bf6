package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// classifyEndings keeps error messages out of the chart of how attempts ended: each becomes its class.
func (p *plan) classifyEndings() {
	const mostEndings, mostSpaces = 12, 2
	if p.status == nil || p.passed == nil || p.data.IsOfHarness(p.status) {
		return
	}
	isMessage := func(v scalar.Value) bool {
		return strings.ContainsAny(v.Text, ":/@") || strings.Count(v.Text, " ") > mostSpaces
	}
	endings := p.status.Values()
	if len(endings) > mostEndings || p.status.HasLongText || slices.ContainsFunc(endings, isMessage) {
		formula := fmt.Sprintf(`%[1]s == nil ? (errorClass(%[2]s) ?? "no outcome") : (%[1]s ? "passed" : "failed")`,
			p.passed.Expression(), p.status.Expression())
		p.status = p.data.Table.DeriveText("ending", formula, p.status.Text, p.passed, p.status)
		if p.passEnding != "" {
			p.passEnding = "passed"
		}
	}
}

// findPassEnding is the status that every pass has and no other attempt, or "" unless that is one plain word.
func (p *plan) findPassEnding() string {
	if p.status == nil || p.passed == nil || !p.status.IsText() || !p.follows(p.passed, p.status) {
		return ""
	}
	endings := lists.Distinct(lists.Map(lists.Where(p.rows, p.passed.IsTrueAt), p.status.Text))
	if len(endings) != 1 || !plainWord.MatchString(endings[0]) {
		return ""
	}
	return endings[0]
}

// guessMissingRule decides how attempts with no outcome count.
func (p *plan) guessMissingRule() {
	main, ok := p.mainMeasure()
	if !ok || main.isSpent() {
		p.adviseOnOutcome()
		return
	}
	unjudged := lists.Without(p.rows, main.field.Has)
	if len(unjudged) == 0 {
		return
	}
	source := cmp.Or(p.status, main.field)
	isGuessed := !p.data.IsHarness() && p.said[Outcome] == nil
	if isGuessed && slices.ContainsFunc(p.setups(), source.IsAbsentFrom) {
		p.doubt(Outcome, "Some conditions lack it in every attempt.", answer{words: []string{p.outcomeName}})
	}

	lack := p.describeUnjudged(unjudged)
	switch {
	case !main.kind.Traits.CountsOutcomes:
		p.Advise("%s, and the mean leaves them out. If those are failures, define a field such as `%s ?? 0`.",
			lack, main.field.Expression())
	case p.data.Grades != nil, main.of != nil, p.areSkippedByHarness(unjudged), p.appliesToSomeTasks(main.field):
		p.missingRule = recipe.MissingSkip
		p.Advise("%s, because they were not graded. `missing: skip` leaves them out; "+
			"`missing: fail` would count them as failures. The page shows both readings.", lack)
	default:
		p.missingRule = recipe.MissingFail
		p.Advise("%s. `missing: fail` counts them as failures; "+
			"`missing: skip` would leave them out. The page shows both readings.", lack)
	}
}

// describeUnjudged says how many attempts have no outcome, and how they ended.
func (p *plan) describeUnjudged(unjudged []int32) string {
	lack := fmt.Sprintf("%d of %s have no outcome", len(unjudged), units.Plural(len(p.rows), "attempt"))
	if p.status == nil || p.status.IsFreeText() {
		return lack
	}
	endingOf := func(rows []int32) string { return cmp.Or(p.status.Text(rows[0]), "(empty)") }
	endings := lists.Map(profile.Split(unjudged, p.status), endingOf)
	return fmt.Sprintf("%s (%s: %s)", lack, p.status.Name, profile.NameFew(endings))
}

func (p *plan) areSkippedByHarness(rows []int32) bool {
	skipped := p.data.Hints().SkippedStatus
	isSkipped := func(row int32) bool { return p.status.Text(row) == skipped }
	return skipped != "" && p.status != nil && lists.All(rows, isSkipped)
}

// appliesToSomeTasks reports whether a field is absent from every attempt at a quarter of the tasks or more, as one
// for coding tasks is among others. It takes several attempts at each to tell that from errors.
func (p *plan) appliesToSomeTasks(c *profile.Column) bool {
	if p.task == nil || p.status != nil || 3*p.count(p.task) > len(p.rows) {
		return false
	}
	tasks := profile.Split(p.rows, p.task)
	return 4*lists.Count(tasks, c.IsAbsentFrom) >= len(tasks)
}

// adviseOnOutcome says why there is no pass rate, and how to get one.
func (p *plan) adviseOnOutcome() {
	if p.data.IsHarness() && p.data.Table.Get(formats.SessionField) != nil {
		p.Advise("This output holds no grade, so the draft has no pass rate. Write a CSV file with the columns " +
			"run (each log's name), task and passed, and give it to `site new` with the logs.")
	} else if p.said[Outcome] == nil {
		p.Advise("No field looks like the result of an attempt, so the draft has no pass rate. " +
			"If one is, draft again with --outcome or --score.")
		if !p.areTotals && !p.data.IsHarness() {
			p.doubt(Outcome, "So the page only counts the rows.", answer{})
		}
	}
}
