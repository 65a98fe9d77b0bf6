package draft

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
)

func hasOutcome(t *table) bool { return findOutcome(t) != nil || findScore(t) != nil }

func findOutcome(t *table) *column {
	// is_correct is likelier than first_pass, whatever the order of the names.
	if plain := bestNamed(t, outcomeNames[:slices.Index(outcomeNames, "ok")], func(c *column) bool { return c.isTruth() && c.isUnqualified() }); plain != nil {
		return plain
	}
	return bestNamed(t, outcomeNames, func(c *column) bool {
		passes, failures := verdicts(c)
		// A status of "ok" or "success" alone says that the run ended, not that it was right.
		return (c.isTruth() && !c.says("status")) || (len(passes) > 0 && len(failures) > 0) || (len(passes)+len(failures) > 0 && !c.says("status"))
	})
}

func findScore(t *table) *column {
	return bestNamed(t, scoreNames, func(c *column) bool { return c.isNumber() && !c.isTruth() })
}

// verdicts sorts the values of a field of few words into those that mean a pass and those that mean a failure.
func verdicts(c *column) (passes, failures []string) {
	const mostVerdicts = 12
	if len(c.values()) > mostVerdicts {
		return nil, nil
	}
	for _, value := range c.values() {
		switch word := strings.ToLower(strings.TrimSpace(value.Text)); {
		case slices.Contains(passWords, word):
			passes = append(passes, value.Text)
		case slices.Contains(failWords, word):
			failures = append(failures, value.Text)
		}
	}
	return passes, failures
}

// guessOutcome finds what is measured: a pass or fail, a score, or both.
func (p *plan) guessOutcome() {
	t := p.table
	p.score = findScore(t)
	from := findOutcome(t)
	if p.format != "" && p.grades == nil {
		from, p.status = t.get("passed"), t.get("status")
	}
	if p.guessWide(from) {
		return
	}
	if from == nil && p.score == nil && p.format == "" {
		from = p.invertFailure()
	}
	if from == nil && p.score == nil && p.format == "" {
		if i := onlyIndex(t.columns, func(c *column) bool {
			return c.isTruth() && len(c.values()) == 2 && !c.isNumber() && !c.says(aftermathWords...)
		}); i >= 0 {
			from = t.columns[i]
			p.decide("No field is named like an outcome, and the draft took %s for one. Check that true means a pass.", from.name)
		}
	}
	switch {
	case from == nil:
	case from.isTruth():
		p.passed = from
		p.guess("Outcome: %s", cmp.Or(from.formula, from.name))
		p.mentionRivals()
	default:
		p.passed, p.status = p.deriveOutcome("passed", from), from
		passes, failures := verdicts(from)
		p.guess("Outcome: %s, where %s is a pass and %s a failure", from.name, listOr(passes, "nothing"), listOr(failures, "nothing"))
	}
	if p.score != nil {
		p.guess("Score: %s", p.score.name)
	}
	if from == nil && p.score == nil && !p.guessFraction() {
		p.adviseOnOutcome()
	}
}

// invertFailure defines the outcome where the rows record only its opposite.
func (p *plan) invertFailure() *column {
	failed := bestNamed(p.table, failWords[:slices.Index(failWords, "rejected")], func(c *column) bool { return c.isTruth() && c.isUnqualified() })
	if failed == nil {
		return nil
	}
	return p.table.derive("passed", "not "+failed.expression(), func(row int) any {
		if truth, ok := failed.at(row).AsTruth(); ok {
			return !truth
		}
		return nil
	})
}

// mentionRivals names the other fields that could be the outcome and would give other figures.
func (p *plan) mentionRivals() {
	rivals := slices.DeleteFunc(slices.Clone(p.table.columns), func(c *column) bool {
		return p.format != "" || rankName(c.path, outcomeNames) < 0 || !c.isTruth() || !slices.ContainsFunc(p.rows, func(row int) bool {
			own, _ := p.passed.at(row).AsTruth()
			other, _ := c.at(row).AsTruth()
			return own != other
		})
	})
	if len(rivals) > 0 {
		p.decide("The outcome could also be %s. Check that %s is the one that you mean.", strings.Join(names(rivals[:min(len(rivals), mostNamed)]), " or "), p.passed.name)
	}
}

// guessFraction finds rows that count their passes out of a total, as of the tests of an attempt.
func (p *plan) guessFraction() bool {
	part := bestNamed(p.table, []string{"passed", "passes", "successes", "correct", "solved", "resolved"}, (*column).isNumber)
	if part == nil {
		return false
	}
	whole := bestNamed(p.table, []string{"total", "n", "attempts", "trials", "tests", "count"}, func(c *column) bool {
		return c.isNumber() && !c.says("tokens", "cost") && !slices.ContainsFunc(p.rows, func(row int) bool {
			k, hasK := part.at(row).AsNumber()
			n, hasN := c.at(row).AsNumber()
			return !hasK || !hasN || k < 0 || k > n
		})
	})
	if whole != nil {
		p.shares = []quantity{{column: part, of: whole, key: "pass-rate", title: "Pass rate", kind: recipe.Rate}}
		p.guess("Outcome: %s out of %s", part.name, whole.name)
	}
	return whole != nil
}

func (p *plan) deriveOutcome(name string, from *column) *column {
	passes, failures := verdicts(from)
	isOneOf := func(values []string) string {
		if len(values) == 1 {
			return from.expression() + " == " + quote(values[0])
		}
		return from.expression() + " in [" + strings.Join(mapped(values, quote), ", ") + "]"
	}
	formula := isOneOf(passes)
	if len(passes)+len(failures) < len(from.values()) {
		formula = fmt.Sprintf("%s ? true : (%s ? false : nil)", isOneOf(passes), isOneOf(failures))
	}
	return p.table.derive(name, formula, func(row int) any {
		if text := from.at(row).Text; slices.Contains(passes, text) || slices.Contains(failures, text) {
			return slices.Contains(passes, text)
		}
		return nil
	})
}

func listOr(values []string, otherwise string) string {
	if len(values) == 0 {
		return otherwise
	}
	return strings.Join(mapped(values, quote), " or ")
}

func (p *plan) adviseOnOutcome() {
	if p.table.get("session") != nil && p.format != "" {
		p.decide("This output holds no grade, so the draft has no pass rate. Write a CSV file with the columns run (each log's name), task and passed, and give it to `site new` with the logs.")
		return
	}
	if status := bestNamed(p.table, outcomeNames, func(c *column) bool { passes, _ := verdicts(c); return len(passes) > 0 }); status != nil {
		passes, _ := verdicts(status)
		p.status = status
		p.decide("%s never says that an attempt failed, so %q may mean only that it ran, and the draft has no pass rate. If it means a pass, define the field `passed: %s == %[2]q` and measure `{rate: passed}`.",
			status.name, passes[0], status.expression())
		return
	}
	p.decide("No field looks like a pass or a score, so the draft has no pass rate. Add one under `measures`, as in `passed: {rate: FIELD}`.")
}

var isoTime = regexp.MustCompile(`^\d{4}-\d\d-\d\d[T ]\d\d:\d\d`)

// isTime reports whether a field holds moments: ISO 8601, or epoch seconds or milliseconds.
func isTime(c *column) bool {
	const epoch2001 = 1e9
	return c.every(func(v scalar.Value) bool {
		n, _ := v.AsNumber()
		return n > epoch2001 || isoTime.MatchString(v.Text)
	})
}

// onlyIndex is the place of the one item that fits, or -1 where none or several do.
func onlyIndex[T any](items []T, fits func(T) bool) int {
	i := slices.IndexFunc(items, fits)
	if slices.ContainsFunc(items[i+1:], fits) {
		return -1
	}
	return i
}

func mapped[T, U any](items []T, convert func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}
