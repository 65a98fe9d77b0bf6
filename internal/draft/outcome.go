package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/expression"
	"github.com/recount/recount/internal/formats"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/profile"
	"github.com/recount/recount/internal/scalar"
)

// guessOutcome finds what is measured: a pass or fail, a score, or both. It returns the columns of a wide table,
// which has to be stacked and planned anew.
func (p *plan) guessOutcome() (wideColumns []*profile.Column) {
	if p.data.IsHarness() && p.data.Grades == nil && p.said[Outcome] == nil && p.said[Score] == nil {
		p.passed = p.data.Table.Get(formats.PassedField)
		p.status = p.data.Table.Get(formats.StatusField)
		if score := p.data.Table.Get(formats.ScoreField); score != nil && !score.IsTruth() {
			p.takeScore(score)
		}
		return nil
	}

	ranked := p.rankOutcomes()
	if main := p.chooseOutcome(ranked); main != nil {
		if main.Kind == profile.Wide {
			return main.Fields
		}
		p.takeOutcome(main, ranked)
	}
	second := lists.Find(ranked, isPlainScore)
	if p.said[Score] != nil {
		p.takeSaidScore()
	} else if p.passed != nil && second != nil {
		p.takeScore(second.Fields[0])
	}
	return nil
}

func isPlainScore(o *profile.Outcome) bool {
	return o.Kind == profile.Score && o.Points >= profile.PlainScore
}

// isShareOf holds for the share of the tests that passed, beside the verdict that all of them did.
func isShareOf(verdict, o *profile.Outcome) bool {
	return verdict.Kind == profile.Verdict && o.Kind == profile.Fraction && slices.Equal(verdict.Fields, o.Fields)
}

// chooseOutcome takes what the author said, or else the best outcome, with a doubt unless it is clearly the best.
func (p *plan) chooseOutcome(ranked []*profile.Outcome) *profile.Outcome {
	if p.said[Outcome] != nil || p.said[Pass] != nil {
		return p.saidOutcome(ranked)
	}
	likely := lists.Where(ranked, func(o *profile.Outcome) bool { return o.Points >= profile.Faint })
	if len(likely) == 0 || p.said[Score] != nil {
		return nil
	}
	main := likely[0]
	if wide := p.percentColumns(); wide != nil && main.Points < profile.Plausible {
		const why = "Each column is taken for the score on one task, though nothing in the files says so."
		p.doubt(Outcome, why, outcomeAnswer(wide), outcomeAnswer(main))
		return wide
	}
	if main.Kind == profile.Score {
		if len(p.rows) == 1 { // it is a total
			return nil
		}
		isPlainVerdict := func(o *profile.Outcome) bool { return o.Kind == profile.Verdict && o.Points > beforeScores }
		main = cmp.Or(lists.Find(likely, isPlainVerdict), main) // then both are shown
	}
	main = p.fullestLike(main, likely)
	hasRival := len(likely) > 1 && likely[1].Points > main.Points-profile.ClearLead
	if !hasRival && len(main.Fields[0].Values()) > 1 {
		main.Points += forNoRival
	}
	p.doubtOutcome(main, likely)
	return main
}

// fullestLike takes `passed` in place of a `result` that agrees with it, but has messages for its failures.
func (p *plan) fullestLike(main *profile.Outcome, likely []*profile.Outcome) *profile.Outcome {
	alike := lists.Where(likely, func(o *profile.Outcome) bool {
		return o == main || (o.Points >= profile.PlainVerdict && p.agree(main, o))
	})
	return lists.Best(alike, func(o *profile.Outcome) float64 {
		_, judged := o.Total(p.rows)
		return judged
	})
}

func (p *plan) doubtOutcome(main *profile.Outcome, likely []*profile.Outcome) {
	rivals := lists.Where(lists.Except(likely, main), func(o *profile.Outcome) bool {
		return o.Points > main.Points-profile.ClearLead && !isShownWith(main, o) && !p.agree(main, o)
	})
	answers := lists.Map(append([]*profile.Outcome{main}, rivals...), outcomeAnswer)
	if len(rivals) > 0 {
		p.doubt(Outcome, "Each could be the result of an attempt, and they give different numbers.", answers...)
	} else if main.Points < profile.Convincing || main.IsGuess {
		why := "Nothing in the files says that it is the result, or that more is better."
		p.doubt(Outcome, why, answers[0], answer{})
	}
}

func outcomeAnswer(o *profile.Outcome) answer {
	return answer{words: []string{o.Name}, values: o.Fields[0].Describe()}
}

// isShownWith reports whether a study of the main outcome shows the other too, which is then no rival.
func isShownWith(main, other *profile.Outcome) bool {
	c := other.Fields[0]
	isItsScore := main.Kind == profile.Verdict && main.Points >= profile.Convincing && isPlainScore(other)
	isItsColumn := main.Kind == profile.Wide && main.Reads(c) && len(c.OutcomeWords()) == 0
	return isItsScore || isItsColumn || isShareOf(main, other)
}

// agree reports whether two outcomes give the same figures.
func (p *plan) agree(a, b *profile.Outcome) bool {
	return a.Kind == b.Kind && a.Kind != profile.Wide && lists.All(p.rows, func(row int32) bool {
		valueA, _ := a.Value(row).AsNumber()
		valueB, _ := b.Value(row).AsNumber()
		return valueA == valueB
	})
}

func (p *plan) takeOutcome(main *profile.Outcome, ranked []*profile.Outcome) {
	p.outcomeName = main.Name
	switch main.Kind {
	case profile.Score:
		p.takeScore(main.Fields[0])
	case profile.Fraction:
		p.passes, p.outOf = main.Fields[0], main.Fields[1]
		p.Guess("Outcome: %s out of %s", p.passes.Name, p.outOf.Name)
	default:
		p.takeVerdict(main)
		share := lists.Find(ranked, func(o *profile.Outcome) bool { return isShareOf(main, o) })
		if share != nil && p.isComplete(share.Fields[1]) {
			p.passes, p.outOf = share.Fields[0], share.Fields[1]
		}
	}
}

func (p *plan) takeScore(c *profile.Column) {
	p.score = c
	scale := measure.LikelyScale(lists.Map(lists.Where(p.rows, c.Has), c.Number))
	if scale.IsZero() || p.data.Sampled {
		p.Guess("Score: %s", c.Name)
		return
	}
	p.scale = scale.String()
	p.Guess("Score: %s, in the range %s", c.Name, p.scale)
}

func (p *plan) takeVerdict(o *profile.Outcome) {
	c := o.Fields[0]
	p.passed = c
	if o.Formula != "" {
		p.passed = p.data.Table.Derive("passed", o.Formula, o.Value, o.Fields...)
	}
	if o.Passes == nil {
		p.Guess("Outcome: %s", cmp.Or(o.Formula, c.Name))
		return
	}

	p.status = c
	passes := lists.Map(o.Passes, scalar.Value.String)
	p.Guess("Outcome: %s, where %s is a pass", c.Name, lists.Join(passes, " or ", expression.Quote))
	if len(o.Unsure) == 0 {
		return
	}
	answers := []answer{
		{words: passes, values: c.Describe()},
		{words: append(slices.Clone(passes), o.Unsure[0].String())},
	}
	for _, other := range o.Unsure {
		answers = append(answers, answer{words: []string{other.String()}})
	}
	p.doubt(Pass, fmt.Sprintf("The words of %s do not say which of them are passes.", c.Name), answers...)
}

// takeSaidScore takes the field that --score names, in place of any score so far.
func (p *plan) takeSaidScore() {
	fields := p.saidFields(Score)
	p.score = lists.Find(fields, func(c *profile.Column) bool { return !c.IsText() })
	if p.score != nil {
		p.takeScore(p.score)
	} else if len(fields) > 0 {
		p.refuse(Score, "the field holds words", "name a field of numbers, or give --outcome and --pass")
	}
}

// saidOutcome is the outcome that --outcome and --pass name, or nil.
func (p *plan) saidOutcome(ranked []*profile.Outcome) *profile.Outcome {
	name := strings.Join(p.said[Outcome], ",")
	o := lists.Find(ranked, func(o *profile.Outcome) bool { return o.Name == name })
	if o != nil && p.said[Pass] == nil {
		return o
	}
	if name == "" {
		holders := p.columns(func(c *profile.Column) bool { return slices.ContainsFunc(c.Values(), p.isSaidPass) })
		if len(holders) == 0 {
			p.refuse(Pass, "no field has such a value", "name the field with --outcome")
			return nil
		}
		unlikeFactor := func(c *profile.Column) float64 { return -c.Leaning()[profile.AsFactor] }
		return p.saidVerdict(lists.Best(holders, unlikeFactor))
	}

	fields := p.saidFields(Outcome)
	switch len(fields) {
	case 0:
		p.checkSaid(Outcome)
		return nil
	case 1:
		return p.saidVerdict(fields[0])
	}
	return &profile.Outcome{Kind: profile.Wide, Fields: fields}
}

func (p *plan) isSaidPass(v scalar.Value) bool { return slices.Contains(p.said[Pass], v.String()) }

// saidVerdict reads a field by the values that --pass names, or refuses and returns nil.
func (p *plan) saidVerdict(c *profile.Column) *profile.Outcome {
	const mostNamed = 8
	passes := lists.Where(c.Values(), p.isSaidPass)
	if len(passes) > 0 && len(passes) >= len(p.said[Pass]) {
		failures := lists.Without(lists.Except(c.Values(), passes...), profile.IsMishapWord)
		return profile.VerdictOfWords(c, passes, failures)
	}
	part := Pass
	if p.said[Pass] == nil {
		part = Outcome
	}
	hint := "give --pass some of these: " + diag.Enumerate(c.Texts(), mostNamed)
	p.refuse(part, "it is not clear which values of "+c.Name+" are passes", hint)
	return nil
}
