package totals

import (
	"slices"
	"strings"

	"github.com/recount/recount/internal/attempts"
	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/fieldname"
	"github.com/recount/recount/internal/lazy"
)

// totalKind is what a number beside the rows says of them.
type totalKind int

const (
	unknownTotal totalKind = iota
	countOfRows
	passCount
	failureCount
	passRate
	meanOfField
	sumOfField
)

// The words of a total's name.
var (
	failNameWords = []string{"fail", "failed", "failures", "incorrect", "wrong", "unresolved", "unsolved"}
	rateWords     = []string{"rate", "pct", "percent", "percentage", "ratio", "fraction"}
	meanWords     = []string{"mean", "avg", "average"}
	countWords    = []string{"total", "count", "n", "num", "number", "nb"}
	fillerWords   = []string{"of", "overall", "final", "all", "is"}
	// rowNouns name what a row is. repeatNouns may as well count the tries at each task.
	rowNouns = []string{
		"tests", "test", "tasks", "task", "cases", "case", "questions", "question", "problems", "problem", "examples",
		"example", "items", "item", "instances", "instance", "rows", "records", "results", "result", "entries",
		"scenarios", "prompts", "queries", "puzzles", "evals", "evaluations", "evaluated",
	}
	repeatNouns = []string{"samples", "sample", "runs", "run", "trials", "trial", "attempts", "attempt", "episodes"}
	// summaryWords name an object that holds totals, perhaps for each condition.
	summaryWords = []string{
		"summary", "summaries", "stats", "statistics", "metrics", "totals", "aggregate", "aggregates", "aggregated",
		"overall", "meta", "metadata", "scores", "counts", "results", "leaderboard", "by", "per", "model", "models",
		"condition", "conditions", "agent", "agents", "variant", "variants", "eval", "evaluation", "usage",
		"overview", "report", "info", "performance", "benchmark",
	}
)

// passAtOne matches pass@1 and pass_at_1, which are the plain rate.
var passAtOne = lazy.Compile(`^pass ?(@|at)? ?1$`)

// MayHoldTotals picks the keys beside a file's rows that may be totals of them, or hold some.
func MayHoldTotals(key string) bool {
	name := fieldname.Split(key)
	return isSummary(name) || readTotalName(name).kind != unknownTotal
}

// isSummary holds for `stats` and `run_summary`.
func isSummary(name fieldname.Words) bool {
	others := name.Without(summaryWords...).Without(slices.Concat(rowNouns, repeatNouns, fillerWords)...)
	return name.Has(summaryWords...) && len(others) == 0
}

// totalName is what the name of a number says.
type totalName struct {
	kind    totalKind
	subject fieldname.Words // of a mean, sum or rate: the field that it is of; empty for the rate of passes
	noun    string          // of a count of rows: "tests"

	isLoose    bool // it may mean something else: n may be the tries at each task, and `passed` a flag
	mayMeanRan bool // a success may be an attempt that ended without an error
}

// readTotalName takes a name only if it knows every word, so accuracy_easy and pass_at_5 are unknown.
func readTotalName(name fieldname.Words) totalName {
	name = name.Without(fillerWords...)
	core := name.Without(slices.Concat(countWords, rowNouns, repeatNouns, rateWords, meanWords)...)
	isOnly := func(words ...string) bool { return len(core) == 1 && core.Has(words...) }
	isMean, isRate := name.Has(meanWords...), name.Has(rateWords...)
	saysSuccess := strings.HasPrefix(core.String(), "succe")
	switch {
	case passAtOne.MatchString(name.String()):
		return totalName{kind: passRate}
	case len(name) == 0, name.Has("per", "max", "min", "at", "k"):
		return totalName{}
	case len(core) == 0 && !isMean && !isRate:
		return readCountName(name)
	case isOnly("accuracy", "acc"), isOnly(guess.PassWords...) && (isRate || isMean):
		return totalName{kind: passRate, mayMeanRan: saysSuccess}
	case isOnly(guess.PassWords...):
		return totalName{kind: passCount, isLoose: len(name) == 1, mayMeanRan: saysSuccess}
	case isOnly(failNameWords...) && !isRate && !isMean:
		return totalName{kind: failureCount, isLoose: len(name) == 1}
	case len(core) == 0:
		return totalName{}
	case isRate:
		return totalName{kind: passRate, subject: core}
	case isMean:
		return totalName{kind: meanOfField, subject: core}
	case isOnly("score", "reward"):
		return totalName{kind: meanOfField, subject: core, isLoose: true}
	case name.Has("total") || core.Has("cost"):
		return totalName{kind: sumOfField, subject: core.Without("sum")}
	}
	return totalName{}
}

// readCountName reads total_tests, num_samples or count. `task` alone is an id.
func readCountName(name fieldname.Words) totalName {
	nouns := name.Without(countWords...)
	if len(nouns) == 0 {
		return totalName{kind: countOfRows, noun: "rows", isLoose: true}
	}
	noun := nouns[len(nouns)-1]
	isPlural := strings.HasSuffix(noun, "s")
	if !isPlural && !name.Has(countWords...) {
		return totalName{}
	}
	if noun == "evaluated" {
		noun = "rows"
	} else if !isPlural {
		noun += "s"
	}
	return totalName{kind: countOfRows, noun: noun, isLoose: name.Has(repeatNouns...) && !name.Has("total")}
}

// subjectOf is a field's name as a total would have it: usage.total_cost_usd is "cost".
func subjectOf(name fieldname.Words) string {
	return name.Without(slices.Concat(fillerWords, countWords, []string{"usd"})...).String()
}

var outcomeWords = slices.Concat(guess.PassWords, []string{
	"ok", "reward", "score", "accuracy", "acc", "match", "outcome", "result", "verdict", "grade", "status",
})

// IsOutcome reports whether a file may have worked out its rate of passes from a field of this name.
func IsOutcome(name fieldname.Words) bool { return name.Has(outcomeWords...) }

// MayBeTotalled picks the outcomes and counts of tests that a file may have added up, though the study uses others.
func MayBeTotalled(field attempts.Sampled) bool {
	name := fieldname.Last(field.Path)
	isNumeric := field.Texts == 0 && field.Values() > 0
	countsTests := name.Has("tests", "points") || name.String() == "total"
	return isNumeric && len(name) <= 2 && (IsOutcome(name) || countsTests)
}
