package report

import (
	"fmt"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/units"
)

// sentences builds text in which every figure is live.
type sentences struct{ text prose.Text }

func (s *sentences) say(format string, args ...any) {
	s.text = append(s.text, prose.Span{Text: fmt.Sprintf(format, args...)})
}

func (s *sentences) number(f *figures.Figure, part string) {
	s.text = append(s.text, prose.Number(&f.Figure, part))
}

// verdict says in plain words what a comparison found, and where it found nothing, what it could have missed.
func verdict(c *figures.Comparison) prose.Text {
	s := &sentences{}
	sayDifference(s, c)
	sayTest(s, c)
	sayDoubt(s, c)
	if c.Tested.TestsDependentChecks {
		s.say(" %s", measure.DependentChecks)
	}
	sayPooled(s, c)
	sayPairs(s, c)
	return s.text
}

// sayDifference starts the sentence that sayTest ends.
func sayDifference(s *sentences, c *figures.Comparison) {
	tested := c.Tested
	switch {
	case c.Claim == evidence.Equivalent:
		const opening = "%s and %s are equivalent to within %s: the 90%% interval of their difference is "
		s.say(opening, c.Side, c.Baseline, tested.Format().ShowSize(*c.Margin))
		s.number(c.Interval90, evidence.PartCI)
		s.say(". The difference is ")
		s.number(tested, evidence.PartValue)
	case c.Differs():
		s.say("%s is %s than %s, by ", c.Side, direction(*tested.Value, evidence.Lower, evidence.Higher), c.Baseline)
		s.number(tested, evidence.PartSize)
	case tested.P == nil:
		s.say("The difference between %s and %s cannot be tested. It is ", c.Side, c.Baseline)
		s.number(tested, evidence.PartValue)
	default:
		s.say("No clear difference between %s and %s. The estimate is ", c.Side, c.Baseline)
		s.number(tested, evidence.PartValue)
	}

	if tested.Unit == units.Tokens {
		s.say(" tokens")
	}
	if c.Tasks > 0 {
		s.say(" on average over %s", units.Plural(c.Tasks, "task"))
	}
}

func direction(value float64, below, above string) string {
	if value < 0 {
		return below
	}
	return above
}

// levelPercent is the level of a comparison's interval, such as "95".
func levelPercent(c *figures.Comparison) string { return units.Number(100 * c.Def.Measure.Level) }

// A p-value below this is printed as "<0.001", which takes no equals sign.
const smallestPrintedP = 0.001

func sayTest(s *sentences, c *figures.Comparison) {
	tested := c.Tested
	if tested.P == nil {
		s.say(".")
		return
	}

	s.say(" (")
	if tested.CI != nil && c.Differs() {
		s.say("%s%% interval ", levelPercent(c))
		s.number(tested, evidence.PartCI)
		s.say("; ")
	}
	s.say("p ")
	if *tested.P >= smallestPrintedP {
		s.say("= ")
	}
	s.number(tested, evidence.PartP)
	s.say(" by %s", evidence.MethodNames[tested.Method])
	if c.AdjustedP != nil && *c.AdjustedP != *tested.P {
		s.say(", %s after Holm's correction", units.PValue(*c.AdjustedP))
	}
	s.say(").")

	if c.Unpaired > 0 {
		s.say(" Left out: %s without a value on both sides.", units.Plural(c.Unpaired, "task"))
	}
}

// sayDoubt says what the interval leaves open. Test and interval are different methods, and can disagree at the edge.
func sayDoubt(s *sentences, c *figures.Comparison) {
	if c.Claim == evidence.Equivalent {
		s.say(" The narrowest margin that the data supports is ")
		s.number(c.Interval90, evidence.PartMargin)
		s.say(".")
		return
	}

	tested := c.Tested
	spansZero := tested.CI != nil && tested.CI[0] <= 0 && tested.CI[1] >= 0
	if c.Differs() {
		if spansZero {
			s.say(" That interval still includes zero.")
		}
		return
	}

	switch {
	case tested.CI == nil:
		s.say(" With so few values, or so little variation, the data rules out no difference of any size.")
	case spansZero:
		s.say(" The data cannot rule out any difference from ")
		s.number(tested, evidence.PartCI)
		s.say(".")
	default:
		s.say(" The test falls short, though the %s%% interval, ", levelPercent(c))
		s.number(tested, evidence.PartCI)
		s.say(", leaves out zero: take the question as open.")
	}
	if c.CI90 != nil && c.Claim == "" {
		s.say(" It would support equivalence only with a margin of ")
		s.number(c.Interval90, evidence.PartMargin)
		s.say(" or more.")
	}
}

// sayPooled sets the difference over all attempts beside one that was tested over tasks.
func sayPooled(s *sentences, c *figures.Comparison) {
	pooled := c.Pooled.Headline()
	if c.Tasks == 0 || pooled.Value == nil || *pooled.Value == 0 {
		return
	}
	s.say(" Pooled over all attempts, the %s for %s is ", measure.Noun(c.Def.Measure), c.Side)
	s.number(pooled, evidence.PartSize)
	s.say(" %s that for %s.", direction(*pooled.Value, "below", "above"), c.Baseline)
}

func sayPairs(s *sentences, c *figures.Comparison) {
	if len(c.AttemptPairs) == 0 {
		return
	}
	s.say(" Attempt by attempt, %s is higher in ", c.Side)
	s.number(c.Pooled.HigherPair, evidence.PartValue)
	s.say(" of ")
	s.number(c.Pooled.HigherPair, evidence.PartN)
	s.say(" pairs and lower in ")
	s.number(c.Pooled.LowerPair, evidence.PartValue)
	s.say(".")
}
