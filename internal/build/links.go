package build

import (
	"fmt"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/prose"
)

// reportBrokenLinks points at the Markdown that a link was written in, or failing that at the page.
func (w *writer) reportBrokenLinks() {
	const hint = "link to a page as /about/ or about.md, to a study as /benchmarks/<slug>/, " +
		"and to a file of static/ as /name.png"

	articles := w.site.articles()
	for _, link := range w.links.Broken() {
		pos := w.outputPos(link.Page)
		if article := articles[link.Page]; article != nil {
			if written, ok := article.Links[link.Href]; ok {
				pos = written
			}
		}
		w.diags.Error(pos, diag.CodeBrokenLink, fmt.Sprintf("the link to %s leads nowhere", link.Href), hint)
	}
}

// articles gives the Markdown of each page, by the page's path. It is nil for a page that has none.
func (s *Site) articles() map[string]*prose.Article {
	articles := map[string]*prose.Article{address.IndexPage: s.content.Home}
	for _, page := range s.content.Pages {
		articles[page.Slug+"/"+address.IndexPage] = page.Article
	}
	for _, rep := range s.reports {
		articles[address.Study(rep.Slug)+address.IndexPage] = rep.Prose.Notes
	}
	return articles
}
