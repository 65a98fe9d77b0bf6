package figures

import (
	"fmt"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/stats"
	"github.com/recount/recount/internal/units"
)

// Differs reports whether the comparison found a difference, after any correction.
func (c *Comparison) Differs() bool {
	if c.AdjustedP != nil {
		return *c.AdjustedP < evidence.Alpha
	}
	return c.Tested.P != nil && *c.Tested.P < evidence.Alpha
}

// judgeClaims stops the build for each claim that the data does not support.
func (b *builder) judgeClaims() {
	var directed []*Comparison
	for _, c := range b.result.Comparisons {
		if c.Claim == "" {
			continue
		}
		switch {
		case c.Claim == evidence.Equivalent:
			b.judgeEquivalence(c)
		case c.Tested.P == nil:
			b.refuseClaim(c, "there are too few values, or too little variation, for a test")
		default:
			directed = append(directed, c)
		}
	}
	b.judgeDirections(directed)
}

// judgeDirections judges all claims of "higher" and "lower" together, since the more there are, the likelier one
// holds by chance.
func (b *builder) judgeDirections(directed []*Comparison) {
	pValues := make([]float64, len(directed))
	for i, c := range directed {
		pValues[i] = *c.Tested.P
	}

	for i, adjusted := range stats.Holm(pValues) {
		c := directed[i]
		c.AdjustedP = &adjusted
		if c.Supported(*c.Tested.Value) {
			continue
		}
		method := evidence.MethodNames[c.Tested.Method]
		why := fmt.Sprintf("the difference is %s, p = %s by %s", c.Tested.Display, units.PValue(pValues[i]), method)
		if len(directed) > 1 {
			why += fmt.Sprintf(", and %s after Holm's correction over %d claims", units.PValue(adjusted), len(directed))
		}
		b.refuseClaim(c, why)
	}
}

func (b *builder) judgeEquivalence(c *Comparison) {
	c.Margin = &c.Def.Margin
	narrowest, ok := c.Interval90.Part(evidence.PartMargin)
	if !ok {
		b.refuseClaim(c, "there are too few values, or too little variation, for an interval")
		return
	}
	if !c.Supported(*c.Tested.Value) {
		why := fmt.Sprintf("the 90%% interval is %s, which needs a margin of %s or more",
			c.Interval90.Display, narrowest)
		b.refuseClaim(c, why)
	}
}

func (b *builder) refuseClaim(c *Comparison, why string) {
	message := fmt.Sprintf("the data does not show that %s is %s against %s: %s", c.Side, c.Claim, c.Baseline, why)
	hint := "remove `claim`; the page then says what the data does and does not rule out"
	b.diags.Error(c.Def.Claim.Pos, diag.CodeUnsupportedClaim, message, hint)
}
