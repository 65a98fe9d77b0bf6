package pages

import (
	"slices"
	"strconv"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/templates/view"
)

// numbers finds a study's figures, and prints them as links to their accounts.
type numbers struct {
	report   *report.Report
	accounts string // the address of the accounts page
	names    evidence.Names
	byID     map[string]*evidence.Figure
	byPlace  map[evidence.Place]*evidence.Figure
	disputed map[string][]evidence.Claim // by figure
	findings map[string][]int            // their indexes, by figure
}

func indexNumbers(rep *report.Report, accounts string, wanted func(*evidence.Figure) bool) *numbers {
	var figures []*evidence.Figure
	for i := range rep.Evidence.Figures {
		if f := &rep.Evidence.Figures[i]; wanted(f) {
			figures = append(figures, f)
		}
	}
	n := &numbers{
		report:   rep,
		accounts: accounts,
		names:    rep.Evidence.Names(),
		byID:     make(map[string]*evidence.Figure, len(figures)),
		byPlace:  make(map[evidence.Place]*evidence.Figure, len(figures)),
		disputed: map[string][]evidence.Claim{},
		findings: map[string][]int{},
	}
	for _, f := range figures {
		n.byID[f.ID] = f
		n.byPlace[f.Place] = f
	}
	for _, claim := range rep.Evidence.Claims {
		if claim.Status == evidence.Disputed {
			n.disputed[claim.Figure] = append(n.disputed[claim.Figure], claim)
		}
	}
	for i, finding := range rep.Evidence.Findings {
		for _, figure := range finding.Figures {
			n.findings[figure] = append(n.findings[figure], i)
		}
	}
	return n
}

func (n *numbers) href(figure string) string { return n.accounts + "#" + figure }

// part prints one part of a figure, or the whole of one that lacks it.
func (n *numbers) part(f *evidence.Figure, part string) view.Span {
	text, ok := f.Part(part)
	if !ok {
		part = evidence.PartDisplay
		text = f.Display
	}
	return view.Span{Text: text, Href: n.href(f.ID), Figure: f.ID, Part: part}
}

// flagged is a part with the mark, if any, that a reader should see beside it.
func (n *numbers) flagged(f *evidence.Figure, part string) view.Span {
	span := n.part(f, part)
	span.Flag = f.Flag(evidence.PartValue) // this part stands for the figure, even where it is an interval
	return span
}

func (n *numbers) text(text prose.Text) view.Text {
	spans := make(view.Text, len(text))
	for i, span := range text {
		if span.Figure == "" {
			spans[i] = view.Span{Text: span.Text, Board: span.Board, Phrase: span.Phrase}
			continue
		}
		spans[i] = view.Span{
			Text:   span.Text,
			Href:   n.href(span.Figure),
			Figure: span.Figure,
			Part:   span.Part,
			Flag:   n.byID[span.Figure].Flag(span.Part),
		}
	}
	return spans
}

func (n *numbers) texts(texts []prose.Text) []view.Text {
	all := make([]view.Text, len(texts))
	for i, text := range texts {
		all[i] = n.text(text)
	}
	return all
}

// intervalName gives the level where it is known, which for a reported figure it is not.
func intervalName(f *evidence.Figure) string {
	if f.Recipe == nil {
		return "Interval"
	}
	return percentage(f.Recipe.Measure.Level) + " interval"
}

func (n *numbers) disputes(f *evidence.Figure) []view.Claim {
	if !f.Disputed {
		return nil
	}
	var claims []view.Claim
	for _, id := range append([]string{f.ID}, f.DisputedWith...) {
		for _, claim := range n.disputed[id] {
			claims = append(claims, n.claim(claim))
		}
	}
	return claims
}

func (n *numbers) claim(claim evidence.Claim) view.Claim {
	v := view.Claim{
		Link:       view.Link{Text: claim.Name},
		Printed:    claim.Printed,
		Recomputed: claim.Recomputed,
		Reason:     claim.Reason,
	}
	if n.byID[claim.Figure] != nil {
		v.Href = n.href(claim.Figure)
	}
	if claim.Status == evidence.Unchecked && v.Recomputed == "" {
		v.Recomputed = "not checked"
	}
	return v
}

// findingLinks lead to findings, each once and in order. page is the address of the study's page, or "" on that page.
func (n *numbers) findingLinks(indexes []int, page string) []view.Link {
	sorted := slices.Sorted(slices.Values(indexes))
	var links []view.Link
	for _, i := range slices.Compact(sorted) {
		links = append(links, view.Link{
			Text: "Finding " + strconv.Itoa(i+1),
			Href: page + "#" + findingAnchor(i),
			Note: n.report.Evidence.Findings[i].Message,
		})
	}
	return links
}
