package figures

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
)

// printedPart is one part of a figure that can be printed elsewhere.
type printedPart struct {
	key   string // as `expect` and `disputed` name it
	shown string // the part of the figure that a dispute of it marks
}

var expectedParts = map[string]printedPart{
	study.ExpectValue:     {"value", evidence.PartValue},
	study.ExpectN:         {"n", evidence.PartN},
	study.ExpectLow:       {"ci", evidence.PartCI},
	study.ExpectHigh:      {"ci", evidence.PartCI},
	study.ExpectHalfWidth: {"halfWidth", evidence.PartCI},
	study.ExpectSE:        {"se", evidence.PartCI},
}

// pendingClaim is something printed elsewhere. It waits for its figure to be placed and named.
type pendingClaim struct {
	claim  evidence.Claim
	figure *Figure // nil where the study has none for it
	part   string  // the part of the figure that was printed, to follow its name; may be empty

	unmet *study.Expectation // set where the figure is not what was expected
}

// settleMismatches refuses each unmet expectation that no dispute names. A dispute can name a figure by its column's
// key, so this waits until all are placed.
func (b *builder) settleMismatches() {
	for i := range b.result.claims {
		pending := &b.result.claims[i]
		if pending.unmet == nil {
			continue
		}

		f, e := pending.figure, pending.unmet
		part := expectedParts[e.Part]
		differing := f.differing(part.key, e.Text, strings.TrimSuffix(e.Text, "%"))
		pending.claim.Reason = b.result.disputes.Reason(differing, e.Disputed, f.dispute)
		if pending.claim.Reason != "" {
			f.markDisputed(part.shown)
			continue
		}

		subject := f.Subject()
		if pending.part != "" {
			subject = "the " + pending.part + " of " + subject
		}
		message := fmt.Sprintf("%s is %s by the rows, but %s was expected", subject, pending.claim.Recomputed, e.Text)
		hint := differing.MismatchHint()
		if holdsAsPercentage(f, *e) {
			hint = "it holds as a percentage: write it with %, or add `scale: 100` beside the field that has it"
		}
		b.diags.Error(e.Pos, diag.CodeMismatch, message, hint)
	}
}

// holdsAsPercentage reports whether a bare number is a rate's value in hundredths.
func holdsAsPercentage(f *Figure, e study.Expectation) bool {
	if f.Unit != units.Rate || e.Part != study.ExpectValue || e.Unit != "" || e.HasFraction {
		return false
	}
	e.Printed = e.Scaled(100)
	_, holds := compareExpectation(f, e)
	return holds
}

// ReviewDisputes reports each of a study's reasons that covers several mismatches, or none. It is for after
// CheckPublished.
func (r *Result) ReviewDisputes(def *study.Study) diag.List {
	return r.disputes.Review(def.Rules, def.Disputes...)
}

// Claims lists what was printed elsewhere, under the names that figures have now.
func (r *Result) Claims() []evidence.Claim {
	claims := make([]evidence.Claim, len(r.claims))
	for i, pending := range r.claims {
		claim := pending.claim
		if f := pending.figure; f != nil {
			claim.Figure = f.ID
			claim.Name = cmp.Or(f.Name, f.Subject())
		}
		if pending.part != "" {
			claim.Name += " (" + pending.part + ")"
		}
		claims[i] = claim
	}
	return claims
}
