package pages

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"strconv"
	"sync"

	"github.com/a-h/templ"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/caption"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/templates"
	"github.com/recount/recount/templates/view"
)

var accountsLink = view.Link{
	Text: "Behind each number",
	Href: address.AccountsPage,
	Note: "How each number was made, in words, on one page.",
}

// renderedAccounts gives the HTML of a figure's account, by the figure's index.
type renderedAccounts func(figure int) (string, error)

// accountFiles lists the page of accounts and the files of the dialogs. Each account is rendered once for both.
func accountFiles(e *evidence.Evidence, dir string, pages func() *studyPages) []File {
	renderer := sync.OnceValue(func() renderedAccounts { return pages().accountRenderer() })
	accounts := func(figure int) (string, error) { return renderer()(figure) }
	page := File{dir + address.AccountsPage, func(w io.Writer) error { return pages().writeAccounts(w, accounts) }}
	return append([]File{page}, accountPartFiles(e, dir, accounts)...)
}

// accountRenderer renders an account when it is first asked for, since a preview may want only one part.
func (s *studyPages) accountRenderer() renderedAccounts {
	e := s.report.Evidence
	exclusions := make([]string, len(e.Data))
	for i := range e.Data {
		exclusions[i] = describeSteps(&e.Data[i])
	}

	ctx := templ.InitializeContext(context.Background())
	accounts := make([]string, len(e.Figures))
	var html bytes.Buffer
	var mu sync.Mutex
	return func(figure int) (string, error) {
		mu.Lock()
		defer mu.Unlock()
		if accounts[figure] != "" {
			return accounts[figure], nil
		}
		html.Reset()
		account := s.account(&e.Figures[figure], exclusions)
		if err := templates.Account(&account).Render(ctx, &html); err != nil {
			return "", err
		}
		accounts[figure] = html.String()
		return accounts[figure], nil
	}
}

// writeAccounts writes the page that says how each number of a study came about.
func (s *studyPages) writeAccounts(w io.Writer, rendered renderedAccounts) error {
	accounts := make([]string, len(s.report.Evidence.Figures))
	for i := range accounts {
		account, err := rendered(i)
		if err != nil {
			return err
		}
		accounts[i] = account
	}

	title := s.report.Document.Study.Title
	v := &view.Accounts{
		Page:      s.page(address.AccountsPage, "Behind each number: "+title),
		Banner:    view.Banner{Heading: unconfirmedNotice(s.report.Evidence)},
		Notice:    s.report.Evidence.Notice,
		Study:     view.Link{Text: title, Href: accountsToStudy + address.IndexPage},
		Groups:    s.accountGroups(accounts),
		Data:      s.dataSets(accountsToStudy),
		Downloads: s.downloads(accountsToStudy),
		HasParts:  hasAccountParts(s.report.Evidence),
	}

	for _, group := range v.Groups {
		v.Contents = append(v.Contents, contentsEntry(group.Title, "#"+group.Anchor))
	}
	if len(v.Data) > 0 {
		v.Contents = append(v.Contents, contentsEntry("Rows read and left out", "#study.data"))
	}
	v.Contents = append(v.Contents, contentsEntry("Downloads", "#study.downloads"))
	return templates.Accounts(v).Render(context.Background(), w)
}

// accountGroups has a group for the stats, and one for each chart, table and comparison.
func (s *studyPages) accountGroups(accounts []string) []view.AccountGroup {
	e := s.report.Evidence
	frames := s.frameLinks()

	var groups []view.AccountGroup
	groupOf := map[view.Link]int{}
	for i := range e.Figures {
		f := &e.Figures[i]
		shownAt, inFrame := frames[f.Place.Whole()]
		if !inFrame {
			shownAt = view.Link{Text: "Key figures", Href: "#study.stats"}
		}

		at, known := groupOf[shownAt]
		if !known {
			at = len(groups)
			groupOf[shownAt] = at
			groups = append(groups, view.AccountGroup{
				Anchor: "study.figures." + strconv.Itoa(at+1),
				Title:  shownAt.Text,
				Back:   accountsToStudy + address.IndexPage + shownAt.Href,
			})
		}
		groups[at].Rendered = append(groups[at].Rendered, accounts[i])
	}
	return groups
}

// frameLinks has the title of each chart and table, and its anchor on the study's page.
func (s *studyPages) frameLinks() map[evidence.Place]view.Link {
	links := map[evidence.Place]view.Link{}
	for _, chart := range s.report.Document.Study.Charts {
		links[evidence.ChartPlace(chart.ID)] = view.Link{Text: chart.Title, Href: "#" + chartAnchor + chart.ID}
	}
	for _, table := range s.report.Document.Study.Tables {
		anchor := tableAnchor
		if s.report.Evidence.PlotIn(table.ID) != nil {
			anchor = chartAnchor
		}
		links[evidence.TablePlace(table.ID)] = view.Link{Text: table.Title, Href: "#" + anchor + table.ID}
	}
	for _, c := range s.report.Evidence.Comparisons {
		links[evidence.TablePlace(c.ID)] = view.Link{Text: c.Title, Href: "#" + comparisonAnchor + c.ID}
	}
	return links
}

// account tells of one figure. exclusions has a sentence for each data set, on the rows that it left out.
func (s *studyPages) account(f *evidence.Figure, exclusions []string) view.Account {
	v := view.Account{
		ID:         f.ID,
		Name:       f.Name,
		Display:    f.Display,
		Provenance: longLabel(f.Provenance),
		Recipe:     f.Account,
		Facts:      accountFacts(f),
		Notes:      f.Notes,
		Disputes:   s.numbers.disputes(f),
		Findings:   s.numbers.findingLinks(s.numbers.findings[f.ID], accountsToStudy+address.IndexPage),
	}
	if f.Directional {
		v.Notes = append([]string{"† Directional: rests on only one or two observations."}, v.Notes...)
	}

	if f.Recipe == nil {
		for _, source := range caption.SourcesOf(s.report.Document, f.Source) {
			named := view.Span{Text: source.Title, Href: webAddress(source)}
			v.Facts = append(v.Facts, view.Fact{Label: "Source", Value: view.Text{named}})
		}
		return v
	}

	at := s.dataSetIndex(f.Recipe.Data)
	if at < 0 {
		return v
	}
	v.Data = view.Link{Text: f.Recipe.Data, Href: "#" + dataSetAnchor(at), Note: exclusions[at]}
	if rows := s.report.Evidence.Data[at].Rows; rows != nil {
		v.Rows = view.Link{Text: "All as CSV", Href: accountsToStudy + escape(rows.CSV.Path)}
	}
	return v
}

func accountFacts(f *evidence.Figure) []view.Fact {
	const usualFacts = 4
	facts := make([]view.Fact, 0, usualFacts)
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
		add("Rows selected", rowsSelected(f))
	}
	return facts
}

func rowsSelected(f *evidence.Figure) string {
	rows := units.Integer(f.Rows)
	if f.Recipe.As != "" {
		rows += " on the measured side"
	}
	if f.Missing > 0 {
		rows += ", with no value in " + units.Integer(f.Missing)
	}
	return rows
}
