package pages

import (
	"cmp"
	"context"
	"io"
	"net/url"
	"slices"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/schema"
	"github.com/recount/recount/templates"
	"github.com/recount/recount/templates/view"
)

// studyPages is what all the files of one study share. It does not change once made.
type studyPages struct {
	renderer *Renderer
	report   *report.Report
	numbers  *numbers
	dir      string // the study's folder on the site
	palette  charts.Palette
	tables   map[string]laidOutTable // by ID

	// The points of the document's charts, each of which is drawn four times.
	points map[string][][]*evidence.Figure // by the chart's ID, then series and point
	marks  map[*evidence.Figure]charts.Mark
}

func newStudyPages(r *Renderer, rep *report.Report) *studyPages {
	everyFigure := func(*evidence.Figure) bool { return true }
	s := &studyPages{
		renderer: r,
		report:   rep,
		numbers:  indexNumbers(rep, address.AccountsPage, everyFigure),
		dir:      address.Study(rep.Slug),
	}
	s.indexPoints()
	s.indexTables()
	s.palette = charts.PaletteOf(lists.Map(chartDrawings(rep), s.outputs))
	return s
}

// page is what stands around the content of a file in the study's folder.
func (s *studyPages) page(file, title string) view.Page {
	p := s.renderer.page(s.dir+file, title, blurb(s.report))
	p.Social = view.Social{
		Type:     "article",
		Title:    title,
		Image:    s.renderer.absolute(s.dir + cardFile),
		ImageAlt: s.report.Document.Study.Title,
	}
	return p
}

func (s *studyPages) writePage(w io.Writer) error {
	study := &s.report.Document.Study
	text := &s.report.Prose
	v := &view.Study{
		Page:      s.page(address.IndexPage, cmp.Or(study.SEOTitle, study.Title)),
		Banner:    unconfirmedBanner(s.report.Evidence),
		Heading:   study.Title,
		Lead:      s.numbers.text(text.Description),
		Author:    s.renderer.site.Author,
		Published: dateOf(study.Date),
		Updated:   updatedDate(study),
		Tags:      tagLinks(study.Tags),
		Notice:    s.report.Evidence.Notice,
		Grown:     latestUpdateLink(s.report.Evidence.Corrections),
		Corrected: correctionsLink(s.report.Evidence.Corrections),

		Question:    s.numbers.text(text.Question),
		Answer:      s.numbers.text(text.Answer),
		Hero:        s.heroWithBadges(),
		Standing:    s.standing(),
		Stats:       s.numbers.stats(),
		Method:      s.numbers.texts(text.Method),
		Caveats:     s.numbers.texts(text.Caveats),
		Checks:      s.checks(),
		Updates:     updates(s.report.Evidence.Corrections),
		Corrections: corrections(s.report.Evidence.Corrections),
		Planned:     s.report.Evidence.Corrections.Planned,
		Sources:     s.sources(),
		Data:        s.dataSets(""),
		Downloads:   append(s.downloads(""), accountsLink),
		Citation:    s.citation(),
		BibTeX:      s.bibTeX(),
		Related:     s.related(),
	}
	v.Stylesheets = s.withBoardStylesheet(v.Stylesheets)
	v.Source, v.Credited = headingSources(s.report.Document)
	v.Dataset = s.schemaOrgDataset()
	s.placeFigures(v)
	v.Contents = s.contents(v)
	return templates.Study(v).Render(context.Background(), w)
}

// updatedDate is empty for a study that has not changed since its first day.
func updatedDate(study *schema.Study) view.Date {
	if day(study.Updated) <= day(study.Date) {
		return view.Date{}
	}
	return dateOf(study.Updated)
}

func tagLinks(tags []string) []view.Link {
	var links []view.Link
	for _, tag := range tags {
		href := studyToRoot + address.StudiesPage + "?tag=" + url.QueryEscape(tag)
		links = append(links, view.Link{Text: tag, Href: href})
	}
	return links
}

// related shows other studies plainly, since their numbers are not this page's to recount.
func (s *studyPages) related() []view.Teaser {
	var teasers []view.Teaser
	for _, slug := range lists.Except(lists.Distinct(s.report.Document.Study.Related), s.report.Slug) {
		if other := s.renderer.bySlug[slug]; other != nil {
			teasers = append(teasers, other.asRelated)
		}
	}
	return teasers
}

func (s *studyPages) standing() view.Standing {
	e := s.report.Evidence
	v := view.Standing{
		Summary:     tallyOf(s.report).sentences(),
		Recountable: slices.ContainsFunc(e.Data, func(d evidence.DataSet) bool { return d.Rows != nil }),
	}
	if len(e.Figures) > 0 {
		v.Summary += " Select any number to see where it came from."
	}
	v.Summary = joined(" ", v.Summary, copiedSentence(e))

	disputed := 0
	for _, claims := range s.numbers.disputed {
		disputed += len(claims)
	}
	raised := joined(" and ", countIfAny(len(e.Findings), "finding"), countIfAny(disputed, "disputed number"))
	if raised != "" {
		v.Findings = view.Link{Text: "The checks raised " + raised + ".", Href: "#study.checks"}
	}
	return v
}

// contents lists the sections that the page has, in its order.
func (s *studyPages) contents(v *view.Study) []view.Entry {
	var chartLinks, comparisonLinks []view.Link
	for _, chart := range v.Charts {
		chartLinks = append(chartLinks, view.Link{Text: chart.Title, Href: chart.Self})
	}
	for _, comparison := range v.Comparisons {
		comparisonLinks = append(comparisonLinks, view.Link{Text: comparison.Title, Href: comparison.Self})
	}

	sections := []struct {
		name, title string
		absent      bool
		below       []view.Link
	}{
		{name: "charts", title: "Charts", absent: len(v.Charts) == 0, below: chartLinks},
		{name: "comparisons", title: "Comparisons", absent: len(v.Comparisons) == 0, below: comparisonLinks},
		{name: "stats", title: "Key figures", absent: len(v.Stats) == 0},
		{name: "tables", title: "Tables", absent: len(v.Tables) == 0},
		{name: "method", title: "Method", absent: len(v.Method) == 0},
		{name: "caveats", title: "Caveats", absent: len(v.Caveats) == 0},
		{name: "checks", title: "Checks"},
		{name: "updates", title: "Updates", absent: len(v.Updates) == 0},
		{name: "corrections", title: "Corrections", absent: v.Corrections == nil},
		{name: "planned", title: "Not yet run", absent: len(v.Planned) == 0},
		{name: "data", title: "Sources and data"},
		{name: "downloads", title: "Downloads"},
		{name: "cite", title: "Cite"},
	}

	entries := []view.Entry{contentsEntry("Summary", "#study.summary")}
	for _, board := range s.report.Evidence.Leaderboards {
		entries = append(entries, contentsEntry(s.numbers.table(board.Table).Title, "#"+tableAnchor+board.Table))
	}
	if notes := s.report.Prose.Notes; notes != nil {
		entries = append(entries, outline(notes)...)
	}
	for _, section := range sections {
		if !section.absent {
			link := view.Link{Text: section.title, Href: "#study." + section.name}
			entries = append(entries, view.Entry{Link: link, Below: section.below})
		}
	}
	return entries
}
