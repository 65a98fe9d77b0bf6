package pages

import (
	"cmp"
	"context"
	"io"
	"strconv"

	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/templates"
	"github.com/recount/recount/templates/view"
)

const accountsToStudy = "../"

func (s *studyPages) writeAccounts(w io.Writer) error {
	study := &s.Document.Study
	v := &view.Accounts{
		Page: s.page(accountsFile, "Behind each number: "+study.Title), Notice: s.notice,
		Study: view.Link{Text: study.Title, Href: accountsToStudy + homePath},
		Data:  s.dataSets(accountsToStudy), Downloads: s.downloads(accountsToStudy),
	}
	excluded := make([]string, len(s.Evidence.Data))
	for i := range excluded {
		excluded[i] = exclusions(&s.Evidence.Data[i])
	}
	places, groups := s.placesOnPage(), map[view.Link]int{}
	for i := range s.Evidence.Figures {
		f := &s.Evidence.Figures[i]
		place := cmp.Or(places[[2]string{f.Place.Kind, f.Place.ID}], view.Link{Text: "Key figures", Href: "#study.stats"})
		at, known := groups[place]
		if !known {
			at, groups[place] = len(v.Groups), len(v.Groups)
			anchor := "study.figures." + strconv.Itoa(at+1)
			v.Groups = append(v.Groups, view.AccountGroup{Anchor: anchor, Title: place.Text, Back: v.Study.Href + place.Href})
			v.Contents = append(v.Contents, view.Entry{Link: view.Link{Text: place.Text, Href: "#" + anchor}})
		}
		v.Groups[at].Accounts = append(v.Groups[at].Accounts, s.account(f, excluded))
	}
	if len(v.Data) > 0 {
		v.Contents = append(v.Contents, view.Entry{Link: view.Link{Text: "Rows read and left out", Href: "#study.data"}})
	}
	v.Contents = append(v.Contents, view.Entry{Link: view.Link{Text: "Downloads", Href: "#study.downloads"}})
	return templates.Accounts(v).Render(context.Background(), w)
}

// placesOnPage has the title and anchor of each chart and table, by kind and ID.
func (s *studyPages) placesOnPage() map[[2]string]view.Link {
	places := map[[2]string]view.Link{}
	for _, chart := range s.Document.Study.Charts {
		places[[2]string{evidence.InChart, chart.ID}] = view.Link{Text: chart.Title, Href: "#chart." + chart.ID}
	}
	for _, table := range s.Document.Study.Tables {
		places[[2]string{evidence.InTable, table.ID}] = view.Link{Text: table.Title, Href: "#table." + table.ID}
	}
	for _, c := range s.Evidence.Comparisons {
		places[[2]string{evidence.InTable, c.ID}] = view.Link{Text: c.Title, Href: "#comparison." + c.ID}
	}
	return places
}

func (s *studyPages) account(f *evidence.Figure, excluded []string) view.Account {
	v := view.Account{
		ID: f.ID, Name: f.Name, Display: f.Display, Provenance: provenanceLabel(f.Provenance, true),
		Recipe: f.Account, Facts: accountFacts(f), Notes: f.Notes, Disputes: s.disputes(f),
		Findings: s.findingLinks(s.findings[f.ID], accountsToStudy+homePath),
	}
	if f.Directional {
		v.Notes = append([]string{"† Directional: rests on only one or two observations."}, v.Notes...)
	}
	if f.Recipe == nil {
		if title := s.newOrigin(f.Source).titles(); title != "" {
			v.Facts = append(v.Facts, view.Fact{Label: "Source", Value: plain(title)})
		}
	} else if at := s.dataSetIndex(f.Recipe.Data); at >= 0 {
		v.Data = view.Link{Text: f.Recipe.Data, Href: "#" + dataSetAnchor(at), Note: excluded[at]}
		if rows := s.Evidence.Data[at].Rows; rows != nil {
			v.Rows = view.Link{Text: "All as CSV", Href: accountsToStudy + escape(rows.CSV.Path)}
		}
	}
	return v
}

func accountFacts(f *evidence.Figure) []view.Fact {
	facts := make([]view.Fact, 0, 4)
	add := func(label, value string) { facts = append(facts, view.Fact{Label: label, Value: plain(value)}) }
	if f.K != nil && f.N != nil {
		add("Count", "k = "+units.Number(*f.K)+", n = "+units.Number(*f.N))
	} else if f.N != nil {
		add("Count", "n = "+units.Number(*f.N))
	}
	if interval, ok := f.Part(evidence.PartCI); ok {
		add(intervalName(f), interval)
	}
	if p, ok := f.Part(evidence.PartP); ok {
		add("p-value", p)
	}
	if f.Method != "" {
		add("Method", cmp.Or(evidence.MethodNames[f.Method], f.Method))
	}
	if f.Recipe != nil {
		rows := count(f.Rows)
		if f.Recipe.As != "" {
			rows += " on the measured side"
		}
		if f.Missing > 0 {
			rows += ", with no value in " + count(f.Missing)
		}
		add("Rows selected", rows)
	}
	return facts
}
