package draft

import (
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/scalar"
	"github.com/recount/recount/internal/survey"
)

// rankOutcomes weighs each outcome in the light of the design, and lists them, the best first.
func (p *plan) rankOutcomes() []*profile.Outcome {
	outcomes := p.data.Table.ListOutcomes()
	changes := lists.Map(outcomes, func(o *profile.Outcome) float64 { return p.weighOutcome(o, outcomes) })
	for i, o := range outcomes {
		o.Points += changes[i]
	}
	return lists.Ranked(outcomes, func(o *profile.Outcome) float64 { return o.Points })
}

// weighOutcome is what the rows add to the points of an outcome's name, or take from them.
func (p *plan) weighOutcome(o *profile.Outcome, all []*profile.Outcome) (points float64) {
	c := o.Fields[0]
	switch {
	case o.Points == 0, slices.ContainsFunc(p.designFields(), o.Reads), p.data.IsOfHarness(c):
		return -certain
	case o.Kind == profile.Wide:
		return p.weighWide(o)
	case len(o.Fields) == 1:
		points = p.weighSingle(o, all)
	}

	mayOnlyHaveRun := o.Kind == profile.Verdict && o.Points < profile.PlainVerdict
	gradesIt := func(other *profile.Outcome) bool { return p.gradesPassesOf(o, other) }
	if mayOnlyHaveRun && slices.ContainsFunc(all, gradesIt) {
		points += forOnlyRan
	}
	if 2*c.MissingIn(p.rows) > len(p.rows) {
		points += forMostlyMissing
	}
	ofResults := lists.Where(p.data.Stated, func(s survey.Statement) bool { return s.IsOfResults })
	if p.comesOut(o, ofResults) {
		points += forStated
	} else if o.Points < profile.Convincing && p.comesOut(o, p.data.Stated) {
		points += forStated
		o.IsGuess = true
	}
	return points
}

// weighSingle looks for a sign that one field is not by itself the result of an attempt.
func (p *plan) weighSingle(o *profile.Outcome, all []*profile.Outcome) float64 {
	c := o.Fields[0]
	countsWithIt := func(other *profile.Outcome) bool {
		return len(other.Fields) == 2 && other.Kind != profile.Wide && other.Reads(c)
	}
	switch {
	case slices.ContainsFunc(all, countsWithIt):
		return forCountAlone
	case len(c.Values()) == 1 && len(p.rows) > 1 && o.Points < profile.PlainVerdict:
		return forConstant
	case p.isSettledBeforehand(c):
		return forSettled
	}
	return 0
}

// weighWide holds that columns are seldom setups where the rows already have setups and tasks.
func (p *plan) weighWide(o *profile.Outcome) float64 {
	const many = 5
	isConstant := func(c *profile.Column) bool { return len(c.Values()) == 1 && len(p.rows) >= many }
	hasDesign := len(p.factors) > 0 && p.task != nil && !p.identifies(p.factors)
	isMostlyConstant := 2*lists.Count(o.Fields, isConstant) > len(o.Fields)
	switch {
	case hasDesign, isMostlyConstant:
		return forNeedlessWidth
	case len(o.Fields) >= many:
		return forManyColumns
	}
	return 0
}

// isSettledBeforehand reports whether a field goes with the task or with the setup, as an attempt's result does not.
func (p *plan) isSettledBeforehand(c *profile.Column) bool {
	const fewestTelling = 4 // rows in each group, or a few may agree by chance
	isSettledBy := func(by []*profile.Column) bool {
		groups := p.count(by...)
		return groups > 1 && len(p.rows) >= 2*groups+fewestTelling && p.determines(by, c)
	}
	return isSettledBy(p.factors) || isSettledBy(lists.Given(p.task))
}

// gradesPassesOf reports whether another outcome is missing or nought wherever o fails, and still differs among its
// passes. Then o may only say that an attempt ran.
func (p *plan) gradesPassesOf(o, other *profile.Outcome) bool {
	if other == o || other.Kind == profile.Wide || other.Points < profile.Convincing {
		return false
	}
	failedAfterRunning := false
	for _, row := range p.rows {
		ran, _ := o.Value(row).AsTruth()
		grade, isGraded := other.Value(row).AsNumber()
		if !ran && grade != 0 {
			return false
		}
		failedAfterRunning = failedAfterRunning || (ran && isGraded && grade == 0)
	}
	return failedAfterRunning
}

// comesOut reports whether the files state the figure that an outcome gives, for all rows or for most setups.
func (p *plan) comesOut(o *profile.Outcome, stated []survey.Statement) bool {
	if len(stated) == 0 {
		return false
	}
	meanOf := func(rows []int32) float64 {
		sum, count := o.Total(rows)
		return sum / count
	}
	isStated := func(mean float64) bool {
		isNear := func(s survey.Statement) bool {
			return s.Value != 0 && (roundsTo(mean, s.Value, 1) || roundsTo(100*mean, s.Value, 100))
		}
		return mean != 0 && mean != 1 && slices.ContainsFunc(stated, isNear)
	}
	means := lists.Distinct(lists.Map(p.setups(), meanOf))
	return 2*lists.Count(means, isStated) > len(means) || (len(stated) < len(means) && isStated(meanOf(p.rows)))
}

// roundsTo reports whether a figure could be printed as the stated one, to at least a hundredth of its scale.
func roundsTo(figure, stated, scale float64) bool {
	const slack = 1e-9 // for a figure that is exactly halfway
	_, decimals, _ := strings.Cut(scalar.OfNumber(stated).String(), ".")
	unit := min(math.Pow10(-len(decimals)), scale/100)
	return math.Abs(figure-stated) <= unit/2+slack
}
