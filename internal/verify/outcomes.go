package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/stats"
)

// checkOutcomes corrects the p-values again, and holds each outcome and verdict to them.
func (r *replay) checkOutcomes(comparisons []testedComparison) {
	adjustedP := holmAmong(comparisons, func(c testedComparison) bool { return c.ClaimsDirection() })
	studyP := holmAmong(comparisons, func(testedComparison) bool { return true })
	hasOutcomes := slices.ContainsFunc(comparisons, func(c testedComparison) bool { return c.Outcome != "" })

	for i, c := range comparisons {
		want := c.Comparison
		want.AdjustedP = adjustedP[i]
		want.StudyP = studyP[i]
		if !hasOutcomes {
			// The verdicts of older evidence are corrected only where they are claimed.
			want.StudyP = cmp.Or(want.AdjustedP, c.tested.P)
		}
		want.Conclude(testedDifference(c.tested))

		rows := c.tested.Recipe
		found := cmp.Or(
			differences(outcomeParts(c.Comparison, hasOutcomes), outcomeParts(want, hasOutcomes)),
			r.sideDifference(c.Side, rows.Where, rows.Baseline),
			r.sideDifference(c.Baseline, rows.Baseline, rows.Where),
			verdictDifference(want, c.tested),
		)
		if found != "" {
			r.comparisonFault(c.Comparison, found)
		}
	}
}

// holmAmong corrects the p-values of the comparisons in a family for one another. It has nil for each of the rest.
func holmAmong(comparisons []testedComparison, inFamily func(testedComparison) bool) []*float64 {
	var members []int
	var pValues []float64
	for i, c := range comparisons {
		if c.tested.P != nil && inFamily(c) {
			members = append(members, i)
			pValues = append(pValues, *c.tested.P)
		}
	}

	corrected := make([]*float64, len(comparisons))
	for i, p := range stats.Holm(pValues) {
		corrected[members[i]] = &p
	}
	return corrected
}

func outcomeParts(c evidence.Comparison, hasOutcomes bool) parts {
	p := parts{}
	p.addNumber("the adjusted p", c.AdjustedP)
	if hasOutcomes {
		p.addNumber("the p corrected for all comparisons", c.StudyP)
		p["the outcome"] = c.Outcome
		p["the better side"] = c.Better
	}
	return p
}

// verdictDifference says how a verdict's words depart from its outcome, or gives "".
func verdictDifference(c evidence.Comparison, tested *evidence.Figure) string {
	if opening := c.Opening(tested); !strings.HasPrefix(c.Verdict, opening) {
		return fmt.Sprintf("its verdict should start with %q", opening)
	}
	if better := c.BetterSentence(); !strings.Contains(c.Verdict, better) {
		return fmt.Sprintf("its verdict should say %q", better)
	}
	if c.Better == "" && strings.Contains(c.Verdict, " is better here, so ") {
		return "its verdict should call neither side better"
	}
	for _, part := range []string{evidence.PartSize, evidence.PartP} {
		if printed, has := tested.Part(part); has && !strings.Contains(c.Verdict, printed) {
			return fmt.Sprintf("its verdict should give the %s as %s", part, printed)
		}
	}
	return ""
}
