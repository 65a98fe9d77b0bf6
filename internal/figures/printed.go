package figures

import (
	"cmp"

	"github.com/recount/recount/internal/evidence"
)

const mismatchHint = "find out which is wrong; to publish both, add `disputed: <reason>`"

// pendingClaim is something printed elsewhere. It waits for its figure to be placed and named.
type pendingClaim struct {
	claim  evidence.Claim
	figure *Figure // nil where the study has none for it
	part   string  // the part of the figure that was printed, to follow its name; may be empty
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
