// Package guess tells from its name what a field holds. It has the vocabularies that the checks share, so that they
// agree on what is a cost or a repeat.
package guess

import (
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/units"
)

// What the name of a field says of its numbers.
var (
	costWords   = []string{"cost", "costs", "usd", "dollars", "cents", "spend", "spent"}
	tokenWords  = []string{"tokens", "token", "toks", "tok"}
	millisWords = []string{"ms", "millis", "milliseconds"}
	timeWords   = []string{"seconds", "secs", "sec", "duration", "latency", "elapsed", "runtime", "time", "wall"}
	// limitWords mark a setting or a ratio, which no attempt used up.
	limitWords  = []string{"max", "min", "limit", "budget", "per", "rate", "ratio", "id", "ids", "index", "config"}
	signedWords = []string{
		"delta", "diff", "difference", "change", "gain", "margin", "saved", "savings", "net", "advantage", "lift",
	}
	// unboundedWords mark a number that has no full marks.
	unboundedWords = []string{
		"count", "n", "num", "turns", "steps", "calls", "lines", "files", "bytes", "size", "length", "memory", "mb",
		"gb", "kb", "loss", "perplexity", "error", "errors", "mse", "rmse", "mae", "distance", "speedup", "throughput",
		"minutes", "hours", "price", "retries", "violations", "temperature", "elo", "rank",
	}
)

var extraWords = []string{
	"cache", "cached", "reasoning", "thinking", "details", "audio", "image", "tool", "tools", "search", "user",
	"judge", "grader", "upstream",
}

// Unit tells what a field holds where no figure says.
func Unit(name fieldname.Words) string {
	isUsage := name.Has("usage") && name.Has("input", "output", "prompt", "completion")
	switch {
	case name.Has(limitWords...):
		return units.Count
	case name.Has(costWords...):
		return units.USD
	case name.Has(millisWords...):
		return units.Millis
	case name.Has(timeWords...):
		return units.Seconds
	case name.Has("price"):
		return units.Count
	case name.Has(tokenWords...), isUsage:
		return units.Tokens
	case name.Has(unboundedWords...):
		return units.Count
	}
	return units.Score
}

// IsSigned reports whether a name is that of a difference, which may be negative.
func IsSigned(name fieldname.Words) bool { return name.Has(signedWords...) }

// IsExtra reports whether a name is that of a part of the cost or tokens that many attempts do without.
func IsExtra(name fieldname.Words) bool { return name.Has(extraWords...) }

// IsOutput reports whether a count of tokens is of those that the model wrote.
func IsOutput(name fieldname.Words) bool { return name.Has("output", "completion", "out") }

// IsCached reports whether a count of tokens is of those in a cache.
func IsCached(name fieldname.Words) bool { return name.Has("cache", "cached") }

// IsCumulative reports whether a name says that the field is a running total.
func IsCumulative(name fieldname.Words) bool {
	isSoFar := name.Has("sofar") || (name.Has("so") && name.Has("far"))
	return isSoFar || name.Has("cumulative", "cum", "cumul", "running", "accumulated")
}
