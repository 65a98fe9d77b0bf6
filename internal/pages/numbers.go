package pages

import (
	"slices"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates/view"
)

// numbers finds a study's figures, and prints them as links to their accounts.
type numbers struct {
	*report.Report
	accounts string // the address of the accounts page
	byID     map[string]*evidence.Figure
	byPlace  map[evidence.Place]*evidence.Figure
	disputed map[string][]evidence.Claim // by figure
	findings map[string][]int            // by figure
}

func indexNumbers(rep *report.Report, accounts string, wanted func(*evidence.Figure) bool) *numbers {
	n := &numbers{
		Report: rep, accounts: accounts, byID: map[string]*evidence.Figure{},
		byPlace: map[evidence.Place]*evidence.Figure{}, disputed: map[string][]evidence.Claim{}, findings: map[string][]int{},
	}
	for i := range rep.Evidence.Figures {
		if f := &rep.Evidence.Figures[i]; wanted(f) {
			n.byID[f.ID], n.byPlace[f.Place] = f, f
		}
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

// teaserNumbers knows the stats and what the description or question names, which is all that a list of a thousand studies can afford.
func teaserNumbers(rep *report.Report, accounts string) *numbers {
	named := slices.Concat(rep.Prose.Description, rep.Prose.Question)
	return indexNumbers(rep, accounts, func(f *evidence.Figure) bool {
		return f.Place.Kind == evidence.InStat || slices.ContainsFunc(named, func(span prose.Span) bool { return span.Figure == f.ID })
	})
}

func (n *numbers) href(figure string) string { return n.accounts + "#" + figure }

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
		spans[i].Text = span.Text
		if span.Figure == "" {
			continue
		}
		spans[i].Href, spans[i].Figure, spans[i].Part = n.href(span.Figure), span.Figure, span.Part
		spans[i].Flag = n.byID[span.Figure].Flag(span.Part)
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

func (n *numbers) hero() []view.Stat {
	study := &n.Document.Study
	if study.Hero == nil {
		return nil
	}
	var stats []view.Stat
	for _, id := range study.Hero.StatIDs {
		if at := slices.IndexFunc(study.Stats, func(s schema.Stat) bool { return s.ID == id }); at >= 0 {
			stats = append(stats, n.stat(study.Stats[at]))
		}
	}
	return stats
}

func (n *numbers) stat(stat schema.Stat) view.Stat {
	v := view.Stat{Label: stat.Label, Value: view.Span{Text: stat.Display}, Note: n.text(n.Prose.StatNotes[stat.ID])}
	f := n.byPlace[evidence.Place{Kind: evidence.InStat, ID: stat.ID}]
	if f == nil {
		return v
	}
	v.Value, v.Provenance, v.Disputes = n.flagged(f, evidence.PartDisplay), provenanceLabel(f.Provenance, false), n.disputes(f)
	v.Findings = n.findingLinks(n.findings[f.ID], "")
	for _, note := range f.Notes {
		v.Note = append(v.Note, view.Span{Text: " " + note})
	}
	if value, fraction := n.flagged(f, evidence.PartValue), n.part(f, evidence.PartFraction); f.Display == value.Text+" ("+fraction.Text+")" {
		v.Value, v.Fraction = value, fraction
	}
	if f.CI != nil {
		v.Detail = view.Text{{Text: intervalName(f) + " "}, n.part(f, evidence.PartCI)}
	}
	if f.N != nil && v.Fraction.Figure == "" {
		if f.CI != nil {
			v.Detail = append(v.Detail, view.Span{Text: ", "})
		}
		v.Detail = append(v.Detail, view.Span{Text: "n = "}, n.part(f, evidence.PartN))
	}
	return v
}

// intervalName gives the level where it is known, which for a reported figure it is not.
func intervalName(f *evidence.Figure) string {
	if f.Recipe == nil {
		return "Interval"
	}
	return units.Number(100*f.Recipe.Measure.Level) + "% interval"
}

func (n *numbers) disputes(f *evidence.Figure) []view.Claim {
	var claims []view.Claim
	for _, claim := range n.disputed[f.ID] {
		claims = append(claims, n.claim(claim))
	}
	return claims
}

func (n *numbers) claim(claim evidence.Claim) view.Claim {
	v := view.Claim{Link: view.Link{Text: claim.Name}, Printed: claim.Printed, Recomputed: claim.Recomputed, Reason: claim.Reason}
	if n.byID[claim.Figure] != nil {
		v.Href = n.href(claim.Figure)
	}
	if claim.Status == evidence.Unchecked && v.Recomputed == "" {
		v.Recomputed = "not checked"
	}
	return v
}
