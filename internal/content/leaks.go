package content

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/secrets"
)

// Guard looks for secrets in what would be public, of one study or of the rest of a site, and never prints them.
// It is not safe for concurrent use.
type Guard struct {
	// StopsOnAnySecret makes an error of every hit. Without it, an advisory one is a warning.
	StopsOnAnySecret bool
	// Settings is the file in which the author can allow a hit: "study.yaml".
	Settings string

	allowed  secrets.Allowed
	reported []string // fingerprints
}

// Allow has later scans pass over some hits.
func (g *Guard) Allow(allowances []Allowance) {
	for _, allowance := range allowances {
		g.allowed.Allow(allowance.Fingerprint)
	}
}

// Unused picks the allowances that no scan has needed.
func (g *Guard) Unused(allowances []Allowance) []Allowance {
	wasMet := func(a Allowance) bool { return g.allowed.WasMet(a.Fingerprint) }
	return lists.Without(allowances, wasMet)
}

// ScanText is for a text in memory. Its hits go to Leak.
func (g *Guard) ScanText(text []byte) []secrets.Hit { return secrets.ScanText(text, &g.allowed) }

// NewScanner is for text that is no file. Its hits go to Leak.
func (g *Guard) NewScanner() *secrets.Scanner { return secrets.NewScanner(&g.allowed) }

// HasReported reports whether the author has been told of a hit's secret, wherever it was.
func (g *Guard) HasReported(hit secrets.Hit) bool {
	return slices.Contains(g.reported, hit.Fingerprint)
}

// Leaks reports the secrets in a file. remedy is a way to keep them private.
func (g *Guard) Leaks(path string, file io.Reader, remedy string) (diags diag.List) {
	hits, err := secrets.Scan(file, &g.allowed)
	if err != nil {
		message := fmt.Sprintf("cannot look through the file for secrets: %v", err)
		report := diags.Error
		if errors.Is(err, secrets.ErrColumnsUnread) && !g.StopsOnAnySecret {
			report = diags.Advise // edition 1 takes any Parquet file among the static ones
		}
		report(diag.Pos{File: path, Line: 1}, diag.CodeUnreadableFile, message, remedy)
	}
	for _, hit := range hits {
		what := cmp.Or(hit.Part, "this line")
		if hit.Member != "" {
			what += " of " + hit.Member
		}
		diags.Add(g.Leak(diag.Pos{File: path, Line: hit.Line}, what, hit, remedy))
	}
	return diags
}

// Leak is the error or warning for one hit.
func (g *Guard) Leak(pos diag.Pos, what string, hit secrets.Hit, remedy string) (diags diag.List) {
	const advice = "%s; if it is real, revoke it. If it is not a secret, say so in %s: " +
		"`%s: [{fingerprint: %q, reason: ...}]`"
	message := fmt.Sprintf("%s would be public, and holds what looks like a secret (%s)", what, hit.Kind)
	hint := fmt.Sprintf(advice, remedy, g.Settings, AllowancesKey, hit.Fingerprint)

	g.reported = append(g.reported, hit.Fingerprint)
	if hit.IsAdvisory && !g.StopsOnAnySecret {
		diags.Advise(pos, diag.CodeSecret, message, hint)
	} else {
		diags.Error(pos, diag.CodeSecret, message, hint)
	}
	return diags
}

// MaskSecrets hides the secrets that diagnostics quote. A hit that is only advised of does not stop the work, so later
// messages may quote its text.
func MaskSecrets(diags diag.List) {
	for i := range diags {
		d := &diags[i]
		d.Message = secrets.Mask(d.Message)
		d.Hint = secrets.Mask(d.Hint)
		for j := range d.Related {
			d.Related[j].Message = secrets.Mask(d.Related[j].Message)
		}
	}
}
