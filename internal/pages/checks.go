package pages

import (
	"fmt"
	"strconv"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/templates/view"
)

// mostListed caps a list that grows with the data. evidence.json has the rest.
const mostListed = 20

// andMore ends a list that was cut short, and is "" for one that was not.
func andMore(unlisted int) string {
	if unlisted <= 0 {
		return ""
	}
	return "And " + units.Integer(unlisted) + " more, in " + address.EvidenceFile + "."
}

func findingAnchor(index int) string { return "study.finding." + strconv.Itoa(index+1) }

func (s *studyPages) checks() view.Checks {
	e := s.report.Evidence
	var v view.Checks

	// A check that found something is listed only for what it left out, since its findings are.
	for _, check := range e.Checks {
		switch {
		case check.Status == evidence.Passed:
			passed := view.Check{Title: check.Title, Detail: check.Detail, Unchecked: check.Unchecked}
			v.Passed = append(v.Passed, passed)
		case check.Status == evidence.NotChecked:
			v.NotChecked = addByReason(v.NotChecked, check.Title, check.Detail)
		case check.Unchecked != "":
			v.NotChecked = addByReason(v.NotChecked, check.Title+", in part", check.Unchecked)
		}
	}
	for i, finding := range e.Findings {
		v.Findings = append(v.Findings, s.finding(finding, findingAnchor(i)))
	}

	byStatus := map[string][]view.Claim{}
	for _, claim := range e.Claims {
		byStatus[claim.Status] = append(byStatus[claim.Status], s.numbers.claim(claim))
	}
	addGroup := func(claims []view.Claim, outcome string) {
		if len(claims) > 0 {
			summary := units.Plural(len(claims), "printed number") + " " + outcome
			v.Claims = append(v.Claims, view.ClaimGroup{Summary: summary, Claims: claims})
		}
	}
	v.Disputed = byStatus[evidence.Disputed]
	addGroup(byStatus[evidence.Matched], "matched")
	addGroup(byStatus[evidence.Unchecked], "could not be checked")
	return v
}

// addByReason lists a check that could not run with the others that could not for the same reason.
func addByReason(groups []view.NotChecked, title, reason string) []view.NotChecked {
	for i := range groups {
		if groups[i].Reason == reason {
			groups[i].Titles = append(groups[i].Titles, title)
			return groups
		}
	}
	return append(groups, view.NotChecked{Reason: reason, Titles: []string{title}})
}

func (s *studyPages) finding(f evidence.Finding, anchor string) view.Finding {
	v := view.Finding{
		Anchor:       anchor,
		Code:         f.Code,
		Message:      f.Message,
		Advice:       f.Advice,
		Details:      f.Details,
		Acknowledged: f.Acknowledged,
	}
	for _, id := range lists.First(f.Figures, mostListed) {
		if figure := s.numbers.byID[id]; figure != nil {
			v.Figures = append(v.Figures, view.Link{Text: figure.Name, Href: s.numbers.href(id)})
		}
	}
	for _, row := range lists.First(f.Rows, mostListed) {
		v.Rows = append(v.Rows, fmt.Sprintf("%s:%d", row.File, row.Line))
	}

	v.More = andMore(len(f.Figures) + len(f.Rows) - len(v.Figures) - len(v.Rows))
	v.Concerns = joined(", ",
		countIfAny(len(f.Details), "detail"),
		countIfAny(len(f.Figures), "number"),
		countIfAny(len(f.Rows), "row"),
	)
	return v
}
