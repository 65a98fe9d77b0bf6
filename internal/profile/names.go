package profile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/audit/mishap"
	"github.com/recount/recount/internal/fieldname"
)

// Words for a result.
var (
	rightWords   = strings.Fields("pass passed passing correct resolved solved")
	wrongWords   = strings.Fields("fail failed failure incorrect wrong unresolved unsolved")
	successWords = strings.Fields("success succeeded successful")
	ranWords     = slices.Concat(successWords, []string{"ok"}) // may mean only that it ran
	verdictWords = strings.Fields("outcome result verdict grade graded judgment judgement match em hit win won " +
		"accepted")
	scoreWords = strings.Fields("score scores reward accuracy acc f1 recall precision rating grade quality points " +
		"preference overall bleu rouge similarity")
	resultWords = slices.Concat(rightWords, ranWords, verdictWords, scoreWords)
)

var (
	lossWords = strings.Fields("error errors loss wer cer mae mse rmse perplexity ppl failure failures mistakes " +
		"violations hallucination hallucinations regret latency cost")
	traitWords = strings.Fields("provider vendor maker org organization organisation company lab developer family " +
		"license licence open weights reasoning thinking effort agent scaffold quantization")
)

// Words that change what the rest of a name means.
var (
	// idWords say that a field names its subject, and not what the subject is.
	idWords = strings.Fields("id uid uuid name idx index number num no nr key slug title label display short text")
	// wholeWords leave a name about the whole attempt, as is_correct is and lint_passed is not.
	wholeWords = strings.Fields("is was did has task final overall combined total answer all both exact not eval " +
		"evaluation judge judged grade grading result results outcome metrics scores value list")
	// givenWords mark what was settled before the attempt, or is no measure of it.
	givenWords = strings.Fields("max min threshold weight price confidence expected target gold reference possible " +
		"cache limit")
	// aftermathWords mark a field that tells how an attempt went, not how it was set up.
	aftermathWords = strings.Fields("reason output answer response prediction predicted completion result verdict " +
		"cached truncated note notes details count total")
	// sideWords mark a check of an answer's form.
	sideWords   = strings.Fields("lint format syntax parse compile build schema json")
	graderWords = strings.Fields("judge grader evaluator scorer user")
)

// Says reports whether any of these words is in the field's own name, less the objects around it.
func (c *Column) Says(anyOf ...string) bool { return c.Words.Has(anyOf...) }

// Mentions is Says for the whole of a field's path.
func (c *Column) Mentions(anyOf ...string) bool { return c.Says(anyOf...) || c.context.Has(anyOf...) }

// Subject is what a field's name is about: "model" for model_id and for model.name, and "" for a bare id.
func (c *Column) Subject() string { return SubjectOf(slices.Concat(c.context, c.Words)) }

// SubjectOf is the last word of a name that is neither a number nor a word such as "id".
func SubjectOf(name fieldname.Words) string {
	core := name.Without(idWords...)
	core = slices.DeleteFunc(core, func(word string) bool { return strings.Trim(word, "0123456789") == "" })
	if len(core) == 0 {
		return ""
	}
	return core[len(core)-1]
}

// NamesResult reports whether a name has a word for a pass or a score.
func NamesResult(name fieldname.Words) bool {
	return name.Has(slices.Concat(rightWords, ranWords, scoreWords)...)
}

// MentionsResults reports whether the field's path has a word for passes, scores or their mean.
func (c *Column) MentionsResults() bool {
	return c.Mentions(slices.Concat(guess.PassWords, scoreWords, verdictWords, []string{"average"})...)
}

// IsAftermath reports whether the name is of something known only after an attempt, or of no part of its setup.
func (c *Column) IsAftermath() bool {
	isNamed := c.Says(aftermathWords...) || c.Says(givenWords...) || c.Says(guess.PassWords...)
	return isNamed || c.IsSpending() || mishap.IsMarker(c.Name)
}

// IsSpending reports whether the field is an amount of money, time or tokens.
func (c *Column) IsSpending() bool { return guess.IsResource(guess.Unit(c.Words)) && c.IsNumber() }

// NamesLoss reports whether less of a score is better, as of word_error_rate and latency_ms, but not of error_free.
func (c *Column) NamesLoss() bool {
	name := c.Words.Without("rate", "count", "mean", "avg", "value", "pct", "percent")
	return c.IsSpending() || (len(name) > 0 && slices.Contains(lossWords, name[len(name)-1]))
}

// NamesTrait reports whether a field says what kind of entrant made an attempt, as provider and open_weights do.
func (c *Column) NamesTrait() bool {
	return c.Says(traitWords...) && !c.Mentions(graderWords...) && !c.IsAftermath() && !c.Says("key", "url", "id")
}

// IsSum reports whether the field is a rate or a mean of results.
func (c *Column) IsSum() bool {
	isOfResults := c.Says(guess.PassWords...) || c.Says(scoreWords...)
	isMean := c.Says("accuracy") || (isOfResults && c.Says("rate", "mean", "avg", "average", "pct", "std"))
	return isMean && c.Origin == Own && c.IsNumber() && !c.IsTruth()
}

// IsBenchmark reports whether the field says which benchmark a row is of.
func (c *Column) IsBenchmark() bool { return c.Subject() == "benchmark" }

// HasTwin reports whether a nested field has a namesake elsewhere, as judge1.passed has in judge2.passed.
func (c *Column) HasTwin() bool {
	return len(c.context) > 0 && slices.ContainsFunc(c.table.Columns, func(other *Column) bool {
		return other.Origin == Own && slices.Equal(other.Words, c.Words) && !slices.Equal(other.context, c.context)
	})
}

// ScoreNoun is what a mean is of: "recall", and "score" for a name that is no word for one.
func (c *Column) ScoreNoun() string {
	if c.Says(scoreWords...) {
		return c.Noun()
	}
	return "score"
}

// Noun is a field's name for a sentence: "model" for llmConfig.model_id.
func (c *Column) Noun() string {
	return cmp.Or(c.Title, c.Words.Without("id", "name", "display").String(), c.Subject(), "group")
}
