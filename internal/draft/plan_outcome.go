package draft

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/scalar"
)

// faint is the fewest points for which a field is offered as the outcome at all.
const faint = 0.5

// guessOutcome finds what is measured: a pass or fail, a score, or both. It returns the columns of a wide table,
// which has to be stacked and planned anew.
func (p *plan) guessOutcome() (wideColumns []*column) {
	t := p.data.table
	if p.data.isHarness() && p.data.grades == nil && p.said[Outcome] == nil && p.said[Score] == nil {
		p.passed, p.status = t.get(formats.PassedField), t.get(formats.StatusField)
		p.takeScore(lists.Find(lists.Given(t.get(formats.ScoreField)), func(c *column) bool { return !c.isTruth() }))
		return nil
	}

	ranked := p.rankOutcomes()
	main := p.chooseOutcome(ranked)
	if main != nil {
		p.outcomeName = main.name
	}
	switch {
	case main == nil:
	case main.kind == wide:
		return main.fields
	case main.kind == score:
		p.takeScore(main.fields[0])
	case main.kind == fraction:
		p.passes, p.outOf = main.fields[0], main.fields[1]
		p.guess("Outcome: %s out of %s", p.passes.name, p.outOf.name)
	default:
		p.takeVerdict(main)
	}
	if share := lists.Find(ranked, main.isShownWith); share != nil && p.isComplete(share.fields[1]) {
		p.passes, p.outOf = share.fields[0], share.fields[1]
	}

	second := lists.Find(ranked, func(o *outcome) bool { return o.kind == score && o.points >= plainScore })
	if p.said[Score] != nil {
		p.takeScore(lists.Find(p.saidFields(Score), func(c *column) bool { return !c.isText() }))
		if p.score == nil && len(p.saidFields(Score)) > 0 {
			p.refuse(Score, "the field holds words", "name a field of numbers, or give --outcome and --pass")
		}
	} else if p.passed != nil && second != nil {
		p.takeScore(second.fields[0])
	}
	return nil
}

// rankOutcomes weighs each outcome in the light of the design, and lists them, the best first.
func (p *plan) rankOutcomes() []*outcome {
	outcomes := p.data.table.listOutcomes()
	changes := lists.Map(outcomes, func(o *outcome) float64 { return p.weighOutcome(o, outcomes) })
	for i, o := range outcomes {
		o.points += changes[i]
	}
	return best(outcomes, len(outcomes), func(o *outcome) float64 { return o.points })
}

// weighOutcome is what the rows add to the points of an outcome's name, or take from them.
func (p *plan) weighOutcome(o *outcome, all []*outcome) (points float64) {
	c := o.fields[0]
	isCount := func(other *outcome) bool { return len(other.fields) == 2 && other.kind != wide && other.reads(c) }
	switch {
	case o.points == 0, slices.ContainsFunc(p.designFields(), o.reads), p.data.isOfHarness(c):
		return -certain
	case o.kind == wide:
		return p.weighWide(o)
	case len(o.fields) == 1 && slices.ContainsFunc(all, isCount):
		points -= 5
	case len(o.fields) > 1:
	case len(c.values()) == 1 && len(p.rows) > 1 && o.points < plainVerdict:
		points -= 2.5
	case p.isSettledBeforehand(c):
		points -= 3
	}

	if o.kind == verdict && o.points < plainVerdict && slices.ContainsFunc(all, p.gradesOnlyWhatRan(o)) {
		points -= 3
	}
	if 2*c.missingIn(p.rows) > len(p.rows) {
		points -= 3.5
	}
	ofResults := lists.Where(p.data.stated, func(s statement) bool { return s.isOfResults })
	if p.comesOut(o, ofResults) {
		points += 3
	} else if o.points < convincing && p.comesOut(o, p.data.stated) {
		points += 3
		o.isGuess = true
	}
	return points
}

func (o *outcome) reads(c *column) bool { return slices.Contains(o.fields, c) }

// isShownWith holds for "all tests passed" and the share of the tests that did.
func (o *outcome) isShownWith(other *outcome) bool {
	return o != nil && o.kind == verdict && other.kind == fraction && slices.Equal(o.fields, other.fields)
}

// weighWide holds that columns are seldom setups where the rows already have setups and tasks.
func (p *plan) weighWide(o *outcome) float64 {
	const many = 5
	isConstant := func(c *column) bool { return len(c.values()) == 1 && len(p.rows) >= many }
	if (len(p.factors) > 0 && p.task != nil && p.count(p.factors...) < len(p.rows)) || 2*lists.Count(o.fields, isConstant) > len(o.fields) {
		return -3
	}
	if len(o.fields) >= many {
		return 1
	}
	return 0
}

// isSettledBeforehand reports whether a field goes with the task or with the setup, as an attempt's result does not.
func (p *plan) isSettledBeforehand(c *column) bool {
	const fewestTelling = 4 // rows in each group, or a few may agree by chance
	isSettledBy := func(by []*column) bool {
		groups := p.count(by...)
		return groups > 1 && len(p.rows) >= 2*groups+fewestTelling && p.determines(by, c)
	}
	return isSettledBy(p.factors) || isSettledBy(lists.Given(p.task))
}

// gradesOnlyWhatRan tests for another outcome that is missing or nought wherever this one fails, and that still
// differs among its passes. Then this one may only say that an attempt ran.
func (p *plan) gradesOnlyWhatRan(o *outcome) func(*outcome) bool {
	return func(other *outcome) bool {
		if other == o || other.kind == wide || other.points < convincing {
			return false
		}
		failedAfterRunning := false
		for _, row := range p.rows {
			ran, _ := o.value(row).AsTruth()
			grade, isGraded := other.value(row).AsNumber()
			if !ran && grade != 0 {
				return false
			}
			failedAfterRunning = failedAfterRunning || (ran && isGraded && grade == 0)
		}
		return failedAfterRunning
	}
}

// comesOut reports whether the files state the figure that an outcome gives, for all rows or for most setups.
func (p *plan) comesOut(o *outcome, stated []statement) bool {
	meanOf := func(rows []int32) float64 {
		sum, count := o.total(rows)
		return sum / count
	}
	isStated := func(mean float64) bool {
		isNear := func(s statement) bool {
			return s.value != 0 && (roundsTo(mean, s.value, 1) || roundsTo(100*mean, s.value, 100))
		}
		return mean != 0 && mean != 1 && slices.ContainsFunc(stated, isNear)
	}
	if len(stated) == 0 {
		return false
	}
	means := lists.Distinct(lists.Map(p.setups(), meanOf))
	return 2*lists.Count(means, isStated) > len(means) || (len(stated) < len(means) && isStated(meanOf(p.rows)))
}

// roundsTo reports whether a figure could be printed as the stated one, to at least a hundredth of its scale.
func roundsTo(figure, stated, scale float64) bool {
	_, decimals, _ := strings.Cut(scalar.OfNumber(stated).String(), ".")
	unit := min(math.Pow10(-len(decimals)), scale/100)
	return math.Abs(figure-stated) <= unit/2+1e-9
}

// total adds up an outcome over the rows that have it.
func (o *outcome) total(rows []int32) (sum, count float64) {
	for _, row := range rows {
		value, ok := o.value(row).AsNumber()
		sum += value
		if ok && o.kind == fraction {
			count += o.fields[1].number(row)
		} else if ok {
			count++
		}
	}
	return sum, count
}

// chooseOutcome takes what the author said, or else the best outcome, with a doubt unless it is clearly the best.
func (p *plan) chooseOutcome(ranked []*outcome) *outcome {
	if p.said[Outcome] != nil || p.said[Pass] != nil {
		return p.saidOutcome(ranked)
	}
	likely := lists.Where(ranked, func(o *outcome) bool { return o.points >= faint })
	isOneTotal := len(p.rows) == 1 && len(likely) > 0 && likely[0].kind == score
	if len(likely) == 0 || isOneTotal || p.said[Score] != nil {
		return nil
	}

	main := likely[0]
	plain := lists.Find(likely, func(o *outcome) bool { return o.kind == verdict && o.points > plainScore+0.5 })
	if main.kind == score && plain != nil { // both are shown
		main = plain
	}
	if len(likely) == 1 || likely[1].points <= main.points-clearLead { // it has no rival
		main.points++
	}
	rivals := lists.Where(lists.Except(likely, main), func(o *outcome) bool {
		isShownToo := main.kind == verdict && main.points >= convincing && o.kind == score && o.points >= plainScore
		isOneOfMain := main.kind == wide && main.reads(o.fields[0]) && len(outcomeWordsOf(o.fields[0])) == 0
		return o.points > main.points-clearLead && !isShownToo && !main.isShownWith(o) && !isOneOfMain && !p.agree(main, o)
	})
	answers := lists.Map(append([]*outcome{main}, rivals...), func(o *outcome) answer {
		return answer{words: []string{o.name}, values: o.fields[0].describe()}
	})
	if len(rivals) > 0 {
		p.doubt(Outcome, "Each could be the result of an attempt, and they give other figures.", answers)
	} else if main.points < convincing || main.isGuess {
		p.doubt(Outcome, "Nothing in the files says that it is the result, or that more is better.", append(answers, answer{}))
	}
	return main
}

// agree reports whether two outcomes give the same figures.
func (p *plan) agree(a, b *outcome) bool {
	return a.kind == b.kind && a.kind != wide && lists.All(p.rows, func(row int32) bool {
		valueA, _ := a.value(row).AsNumber()
		valueB, _ := b.value(row).AsNumber()
		return valueA == valueB
	})
}

func (p *plan) takeScore(c *column) {
	p.score = c
	if c == nil {
		return
	}
	scale := measure.LikelyScale(lists.Map(lists.Where(p.rows, c.has), c.number))
	if scale.IsZero() || p.data.sampled {
		p.guess("Score: %s", c.name)
		return
	}
	p.scale = scale.String()
	p.guess("Score: %s, in the range %s", c.name, p.scale)
}

func (p *plan) takeVerdict(o *outcome) {
	c := o.fields[0]
	p.passed = c
	if o.formula != "" {
		p.passed = p.data.table.derive("passed", o.formula, o.value, o.fields...)
	}
	if o.passes == nil {
		p.guess("Outcome: %s", cmp.Or(o.formula, c.name))
		return
	}

	p.status = c
	passes := lists.Map(o.passes, scalar.Value.String)
	p.guess("Outcome: %s, where %s is a pass", c.name, lists.Join(passes, " or ", quote))
	if len(o.unsure) == 0 {
		return
	}
	answers := []answer{{words: passes, values: c.describe()}}
	for _, other := range o.unsure {
		answers = append(answers, answer{words: []string{other.String()}})
	}
	answers = slices.Insert(answers, 1, answer{words: append(slices.Clone(passes), o.unsure[0].String())})
	p.doubt(Pass, fmt.Sprintf("The words of %s do not say which of them are passes.", c.name), answers)
}

// saidOutcome is the outcome that --outcome and --pass name, or nil.
func (p *plan) saidOutcome(ranked []*outcome) *outcome {
	name := strings.Join(p.said[Outcome], ",")
	o := lists.Find(ranked, func(o *outcome) bool { return o.name == name })
	if o != nil && p.said[Pass] == nil {
		return o
	}

	isPass := func(v scalar.Value) bool { return slices.Contains(p.said[Pass], v.String()) }
	fields := p.saidFields(Outcome)
	if name == "" {
		holders := p.columns(func(c *column) bool { return slices.ContainsFunc(c.values(), isPass) })
		fields = best(holders, 1, func(c *column) float64 { return -c.leaning()[asFactor] })
	}
	switch {
	case len(fields) > 1:
		return &outcome{kind: wide, fields: fields}
	case len(fields) == 0 && name != "":
		p.checkSaid(Outcome)
		return nil
	case len(fields) == 0:
		p.refuse(Pass, "no field has such a value", "name the field with --outcome")
		return nil
	}

	c := fields[0]
	passes := lists.Where(c.values(), isPass)
	if len(passes) == 0 || len(passes) < len(p.said[Pass]) {
		known := diag.Enumerate(lists.Map(c.values(), scalar.Value.String), 2*mostNamed)
		part := Pass
		if p.said[Pass] == nil {
			part = Outcome
		}
		p.refuse(part, "it is not clear which values of "+c.name+" are passes", "give --pass some of these: "+known)
		return nil
	}
	return verdictOfWords(c, passes, lists.Without(lists.Except(c.values(), passes...), isMishapWord))
}
