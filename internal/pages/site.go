package pages

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/recount/recount/internal/content"
	"github.com/recount/recount/internal/evidence"
	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/internal/report"
	"github.com/recount/recount/templates"
	"github.com/recount/recount/templates/view"
)

const (
	studiesOnHome   = 12
	statsInTeaser   = 2
	fewestInOutline = 3 // headings, for a contents list to be of use
)

// page is what stands around the content of the file at path.
func (r *Renderer) page(path, title, description string) view.Page {
	root := toRoot(path)
	if path == notFoundPath {
		root = r.basePath() // it is served at addresses of any depth
	}
	site := r.site
	p := view.Page{
		Title: joined(" · ", title, site.Title), Description: description, Canonical: r.canonical(path), Policy: policy,
		Social: view.Social{Type: "website", Title: cmp.Or(title, site.Title), Image: r.absolute(siteCardPath), ImageAlt: site.Title},
		Site:   site.Title, Home: root + homePath, Credit: r.credit(),
		Nav:         []view.Link{{Text: "Studies", Href: root + studiesPath, Current: path == studiesPath}},
		FooterLinks: []view.Link{{Text: "Feed", Href: root + feedPath}, {Text: "Studies as JSON", Href: root + "benchmarks/index.json"}},
		Icon:        root + iconPath, Feed: root + feedPath,
		Script: root + assets().dir + "site.js", Stylesheets: []string{root + assets().dir + "site.css"},
	}
	if site.Stylesheet != "" {
		p.Stylesheets = append(p.Stylesheets, root+escape(site.Stylesheet))
	}
	if site.Logo != "" {
		p.Logo = root + escape(site.Logo)
	}
	for _, page := range site.Pages {
		if !strings.Contains(page.Slug, "/") {
			p.Nav = append(p.Nav, view.Link{Text: articleTitle(page), Href: root + escape(articlePath(page)), Current: path == articlePath(page)})
		}
	}
	return p
}

func (r *Renderer) credit() string {
	var author, license string
	if r.site.Author != "" {
		author = "Published by " + strings.TrimSuffix(r.site.Author, ".") + "."
	}
	if r.site.License != "" {
		license = "Licence: " + r.site.License + ", unless a source gives its own."
	}
	return joined(" ", author, license)
}

func (r *Renderer) home() *view.Listing {
	v := &view.Listing{Page: r.page(homePath, "", r.site.Description), Heading: r.site.Title, Lead: r.site.Description}
	if home := r.site.Home; home != nil {
		v.Heading, v.Blocks = cmp.Or(home.Title, v.Heading), htmlBlocks(home)
		v.Description = cmp.Or(v.Description, home.Summary)
	}
	for _, rep := range r.reports[:min(len(r.reports), studiesOnHome)] {
		v.Studies = append(v.Studies, teaser(rep, ""))
	}
	if len(r.reports) > studiesOnHome {
		v.More = view.Link{Text: "All " + count(len(r.reports)) + " studies", Href: studiesPath}
	}
	return v
}

func (r *Renderer) studies() *view.Listing {
	v := &view.Listing{Page: r.page(studiesPath, "Studies", "Every study on "+r.site.Title+"."), Heading: "Studies", Count: count(len(r.reports)) + " studies"}
	if len(r.reports) == 1 {
		v.Count = "1 study"
	}
	tags := map[string]bool{}
	for _, rep := range r.reports {
		v.Studies = append(v.Studies, teaser(rep, toRoot(studiesPath)))
		for _, tag := range rep.Document.Study.Tags {
			tags[tag] = true
		}
	}
	v.Tags = slices.Sorted(maps.Keys(tags))
	return v
}

func (r *Renderer) notFound() *view.Listing {
	v := &view.Listing{
		Page: r.page(notFoundPath, "Page not found", ""), Heading: "There is no page here",
		Lead: "The address may be mistyped, or the study may have moved.",
		More: view.Link{Text: "See all studies", Href: r.basePath() + studiesPath},
	}
	v.Canonical, v.Unlisted = "", true
	return v
}

// teaser is a study as a list shows it, on a page that root leads back from.
func teaser(rep *report.Report, root string) view.Teaser {
	study, dir := &rep.Document.Study, root+escape(studyDir(rep.Slug))
	n := teaserNumbers(rep, dir+accountsFile)
	tags, _ := json.Marshal(append([]string{}, study.Tags...)) // strings always encode
	counts := tallyOf(rep)
	if rep.Evidence.Notice != "" {
		counts[evidence.Reconstruction]++
	}
	t := view.Teaser{
		Link: view.Link{Text: study.Title, Href: dir + homePath}, Date: dateOf(study.Date),
		Description: n.text(rep.Prose.Description), Tags: study.Tags, TagsJSON: string(tags), Provenance: counts.labels(false),
	}
	if len(t.Description) == 0 {
		t.Description = n.text(rep.Prose.Question)
	}
	t.Hero = n.hero()
	t.Hero = t.Hero[:min(len(t.Hero), statsInTeaser)]
	return t
}

func articlePath(page content.Page) string { return page.Slug + "/" + homePath }

func articleTitle(page content.Page) string { return cmp.Or(page.Article.Title, page.Slug) }

func (r *Renderer) articleFile(page content.Page) File {
	return htmlFile(articlePath(page), templates.Article, func() *view.Article {
		title := articleTitle(page)
		v := &view.Article{Page: r.page(articlePath(page), title, page.Article.Summary), Heading: title, Blocks: htmlBlocks(page.Article)}
		if len(page.Article.Headings) >= fewestInOutline {
			v.Contents = outline(page.Article)
		}
		return v
	})
}

func htmlBlocks(article *prose.Article) []view.Block {
	blocks := make([]view.Block, len(article.Blocks))
	for i, block := range article.Blocks {
		blocks[i].HTML = block.HTML
	}
	return blocks
}

// outline lists an article's headings to the third level.
func outline(article *prose.Article) []view.Entry {
	var entries []view.Entry
	for _, heading := range article.Headings {
		link := view.Link{Text: heading.Text, Href: "#" + heading.ID}
		if last := len(entries) - 1; heading.Level == 3 && last >= 0 {
			entries[last].Below = append(entries[last].Below, link)
		} else if heading.Level <= 3 {
			entries = append(entries, view.Entry{Link: link})
		}
	}
	return entries
}
