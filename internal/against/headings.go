package against

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/audit/guess"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
)

// This file has the ways in which a heading can name a quantity.

// readHeading tries each way, from the surest on. It reports whether one settled the column.
func (s *sheet) readHeading(c *column, text string, p phrase) (isSettled bool) {
	labelled := s.labelled(text)
	shown := lists.Where(labelled, func(q *quantity) bool { return s.countOwn(c, q) > 0 })
	if s.pick(c, shown) {
		return true
	}
	if c.isRank() {
		return s.pick(c, s.ranks)
	}
	if s.readCount(c, p) || s.pick(c, labelled) {
		return true
	}
	if p.hasTwoStatistics {
		return false
	}

	if strings.Contains(text, "_") && len(s.fieldsCalled(text)) == 1 {
		p = phrase{subject: s.fieldSubjects(text)[0]} // the "total" of tokens_total is over one attempt
	}
	if p.kind == nil {
		p.kind = s.statisticAbove()
	}
	c.namesNoStatistic = p.kind == nil
	if s.pick(c, s.meaning(p, sameWords)) || s.readField(c, p, sameWords) {
		return true
	}
	if s.pick(c, s.nearestMeaning(p)) || s.readField(c, p, sameMeaning) {
		return true
	}
	keyed := lists.Where(s.quantities, func(q *quantity) bool { return sameName(q.key, text) })
	return s.pick(c, keyed) || s.pick(c, s.ofMainScore(p)) || s.pick(c, s.failures(c, p))
}

// labelled lists the study's quantities that have a heading as their label.
func (c *catalog) labelled(heading string) []*quantity {
	return lists.Where(c.quantities, func(q *quantity) bool { return sameHeading(q.label, heading) })
}

// isMeasured reports whether a heading names something that the study or its rows measure, and so no group.
func (c *catalog) isMeasured(p phrase) bool {
	return len(c.fieldsAbout(p.subject, sameMeaning)) > 0 || len(c.meaning(phrase{subject: p.subject}, sameMeaning)) > 0
}

// namesMeasure is isMeasured, or the outcome by any of its usual names.
func (c *catalog) namesMeasure(p phrase) bool {
	return c.isMeasured(p) || sameMeaning(p.subject, passSubject)
}

// allows reports whether a measure is the statistic that a heading names. One that names none allows the usual ones.
func (p phrase) allows(m recipe.Measure) bool {
	s := statisticOf(m)
	switch {
	case len(m.UpTo) > 0 || !m.Any.IsZero() || !m.Per.IsZero():
		return false
	case s.kind == measure.Rate:
		return p.kind == nil || p.kind == measure.Mean || (p.kind == measure.Sum && p.isCount)
	case p.kind == nil:
		return slices.Contains(usualKinds, s.kind) || s.kind == measure.Formula
	}
	return s == p.statistic
}

// meaning lists the study's quantities that are what a phrase says, by their label or by the field that they measure.
func (c *catalog) meaning(p phrase, isLike likeness) []*quantity {
	return lists.Where(c.quantities, func(q *quantity) bool {
		label := q.phrase()
		if !q.isPlain() || !q.isReplayable {
			isAlike := p.kind == nil || p.statistic == label.statistic
			return q.recipe == nil && isAlike && label.k == p.k && isLike(p.subject, label.subject)
		}
		m := q.recipe.Measure
		subjects := append(c.fieldSubjects(m.Field.Text), label.subject)
		return p.allows(m) && slices.ContainsFunc(subjects, func(s []string) bool { return isLike(p.subject, s) })
	})
}

// nearestMeaning is meaning by other words. Where the rows have several times, say, the label "Time" does not make the
// study's the one that "Wall clock" means, if another has that in its name.
func (c *catalog) nearestMeaning(p phrase) []*quantity {
	fields := c.fieldsAbout(p.subject, sameMeaning)
	return lists.Where(c.meaning(p, sameMeaning), func(q *quantity) bool {
		isOnlyOne := len(fields) == 0 || q.recipe == nil || sameMeaning(p.subject, passSubject)
		return isOnlyOne || slices.Contains(fields, q.recipe.Measure.Field.Text)
	})
}

func (q *quantity) phrase() phrase {
	if q.read == nil {
		q.read = new(readPhrase(q.label))
	}
	return *q.read
}

func (c *catalog) fieldsAbout(subject []string, isLike likeness) []string {
	return lists.Where(c.numericFields, func(field string) bool {
		return slices.ContainsFunc(c.fieldSubjects(field), func(s []string) bool { return isLike(subject, s) })
	})
}

// readField works a column out from the field that its heading names.
func (s *sheet) readField(c *column, p phrase, isLike likeness) (isSettled bool) {
	fields := s.fieldsAbout(p.subject, isLike)
	for _, q := range s.meaning(phrase{subject: p.subject}, isLike) {
		if q.isReplayable && len(fields) == 0 && !q.recipe.Measure.Field.IsZero() && q.recipe.Measure.Of.IsZero() {
			fields = append(fields, q.recipe.Measure.Field.Text)
		}
	}
	if p.kind != nil && len(fields) == 0 { // the field may be a summary itself, such as avg_cost or max_memory
		fields = s.fieldsAbout(slices.Sorted(slices.Values(append(slices.Clone(p.subject), p.kind.Name))), isLike)
		if p.kind != measure.Mean {
			p.kind = nil
		}
	}

	var offers []*quantity
	for _, field := range s.withoutSources(fields) {
		taken := p.statistic
		if taken.kind == nil && !s.isPlainlyMean(c, field) {
			c.problem = &problem{reason: fmt.Sprintf("it does not say whether it is a mean or a total of %q", field)}
			c.problem.hint = s.hintFor(c, s.likeliestTarget(c, callsOn(field, taken)))
			return true
		}
		if taken.kind == nil {
			taken.kind = measure.Mean
		}
		offers = append(offers, s.ofField(taken, field)...)
	}
	return s.pick(c, offers)
}

// withoutSources drops each field from which another of them is computed, as seconds are from duration_ms.
func (c *catalog) withoutSources(fields []string) []string {
	var formulas []recipe.Formula
	for _, data := range c.rows.Data() {
		formulas = append(formulas, data.Fields...)
	}
	return lists.Without(fields, func(field string) bool {
		return slices.ContainsFunc(formulas, func(f recipe.Formula) bool {
			return f.Name != field && slices.Contains(fields, f.Name) && strings.Contains(f.Expr.Text, field)
		})
	})
}

// isPlainlyMean reports whether a heading without a statistic can only be a field's mean: nobody adds up scores, and
// of one row the mean is the total.
func (s *sheet) isPlainlyMean(c *column, field string) bool {
	if s.holdsOutcomes(field) || (guess.IsGrade(field) && !c.phrase.isCount) {
		return true
	}
	return lists.All(s.ofField(statistic{kind: measure.Mean}, field), func(q *quantity) bool {
		return lists.All(s.claims(c), func(r *row) bool { return q.countRows(s.addressOf(r, c)) <= 1 })
	})
}

// ofMainScore takes "Accuracy" or "pass@3" for the study's own outcome, whatever that is called.
func (s *sheet) ofMainScore(p phrase) []*quantity {
	score := s.mainScore()
	if score == nil || !sameMeaning(p.subject, passSubject) || !measure.TraitsOf(score.recipe.Measure).OutcomePerRow {
		return nil
	}
	field := score.recipe.Measure.Field.Text
	isOfOneAttempt := p.k == 1 && s.designOf(score.recipe.Data).Task.IsZero()
	switch {
	case guess.IsFailure(field):
		return nil
	case p.k > 0 && !isOfOneAttempt:
		return s.ofField(p.statistic, field)
	case isOfOneAttempt || p.allows(score.recipe.Measure):
		return []*quantity{score}
	}
	return nil
}

// failures takes "Failed" or "Failure rate" for the attempts that did not pass.
func (s *sheet) failures(c *column, p phrase) []*quantity {
	passes := s.ofMainScore(phrase{subject: passSubject})
	if len(passes) == 0 || !sameMeaning(p.subject, failSubject) || (p.kind != nil && p.kind != measure.Sum) {
		return nil
	}
	field := passes[0].recipe.Measure.Field.Text
	target, unit := fmt.Sprintf("1 - rate(%s)", field), units.Rate
	if p.isCount && c.hasWholeNumbers() {
		target, unit = fmt.Sprintf("count(rows) - count(%s)", field), units.Count
	}
	offers, _ := s.calculated(target, unit) // without them the column is not matched
	return offers
}

// saysStatistic matches "averages" and "mean per run", but not "Mean cost", which speaks for one column.
var saysStatistic = lazy.Compile(`(?i)\b(mean|average|avg|median)((s|d)\b| (per|over|across|of)\b|\))`)

// statisticAbove is the mean or the median, where the text above a table says that its numbers are such.
func (s *sheet) statisticAbove() *measure.Kind {
	for _, title := range lists.First(titles(s.source), 2) {
		kinds := lists.Map(saysStatistic.FindAllStringSubmatch(title, -1), func(groups []string) *measure.Kind {
			return statisticWords[strings.ToLower(groups[1])]
		})
		if len(lists.Set(kinds)) == 1 {
			return kinds[0]
		}
	}
	return nil
}
