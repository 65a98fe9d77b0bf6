package draft

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

func (q quantity) isSpent() bool { return q.unit != "" }

// guessSpent finds what the attempts cost in money, time and tokens.
func (p *plan) guessSpent() {
	if p.isWide() { // a cost would be that of one column
		return
	}
	p.readDollars()
	p.guessCost()
	p.guessDuration()
	p.guessTokens()
	if len(p.spent) > 0 {
		p.draft.guess("Spent: %s", joined(p.spent, ", ", func(q quantity) string { return q.field.name }))
	}
}

// findAmount is the first field of numbers that fits, or nil. One that is called a total comes before the others.
func (p *plan) findAmount(fits func(*column) bool) *column {
	isAmount := func(c *column) bool {
		isSetting := c.says("max", "limit", "budget", "per", "index", "id")
		return !isSetting && fits(c) && c.isNumber() && !c.isZero() && !p.isTaken(c)
	}
	isTotal := func(c *column) bool { return c.says("total") && isAmount(c) }
	return cmp.Or(first(p.data.table.columns, isTotal), first(p.data.table.columns, isAmount))
}

var dollars = regexp.MustCompile(`^\$\d+(\.\d+)?$`)

// readDollars defines a number for a field that a spreadsheet wrote as $0.25.
func (p *plan) readDollars() {
	for _, c := range p.columns(func(c *column) bool { return c.everyMatches(dollars) }) {
		name := strings.Join(append(fieldname.Split(c.path...), "usd"), "_")
		formula := "float(trimPrefix(" + c.expression() + `, "$"))`
		p.data.table.derive(name, formula, func(row int32) scalar.Value {
			if n, ok := scalar.ParseNumber(strings.TrimPrefix(c.at(row).Text, "$")); ok {
				return scalar.OfNumber(n)
			}
			return scalar.Value{}
		})
	}
}

func (p *plan) guessCost() {
	cost := p.findAmount(func(c *column) bool {
		return c.says("cost", "usd", "dollars") && !c.says("cents", "eur", "gbp", "tokens")
	})
	if cost == nil {
		return
	}
	if cost.says("user", "grader", "judge", "input", "output") {
		p.draft.advise("%s looks like only a part of an attempt's cost, so the draft shows no cost.", cost.name)
		return
	}
	// A chart would show an agent whose cost is unknown as the cheapest.
	if p.data.hints().ZeroCostIsUnknown && p.isFreeInSomeSetup(cost) {
		p.draft.advise("One agent reports a cost of 0 throughout, so the draft shows no cost. " +
			"If it was free, add `cost: {mean: costUsd, unit: usd}`.")
		return
	}
	if !cost.says("usd", "dollars") {
		p.draft.advise("%s is taken to be in US dollars.", cost.name)
	}
	mean := quantity{key: "cost", title: "Mean cost", kind: measure.Mean, field: cost, unit: units.USD}
	p.spent = append(p.spent, mean)
}

func (p *plan) isFreeInSomeSetup(cost *column) bool {
	isFree := func(row int32) bool { return cost.at(row).Num == 0 }
	return slices.ContainsFunc(p.setups(), func(rows []int32) bool {
		return slices.ContainsFunc(rows, cost.has) && all(rows, isFree)
	})
}

func (p *plan) guessDuration() {
	duration := p.findAmount(func(c *column) bool {
		isPartOrOtherUnit := c.says("api", "first", "min", "minutes", "hours", "us", "ns")
		return c.says(durationWords...) && !isPartOrOtherUnit && !isTime(c)
	})
	if duration == nil {
		return
	}
	unit := units.Seconds
	if duration.says("ms", "millis", "milliseconds") {
		unit = units.Millis
	} else if !duration.says("s", "sec", "secs", "seconds") {
		p.draft.advise("%s is taken to be in seconds; if not, change its `unit` to ms.", duration.name)
	}
	p.addMedian("time", "Median time", duration, unit)
}

// addMedian measures a field, unless it is nil.
func (p *plan) addMedian(key, title string, field *column, unit string) {
	if field != nil {
		p.spent = append(p.spent, quantity{key: key, title: title, kind: measure.Median, field: field, unit: unit})
	}
}

func (p *plan) guessTokens() {
	isTokens := func(c *column) bool {
		return c.says("tokens", "token") && !c.says("cache", "cached", "uncached", "reasoning")
	}
	input := p.findAmount(func(c *column) bool { return isTokens(c) && c.says("input", "prompt", "in") })
	output := p.findAmount(func(c *column) bool { return isTokens(c) && c.says("output", "completion", "out") })
	if input != nil && p.data.isHarness() {
		input = p.addCachedTokens(input)
	} else if input != nil && p.leavesOutCache(input) {
		p.draft.advise("%s leaves out the cached tokens in some rows, so the draft does not compare it. "+
			"Define a field for all input.", input.name)
		input = nil
	}

	p.addMedian("input", "Median input tokens", input, units.Tokens)
	p.addMedian("output", "Median output tokens", output, units.Tokens)
	if input == nil && output == nil {
		p.addMedian("tokens", "Median tokens", p.findAmount(isTokens), units.Tokens)
	}
}

// leavesOutCache reports whether some row has more cached tokens than input tokens.
func (p *plan) leavesOutCache(input *column) bool {
	for _, cached := range p.columns(func(c *column) bool { return c.says("cache", "cached") && c.isNumber() }) {
		for _, row := range p.rows {
			part, _ := cached.at(row).AsNumber()
			whole, ok := input.at(row).AsNumber()
			if ok && part > whole {
				return true
			}
		}
	}
	return false
}

// addCachedTokens adds the cached tokens to a harness's count of uncached ones, which alone would flatter a cache.
func (p *plan) addCachedTokens(uncached *column) *column {
	t := p.data.table
	cached := given(t.get(formats.CacheReadTokensField), t.get(formats.CacheWriteTokensField))
	cached = lists.Where(cached, func(c *column) bool { return !c.isZero() })
	if len(cached) == 0 {
		return uncached
	}
	formula := uncached.name
	for _, c := range cached {
		formula += " + (" + c.name + " ?? 0)"
	}
	return t.derive("allInputTokens", formula, uncached.at)
}
