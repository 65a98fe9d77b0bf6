package pages

import (
	"fmt"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/pages/view"
	"github.com/recount/recount/internal/units"
)

// mostListed caps a list that grows with the data. evidence.json has the rest.
const mostListed = 20

func listed[T any](all []T) []T { return all[:min(len(all), mostListed)] }

func more(rest int) string {
	if rest <= 0 {
		return ""
	}
	return "And " + count(rest) + " more, in " + evidenceFile + "."
}

func (s *studyPages) checks() view.Checks {
	var v view.Checks
	for _, check := range s.Evidence.Checks {
		switch line := (view.Check{Title: check.Title, Detail: check.Detail}); check.Status {
		case evidence.Passed:
			v.Passed = append(v.Passed, line)
		case evidence.NotChecked:
			v.NotChecked = append(v.NotChecked, line)
		}
	}
	for _, finding := range s.Evidence.Findings {
		v.Findings = append(v.Findings, s.finding(finding))
	}
	byStatus := map[string][]view.Claim{}
	for _, claim := range s.Evidence.Claims {
		byStatus[claim.Status] = append(byStatus[claim.Status], s.claim(claim))
	}
	v.Disputed = byStatus[evidence.Disputed]
	for _, group := range []struct{ status, outcome string }{{evidence.Matched, " matched"}, {evidence.Unchecked, " could not be checked"}} {
		if claims := byStatus[group.status]; len(claims) > 0 {
			v.Claims = append(v.Claims, view.ClaimGroup{Summary: units.Plural(len(claims), "printed number") + group.outcome, Claims: claims})
		}
	}
	return v
}

func (s *studyPages) finding(f evidence.Finding) view.Finding {
	v := view.Finding{Code: f.Code, Title: f.Subject, Message: f.Message, Advice: f.Advice, Details: f.Details, Acknowledged: f.Acknowledged}
	for _, id := range listed(f.Figures) {
		if figure := s.byID[id]; figure != nil {
			v.Figures = append(v.Figures, view.Link{Text: figure.Name, Href: s.href(id)})
		}
	}
	for _, row := range listed(f.Rows) {
		v.Rows = append(v.Rows, fmt.Sprintf("%s:%d", row.File, row.Line))
	}
	v.More = more(len(f.Figures) + len(f.Rows) - len(v.Figures) - len(v.Rows))
	var figures, rows string
	if len(f.Figures) > 0 {
		figures = units.Plural(len(f.Figures), "figure")
	}
	if len(f.Rows) > 0 {
		rows = units.Plural(len(f.Rows), "row")
	}
	if concerned := joined(" and ", figures, rows); concerned != "" {
		v.Concerns = concerned + " concerned"
	}
	return v
}

func (s *studyPages) corrections() *view.Corrections {
	c := s.Evidence.Corrections
	if len(c.Errata)+len(c.Withdrawn)+len(c.Releases) == 0 {
		return nil
	}
	v := &view.Corrections{}
	for _, erratum := range c.Errata {
		e := view.Erratum{Date: dateOf(erratum.Date), Note: erratum.Note}
		for _, change := range erratum.Changes {
			if change.New == "" {
				change.New = "removed"
			}
			e.Changes = append(e.Changes, view.Change(change))
		}
		v.Errata = append(v.Errata, e)
	}
	for _, withdrawal := range c.Withdrawn {
		v.Withdrawn = append(v.Withdrawn, view.Withdrawal(withdrawal))
	}
	for _, release := range c.Releases {
		v.Releases = append(v.Releases, view.Link{
			Text: dateOf(release.Date).Text, Href: escape(release.Path), Note: "The figures as released that day (JSON, " + fileSize(release.Bytes) + ").",
		})
	}
	return v
}
