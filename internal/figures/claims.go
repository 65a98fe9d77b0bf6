package figures

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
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
		if c.ClaimsDirection() {
			b.judgeDirection(c, len(directed))
		} else if c.Claim == evidence.Equivalent {
			b.judgeEquivalence(c)
		}
	}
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
func (b *builder) judgeDirection(c *Comparison, claims int) {
	if c.Tested.P == nil {
		b.refuseClaim(c, "there are too few values, or too little variation, for a test")
		return
	}
	if c.Outcome == c.Claim {
		return
	}

	const afterHolm = ", and %s after Holm's correction over %s"
	why := fmt.Sprintf("the difference is %s, p = %s by %s",
		c.Tested.Display, units.PValue(*c.Tested.P), evidence.TestNames[c.Tested.Method])
	if !c.Supported(*c.Tested.Value) {
		if claims > 1 {
			why += fmt.Sprintf(afterHolm, units.PValue(*c.AdjustedP), units.Plural(claims, "claim"))
		}
		b.refuseClaim(c, why)
		return
	}

	why += fmt.Sprintf(afterHolm, units.PValue(*c.StudyP), "the study's "+units.Plural(c.TestsInStudy, "comparison"))
	if b.study.Rules.StudyWideClaims {
		b.refuseClaim(c, why)
		return
	}
	hint := `the page says "No clear difference"; remove ` + "`claim`, and see that your own text says no more"
	b.diags.Advise(c.Def.Claim.Pos, diag.CodeUnsupportedClaim, unsupported(c, why), hint)
}

func (b *builder) judgeEquivalence(c *Comparison) {
	narrowest, ok := c.Interval90.Part(evidence.PartMargin)
	if !ok {
		b.refuseClaim(c, "there are too few values, or too little variation, for an interval")
		return
	}
	if c.Outcome != evidence.Equivalent {
		why := fmt.Sprintf("the 90%% interval is %s, which needs a margin of %s or more",
			c.Interval90.Display, narrowest)
		b.refuseClaim(c, why)
	}
}

func (b *builder) refuseClaim(c *Comparison, why string) {
	hint := "remove `claim`; the page then says what the data does and does not rule out"
	b.diags.Error(c.Def.Claim.Pos, diag.CodeUnsupportedClaim, unsupported(c, why), hint)
}

// unsupported is the message for a claim that does not hold.
func unsupported(c *Comparison, why string) string {
	relation := c.Claim + " than"
	if c.Claim == evidence.Equivalent {
		relation = "equivalent to"
	}
	return fmt.Sprintf("the data does not show that %s is %s %s: %s", c.Side, relation, c.Baseline, why)
}
