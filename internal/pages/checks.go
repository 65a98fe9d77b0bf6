package pages

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/templates/view"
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

func findingAnchor(index int) string { return "study.finding." + strconv.Itoa(index+1) }

// findingLinks lead from a figure to the findings about it, which are on the page at that address.
func (n *numbers) findingLinks(indexes []int, page string) []view.Link {
	var links []view.Link
	for _, i := range slices.Compact(slices.Sorted(slices.Values(indexes))) {
		links = append(links, view.Link{Text: "Finding " + strconv.Itoa(i+1), Href: page + "#" + findingAnchor(i), Note: n.Evidence.Findings[i].Message})
	}
	return links
}

func (s *studyPages) checks() view.Checks {
	var v view.Checks
	for _, check := range s.Evidence.Checks {
		at := slices.IndexFunc(v.NotChecked, func(group view.NotChecked) bool { return group.Reason == check.Detail })
		switch {
		case check.Status == evidence.Passed:
			v.Passed = append(v.Passed, view.Check{Title: check.Title, Detail: check.Detail})
		case check.Status != evidence.NotChecked:
		case at < 0:
			v.NotChecked = append(v.NotChecked, view.NotChecked{Reason: check.Detail, Titles: []string{check.Title}})
		default:
			v.NotChecked[at].Titles = append(v.NotChecked[at].Titles, check.Title)
		}
	}
	for i := range s.Evidence.Findings {
		v.Findings = append(v.Findings, s.finding(i))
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

func (s *studyPages) finding(index int) view.Finding {
	f := s.Evidence.Findings[index]
	v := view.Finding{Anchor: findingAnchor(index), Code: f.Code, Message: f.Message, Advice: f.Advice, Details: f.Details, Acknowledged: f.Acknowledged}
	for _, id := range listed(f.Figures) {
		if figure := s.byID[id]; figure != nil {
			v.Figures = append(v.Figures, view.Link{Text: figure.Name, Href: s.href(id)})
		}
	}
	for _, row := range listed(f.Rows) {
		v.Rows = append(v.Rows, fmt.Sprintf("%s:%d", row.File, row.Line))
	}
	v.More = more(len(f.Figures) + len(f.Rows) - len(v.Figures) - len(v.Rows))
	var details, figures, rows string
	if len(f.Details) > 0 {
		details = units.Plural(len(f.Details), "detail")
	}
	if len(f.Figures) > 0 {
		figures = units.Plural(len(f.Figures), "figure")
	}
	if len(f.Rows) > 0 {
		rows = units.Plural(len(f.Rows), "row")
	}
	v.Concerns = joined(", ", details, figures, rows)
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
