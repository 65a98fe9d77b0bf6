package pages

import (
	"cmp"
	"context"
	"io"
	"net/url"
	"slices"
	"sync"

	"github.com/recount/recount/charts"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/internal/units"
	"github.com/recount/recount/templates"
	"github.com/recount/recount/templates/view"
)

const studyToRoot = "../../"

// studyPages is what all the files of one study share. It does not change once made.
type studyPages struct {
	*numbers
	renderer *Renderer
	dir      string
	notice   string
	palette  charts.Palette
}

func openStudy(r *Renderer, rep *report.Report) func() *studyPages {
	return sync.OnceValue(func() *studyPages {
		return &studyPages{
			numbers:  indexNumbers(rep, accountsFile, func(*evidence.Figure) bool { return true }),
			renderer: r, dir: studyDir(rep.Slug), notice: rep.Evidence.Notice, palette: charts.NewPalette(rep.Document.Study.Charts),
		}
	})
}

func (s *studyPages) page(file, title string) view.Page {
	p := s.renderer.page(s.dir+file, title, blurb(s.Report))
	p.Social = view.Social{Type: "article", Title: title, Image: s.renderer.absolute(s.dir + cardFile), ImageAlt: s.Document.Study.Title}
	return p
}

func (s *studyPages) writePage(w io.Writer) error {
	study := &s.Document.Study
	v := &view.Study{
		Page: s.page(homePath, cmp.Or(study.SEOTitle, study.Title)), Heading: study.Title, Lead: s.text(s.Prose.Description),
		Author: s.renderer.site.Author, Published: dateOf(study.Date), Notice: s.notice,
		Question: s.text(s.Prose.Question), Answer: s.text(s.Prose.Answer), Hero: s.hero(), Standing: s.standing(),
		Method: s.texts(s.Prose.Method), Caveats: s.texts(s.Prose.Caveats),
		Checks: s.checks(), Corrections: s.corrections(), Planned: s.Evidence.Corrections.Planned,
		Sources: s.sources(), Data: s.dataSets(""), Downloads: s.downloads(""),
		Citation: s.citation(), BibTeX: s.bibTeX(),
	}
	v.Dataset = s.dataset()
	if sources := s.Document.Sources; len(sources) > 0 && sources[0].Title != study.Title {
		v.Source = view.Link{Note: "Source:", Text: sources[0].Title, Href: "#study.data"}
		if len(sources) > 1 {
			v.Source.Note, v.Source.Text = "Sources:", v.Source.Text+", and "+count(len(sources)-1)+" more"
		}
	}
	if day(study.Updated) > day(study.Date) {
		v.Updated = dateOf(study.Updated)
	}
	if c := s.Evidence.Corrections; len(c.Errata)+len(c.Withdrawn) > 0 {
		v.Corrected = view.Link{Text: units.Plural(len(c.Errata)+len(c.Withdrawn), "correction"), Href: "#study.corrections"}
	}
	for _, tag := range study.Tags {
		v.Tags = append(v.Tags, view.Link{Text: tag, Href: studyToRoot + studiesPath + "?tag=" + url.QueryEscape(tag)})
	}
	for _, stat := range study.Stats {
		v.Stats = append(v.Stats, s.stat(stat))
	}
	for _, slug := range study.Related {
		if related := s.renderer.bySlug[slug]; related != nil {
			t := teaser(related, studyToRoot)
			// Another study's numbers are not this page's to recount.
			t.Hero, t.Description = nil, plain(cmp.Or(related.Document.Study.Description, related.Document.Study.Question))
			v.Related = append(v.Related, t)
		}
	}
	s.placeFigures(v)
	v.Contents = s.contents(v)
	return templates.Study(v).Render(context.Background(), w)
}

// placeFigures puts charts, tables and comparisons where the notes ask for them, and the rest in their sections.
func (s *studyPages) placeFigures(v *view.Study) {
	var all []view.Block
	named := map[[2]string]view.Block{} // by kind and ID
	for _, c := range s.Evidence.Comparisons {
		block := view.Block{Comparison: s.comparison(c)}
		all, named[[2]string{evidence.InChart, c.ID}], named[[2]string{evidence.InTable, c.ID}] = append(all, block), block, block
	}
	for _, chart := range s.Document.Study.Charts {
		block := view.Block{Chart: s.chart(chart)}
		all, named[[2]string{evidence.InChart, chart.ID}] = append(all, block), block
	}
	for _, table := range s.Document.Study.Tables {
		if key := [2]string{evidence.InTable, table.ID}; named[key].Comparison == nil {
			named[key] = view.Block{Table: s.table(table)}
			all = append(all, named[key])
		}
	}
	placed := map[view.Block]bool{}
	if s.Prose.Notes != nil {
		for _, note := range s.Prose.Notes.Blocks {
			block := cmp.Or(named[[2]string{evidence.InChart, note.Chart}], named[[2]string{evidence.InTable, note.Table}])
			switch {
			case block == view.Block{}:
				block.HTML = note.HTML
			case placed[block]:
				continue // a comparison that was named both as a chart and as a table
			}
			v.Notes, placed[block] = append(v.Notes, block), true
		}
	}
	for _, block := range all {
		switch {
		case placed[block]:
		case block.Comparison != nil:
			v.Comparisons = append(v.Comparisons, block.Comparison)
		case block.Chart != nil:
			v.Charts = append(v.Charts, block.Chart)
		default:
			v.Tables = append(v.Tables, block.Table)
		}
	}
}

func (s *studyPages) contents(v *view.Study) []view.Entry {
	var entries []view.Entry
	add := func(present bool, name, title string) {
		if present {
			entries = append(entries, view.Entry{Link: view.Link{Text: title, Href: "#study." + name}})
		}
	}
	add(true, "summary", "Summary")
	if s.Prose.Notes != nil {
		entries = append(entries, outline(s.Prose.Notes)...)
	}
	below := func(frame view.Frame) {
		last := &entries[len(entries)-1]
		last.Below = append(last.Below, view.Link{Text: frame.Title, Href: frame.Self})
	}
	add(len(v.Charts) > 0, "charts", "Charts")
	for _, chart := range v.Charts {
		below(chart.Frame)
	}
	add(len(v.Comparisons) > 0, "comparisons", "Comparisons")
	for _, comparison := range v.Comparisons {
		below(comparison.Frame)
	}
	add(len(v.Stats) > 0, "stats", "Key figures")
	add(len(v.Tables) > 0, "tables", "Tables")
	add(len(v.Method) > 0, "method", "Method")
	add(len(v.Caveats) > 0, "caveats", "Caveats")
	add(true, "checks", "Checks")
	add(v.Corrections != nil, "corrections", "Corrections")
	add(len(v.Planned) > 0, "planned", "Not yet run")
	add(true, "data", "Sources and data")
	add(true, "downloads", "Downloads")
	add(true, "cite", "Cite")
	return entries
}

func (s *studyPages) standing() view.Standing {
	v := view.Standing{
		Summary:     tallyOf(s.Report).sentences(),
		Recountable: slices.ContainsFunc(s.Evidence.Data, func(d evidence.DataSet) bool { return d.Rows != nil }),
	}
	if len(s.Evidence.Figures) > 0 {
		v.Summary += " Each number opens to show where it came from."
	}
	var findings, disputes string
	if found := len(s.Evidence.Findings); found > 0 {
		findings = units.Plural(found, "finding")
	}
	disputed := 0
	for _, claims := range s.disputed {
		disputed += len(claims)
	}
	if disputed > 0 {
		disputes = units.Plural(disputed, "disputed number")
	}
	if raised := joined(" and ", findings, disputes); raised != "" {
		v.Findings = view.Link{Text: "The checks raised " + raised + ".", Href: "#study.checks"}
	}
	return v
}
