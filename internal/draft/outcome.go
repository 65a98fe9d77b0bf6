package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts/harness"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

func hasOutcome(t *table) bool { return findOutcome(t) != nil || findScore(t) != nil }

func findOutcome(t *table) *column {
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
		p.guess("Outcome: %s", from.name)
	default:
		p.passed, p.status = p.deriveOutcome(from), from
	}
	if p.score != nil {
		p.guess("Score: %s", p.score.name)
	}
	if from == nil && p.score == nil && !p.guessFraction() && !p.guessWide() {
		p.adviseOnOutcome()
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

// guessWide finds a table with a row for each task and a column of passes for each thing compared.
func (p *plan) guessWide() bool {
	const mostWide = 12
	flags := slices.DeleteFunc(slices.Clone(p.table.columns), func(c *column) bool {
		return !c.isTruth() || !p.isComplete(c) || c.says(aftermathWords...) || rankName(c.path, slices.Concat(repeatNames, taskNames, factorNames)) >= 0
	})
	if p.format != "" || len(flags) < 2 || len(flags) > mostWide {
		return false
	}
	for i, c := range flags {
		p.shares = append(p.shares, quantity{column: c, key: fmt.Sprint("rate-", i+1), title: c.name, kind: recipe.Rate})
	}
	p.decide("No field is named like an outcome, and the draft took each of %s for one. Check that true or 1 means a pass.", diag.Enumerate(names(flags), mostNamed))
	return true
}

func (p *plan) deriveOutcome(from *column) *column {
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
	p.guess("Outcome: %s, where %s is a pass and %s a failure", from.name, listOr(passes, "nothing"), listOr(failures, "nothing"))
	return p.table.derive("passed", formula, func(row int) any {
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
	p.decide("No field looks like a pass or a score, so the draft has no pass rate. Add one under `measures`, as in `passed: {rate: FIELD}`.")
}

// quantity is a measure of one field. One with a unit is something spent.
type quantity struct {
	*column
	of                     *column // what a rate is out of, where that is not the rows
	key, title, kind, unit string
}

func (p *plan) guessQuantities() {
	find := func(fits func(*column) bool) *column {
		var best *column
		for _, c := range p.table.columns {
			if c.isNumber() && !c.isZero() && !p.isTaken(c) && !c.says("max", "limit", "budget", "per", "index", "id") && fits(c) && (best == nil || (c.says("total") && !best.says("total"))) {
				best = c
			}
		}
		return best
	}
	add := func(c *column, key, title, kind, unit string) {
		if c != nil {
			p.quantities = append(p.quantities, quantity{c, nil, key, title, kind, unit})
		}
	}
	cost := find(func(c *column) bool {
		return c.says("cost", "usd", "dollars") && !c.says("cents", "eur", "gbp", "tokens")
	})
	if cost != nil && cost.says("user", "grader", "judge", "input", "output") {
		p.decide("%s looks like only a part of an attempt's cost, so the draft shows no cost.", cost.name)
		cost = nil
	}
	// A Harbor agent that does not track cost reports 0, which a chart would show as the cheapest.
	if cost != nil && p.format == harness.Harbor && slices.ContainsFunc(split(p.rows, p.factors...), func(rows []int) bool {
		return !slices.ContainsFunc(rows, func(row int) bool { return cost.at(row).Num != 0 }) && missing(cost, rows) < len(rows)
	}) {
		p.decide("One agent reports a cost of 0 throughout, so the draft shows no cost. If it was free, add `cost: {mean: costUsd, unit: usd}`.")
		cost = nil
	}
	if cost != nil && !cost.says("usd", "dollars") {
		p.decide("%s is taken to be in US dollars.", cost.name)
	}
	add(cost, "cost", "Mean cost", "mean", units.USD)
	if duration := find(func(c *column) bool {
		return c.says("seconds", "secs", "sec", "duration", "latency", "elapsed", "runtime", "ms", "time") && !c.says("api", "first", "min", "minutes", "hours", "us", "ns") && !isTime(c)
	}); duration != nil {
		unit := units.Seconds
		if duration.says("ms", "millis", "milliseconds") {
			unit = units.Millis
		} else if !duration.says("s", "sec", "secs", "seconds") {
			p.decide("%s is taken to be in seconds; if not, change its `unit` to ms.", duration.name)
		}
		add(duration, "time", "Median time", "median", unit)
	}
	isTokens := func(c *column) bool {
		return c.says("tokens", "token") && !c.says("cache", "cached", "uncached", "reasoning")
	}
	input := find(func(c *column) bool { return isTokens(c) && c.says("input", "prompt", "in") })
	output := find(func(c *column) bool { return isTokens(c) && c.says("output", "completion", "out") })
	if p.format != "" {
		input = p.wholeInput(input)
	} else if input != nil && p.leavesOutCache(input) {
		p.decide("%s leaves out the cached tokens in some rows, so the draft does not compare it. Define a field for all input.", input.name)
		input = nil
	}
	add(input, "input", "Median input tokens", "median", units.Tokens)
	add(output, "output", "Median output tokens", "median", units.Tokens)
	if input == nil && output == nil {
		add(find(isTokens), "tokens", "Median tokens", "median", units.Tokens)
	}
	if len(p.quantities) > 0 {
		p.guess("Spent: %s", strings.Join(mapped(p.quantities, func(q quantity) string { return q.name }), ", "))
	}
}

// leavesOutCache reports whether some row has more cached tokens than input tokens.
func (p *plan) leavesOutCache(input *column) bool {
	return slices.ContainsFunc(p.table.columns, func(cached *column) bool {
		return cached.says("cache", "cached") && cached.isNumber() && slices.ContainsFunc(p.rows, func(row int) bool {
			part, _ := cached.at(row).AsNumber()
			whole, ok := input.at(row).AsNumber()
			return ok && part > whole
		})
	})
}

// wholeInput adds the cached tokens to a harness's count of uncached ones, which alone would flatter a cache.
func (p *plan) wholeInput(uncached *column) *column {
	if uncached == nil {
		return nil
	}
	formula := uncached.name
	for _, cached := range given(p.table.get("cacheReadTokens"), p.table.get("cacheWriteTokens")) {
		if !cached.isZero() {
			formula += " + (" + cached.name + " ?? 0)"
		}
	}
	if formula == uncached.name {
		return uncached
	}
	return p.table.derive("allInputTokens", formula, func(row int) any { return uncached.at(row) })
}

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
