package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/study"
)

// publishFindings sets the author's reasons beside the findings, and warns of those that have none.
func publishFindings(findings []*finding, acknowledgements []study.Acknowledgement) ([]evidence.Finding, diag.List) {
	var published []evidence.Finding
	var diags diag.List
	used := make([]bool, len(acknowledgements))
	for _, f := range findings {
		reason := ""
		for i, ack := range acknowledgements {
			// An acknowledgement without a subject answers only what no earlier one has.
			answers := ack.Subject == f.subject || (ack.Subject == "" && reason == "")
			if ack.Code.Text == f.code && answers {
				reason = ack.Reason
				used[i] = true
			}
		}
		published = append(published, f.publish(reason))
		f.tellAuthor(&diags, reason)
	}

	for i, ack := range acknowledgements {
		if !used[i] {
			reportUnused(&diags, ack)
		}
	}
	return published, diags
}

// publish is the finding as evidence.json holds it, with the author's reason if there is one.
func (f *finding) publish(reason string) evidence.Finding {
	var ids []string
	for _, figure := range f.figures {
		ids = append(ids, figure.ID)
	}
	return evidence.Finding{
		Code:         f.code,
		Subject:      f.subject,
		Message:      f.message,
		Advice:       f.advice,
		Details:      f.details,
		Figures:      ids,
		Rows:         f.rows,
		Acknowledged: reason,
	}
}

// tellAuthor warns of the finding, or only notes it where the author gave a reason.
func (f *finding) tellAuthor(diags *diag.List, reason string) {
	warnings := f.warnings
	if len(warnings) == 0 {
		warnings = diag.List{f.asWarning()}
	}
	for _, warning := range warnings {
		if reason != "" {
			diags.Note(warning.Pos, f.code, asSentence(warning.Message)+" Acknowledged: "+reason)
			continue
		}
		if f.code != diag.CodeUnconfirmed { // which no reason answers
			const alternative = "%s Or publish a reason: `acknowledge: [{code: %s, subject: %q, reason: ...}]`"
			warning.Hint = fmt.Sprintf(alternative, asSentence(warning.Hint), f.code, f.subject)
		}
		*diags = append(*diags, warning)
	}
}

func asSentence(text string) string {
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}

// asWarning has the first details, unless it can point at rows.
func (f *finding) asWarning() diag.Diagnostic {
	message := f.message
	if len(f.details) > 0 && len(f.related) == 0 {
		message += " " + strings.Join(lists.First(f.details, mostDetailsPrinted), "; ")
		if len(f.details) > mostDetailsPrinted {
			message += "; and more"
		}
		message += "."
	}
	return diag.Diagnostic{
		Severity: diag.Warning,
		Code:     f.code,
		Message:  message,
		Pos:      f.pos,
		Hint:     f.advice,
		Related:  f.related,
		Advisory: f.advisory,
	}
}

// reportUnused says why an acknowledgement answers no finding.
func reportUnused(diags *diag.List, ack study.Acknowledgement) {
	code := ack.Code.Text
	known := slices.Concat(Codes(), warningCodes)
	if !slices.Contains(known, code) {
		message := fmt.Sprintf("no finding has the code %q", code)
		diags.Error(ack.Code.Pos, diag.CodeUnknownValue, message, diag.Suggest(code, known))
		return
	}

	// A check that learns to raise less can leave a sound acknowledgement with nothing to answer.
	message := fmt.Sprintf("no %s finding matches this acknowledgement", code)
	diags.Advise(ack.Code.Pos, diag.CodeStaleAcknowledgement, message, "remove it, or correct its `subject`")
}
