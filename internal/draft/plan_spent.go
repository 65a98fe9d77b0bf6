package draft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/units"
)

const costKey = "cost"

var durationWords = strings.Fields("seconds secs sec duration latency elapsed runtime ms time")

// guessSpent finds what the attempts cost in money, time and tokens.
func (p *plan) guessSpent() {
	if p.data.Stack != nil { // a cost would be that of one column
		return
	}
	p.guessCost()
	p.guessDuration()
	p.guessTokens()
	for _, q := range slices.Clone(p.spent) {
		if p.data.IsHarness() && slices.ContainsFunc(p.setups(), q.field.IsAbsentFrom) {
			p.Advise("Some conditions do not report %s, so the draft does not compare it.", q.field.Name)
			p.spent = lists.Except(p.spent, q)
		}
	}
	if len(p.spent) > 0 {
		p.Guess("Cost, tokens or time: %s", lists.Join(p.spent, ", ", func(q quantity) string { return q.field.Name }))
	}
}

// findAmount is the first field of numbers that fits, or nil. One that is called a total comes before the others.
func (p *plan) findAmount(fits func(*profile.Column) bool) *profile.Column {
	isAmount := func(c *profile.Column) bool {
		isSetting := c.Mentions("max", "limit", "budget", "per", "index", "id")
		return c.Origin == profile.Own && !isSetting && fits(c) && c.IsNumber() && !c.IsZero() && !p.isTaken(c)
	}
	isTotal := func(c *profile.Column) bool { return c.Mentions("total") && isAmount(c) }
	return cmp.Or(p.column(isTotal), p.column(isAmount))
}

func (p *plan) guessCost() {
	cost := p.findAmount(func(c *profile.Column) bool {
		return c.Mentions("cost", "usd", "dollars") && !c.Mentions("cents", "eur", "gbp", "tokens")
	})
	if cost == nil {
		return
	}
	if cost.Mentions("user", "grader", "judge", "input", "output") {
		p.Advise("%s looks like only a part of an attempt's cost, so the draft shows no cost.", cost.Name)
		return
	}
	if !cost.Mentions("usd", "dollars") {
		p.Advise("%s is taken to be in US dollars.", cost.Name)
	}
	mean := quantity{key: costKey, title: "Mean cost", kind: measure.Mean, field: cost, unit: units.USD}
	if !p.data.Sampled && cost.EveryNumber(func(n float64) bool { return n >= 0 }) {
		mean.scale = "[0, null]"
	}
	p.spent = append(p.spent, mean)
}

func (p *plan) guessDuration() {
	duration := p.findAmount(func(c *profile.Column) bool {
		isPartOrOtherUnit := c.Mentions("api", "first", "min", "minutes", "hours", "us", "ns")
		return c.Mentions(durationWords...) && !isPartOrOtherUnit && !c.IsTime()
	})
	if duration == nil {
		return
	}
	unit := units.Seconds
	if duration.Mentions("ms", "millis", "milliseconds") {
		unit = units.Millis
	} else if !duration.Mentions("s", "sec", "secs", "seconds") {
		p.Advise("%s is taken to be in seconds; if not, change its `unit` to ms.", duration.Name)
	}
	if unit == units.Millis && p.takesLong(duration) {
		duration, unit = p.inSeconds(duration), units.Seconds
	}
	p.addMedian("time", "Median time", duration, unit)
}

// takesLong reports whether most attempts have too many milliseconds to read at a glance.
func (p *plan) takesLong(millis *profile.Column) bool {
	const long = 10_000
	timed := lists.Where(p.rows, millis.Has)
	return 2*lists.Count(timed, func(row int32) bool { return millis.Number(row) >= long }) > len(timed)
}

func (p *plan) inSeconds(millis *profile.Column) *profile.Column {
	seconds := func(row int32) scalar.Value {
		if !millis.Has(row) {
			return scalar.Value{}
		}
		return scalar.OfNumber(millis.Number(row) / 1000)
	}
	return p.data.Table.Derive("seconds", millis.Expression()+" / 1000", seconds, millis)
}

// addMedian measures a field, unless it is nil.
func (p *plan) addMedian(key, title string, field *profile.Column, unit string) {
	if field != nil {
		p.spent = append(p.spent, quantity{key: key, title: title, kind: measure.Median, field: field, unit: unit})
	}
}

func (p *plan) guessTokens() {
	isTokens := func(c *profile.Column) bool {
		return c.Mentions("tokens", "token") && !c.Mentions("cache", "cached", "uncached", "reasoning")
	}
	findTokens := func(words ...string) *profile.Column {
		return p.findAmount(func(c *profile.Column) bool { return isTokens(c) && c.Mentions(words...) })
	}
	input := findTokens("input", "prompt", "in")
	output := findTokens("output", "completion", "out")
	if input != nil && p.data.IsHarness() {
		input = p.addCachedTokens(input)
	} else if input != nil && p.leavesOutCache(input) {
		p.Advise("%s leaves out the cached tokens in some rows, so the draft does not compare it. "+
			"Define a field for all input.", input.Name)
		input = nil
	}

	p.addMedian("input", "Median input tokens", input, units.Tokens)
	p.addMedian("output", "Median output tokens", output, units.Tokens)
	if input == nil && output == nil {
		p.addMedian("tokens", "Median tokens", p.findAmount(isTokens), units.Tokens)
	}
}

// leavesOutCache reports whether some row has more cached tokens than input tokens.
func (p *plan) leavesOutCache(input *profile.Column) bool {
	isCached := func(c *profile.Column) bool { return c.Mentions("cache", "cached") && c.IsNumber() }
	for _, cached := range p.columns(isCached) {
		for _, row := range p.rows {
			whole, ok := input.At(row).AsNumber()
			if ok && cached.Number(row) > whole {
				return true
			}
		}
	}
	return false
}

// addCachedTokens adds the cached tokens to a harness's count of uncached ones, which alone would flatter a cache.
func (p *plan) addCachedTokens(uncached *profile.Column) *profile.Column {
	t := p.data.Table
	cached := lists.Given(t.Get(formats.CacheReadTokensField), t.Get(formats.CacheWriteTokensField))
	cached = lists.Where(cached, func(c *profile.Column) bool { return !c.IsZero() })
	if len(cached) == 0 {
		return uncached
	}
	formula := uncached.Name
	for _, c := range cached {
		formula += " + (" + c.Name + " ?? 0)"
	}
	return t.Derive("allInputTokens", formula, uncached.At)
}
