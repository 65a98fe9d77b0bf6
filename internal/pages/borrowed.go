package pages

import (
	"fmt"
	"html"

	"github.com/recount/recount/internal/prose"
	"github.com/recount/recount/templates/view"
)

// borrowedNotices are the warnings of the studies that a page takes live numbers from.
func (r *Renderer) borrowedNotices(article *prose.Article) (notices []string) {
	for _, slug := range article.Studies {
		if entry := r.bySlug[slug]; entry.warning != "" {
			title := closingTitle(entry.index.Title)
			notices = append(notices, fmt.Sprintf("This page has numbers from %s %s", title, entry.warning))
		}
	}
	return notices
}

// pageBlocks is the text of one of the author's pages, and then the warnings that go with its numbers.
func (r *Renderer) pageBlocks(article *prose.Article) []view.Block {
	blocks := htmlBlocks(article)
	for _, notice := range r.borrowedNotices(article) {
		blocks = append(blocks, view.Block{HTML: `<p class="notice" role="note">` + html.EscapeString(notice) + "</p>"})
	}
	return blocks
}

// pageSummary describes one of the author's pages to search engines.
func (r *Renderer) pageSummary(article *prose.Article) string {
	return joined(" ", append([]string{article.Summary}, r.borrowedNotices(article)...)...)
}
