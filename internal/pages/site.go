package pages

import (
	"cmp"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/templates/view"
)

// page is what stands around the content of the file at path.
func (r *Renderer) page(path, title, description string) view.Page {
	root := toRoot(path)
	if path == address.NotFoundPage {
		root = r.basePath() // it is served at addresses of any depth
	}

	site := r.site
	p := view.Page{
		Title:       joined(" · ", title, site.Title),
		Description: description,
		Canonical:   r.canonical(path),
		Policy:      securityPolicy,
		Social: view.Social{
			Type:     "website",
			Title:    cmp.Or(title, site.Title),
			Image:    r.absolute(siteCardPath),
			ImageAlt: site.Title,
		},
		Site:    site.Title,
		Authors: authorNames(site.Authors),
		Home:    root + homePath,
		Nav:     r.navigation(path, root),
		Credit:  r.credit(),
		FooterLinks: []view.Link{
			{Text: "Feed", Href: root + address.Feed},
			{Text: "Studies as JSON", Href: root + address.StudiesIndex},
		},
		Icon:        root + iconPath,
		Feed:        root + address.Feed,
		Script:      root + assets().dir + siteScript,
		Stylesheets: []string{root + assets().dir + siteStylesheet},
	}
	if site.Stylesheet != "" {
		p.Stylesheets = append(p.Stylesheets, root+escape(site.Stylesheet))
	}
	if site.Logo != "" {
		p.Logo = root + escape(site.Logo)
	}
	return p
}

// navigation leads from the page at current to the list of studies, and to each of the author's top-level pages.
func (r *Renderer) navigation(current, root string) []view.Link {
	link := func(text, path string) view.Link {
		return view.Link{Text: text, Href: root + escape(path), Current: path == current}
	}
	links := []view.Link{link("Studies", address.StudiesPage)}
	for _, page := range r.site.Pages {
		if page.IsInNavigation() {
			links = append(links, link(articleTitle(page), articlePath(page)))
		}
	}
	return links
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

func (r *Renderer) author() string { return cmp.Or(r.site.Author, r.site.Title) }
