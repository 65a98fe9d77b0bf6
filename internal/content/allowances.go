package content

import (
	"fmt"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lazy"
	"github.com/recount/recount/internal/secrets"
	"github.com/recount/recount/internal/yamldoc"
)

// AllowancesKey is the key of site.yaml and of study.yaml that lists allowances.
const AllowancesKey = "allowSecrets"

// AllowanceKeys are the keys of one allowance.
var AllowanceKeys = []string{"fingerprint", "reason"}

var fingerprintPattern = lazy.Compile(fmt.Sprintf(`^[0-9a-f]{%d}$`, secrets.FingerprintLength))

// Allowance is an author's word that what the scan took for a secret is none.
type Allowance struct {
	Fingerprint string
	Pos         diag.Pos
}

// ReadAllowances reads the list under AllowancesKey. Each needs a reason, for whoever reads the file next.
func ReadAllowances(read yamldoc.Reader, list *yamldoc.Node) []Allowance {
	const what = "an allowance"
	var allowances []Allowance
	for _, n := range read.Items(list) {
		if !read.Object(n, what, AllowanceKeys...) {
			continue
		}
		reason := read.Required(n, "reason", what)
		if reason != nil && strings.TrimSpace(read.Text(reason)) == "" {
			read.Mismatch(reason, "a reason", "say why this is not a secret")
		}

		fingerprint := read.Required(n, "fingerprint", what)
		if fingerprint == nil {
			continue
		}
		if !fingerprintPattern.MatchString(fingerprint.Text) {
			// The value is not quoted, since it may well be the secret itself.
			message := fmt.Sprintf("a fingerprint is %d hex digits", secrets.FingerprintLength)
			const hint = "copy it from the hint of the `secret` diagnostic"
			read.Diags.Error(fingerprint.Pos, diag.CodeWrongType, message, hint)
			continue
		}
		allowances = append(allowances, Allowance{Fingerprint: fingerprint.Text, Pos: fingerprint.Pos})
	}
	return allowances
}

// ReportUnused warns of allowances that match nothing.
func ReportUnused(unused []Allowance) (diags diag.List) {
	for _, allowance := range unused {
		message := fmt.Sprintf("nothing that would be public has the fingerprint %s", allowance.Fingerprint)
		diags.Warn(allowance.Pos, diag.CodeStaleAllowance, message, "remove this allowance")
	}
	return diags
}
