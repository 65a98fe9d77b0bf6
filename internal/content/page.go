package content

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/prose"
)

const homePage = "index.md"

// addPage renders a Markdown file. name is its path in the content folder.
func (l *loader) addPage(name, onDisk string) {
	text, ok := l.readText(onDisk)
	if !ok {
		return
	}
	slug := strings.TrimSuffix(strings.TrimSuffix(name, ".md"), "/index")

	source := prose.Source{File: onDisk, Dir: path.Dir(name)}
	source.Title, source.Summary, source.Text = readFrontMatter(onDisk, text, &l.diags)
	if name != homePage {
		source.Root = strings.Repeat("../", 1+strings.Count(slug, "/"))
	}
	article := prose.Page(source, &l.diags)
	if article.Title == "" && path.Base(slug) != "index" {
		article.Title = path.Base(slug)
	}
	if strings.ContainsAny(text, "{}") {
		l.site.braced[article] = source
	}

	if name == homePage {
		l.site.Home = article
	} else if l.checkPathIsFree(slug, onDisk) {
		l.site.Pages = append(l.site.Pages, Page{Slug: slug, Article: article})
	}
}

// MayQuoteStudies is false where no page has braces, so that WithNumbers asks no study for a number.
func (s *Site) MayQuoteStudies() bool { return len(s.braced) > 0 }

// WithNumbers is a copy of the site whose pages have their live numbers, which are known only once the studies are.
func (s *Site) WithNumbers(studies *prose.Studies) (*Site, diag.List) {
	fill := func(article *prose.Article) *prose.Article {
		source, hasBraces := s.braced[article]
		if !hasBraces {
			return article
		}
		filled := studies.Page(source)
		filled.Title = cmp.Or(filled.Title, article.Title)
		return filled
	}

	site := *s
	site.Home = fill(s.Home)
	site.Pages = slices.Clone(s.Pages)
	for i, page := range site.Pages {
		site.Pages[i].Article = fill(page.Article)
	}

	if s.rules.EnforcesAdvisories {
		studies.Diags.Enforce()
	}
	MaskSecrets(studies.Diags)
	return &site, studies.Diags
}
