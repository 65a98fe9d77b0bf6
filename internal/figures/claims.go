package figures

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// judgeComparisons gives each comparison its outcome, and stops the build for each claim that the data does not
// support. It takes them all together, since the more tests there are, the likelier one passes by chance.
func (b *builder) judgeComparisons() {
	var tested, directed []*Comparison
	for _, c := range b.result.Comparisons {
		if c.Tested.P == nil {
			continue
		}
		tested = append(tested, c)
		if c.ClaimsDirection() {
			directed = append(directed, c)
		}
	}
	for i, p := range holm(tested) {
		tested[i].StudyP = &p
	}
	for i, p := range holm(directed) {
		directed[i].AdjustedP = &p
	}

	for _, c := range b.result.Comparisons {
		c.TestsInStudy = len(tested)
		c.Conclude(*c.Tested.Value)
		if c.Claim != "" {
			c.addGate("claim: "+c.Claim, b.judgeClaim(c, len(directed)))
		}
		if !c.Def.FailIf.IsZero() {
			c.addGate("failIf: "+c.Def.FailIf.Text, b.judgeRegression(c))
		}
	}
}

func (c *Comparison) addGate(rule string, gate Gate) {
	gate.Rule = rule
	c.Gates = append(c.Gates, gate)
}

func (b *builder) judgeClaim(c *Comparison, claimsOfDirection int) Gate {
	switch c.Claim {
	case evidence.Equivalent:
		return b.judgeEquivalence(c)
	case evidence.NotWorse:
		return b.judgeNotWorse(c)
	}
	return b.judgeDirection(c, claimsOfDirection)
}

// holm corrects the p-values of some comparisons for one another.
func holm(comparisons []*Comparison) []float64 {
	pValues := make([]float64, len(comparisons))
	for i, c := range comparisons {
		pValues[i] = *c.Tested.P
	}
	return stats.Holm(pValues)
}

// judgeDirection judges a claim of "higher" or "lower", which is one of so many such claims.
func (b *builder) judgeDirection(c *Comparison, claims int) Gate {
	if c.Tested.P == nil {
		return b.refuseClaim(c, "there are too few values, or too little variation, for a test")
	}
	why := fmt.Sprintf("the difference is %s, p %s by %s",
		c.Tested.Display, statedP(*c.Tested.P), evidence.TestNames[c.Tested.Method])
	if c.Outcome == c.Claim {
		return Gate{Status: GatePassed, Message: why}
	}

	const afterHolm = ", and %s after Holm's correction over %s"
	if !c.Supported(*c.Tested.Value) {
		if claims > 1 {
			why += fmt.Sprintf(afterHolm, units.PValue(*c.AdjustedP), units.Plural(claims, "claim"))
		}
		return b.refuseClaim(c, why)
	}

	why += fmt.Sprintf(afterHolm, units.PValue(*c.StudyP), "the study's "+units.Plural(c.TestsInStudy, "comparison"))
	if b.study.Rules.StudyWideClaims {
		return b.refuseClaim(c, why)
	}
	hint := `the page says "No clear difference"; remove ` + "`claim`, and see that your own text says no more"
	b.diags.Advise(c.Def.Claim.Pos, diag.CodeUnsupportedClaim, unsupported(c, why), hint)
	return Gate{Status: GateDoubtful, Message: unsupported(c, why)}
}

func (b *builder) judgeEquivalence(c *Comparison) Gate {
	interval := c.Decisive()
	if interval == nil {
		return b.refuseUnbounded(c)
	}
	why := c.describeInterval(*interval)
	if c.Outcome != evidence.Equivalent {
		return b.refuseClaim(c, why)
	}

	widened := c.widened()
	if widened == nil || farthest(*widened) < *c.Margin {
		return Gate{Status: GatePassed, Message: why}
	}
	message := "so few tasks differ that the t interval is too narrow to show equivalence: once widened, " +
		c.describeInterval(*widened)
	b.diags.Advise(c.Def.Claim.Pos, diag.CodeUnsupportedClaim, message, "widen `margin`, or run more tasks")
	return Gate{Status: GateDoubtful, Message: message}
}

func (c *Comparison) describeInterval(interval stats.Interval) string {
	format := c.Tested.Format()
	return fmt.Sprintf("the 90%% interval is %s, which needs a margin of %s or more",
		format.Interval(interval[0], interval[1]), format.ShowAtLeast(farthest(interval)))
}

// farthest is how far from zero an interval reaches.
func farthest(interval stats.Interval) float64 { return max(-interval[0], interval[1]) }

// refuseUnbounded refuses a claim that has a margin, and no interval to hold to it.
func (b *builder) refuseUnbounded(c *Comparison) Gate {
	const tooLittle = "there are too few values, or too little variation, for an interval"
	_, hasSpan := measure.Span(c.Def.Measure)
	switch {
	case c.OverTasks() && c.Tasks == 0:
		return b.refuseClaimWith(c, "no task has a value on both sides", "run the same tasks on both")
	case c.OverTasks() && c.Tasks >= leastForSignTest && !hasSpan:
		const hint = "when every task gives the same difference, an interval needs the measure's limits: " +
			"give a mean its `range`, such as [0, 10], or use `failIf: worse` instead"
		return b.refuseClaimWith(c, tooLittle, hint)
	}
	return b.refuseClaim(c, tooLittle)
}

func (b *builder) refuseClaim(c *Comparison, why string) Gate {
	return b.refuseClaimWith(c, why, "remove `claim`; the page then says what the data does and does not rule out")
}

func (b *builder) refuseClaimWith(c *Comparison, why, hint string) Gate {
	message := unsupported(c, why)
	b.diags.Error(c.Def.Claim.Pos, diag.CodeUnsupportedClaim, message, hint)
	return Gate{Status: GateFailed, Message: message}
}

// unsupported is the message for a claim that does not hold.
func unsupported(c *Comparison, why string) string {
	relation := c.Claim + " than"
	switch c.Claim {
	case evidence.Equivalent:
		relation = "equivalent to"
	case evidence.NotWorse:
		relation = "at most " + c.printedMargin() + " worse than"
	}
	return fmt.Sprintf("the data does not show that %s is %s %s: %s", c.Side, relation, c.Baseline, why)
}
