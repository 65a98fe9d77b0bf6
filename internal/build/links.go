package build

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/recount/recount/internal/address"
	"github.com/recount/recount/internal/diag"
	"github.com/recount/recount/internal/lists"
	"github.com/recount/recount/internal/pages"
	"github.com/recount/recount/internal/prose"
)

// authorsLinks are those that a page shows of its Markdown, footnotes too. A live number's link is left out: it cannot
// be dead, and to follow it would mean rendering a study's largest page.
func authorsLinks(article *prose.Article) pages.Links {
	isWritten := map[string]bool{}
	for _, link := range article.Links {
		isWritten[link.Href] = true
	}
	var links pages.Links
	for _, block := range article.Blocks {
		inBlock, _ := pages.Scan([]byte(block.HTML))
		links += inBlock
	}
	return links.Keep(func(href string) bool { return isWritten[href] || strings.HasPrefix(href, "#") })
}

// destination is where an address leads, less its fragment.
type destination struct {
	isOurs bool
	path   string      // from the site's root
	slug   string      // of the study that has this path, or ""
	within *inventory  // nil for a study that was not run, or that failed
	file   *listedFile // nil where there is none
}

func (s *Site) follow(from, href string) destination {
	var to destination
	to.path, to.isOurs = s.renderer.Follow(from, href)
	to.slug = s.slugOf(to.path)
	to.within = s.inventoryOf(to.slug)
	if to.within != nil && to.path != "" {
		to.file = cmp.Or(to.within.files[to.path], to.within.files[path.Join(to.path, address.IndexPage)])
	}
	return to
}

// isStudyPage is true of the one file that a study is known to have without being run.
func (d destination) isStudyPage() bool {
	return strings.TrimSuffix(d.path, "/"+address.IndexPage)+"/" == address.Study(d.slug)
}

// mostDeadLinks are reported of one page. The hint for each takes a search of the page or the site.
const mostDeadLinks = 100

// deadLinks reports each link that leads nowhere, and notes each that could not be followed.
func (s *Site) deadLinks(inv *inventory) (diags diag.List) {
	for _, from := range inv.pages {
		diags.Add(s.deadLinksOn(from))
	}
	return diags
}

func (s *Site) deadLinksOn(from *listedFile) (diags diag.List) {
	destinations := map[string]destination{} // most links of a page differ only in their fragments
	dead := 0
	for href := range from.page.links.All() {
		file, fragment, _ := strings.Cut(href, "#")
		to, known := destinations[file]
		if !known {
			to = s.follow(from.path, file)
			destinations[file] = to
		}
		if !to.isOurs {
			continue
		}

		found := s.checkLink(from, href, to, fragment)
		if found.HasErrors() {
			dead++
		}
		if dead > mostDeadLinks {
			const message = "more than %d links lead nowhere, so those from here on were not checked"
			diags.Note(found[0].Pos, diag.CodeUncheckedLink, fmt.Sprintf(message, mostDeadLinks))
			break
		}
		diags.Add(found)
	}
	return diags
}

// forgetSoundLinks drops the links that lead to a place in the same study, whose pages must all have been observed.
// That is nearly all of them, and a large site has millions.
func (inv *inventory) forgetSoundLinks(renderer *pages.Renderer) {
	for _, from := range inv.pages {
		files := map[string]*listedFile{}
		from.page.links = from.page.links.Keep(func(href string) bool {
			file, fragment, _ := strings.Cut(href, "#")
			to, known := files[file]
			if !known {
				target, _ := renderer.Follow(from.path, file)
				to = inv.files[target]
				files[file] = to
			}
			isSound := to != nil && (to.page == nil || to.page.anchors.Has(fragment))
			return !isSound
		})
	}
}

func (s *Site) checkLink(from *listedFile, href string, to destination, fragment string) (diags diag.List) {
	switch {
	case to.within == nil && to.isStudyPage() && fragment == "":
	case to.within == nil:
		for _, link := range from.writtenAs(href) {
			const message = "the link to %s was not checked, since the study %s was left out or has errors"
			diags.Note(link.Pos, diag.CodeUncheckedLink, fmt.Sprintf(message, link.Written, to.slug))
		}
	case to.file == nil:
		for _, link := range from.writtenAs(href) {
			message, hint := s.explainAbsence(link, to)
			diags.Error(link.Pos, diag.CodeBrokenLink, message, hint)
		}
	case to.file.page != nil && fragment != "":
		return s.checkAnchor(from, href, to, fragment)
	}
	return diags
}

// writtenAs lists the places where the author wrote an address. One that is in no Markdown is blamed on the page.
func (f *listedFile) writtenAs(href string) []prose.Link {
	var links []prose.Link
	if f.page.article != nil {
		links = lists.Without(f.page.article.Links, func(link prose.Link) bool { return link.Href != href })
	}
	if len(links) == 0 {
		return []prose.Link{{Href: href, Written: href + " on " + f.path, Pos: f.source}}
	}
	return links
}
