package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

func (t *table) hasOutcome() bool { return t.findOutcome() != nil || t.findScore() != nil }

// findOutcome is the field that is named like a pass or fail and holds one, or nil.
func (t *table) findOutcome() *column {
	// is_correct is likelier than first_pass, whatever the order of the names.
	if passed := t.bestNamed(passNames, isWholeVerdict); passed != nil {
		return passed
	}
	return t.bestNamed(outcomeNames, func(c *column) bool {
		passes, failures := c.verdictWords()
		// A status of "ok" or "success" alone says that the run ended, not that it was right.
		if c.says("status") {
			return len(passes) > 0 && len(failures) > 0
		}
		return c.isTruth() || len(passes) > 0 || len(failures) > 0
	})
}

func (t *table) findScore() *column {
	return t.bestNamed(scoreNames, func(c *column) bool { return c.isNumber() && !c.isTruth() })
}

// isWholeVerdict reports whether a field is true or false of the whole attempt.
func isWholeVerdict(c *column) bool { return c.isTruth() && c.isUnqualified() }

// verdictWords sorts the values of a field of few words into those that mean a pass and those that mean a failure.
func (c *column) verdictWords() (passes, failures []string) {
	const mostVerdicts = 12
	if len(c.values()) > mostVerdicts {
		return nil, nil
	}
	for _, value := range c.values() {
		if scalar.SpellsPass(value.Text) {
			passes = append(passes, value.Text)
		} else if scalar.SpellsFailure(value.Text) {
			failures = append(failures, value.Text)
		}
	}
	return passes, failures
}

func (c *column) hasPassWord() bool {
	passes, _ := c.verdictWords()
	return len(passes) > 0
}

// guessOutcome finds what is measured: a pass or fail, a score, or both.
func (p *plan) guessOutcome() {
	t := p.data.table
	p.score = t.findScore()
	outcome := t.findOutcome()
	if p.data.isHarness() && p.data.grades == nil {
		outcome = t.get(formats.PassedField)
		p.status = t.get(formats.StatusField)
	}
	if !p.data.isHarness() {
		isWide := p.guessWide(outcome)
		if isWide {
			return
		}
		if outcome == nil && p.score == nil {
			outcome = p.unnamedOutcome()
		}
	}

	if outcome != nil {
		p.takeOutcome(outcome)
	}
	if p.score != nil {
		p.draft.guess("Score: %s", p.score.name)
	}
	if !p.isJudged() {
		p.guessFraction()
	}
	if !p.isJudged() && len(p.shares) == 0 {
		p.adviseOnOutcome()
	}
}

// unnamedOutcome finds an outcome where no field is named like one: the opposite of a field such as "failed", or
// else the only field that is true or false.
func (p *plan) unnamedOutcome() *column {
	t := p.data.table
	if failed := t.bestNamed(failNames, isWholeVerdict); failed != nil {
		return t.derive("passed", "not "+failed.expression(), func(row int32) scalar.Value {
			if truth, ok := failed.at(row).AsTruth(); ok {
				return scalar.OfBool(!truth)
			}
			return scalar.Value{}
		})
	}
	flags := p.columns(func(c *column) bool {
		return c.isTruth() && len(c.values()) == 2 && !c.isNumber() && !c.says(aftermathWords...)
	})
	if len(flags) != 1 {
		return nil
	}
	p.draft.advise("No field is named like an outcome, and the draft took %s for one. Check that true means a pass.",
		flags[0].name)
	return flags[0]
}

func (p *plan) takeOutcome(outcome *column) {
	if outcome.isTruth() {
		p.passed = outcome
		p.draft.guess("Outcome: %s", cmp.Or(outcome.formula, outcome.name))
		p.mentionRivals()
		return
	}
	p.status = outcome
	p.passed = p.deriveOutcome("passed", outcome)
	passes, failures := outcome.verdictWords()
	oneOf := func(words []string) string { return cmp.Or(joined(words, " or ", quote), "nothing") }
	p.draft.guess("Outcome: %s, where %s is a pass and %s a failure", outcome.name, oneOf(passes), oneOf(failures))
}

// deriveOutcome defines a field that is true or false by the words of another, and missing for any other word.
func (p *plan) deriveOutcome(name string, from *column) *column {
	passes, failures := from.verdictWords()
	isOneOf := func(words []string) string {
		if len(words) == 1 {
			return from.expression() + " == " + quote(words[0])
		}
		return from.expression() + " in [" + joined(words, ", ", quote) + "]"
	}
	formula := isOneOf(passes)
	if len(passes)+len(failures) < len(from.values()) {
		formula = fmt.Sprintf("%s ? true : (%s ? false : nil)", isOneOf(passes), isOneOf(failures))
	}
	return p.data.table.derive(name, formula, func(row int32) scalar.Value {
		word := from.at(row).Text
		passed := slices.Contains(passes, word)
		if !passed && !slices.Contains(failures, word) {
			return scalar.Value{}
		}
		return scalar.OfBool(passed)
	})
}

// mentionRivals names the other fields that could be the outcome and would give other figures.
func (p *plan) mentionRivals() {
	if p.data.isHarness() {
		return
	}
	rivals := p.columns(func(c *column) bool {
		disagrees := func(row int32) bool { return c.isTrueAt(row) != p.passed.isTrueAt(row) }
		return c.isNamed(outcomeNames) && c.isTruth() && slices.ContainsFunc(p.rows, disagrees)
	})
	if len(rivals) > 0 {
		p.draft.advise("The outcome could also be %s. Check that %s is the one that you mean.",
			strings.Join(names(lists.First(rivals, mostNamed)), " or "), p.passed.name)
	}
}

// guessFraction finds rows that count their passes out of a total, as of the tests of an attempt.
func (p *plan) guessFraction() {
	t := p.data.table
	part := t.bestNamed(partNames, (*column).isNumber)
	if part == nil {
		return
	}
	whole := t.bestNamed(wholeNames, func(c *column) bool {
		holdsPart := func(row int32) bool {
			passes, hasPasses := part.at(row).AsNumber()
			total, hasTotal := c.at(row).AsNumber()
			return hasPasses && hasTotal && passes >= 0 && passes <= total
		}
		return c.isNumber() && !c.says("tokens", "cost") && all(p.rows, holdsPart)
	})
	if whole != nil {
		p.shares = []quantity{passRate(part, whole)}
		p.draft.guess("Outcome: %s out of %s", part.name, whole.name)
	}
}

// adviseOnOutcome says why there is no pass rate, and how to get one.
func (p *plan) adviseOnOutcome() {
	t := p.data.table
	if p.data.isHarness() && t.get(formats.SessionField) != nil {
		p.draft.advise("This output holds no grade, so the draft has no pass rate. Write a CSV file with the columns " +
			"run (each log's name), task and passed, and give it to `site new` with the logs.")
		return
	}
	status := t.bestNamed(outcomeNames, (*column).hasPassWord)
	if status == nil {
		p.draft.advise("No field looks like a pass or a score, so the draft has no pass rate. " +
			"Add one under `measures`, as in `passed: {rate: FIELD}`.")
		return
	}
	p.status = status
	passes, _ := status.verdictWords()
	p.draft.advise("%s never says that an attempt failed, so %q may mean only that it ran, and the draft has no "+
		"pass rate. If it means a pass, define the field `passed: %s == %[2]q` and measure `{rate: passed}`.",
		status.name, passes[0], status.expression())
}

// guessMissingRule decides how attempts with no outcome count.
func (p *plan) guessMissingRule() {
	if p.passed == nil {
		return
	}
	unjudged := lists.Where(p.rows, func(row int32) bool { return !p.passed.has(row) })
	if len(unjudged) == 0 {
		return
	}
	lack := fmt.Sprintf("%d of %s have no outcome", len(unjudged), units.Plural(len(p.rows), "attempt"))
	if p.status != nil {
		endings := mapped(split(unjudged, p.status), func(rows []int32) string { return p.status.text(rows[0]) })
		lack += fmt.Sprintf(" (%s: %s)", p.status.name, diag.Enumerate(endings, mostNamed))
	}

	if p.data.grades != nil {
		p.missingRule = recipe.MissingSkip
		p.draft.advise("%s, for want of a grade. `missing: skip` leaves them out; "+
			"`missing: fail` would count them as failures. The page shows both readings.", lack)
		return
	}
	p.missingRule = recipe.MissingFail
	p.draft.advise("%s. `missing: fail` counts them as failures; "+
		"`missing: skip` would leave them out. The page shows both readings.", lack)
}

// mentionGaps says what the means and the wide rates do with an empty cell.
func (p *plan) mentionGaps() {
	if p.passed != nil {
		return
	}
	for _, q := range p.measures() {
		gaps := q.field.missingIn(p.rows)
		if q.isSpent() || gaps == 0 {
			continue
		}
		lack := fmt.Sprintf("%s has no value in %d of %s", q.field.name, gaps, units.Plural(len(p.rows), "row"))
		if q.kind.Traits.CountsOutcomes {
			p.draft.advise("%s. `missing: fail` counts those as failures; `missing: skip` would leave them out.", lack)
		} else {
			p.draft.advise("%s, which its mean leaves out. If those are failures, define a field such as `%s ?? 0`.",
				lack, q.field.expression())
		}
	}
}

// mentionStrayText names each field that would have been measured but for a few values that are no numbers.
func (p *plan) mentionStrayText() {
	for _, c := range p.data.table.columns {
		isSpending := c.says("cost", "usd", "tokens", "seconds", "duration", "latency", "ms")
		if p.isTaken(c) || (!isSpending && !c.isNamed(outcomeNames)) {
			continue
		}
		strays := lists.Where(p.rows, func(row int32) bool {
			_, isNumber := c.at(row).AsNumber()
			return c.has(row) && !isNumber
		})
		filled := len(p.rows) - c.missingIn(p.rows)
		if len(strays) > 0 && 2*len(strays) < filled {
			p.draft.advise("%s is not measured, because it holds text such as %q in %s. "+
				"Empty those cells, or define a field that is nil there.",
				c.name, c.at(strays[0]).Text, units.Plural(len(strays), "row"))
		}
	}
}
