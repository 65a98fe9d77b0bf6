package draft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/units"
)

var durationWords = strings.Fields("seconds secs sec duration latency elapsed runtime ms time")

func (q quantity) isSpent() bool { return q.unit != "" }

// guessSpent finds what the attempts cost in money, time and tokens.
func (p *plan) guessSpent() {
	if p.data.stack != nil { // a cost would be that of one column
		return
	}
	p.guessCost()
	p.guessDuration()
	p.guessTokens()
	for _, q := range slices.Clone(p.spent) {
		isUnknown := func(rows []int32) bool { return !slices.ContainsFunc(rows, q.field.has) }
		if p.data.isHarness() && slices.ContainsFunc(p.setups(), isUnknown) {
			p.advise("Some setup does not report %s, so the draft does not compare it.", q.field.name)
			p.spent = lists.Except(p.spent, q)
		}
	}
	if len(p.spent) > 0 {
		p.guess("Spent: %s", lists.Join(p.spent, ", ", func(q quantity) string { return q.field.name }))
	}
}

// findAmount is the first field of numbers that fits, or nil. One that is called a total comes before the others.
func (p *plan) findAmount(fits func(*column) bool) *column {
	isAmount := func(c *column) bool {
		isSetting := c.mentions("max", "limit", "budget", "per", "index", "id")
		return c.origin == own && !isSetting && fits(c) && c.isNumber() && !c.isZero() && !p.isTaken(c)
	}
	isTotal := func(c *column) bool { return c.mentions("total") && isAmount(c) }
	return cmp.Or(lists.Find(p.data.table.columns, isTotal), lists.Find(p.data.table.columns, isAmount))
}

func (p *plan) guessCost() {
	cost := p.findAmount(func(c *column) bool {
		return c.mentions("cost", "usd", "dollars") && !c.mentions("cents", "eur", "gbp", "tokens")
	})
	if cost == nil {
		return
	}
	if cost.mentions("user", "grader", "judge", "input", "output") {
		p.advise("%s looks like only a part of an attempt's cost, so the draft shows no cost.", cost.name)
		return
	}
	if !cost.mentions("usd", "dollars") {
		p.advise("%s is taken to be in US dollars.", cost.name)
	}
	mean := quantity{key: "cost", title: "Mean cost", kind: measure.Mean, field: cost, unit: units.USD}
	if !p.data.sampled && cost.everyNumber(func(n float64) bool { return n >= 0 }) {
		mean.scale = "[0, null]"
	}
	p.spent = append(p.spent, mean)
}

func (p *plan) guessDuration() {
	duration := p.findAmount(func(c *column) bool {
		isPartOrOtherUnit := c.mentions("api", "first", "min", "minutes", "hours", "us", "ns")
		return c.mentions(durationWords...) && !isPartOrOtherUnit && !c.isTime()
	})
	if duration == nil {
		return
	}
	unit := units.Seconds
	if duration.mentions("ms", "millis", "milliseconds") {
		unit = units.Millis
	} else if !duration.mentions("s", "sec", "secs", "seconds") {
		p.advise("%s is taken to be in seconds; if not, change its `unit` to ms.", duration.name)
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
		return c.mentions("tokens", "token") && !c.mentions("cache", "cached", "uncached", "reasoning")
	}
	input := p.findAmount(func(c *column) bool { return isTokens(c) && c.mentions("input", "prompt", "in") })
	output := p.findAmount(func(c *column) bool { return isTokens(c) && c.mentions("output", "completion", "out") })
	if input != nil && p.data.isHarness() {
		input = p.addCachedTokens(input)
	} else if input != nil && p.leavesOutCache(input) {
		p.advise("%s leaves out the cached tokens in some rows, so the draft does not compare it. "+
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
	for _, cached := range p.columns(func(c *column) bool { return c.mentions("cache", "cached") && c.isNumber() }) {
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
	cached := lists.Given(t.get(formats.CacheReadTokensField), t.get(formats.CacheWriteTokensField))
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
