package report

import (
	"fmt"
	"slices"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/figures"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/measure"
	"github.com/recount/recount/internal/study"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// checkPublished sets our figures against the document that the study names under `published`, if there is one.
func (r *run) checkPublished(published study.Published, result *figures.Result) figures.Agreement {
	name := published.File
	r.publishedFile = name.Text
	if name.IsZero() {
		return figures.Agreement{}
	}
	theirs, _, faults := r.folder.readDocument(name.Text, name.Pos, schema.Options{HasEvidence: true})
	if theirs == nil {
		r.diags.Add(faults)
		return figures.Agreement{}
	}

	// Their document may contradict itself and still be compared: that is what the comparison is for.
	agreement, diags := result.CheckPublished(published, theirs)
	if r.diags.HasErrors() {
		// Figures that failed are not "unchecked", so only errors are worth telling.
		diags = slices.DeleteFunc(diags, func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
	}
	r.diags.Add(diags)
	return agreement
}

// checkHarnessClaims records the totals that a harness reported. One that the rows do not give stops the build, unless
// the data set disputes it.
func (r *run) checkHarnessClaims(data *study.DataSet, claims []evidence.Claim) {
	e := r.report.Evidence
	var disputes figures.Disputes
	unchecked := 0
	for _, claim := range claims {
		switch claim.Status {
		case evidence.Unchecked:
			unchecked++
		case evidence.Disputed:
			claim.Reason = r.explainHarnessClaim(data, claim, &disputes)
		}
		e.Claims = lists.AppendOnce(e.Claims, claim)
	}
	r.diags.Add(disputes.Review(r.rules, data.Disputed))

	if unchecked > 0 {
		const wording = "%s that the harness stated could not be recomputed; the page says which"
		r.diags.Note(data.Pos, diag.CodeUnchecked, fmt.Sprintf(wording, units.Plural(unchecked, "total")))
	}
}

// explainHarnessClaim gives the author's reason for a total that differs, and refuses one that has none.
func (r *run) explainHarnessClaim(data *study.DataSet, claim evidence.Claim, disputes *figures.Disputes) string {
	total := figures.DifferingTotal(claim.Name, data.Pos)
	reason := disputes.Reason(total, data.Disputed)
	if reason == "" {
		const wording = "%s: the rows give %s, but the harness stated %s"
		message := fmt.Sprintf(wording, claim.Name, claim.Recomputed, claim.Printed)
		r.diags.Error(data.Pos, diag.CodeMismatch, message, total.MismatchHint()+" to the data set")
	}
	return reason
}

// settleDisputes is for once every figure has been set against all that was printed of it.
func (r *run) settleDisputes(def *study.Study, result *figures.Result, sets map[string]*measure.Set) {
	isOtherFault := func(d diag.Diagnostic) bool { return d.Severity == diag.Error && d.Code != diag.CodeMismatch }
	if slices.ContainsFunc(r.diags, isOtherFault) {
		return // the reason for a figure that failed would seem to cover nothing
	}
	r.diags.Add(result.ReviewDisputes(def))
	result.MarkTwins(sets)
}

// claimChecks sums up how our figures stand to those printed elsewhere. The matches with a published document are not
// among the claims, so they come counted.
func claimChecks(claims []evidence.Claim, published figures.Agreement) []evidence.Check {
	var checks []evidence.Check
	add := func(origin, title string, agreement figures.Agreement) {
		if agreement != (figures.Agreement{}) {
			checks = append(checks, agreementCheck(origin, title, agreement))
		}
	}
	expected := countClaims(claims, evidence.FromExpect)
	harness := countClaims(claims, evidence.FromHarness)
	add(evidence.FromPublished, "The published document, against the rows", published)
	add(evidence.FromExpect, "Numbers printed elsewhere, against the rows", expected)
	add(evidence.FromHarness, "The harness’s stated totals, against the rows", harness)
	return checks
}

func countClaims(claims []evidence.Claim, origin string) figures.Agreement {
	var agreement figures.Agreement
	for _, claim := range claims {
		if claim.Origin != origin {
			continue
		}
		switch claim.Status {
		case evidence.Matched:
			agreement.Matched++
		case evidence.Disputed:
			agreement.Disputed++
		default:
			agreement.Unchecked++
		}
	}
	return agreement
}

func agreementCheck(code, title string, agreement figures.Agreement) evidence.Check {
	total := agreement.Matched + agreement.Disputed + agreement.Unchecked
	detail := fmt.Sprintf("%s of %s matched", units.Integer(agreement.Matched), units.Plural(total, "number"))
	if agreement.Disputed > 0 {
		detail += fmt.Sprintf(", %d disputed", agreement.Disputed)
	}
	if agreement.Unchecked > 0 {
		detail += fmt.Sprintf(", %d unchecked", agreement.Unchecked)
	}

	status := evidence.Passed
	switch {
	case agreement.Disputed > 0:
		status = evidence.Found
	case agreement.Matched == 0:
		status = evidence.NotChecked
	}
	return evidence.Check{Code: code, Title: title, Status: status, Detail: detail + "."}
}
