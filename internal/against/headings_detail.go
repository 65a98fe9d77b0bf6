package against

import (
	"cmp"
	"slices"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
)

// This file reads the headings that say how many attempts, or how sure, another number is.

// What a table calls its attempts. Each word may count the different tasks, or repeats, instead.
var (
	taskNouns   = wordsOf("task problem question puzzle instance item case example sample")
	repeatNouns = wordsOf("run trial attempt session episode rollout repeat seed")
)

func isAttemptNoun(word string) bool { return taskNouns[word] || repeatNouns[word] }

// countedNoun is the "run" of a heading such as "Runs" over whole numbers, or "".
func (c *column) countedNoun() string {
	if len(c.phrase.subject) != 1 || !isAttemptNoun(c.phrase.subject[0]) || !c.hasWholeNumbers() {
		return ""
	}
	return c.phrase.subject[0]
}

// readCount reads a heading such as "Tasks", "Runs" or "n". Authors use each of them for attempts too.
func (s *sheet) readCount(c *column, p phrase) (isSettled bool) {
	noun := "task"
	if len(p.subject) == 1 {
		noun = p.subject[0]
	} else if !p.isEmpty() || !wordsOf("n count total").makeUp(sizeAside.ReplaceAllString(c.heading.Text, "")) {
		return false
	}
	isOtherStatistic := p.kind != nil && p.kind != measure.Sum
	isField := len(s.fieldsAbout(p.subject, sameWords)) > 0
	if !isAttemptNoun(noun) || isOtherStatistic || isField || !c.hasWholeNumbers() {
		return false
	}
	if !s.pick(c, s.ofField(statistic{kind: measure.Count}, "")) {
		return false
	}

	attempts := c.reading.quantity
	if attempts == nil {
		return true
	}
	design := s.designOf(attempts.recipe.Data)
	field := design.Repeat
	if taskNouns[noun] {
		field = design.Task
	}
	c.reading.others = s.likeThis(attempts, statistic{kind: measure.Distinct}, field.Text)

	// A table that counts its runs as well does not call them tasks.
	countsRuns := slices.ContainsFunc(s.values, func(other *column) bool { return repeatNouns[other.countedNoun()] })
	if countsRuns && taskNouns[c.countedNoun()] && len(c.reading.others) > 0 {
		c.reading = reading{quantity: c.reading.others[0]}
	}
	return true
}

// likeThis offers another measure on the rows of a quantity.
func (c *catalog) likeThis(q *quantity, s statistic, field string) []*quantity {
	return lists.First(lists.Where(c.ofField(s, field), func(other *quantity) bool {
		return other.recipe.Data == q.recipe.Data && describeFilter(other.filter()) == describeFilter(q.filter())
	}), 1)
}

// hasWholeNumbers reports whether most of a column could be counts.
func (c *column) hasWholeNumbers() bool {
	whole := lists.Count(c.cells, func(c cell) bool {
		return c.value != nil && c.fraction == nil && c.value.unit == "" && c.value.digits.Decimals <= 0
	})
	return 2*whole > c.countNumeric()
}

var rankRange = lazy.Compile(`(?i)^(rank )?range$`)

// detailNamed is the part of a figure that a heading names, if it names nothing else.
func detailNamed(text string) string {
	if sameName(text, evidence.PartN) {
		return evidence.PartN
	}
	if p := readPhrase(text); p.isEmpty() {
		return p.spread
	}
	return ""
}

// readDetail reads a heading such as "95% CI", which is about the column before it.
func (s *sheet) readDetail(c *column, text string, before *column) (isSettled bool) {
	if rankRange.MatchString(text) && (before == nil || before.isRank() || len(text) > len("range")) {
		return s.pick(c, s.ranks)
	}
	part := detailNamed(text)
	if part == "" || before == nil {
		return false
	}
	before = cmp.Or(before.detailOf, before)
	if part == evidence.PartN && !isValueHeading(before.heading.Text) && len(s.copied) == 0 {
		return false // it counts the attempts of the row
	}
	c.at = c.at.with(before.at)
	c.reading = reading{quantity: before.reading.quantity, part: part}
	c.detailOf = before
	return true
}
