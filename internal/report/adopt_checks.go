package report

import (
	"fmt"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
)

// recordDocumentChecks makes a finding of each doubt about a finished document, and says how little was checked.
func recordDocumentChecks(e *evidence.Evidence, doc *schema.Document, warnings diag.List) {
	titles := titlesOf(doc)
	form := evidence.Check{Code: diag.CodeDocument, Title: "The document’s form", Status: evidence.Found}
	for _, warning := range warnings {
		if warning.Doubt == nil {
			continue // an extra key casts no doubt on a number
		}
		message := warning.Doubt.Message
		subject := evidence.Place{Kind: warning.Doubt.Kind, ID: warning.Doubt.ID}
		if subject.ID != "" {
			message = fmt.Sprintf("In “%s”, %s", titles[subject], message)
		}
		e.Findings = append(e.Findings, evidence.Finding{
			Code:    warning.Code,
			Subject: address.FinishedStudyFile,
			Message: message,
			Advice:  "Check it against the document's source.",
		})
	}
	if len(e.Findings) == 0 {
		form.Status = evidence.Passed
		form.Detail = describeForm(doc, len(e.Figures))
		form.Unchecked = "Numbers in its text were not checked, and its figures were not compared with each other."
	}

	const reason = "The study came as a finished document, without rows."
	e.Checks = []evidence.Check{form, {
		Code:      diag.CodeRows,
		Title:     "The figures, the rows and the design",
		Status:    evidence.NotChecked,
		Detail:    reason,
		Unchecked: reason,
		Remedies:  []string{"bring the raw files and a study.yaml, with this document under `published`"},
	}}
}

func describeForm(doc *schema.Document, figures int) string {
	text := fmt.Sprintf("The document and its %s fit the format’s schema.", units.Plural(figures, "number"))
	displayed := 0
	for _, stat := range doc.Study.Stats {
		if stat.Value != nil {
			displayed++
		}
	}
	if displayed > 0 {
		text += fmt.Sprintf(" The printed text agrees with the stored value in %s.", units.Plural(displayed, "stat"))
	}
	return text
}
