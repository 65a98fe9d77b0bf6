package draft

import (
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/formats/harness"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

// quantity is a measure of one field. One with a unit is something spent.
type quantity struct {
	*column
	of                     *column // what a rate is out of, where that is not the rows
	key, title, kind, unit string
}

func (p *plan) guessQuantities() {
	if p.isWide() { // a cost would be that of one column
		return
	}
	p.readDollars()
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

var dollars = regexp.MustCompile(`^\$\d+(\.\d+)?$`)

// readDollars defines a number for a field that a spreadsheet wrote as $0.25.
func (p *plan) readDollars() {
	for _, c := range p.table.columns {
		if c.every(func(v scalar.Value) bool { return dollars.MatchString(v.Text) }) {
			p.table.derive(strings.Join(append(words(c.path...), "usd"), "_"), "float(trimPrefix("+c.expression()+`, "$"))`, func(row int) any {
				if n, ok := scalar.ParseNumber(strings.TrimPrefix(c.at(row).Text, "$")); ok {
					return n
				}
				return nil
			})
		}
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
