package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/recipe"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// mostTasksDrawn keeps a comparison's chart readable. Its table lists the tasks beyond that.
const mostTasksDrawn = 40

func (r *run) describeComparison(c *figures.Comparison) {
	text := verdict(c)
	r.Prose.Verdicts[c.ID], c.Verdict = text, text.String()

	drawn := Differences{Chart: schema.Chart{ID: c.ID, Title: c.Title, Kind: schema.DotRange, Unit: c.Tested.Unit, Polarity: c.Def.Polarity, SourceIDs: []string{c.Tested.Source}}}
	series := schema.Series{Name: c.Side + " less " + c.Baseline}
	add := func(f *figures.Figure) {
		if point, ok := f.Point(); ok {
			point.Label, point.Highlight = f.Coordinates[0], f == c.Tested && len(c.ByTask) > 0
			series.Points, drawn.Figures = append(series.Points, point), append(drawn.Figures, f.ID)
		}
	}
	add(c.Tested)
	if len(c.ByTask) <= mostTasksDrawn {
		for _, task := range c.ByTask {
			add(task.Difference)
		}
	}
	if c.Tested.CI != nil {
		drawn.Chart.Whisker = "ci" + units.Number(100*c.Def.Measure.Level)
	}
	drawn.Chart.Series = []schema.Series{series}
	r.Differences[c.ID] = drawn
}

// sentences builds text in which every figure is live.
type sentences struct{ prose.Text }

func (s *sentences) say(format string, args ...any) *sentences {
	s.Text = append(s.Text, prose.Span{Text: fmt.Sprintf(format, args...)})
	return s
}

func (s *sentences) number(f *figures.Figure, part string) *sentences {
	s.Text = append(s.Text, prose.Number(&f.Figure, part))
	return s
}

func direction(value float64, below, above string) string {
	if value < 0 {
		return below
	}
	return above
}

// verdict says in plain words what a comparison found, and where it found nothing, what it could have missed.
func verdict(c *figures.Comparison) prose.Text {
	s, tested := &sentences{}, c.Tested
	switch {
	case c.Claim == evidence.Equivalent:
		s.say("%s and %s are equivalent to within %s: the 90%% interval of their difference is ", c.Side, c.Baseline, tested.Format().ShowSize(*c.Margin))
		s.number(c.Interval90, evidence.PartCI).say(". The difference is ").number(tested, evidence.PartValue)
	case c.Differs():
		s.say("%s is %s than %s, by ", c.Side, direction(*tested.Value, evidence.Lower, evidence.Higher), c.Baseline).number(tested, evidence.PartSize)
	case tested.P == nil:
		s.say("The difference between %s and %s cannot be tested. It is ", c.Side, c.Baseline).number(tested, evidence.PartValue)
	default:
		s.say("No clear difference between %s and %s. The estimate is ", c.Side, c.Baseline).number(tested, evidence.PartValue)
	}
	describeTest(s, c)
	describeDoubt(s, c)
	describePairs(s, c)
	return s.Text
}

// describeDoubt says what the interval leaves open. Test and interval are different methods, and can disagree at the edge.
func describeDoubt(s *sentences, c *figures.Comparison) {
	tested := c.Tested
	spansZero := tested.CI != nil && tested.CI[0] <= 0 && tested.CI[1] >= 0
	switch {
	case c.Claim == evidence.Equivalent:
		s.say(" The narrowest margin that the data supports is ").number(c.Interval90, evidence.PartMargin).say(".")
	case c.Differs() && spansZero:
		s.say(" That interval still includes zero.")
	case c.Differs():
	case tested.CI == nil:
		s.say(" With so few values, or so little variation, the data rules out no difference of any size.")
	case spansZero:
		s.say(" The data cannot rule out any difference from ").number(tested, evidence.PartCI).say(".")
	default:
		s.say(" The test falls short, though the %s%% interval, ", units.Number(100*c.Def.Measure.Level)).number(tested, evidence.PartCI).say(", leaves out zero: take the question as open.")
	}
	if c.CI90 != nil && c.Claim == "" && !c.Differs() {
		s.say(" It would support equivalence only with a margin of ").number(c.Interval90, evidence.PartMargin).say(" or more.")
	}
	if slices.Contains(tested.Notes, measure.DependentChecks) {
		s.say(" %s", measure.DependentChecks)
	}
}

func describeTest(s *sentences, c *figures.Comparison) {
	tested := c.Tested
	if tested.Unit == units.Tokens {
		s.say(" tokens")
	}
	if c.Tasks > 0 {
		s.say(" on average over %s", units.Plural(c.Tasks, "task"))
	}
	if tested.P == nil {
		s.say(".")
		return
	}
	s.say(" (")
	if tested.CI != nil && c.Differs() {
		s.say("%s%% interval ", units.Number(100*c.Def.Measure.Level)).number(tested, evidence.PartCI).say("; ")
	}
	if s.say("p "); *tested.P >= 0.001 {
		s.say("= ")
	}
	s.number(tested, evidence.PartP).say(" by %s", evidence.MethodNames[tested.Method])
	if c.AdjustedP != nil && *c.AdjustedP != *tested.P {
		s.say(", %s after Holm's correction", units.PValue(*c.AdjustedP))
	}
	if s.say(")."); c.Unpaired > 0 {
		s.say(" Left out: %s without a value on both sides.", units.Plural(c.Unpaired, "task"))
	}
}

var pooledNames = map[string]string{recipe.Mean: "mean", recipe.Median: "median", recipe.Rate: "rate"}

func describePairs(s *sentences, c *figures.Comparison) {
	pooled := c.Pooled.Headline()
	if c.Tasks > 0 && pooled.Value != nil && *pooled.Value != 0 {
		s.say(" Pooled over all attempts, the %s for %s is ", cmp.Or(pooledNames[c.Def.Measure.Kind], "figure"), c.Side)
		s.number(pooled, evidence.PartSize).say(" %s that for %s.", direction(*pooled.Value, "below", "above"), c.Baseline)
	}
	if len(c.AttemptPairs) > 0 {
		s.say(" Attempt by attempt, %s is higher in ", c.Side).number(c.Pooled.HigherPair, evidence.PartValue).say(" of ").number(c.Pooled.HigherPair, evidence.PartN)
		s.say(" pairs and lower in ").number(c.Pooled.LowerPair, evidence.PartValue).say(".")
	}
}
